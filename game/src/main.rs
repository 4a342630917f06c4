//! Runs the night beach.

fn main() -> std::process::ExitCode {
    night_beach::app().run()
}
