//! The verdicts that a judge gives.

use std::fmt;

use grid_messages::tr;

use crate::compare::Difference;

/// A verdict without its details, such as `WA`.
///
/// Where tests fail in several ways, the greatest code is the program's verdict. A wrong answer ranks
/// above the limits, because limits differ from judge to judge and a wrong answer is wrong on all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is what judges call it")]
pub enum Code {
    Accepted,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    WrongAnswer,
    CompileError,
    /// The machine, the sandbox or a validator has failed.
    JudgeError,
}

impl Code {
    /// The verdict in words, followed by its abbreviation.
    pub fn described(self) -> String {
        tr!("verdict", code = self)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::WrongAnswer => "WA",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
        })
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The verdict on one run. `Display` gives the details that are printed below its [`Code`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is what judges call it")]
pub enum Verdict {
    Accepted,
    WrongAnswer(Difference),
    /// A WA in a problem of the user's own, in its checker's words.
    Rejected(String),
    /// A WA: the program was stopped for printing without end.
    Flood,
    TimeLimit,
    MemoryLimit,
    RuntimeError(String),
}

impl Verdict {
    /// The verdict without its details.
    pub fn code(&self) -> Code {
        match self {
            Self::Accepted => Code::Accepted,
            Self::WrongAnswer(_) | Self::Rejected(_) | Self::Flood => Code::WrongAnswer,
            Self::TimeLimit => Code::TimeLimit,
            Self::MemoryLimit => Code::MemoryLimit,
            Self::RuntimeError(_) => Code::RuntimeError,
        }
    }

    /// The details with their numbers removed, so that two verdicts of one kind compare equal.
    pub fn gist(&self) -> String {
        self.to_string().replace(|found: char| found.is_ascii_digit() || found == '-', "")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted | Self::TimeLimit | Self::MemoryLimit => Ok(()),
            Self::WrongAnswer(difference) => difference.fmt(f),
            Self::Flood => f.write_str(&tr!("flood")),
            Self::Rejected(how) | Self::RuntimeError(how) => f.write_str(how),
        }
    }
}
