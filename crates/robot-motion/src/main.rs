//! The `robot-motion` command. Its options are in `command/`.

fn main() -> std::process::ExitCode {
    robot_motion::run_command()
}
