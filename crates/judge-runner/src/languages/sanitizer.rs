//! Reads the report of a C or C++ build with sanitizers.

use crate::pattern;
use crate::text::excerpt;

/// Where a sanitizer stops a program, and its complaint.
pub struct Stop {
    /// Clang's sanitizers cannot tell it in the sandbox, where they may not start their symbolizer.
    pub line: Option<u32>,
    /// Inert, and cut short.
    pub complaint: String,
    /// Whether the stack holds far more calls than any but a recursion would make.
    pub is_deep: bool,
}

impl Stop {
    /// The one in a run's standard error.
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
            is_deep: report.contains(" #60 "),
            complaint: excerpt(found.iter().skip(1).flatten().next()?.as_str()),
        })
    }

    /// A wild index near the stack, or a large local array, is reported as this too.
    pub fn is_overflow(&self) -> bool {
        self.complaint == "stack-overflow"
    }
}

#[test]
fn a_report_counts_without_a_line_but_a_failure_to_start_does_not() {
    let line = |report: &str| Stop::in_report(report).map(|stop| stop.line);
    let overflow = "==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1\n";
    assert_eq!(line(&format!("{overflow}    #0 0x2 in main /t/solution.cpp:9")), Some(Some(9)));
    assert_eq!(line(overflow), Some(None));
    let is_deep =
        |frame| Stop::in_report(&format!("{overflow}    #{frame} 0x2 in f")).unwrap().is_deep;
    assert_eq!([3, 60].map(is_deep), [false, true]);
    assert_eq!(
        line("==7==ERROR: AddressSanitizer: failed to allocate 0x1 bytes at address 0x2"),
        None
    );
}
