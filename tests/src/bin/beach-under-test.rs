//! The demo, built here too because Cargo shows tests only the programs of their own package.

fn main() -> std::process::ExitCode {
    night_beach::app().run()
}
