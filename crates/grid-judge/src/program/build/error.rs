use crate::supervisor::Scratch;

/// Why there is no program to run.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The source is at fault.
    #[error("{0}")]
    Refused(String),
    /// This machine is.
    #[error("{0} is not installed, or not on PATH{advice}", advice = how_to_get(.0))]
    NoTool(&'static str),
    #[error("this machine's {0} fails even on an empty program, so yours was not judged. {1}")]
    BrokenTool(&'static str, String),
}

impl BuildError {
    pub(super) fn broken(tool: &'static str, trouble: &anyhow::Error, scratch: &Scratch) -> Self {
        let hint = "\nThe sandbox may hide a part of it; try --no-sandbox.";
        Self::BrokenTool(
            tool,
            format!("{trouble}{}", if scratch.sandbox().is_some() { hint } else { "" }),
        )
    }
}

fn how_to_get(tool: &str) -> &'static str {
    match tool {
        "gcc" | "g++" if cfg!(windows) => {
            ". Install MinGW-w64 (MSYS2, WinLibs and Dev-C++ have it) and add its `bin` folder to PATH. \
             With only Visual Studio, build the program there and give its .exe with --command"
        }
        "gcc" | "g++" if cfg!(target_os = "macos") => ". `xcode-select --install` installs it",
        _ => "",
    }
}
