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
    /// Clang's sanitizers cannot tell it in the sandbox, where they may not start their symbolizer.
    pub line: Option<u32>,
    complaint: String,
}

impl Stop {
    pub fn in_report(errors: &str) -> Option<Self> {
        let complaint =
            pattern!(r"runtime error: (.*)|(Assertion '.*' failed)|ERROR: AddressSanitizer: (\S+)");
        let found = complaint.captures(errors)?;
        let report = &errors[errors[..found.get(0)?.start()].rfind('\n').unwrap_or(0)..];
        let place = pattern!(r"solution\.c(?:pp)?:(\d+)").captures(report);
        let line = place.and_then(|place| place[1].parse().ok());
        // A sanitizer that cannot start complains too, but of no address.
        let is_of_the_program =
            line.is_some() || pattern!(r"^\s*.* on (unknown )?address").is_match(report);
        is_of_the_program.then_some(Self {
            line,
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
        let place = line.map_or("it".into(), |line| format!("at line {line}"));
        let text = format!("A build with checks stops {place}: {complaint}. {advice}");
        Finding::new(Id::UndefinedBehaviour, text).at(*line)
    }
}

#[test]
fn a_report_counts_without_a_line_but_a_failure_to_start_does_not() {
    let line = |report: &str| Stop::in_report(report).map(|stop| stop.line);
    let overflow = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n";
    assert_eq!(line(&format!("{overflow}    #0 0x2 in main /t/solution.cpp:9")), Some(Some(9)));
    assert_eq!(line(overflow), Some(None));
    assert_eq!(
        line("==7==ERROR: AddressSanitizer: failed to allocate 0x1 bytes at address 0x2"),
        None
    );
}
