//! The scripts in `tools/peers`, which make scenes and run other programs on them.

use std::path::Path;
use std::process::Command;

/// The command that runs a script, once these packages and numpy are installed.
pub fn script(name: &str, packages: &str) -> Command {
    let tools = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut command = Command::new(tools.join("python"));
    command.arg(format!("numpy<3 {packages}")).arg(tools.join("peers").join(name));
    command
}
