//! Reads the report of a C or C++ build with sanitizers.

use crate::pattern;
use crate::text::excerpt;

/// A stack trace that reaches this frame is taken for a recursion, as no other chain of calls in a
/// student's program is so deep.
const DEEP_FRAME: &str = " #60 ";

/// Where a sanitizer stops a program, and its complaint.
pub struct Stop {
    /// The line of the user's source. Clang's sanitizers cannot tell it in the sandbox, where they
    /// may not start their symbolizer.
    pub line: Option<u32>,
    /// What the program has done.
    pub fault: Fault,
    /// The sanitizer's own words for the fault, made safe to print and cut short.
    pub complaint: String,
}

/// What a sanitizer has caught.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// This index is outside its array.
    Index(i64),
    /// Some other read or write of memory that is not the program's to use.
    Access,
    /// A function has ended without its result.
    MissingReturn,
    /// A shift by too many bits, or of a negative number.
    Shift,
    /// An overflow of a signed integer.
    IntegerOverflow,
    /// A division by zero.
    Division,
    /// The stack has overflowed with so many calls that a recursion must have made them.
    Recursion,
    /// The stack has overflowed in some other way, as by a wild index or a large local array.
    StackOverflow,
    /// Anything else.
    Other,
}

impl Fault {
    fn of(complaint: &str, report: &str) -> Self {
        let index =
            pattern!(r"^index (-?\d+)").captures(complaint).and_then(|found| found[1].parse().ok());
        let bad_access =
            pattern!(r"buffer-|use-after|SEGV|null pointer|insufficient space|size\(\)");
        if let Some(index) = index {
            Self::Index(index)
        } else if complaint == "stack-overflow" {
            if report.contains(DEEP_FRAME) { Self::Recursion } else { Self::StackOverflow }
        } else if complaint.contains("without returning") {
            Self::MissingReturn
        } else if complaint.contains("shift") {
            Self::Shift
        } else if complaint.contains("integer overflow") {
            Self::IntegerOverflow
        } else if complaint.contains("division by zero") || complaint == "FPE" {
            Self::Division
        } else if bad_access.is_match(complaint) {
            Self::Access
        } else {
            Self::Other
        }
    }
}

impl Stop {
    /// The first stop that a sanitizer reports in `errors`, a run's standard error.
    pub fn in_report(errors: &str) -> Option<Self> {
        let complaint =
            pattern!(r"runtime error: (.*)|(Assertion '.*' failed)|ERROR: AddressSanitizer: (\S+)");
        let found = complaint.captures(errors)?;
        let line_start = errors[..found.get(0)?.start()].rfind('\n').unwrap_or(0);
        let report = &errors[line_start..];
        let place = pattern!(r"solution\.c(?:pp)?:(\d+)").captures(report);
        let line = place.and_then(|place| place[1].parse().ok());
        // A sanitizer that cannot start complains too, but names neither a line nor a faulty
        // address.
        let is_of_the_program =
            line.is_some() || pattern!(r"^\s*.* on (unknown )?address").is_match(report);
        let complaint = excerpt(found.iter().skip(1).flatten().next()?.as_str());
        is_of_the_program.then(|| Self { line, fault: Fault::of(&complaint, report), complaint })
    }

    /// Whether the program has run out of stack.
    pub fn is_overflow(&self) -> bool {
        matches!(self.fault, Fault::Recursion | Fault::StackOverflow)
    }
}

#[test]
fn a_report_counts_without_a_line_but_a_failure_to_start_does_not() {
    let line = |report: &str| Stop::in_report(report).map(|stop| stop.line);
    let overflow = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n";
    assert_eq!(line(&format!("{overflow}    #0 0x2 in main /t/solution.cpp:9")), Some(Some(9)));
    assert_eq!(line(overflow), Some(None));
    let on_stack = overflow.replace("heap-buffer", "stack");
    let fault = |frame| Stop::in_report(&format!("{on_stack}    #{frame} 0x2 in f")).unwrap().fault;
    assert_eq!([3, 60].map(fault), [Fault::StackOverflow, Fault::Recursion]);
    assert_eq!(
        line("==7==ERROR: AddressSanitizer: failed to allocate 0x1 bytes at address 0x2"),
        None
    );
}
