//! One run of a program, and the verdict on it.

use std::fmt;
use std::time::Duration;

use grid_messages::tr;

use crate::compare::{self, Difference};
use crate::languages::Exception;
use crate::supervisor::{Ending, Execution, Limit, Limits, MIB, Measurements};
use crate::text;

/// Where tests fail in several ways, the greatest is the program's verdict. Limits differ from
/// judge to judge, but a wrong answer is wrong on all.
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
    /// Its name in words, and then itself.
    pub fn described(self) -> String {
        tr!("verdict", code = self)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["AC", "TLE", "MLE", "RE", "WA", "CE", "JE"][*self as usize])
    }
}

impl serde::Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Displayed as the details that go below its code.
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
    /// Without the details.
    pub fn code(&self) -> Code {
        match self {
            Self::Accepted => Code::Accepted,
            Self::WrongAnswer(_) | Self::Rejected(_) | Self::Flood => Code::WrongAnswer,
            Self::TimeLimit => Code::TimeLimit,
            Self::MemoryLimit => Code::MemoryLimit,
            Self::RuntimeError(_) => Code::RuntimeError,
        }
    }

    /// The same for two verdicts that differ only in their numbers.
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

/// One judged run.
#[derive(Clone)]
pub struct Run {
    /// By the limits, and by a comparison of lines.
    pub verdict: Verdict,
    /// What counts against the time limit.
    pub time: Duration,
    /// How long it slept or was blocked.
    pub idle: Duration,
    memory: u64,
    /// It was stopped for using next to no processor time.
    pub idled: bool,
    /// How the process ended.
    pub ending: Ending,
    /// What its runtime said, if that ended it.
    pub exception: Option<Exception>,
    /// Standard output.
    pub output: String,
    /// The start and the end of standard error.
    pub errors: String,
}

impl Run {
    /// A run that takes `time`, prints `output` and ends well, for a stand-in to return.
    pub fn simulated(output: String, time: Duration, expected: &str, limit: Duration) -> Self {
        let measured = Measurements {
            stopped: None,
            ending: Ending::Exit(0),
            time,
            idle: Duration::ZERO,
            memory: 0,
        };
        Self::new(
            Execution { measured, output, errors: String::new() },
            expected,
            Limits { time: limit, memory: 0 },
        )
    }

    pub(crate) fn new(
        Execution { measured, output, errors }: Execution,
        expected: &str,
        limits: Limits,
    ) -> Self {
        let Measurements { stopped, ending, time, idle, memory } = measured;
        let exception = Exception::ending(&errors).filter(|_| ending != Ending::Exit(0));
        let verdict = match stopped {
            Some(Limit::Output) => Verdict::Flood,
            Some(Limit::Quota(quota)) => Verdict::RuntimeError(quota.to_string()),
            Some(Limit::Memory) => Verdict::MemoryLimit,
            _ if memory > limits.memory
                || exception.as_ref().is_some_and(Exception::is_out_of_memory) =>
            {
                Verdict::MemoryLimit
            }
            Some(Limit::Time | Limit::Idle | Limit::Deadline) => Verdict::TimeLimit,
            None if time > limits.time => Verdict::TimeLimit,
            None if ending != Ending::Exit(0) => {
                Verdict::RuntimeError(last_words(&ending, exception.as_ref(), &errors))
            }
            None => compare::differences(expected, &output)
                .next()
                .map_or(Verdict::Accepted, Verdict::WrongAnswer),
        };
        Self {
            verdict,
            time,
            idle,
            memory,
            idled: stopped == Some(Limit::Idle),
            ending,
            exception,
            output,
            errors,
        }
    }

    /// Whether the program came to its end by itself, whatever its exit code, so that its output is whole.
    pub fn has_ended(&self) -> bool {
        matches!(self.ending, Ending::Exit(_))
            && self.exception.is_none()
            && !matches!(self.verdict, Verdict::Flood | Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    /// The same without what the program has printed, which may be long.
    #[must_use]
    pub fn without_output(mut self) -> Self {
        (self.output, self.errors) = (String::new(), String::new());
        if let Verdict::WrongAnswer(difference) = &mut self.verdict {
            difference.actual = difference.actual.as_deref().map(text::excerpt);
        }
        self
    }

    /// Its peak memory.
    pub fn mib(&self) -> f64 {
        self.memory as f64 / MIB as f64
    }

    /// For a run that has no wrong line to show: what it did in place of printing `expected`.
    pub fn in_place_of(&self, expected: &str) -> String {
        let expected = expected.trim_end().replace('\n', "\n          ");
        let got =
            tr!("stopped-after", code = self.verdict.code(), usage = self.usage().trim_start());
        format!("{}\n{}", tr!("contrast", expected, got), self.verdict)
    }

    /// Its time and memory, in columns.
    pub fn usage(&self) -> String {
        format!("{:6.3} s {:6.1} MiB", self.time.as_secs_f64(), self.mib())
    }
}

fn last_words(ending: &Ending, exception: Option<&Exception>, errors: &str) -> String {
    const MOST_LINES: usize = 4;
    let said = match exception {
        Some(Exception { message, line: Some(line) }) => vec![tr!("exception-at", line, message)],
        Some(Exception { message, line: None }) => vec![message.clone()],
        None => errors.lines().rev().take(MOST_LINES).map(text::excerpt).collect(),
    };
    [ending.to_string()].into_iter().chain(said.into_iter().rev()).collect::<Vec<_>>().join("\n")
}
