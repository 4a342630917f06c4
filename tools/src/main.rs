//! The `moonwake` command.
fn main() {}
