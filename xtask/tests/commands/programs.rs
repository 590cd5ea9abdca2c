use std::path::Path;
use std::process::Command;
use std::sync::Once;

use crate::root;

/// Builds the commands beside the xtask, in its profile. They come with the tests, so under
/// `cargo test --workspace` nothing is left to do.
pub fn program(name: &str) -> Command {
    static BUILD: Once = Once::new();
    let path = Path::new(env!("CARGO_BIN_EXE_xtask")).with_file_name(name);
    BUILD.call_once(|| {
        let profile = if cfg!(debug_assertions) { "test" } else { "release" };
        let arguments = ["build", "--quiet", "--profile", profile, "--workspace", "--tests"];
        assert!(
            Command::new(env!("CARGO"))
                .args(arguments)
                .current_dir(root())
                .status()
                .unwrap()
                .success()
        );
    });
    let mut command = Command::new(path);
    command.current_dir(root()).env_remove("COLUMNS").env("LANGUAGE", "en");
    command
}

/// The command of a `line` whose words are parted by spaces, such as `grid-judge gen tempter`.
pub fn command_line(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = program(words.next().unwrap());
    command.args(words);
    command
}
