//! What a build with sanitizers, or with no optimisation, says of a C or C++ program.

use anyhow::Result;
use grid_problems::{CaseStream, GridProblem};
use judge_runner::text::excerpt;
use judge_runner::{Flavour, Runnable, Verdict, pattern};

use super::advice::Advice;
use crate::diagnosis::{Finding, Id};
use crate::problem::{Problem, Test, TestRun};

/// The first input on which a `sanitized` build stops, and its complaint.
pub fn first_stop(
    problem: &Problem,
    sanitized: &dyn Runnable,
) -> Result<Option<(Finding, TestRun)>> {
    const MOST_TIMEOUTS: usize = 2;
    let tests = match problem.grid {
        Some(grid) => Box::new(of_every_size(grid).map(Ok)),
        None => problem.common_tests(),
    };
    let mut timeouts = 0;
    for test in tests {
        let test = test?;
        let run = sanitized.judge(&test.input, &test.expected)?;
        // Its frames are several times as large, so its stack may overflow where the judge's does not.
        if let Some(stop) = Stop::in_report(&run.errors).filter(|stop| !stop.is_overflow()) {
            return Ok(Some((stop.finding(Advice::of(problem)), TestRun { test, run })));
        }
        timeouts += usize::from(run.verdict == Verdict::TimeLimit);
        if timeouts == MOST_TIMEOUTS {
            break;
        }
    }
    Ok(None)
}

/// Cases that any program gets through come first, as a run may time out.
fn of_every_size(grid: &'static GridProblem) -> impl Iterator<Item = Test> {
    let mut cases = CaseStream::new(grid, 0).take_plain(3000);
    cases.extend((grid.judge_suite)().into_iter().flat_map(|(_, cases)| cases));
    cases.retain(|case| (grid.textbook_steps)(case, 1000).is_some());
    let (light, others) = cases.into_iter().partition(grid.is_light);
    [light, others].into_iter().map(|cases| Test::of_cases(grid, cases))
}

/// Other builds of a C or C++ source, where they are to be had.
pub struct Rebuilds {
    sanitized: Option<Box<dyn Runnable>>,
    unoptimized: Option<Box<dyn Runnable>>,
}

impl Rebuilds {
    pub fn new(program: &dyn Runnable) -> Result<Self> {
        Ok(Self {
            sanitized: program.rebuild(Flavour::Sanitized)?,
            unoptimized: program.rebuild(Flavour::Unoptimized)?,
        })
    }

    /// Adds undefined behaviour to the `causes` if it is what makes the program fail. Many programs
    /// have some that does no harm, and beside a cause that fits, it is returned as a warning.
    pub fn weigh(
        &self,
        problem: &Problem,
        failure: &TestRun,
        causes: &mut Vec<Finding>,
    ) -> Result<Option<Finding>> {
        let has = |id| causes.iter().any(|cause| cause.id == id);
        let is_open = causes.iter().all(|cause| cause.id.is_symptom());
        let (is_flaky, is_endless) = (has(Id::Flaky), has(Id::Endless));
        if has(Id::BigTable) {
            return Ok(None);
        }
        // An endless loop is as endless in a part of the time.
        let part = if failure.run.verdict == Verdict::TimeLimit { 3 } else { 1 };
        let rerun = |program: Option<&dyn Runnable>| {
            program
                .map(|program| {
                    problem.judge_within(program, &failure.test, program.time_limit() / part)
                })
                .transpose()
        };
        let stop = rerun(self.sanitized.as_deref())?.and_then(|run| Stop::in_report(&run.errors));
        if let Some(thrown) = causes.iter_mut().find(|cause| cause.id == Id::Exception) {
            if let Some(Stop { line: Some(line), .. }) = stop {
                thrown.line = Some(line);
                thrown.text = format!("{} It is thrown from line {line}.", thrown.text);
            }
            return Ok(None);
        }
        let passes_unoptimized = is_open
            && !is_flaky
            && rerun(self.unoptimized.as_deref())?
                .is_some_and(|run| run.verdict == Verdict::Accepted);
        let finding = match stop {
            Some(stop) if stop.is_overflow() && is_endless => None,
            Some(stop) => Some(stop.finding(Advice::of(problem))),
            None => passes_unoptimized.then(|| {
                Finding::new(
                    Id::UndefinedBehaviour,
                    "It passes this input when built with -O0 and fails it with -O2, so it relies on \
                     something that the language leaves undefined. Look for a variable that is read \
                     before it is set, or a missing `return`; `-Wall` often finds them.",
                )
            }),
        };
        match finding {
            Some(finding) if is_open => {
                causes.retain(|cause| cause.id != Id::Pattern && (is_flaky || !passes_unoptimized));
                causes.insert(0, finding);
                Ok(None)
            }
            other => Ok(other),
        }
    }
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
