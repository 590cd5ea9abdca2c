//! What a build with sanitizers says of a C or C++ program.

use anyhow::Result;

use crate::advice::{Advice, FOR_GRIDS};
use crate::case::Case;
use crate::console::excerpt;
use crate::finding::{Finding, Id};
use crate::pattern::pattern;
use crate::stress::{Failure, Stream, Subject};

/// Runs a `sanitized` build on cases of every size, the largest among them, and returns the first
/// that it stops on. Cases that any program gets through come first, as a run may time out.
pub fn check(sanitized: Subject) -> Result<Option<(Finding, Failure)>> {
    let problem = sanitized.problem;
    let mut cases = Stream::new(problem, 0).take_plain(3000);
    cases.extend((problem.judge_suite)().into_iter().flat_map(|(_, cases)| cases));
    cases.retain(|case| (problem.textbook_steps)(case, 1000).is_some());
    let (light, others): (Vec<Case>, _) = cases.into_iter().partition(problem.is_light);
    for cases in [light, others] {
        let trial = sanitized.judge(&cases)?;
        if let Some(stop) = Stop::in_report(&trial.errors) {
            return Ok(Some((stop.finding(&FOR_GRIDS), Failure { cases, trial })));
        }
    }
    Ok(None)
}

/// Where a sanitizer stops a program, and its complaint.
pub struct Stop {
    pub line: u32,
    complaint: String,
}

impl Stop {
    pub fn in_report(errors: &str) -> Option<Self> {
        let complaint =
            pattern!(r"runtime error: (.*)|(Assertion '.*' failed)|ERROR: AddressSanitizer: (\S+)");
        let found = complaint.captures(errors)?;
        let report = &errors[errors[..found.get(0)?.start()].rfind('\n').unwrap_or(0)..];
        Some(Self {
            line: pattern!(r"solution\.c(?:pp)?:(\d+)").captures(report)?[1].parse().ok()?,
            complaint: excerpt(found.iter().skip(1).flatten().next()?.as_str()),
        })
    }

    pub fn is_overflow(&self) -> bool {
        self.complaint == "stack-overflow"
    }

    pub fn finding(&self, advice: &Advice) -> Finding {
        let Self { line, complaint } = self;
        let advice = if complaint.contains("without returning") {
            "Give the function a `return` on every path, or make it `void`."
        } else if complaint.contains("shift") {
            "An `int` has 32 bits: use `1ULL <<` and a 64-bit mask."
        } else if self.is_overflow() {
            advice.recursion
        } else if complaint.contains("integer overflow") {
            "The value is too large for its type: use `long long`, or reduce it sooner."
        } else if complaint.contains("division by zero") || complaint == "FPE" {
            "Test the divisor first."
        } else {
            advice.overrun
        };
        let text = format!("A build with checks stops at line {line}: {complaint}. {advice}");
        Finding::new(Id::UndefinedBehaviour, text).at(Some(*line))
    }
}
