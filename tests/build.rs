//! Compiles the shaders of the guide to extending, as a user's crate does.

fn main() -> std::io::Result<()> {
    moonwake_shaders::compiler::build("shaders")
}
