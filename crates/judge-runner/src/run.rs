//! What is measured of one run of a program: its time and memory, how it ended, and what it printed.
//!
//! Nothing here compares the output with an answer, since only the problem knows how to do that.

use std::time::Duration;

use grid_messages::tr;

use crate::languages::Exception;
use crate::supervisor::{Ending, Execution, Limit, Limits, MIB, Measurements};
use crate::text;
use crate::verdict::Verdict;

/// How many of the last lines of standard error describe a crash that has no exception.
const QUOTED_ERROR_LINES: usize = 4;

/// One run of a program, held against its limits.
#[derive(Clone)]
pub struct Run {
    /// The verdict, if the run has broken a limit or crashed. With `None`, the output decides.
    pub fault: Option<Verdict>,
    /// The time that counts against the time limit.
    pub time: Duration,
    /// How long the program slept or was blocked.
    pub idle: Duration,
    /// The peak memory in bytes.
    memory: u64,
    /// Whether the program was stopped for using next to no processor time.
    pub idled: bool,
    /// How the process ended.
    pub ending: Ending,
    /// The uncaught exception or panic that ended the program, if there was one.
    pub exception: Option<Exception>,
    /// Standard output.
    pub output: String,
    /// The start and the end of standard error.
    pub errors: String,
}

impl Run {
    /// A run that takes `time`, prints `output` and exits with 0, for a test's stand-in to return.
    pub fn simulated(output: String, time: Duration, limit: Duration) -> Self {
        let measured = Measurements {
            stopped: None,
            ending: Ending::Exit(0),
            time,
            idle: Duration::ZERO,
            memory: 0,
        };
        let execution = Execution { measured, output, errors: String::new() };
        Self::new(execution, Limits { time: limit, memory: 0 })
    }

    pub(crate) fn new(execution: Execution, limits: Limits) -> Self {
        let Execution { measured, output, errors } = execution;
        let exception =
            if measured.ending == Ending::Exit(0) { None } else { Exception::ending(&errors) };
        Self {
            fault: fault(&measured, limits, exception.as_ref(), &errors),
            time: measured.time,
            idle: measured.idle,
            memory: measured.memory,
            idled: measured.stopped == Some(Limit::Idle),
            ending: measured.ending,
            exception,
            output,
            errors,
        }
    }

    /// Whether the program came to its end by itself, whatever its exit code, so that its output is whole.
    pub fn has_ended(&self) -> bool {
        matches!(self.ending, Ending::Exit(_))
            && self.exception.is_none()
            && matches!(self.fault, None | Some(Verdict::RuntimeError(_)))
    }

    /// Whether the run is over its time limit.
    pub fn has_timed_out(&self) -> bool {
        self.fault == Some(Verdict::TimeLimit)
    }

    /// Whether the program has printed nothing but blanks.
    pub fn is_silent(&self) -> bool {
        self.output.trim().is_empty()
    }

    /// The peak memory in MiB.
    pub fn mib(&self) -> f64 {
        self.memory as f64 / MIB as f64
    }

    /// For a run that has no wrong line to show: the `expected` output, and the `verdict` that the
    /// program got in its place.
    pub fn in_place_of(&self, expected: &str, verdict: &Verdict) -> String {
        // Later lines are aligned with the first, which follows a label.
        let expected = expected.trim_end().replace('\n', "\n          ");
        let got = tr!("stopped-after", code = verdict.code(), usage = self.usage().trim_start());
        format!("{}\n{verdict}", tr!("contrast", expected, got))
    }

    /// The time and the memory, in columns.
    pub fn usage(&self) -> String {
        format!("{:6.3} s {:6.1} MiB", self.time.as_secs_f64(), self.mib())
    }
}

/// The verdict that the measurements decide, whatever the output is.
fn fault(
    measured: &Measurements,
    limits: Limits,
    exception: Option<&Exception>,
    errors: &str,
) -> Option<Verdict> {
    let is_out_of_memory =
        measured.memory > limits.memory || exception.is_some_and(Exception::is_out_of_memory);
    match measured.stopped {
        Some(Limit::Output) => Some(Verdict::Flood),
        Some(Limit::Quota(quota)) => Some(Verdict::RuntimeError(quota.to_string())),
        Some(Limit::Memory) => Some(Verdict::MemoryLimit),
        _ if is_out_of_memory => Some(Verdict::MemoryLimit),
        Some(Limit::Time | Limit::Idle | Limit::Deadline) => Some(Verdict::TimeLimit),
        None if measured.time > limits.time => Some(Verdict::TimeLimit),
        None if measured.ending == Ending::Exit(0) => None,
        None => Some(Verdict::RuntimeError(crash_report(&measured.ending, exception, errors))),
    }
}

/// How the process ended, followed by its exception or else by the end of its standard error.
fn crash_report(ending: &Ending, exception: Option<&Exception>, errors: &str) -> String {
    let mut lines = vec![ending.to_string()];
    match exception {
        Some(Exception { message, line: Some(line) }) => {
            lines.push(tr!("exception-at", line, message));
        }
        Some(Exception { message, line: None }) => lines.push(message.clone()),
        None => {
            let skipped = errors.lines().count().saturating_sub(QUOTED_ERROR_LINES);
            lines.extend(errors.lines().skip(skipped).map(text::excerpt));
        }
    }
    lines.join("\n")
}
