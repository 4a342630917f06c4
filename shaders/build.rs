//! Compiles every shader in this folder, and writes a constant for each.

#[path = "src/compiler.rs"]
mod compiler;
#[path = "src/constants.rs"]
#[allow(dead_code)]
mod constants;

fn main() -> std::io::Result<()> {
    compiler::build(".")
}
