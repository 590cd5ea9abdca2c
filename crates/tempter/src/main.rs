//! The `tempter` command. Its options are in `command/`.

fn main() -> std::process::ExitCode {
    tempter::run_command()
}
