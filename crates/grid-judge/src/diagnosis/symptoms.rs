//! The words for the causes that any problem can have.

use grid_messages::tr;
use judge_runner::languages::{Fault, Stop, python_2};
use judge_runner::{Exception, NoteKind, Run, Runnable, pattern};

use crate::diagnosis::{Finding, Id};
use crate::problem::Problem;

/// Whether advice may speak of grids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Grids,
    AnyProblem,
}

impl Scope {
    pub fn of(problem: &Problem) -> Self {
        if problem.grid.is_some() { Self::Grids } else { Self::AnyProblem }
    }

    fn on_indices(self) -> String {
        if self == Self::Grids { tr!("check-bounds") } else { tr!("check-indices") }
    }

    fn on_recursion(self) -> String {
        if self == Self::Grids { tr!("mark-cells") } else { tr!("reach-base-case") }
    }

    fn on_reading(self) -> String {
        if self == Self::Grids { tr!("read-grid") } else { tr!("read-input") }
    }
}

/// `errors` is the standard error of the run that has thrown.
pub fn thrown(
    Exception { message, line }: &Exception,
    errors: &str,
    program: &dyn Runnable,
    scope: Scope,
) -> Finding {
    let is_out_of_input = message.starts_with("NoSuchElement")
        && pattern!(r"Scanner|StringTokenizer").is_match(errors)
        || pattern!("NumberFormat.*null").is_match(message);
    let second_reader = program.notes().iter().find(|note| note.kind == NoteKind::SecondReader);
    let advice = if pattern!(r"NameError.*'(raw_input|xrange)'").is_match(message) {
        python_2()
    } else if let Some(name) = pattern!(r"^NameError: name '(\w+)'").captures(message) {
        tr!("define-name", name = &name[1])
    } else if let Some(note) = second_reader.filter(|_| is_out_of_input) {
        note.text.clone()
    } else if pattern!(r"^\w*Index\w*(Error|Exception)|out.of.(range|bounds)").is_match(message) {
        scope.on_indices()
    } else if pattern!(r"^(Recursion|StackOverflow)").is_match(message) {
        scope.on_recursion()
    } else if is_out_of_input
        || pattern!(r"^EOF|invalid literal|could not convert|values to unpack|InputMismatch|NumberFormat|StopIteration").is_match(message)
    {
        scope.on_reading()
    } else if pattern!(r"FileNotFound|NoSuchFile|Permission").is_match(message) {
        tr!("read-standard-input")
    } else {
        tr!("look-at-values")
    };
    placed(Finding::new(Id::Exception, tr!("exception", message, advice)), *line)
}

pub fn undefined(Stop { line, fault, complaint }: &Stop, scope: Scope) -> Finding {
    let text = match *fault {
        Fault::Index(index) if index < 0 => tr!("negative-index", index),
        Fault::Index(index) => tr!("large-index", index, advice = scope.on_indices()),
        Fault::Access => tr!("bad-access", advice = scope.on_indices()),
        Fault::MissingReturn => tr!("missing-return"),
        Fault::Shift => tr!("bad-shift"),
        Fault::IntegerOverflow => tr!("integer-overflow"),
        Fault::Division => tr!("division"),
        Fault::Recursion => tr!("deep-recursion", advice = scope.on_recursion()),
        Fault::StackOverflow => tr!("off-the-stack"),
        Fault::Other => tr!("other-undefined", complaint),
    };
    placed(Finding::new(Id::UndefinedBehaviour, text).shown_by(tr!("checks-say", complaint)), *line)
}

/// Names the `line`, if it is known.
pub fn placed(finding: Finding, line: Option<u32>) -> Finding {
    match line {
        Some(number) => {
            Finding { text: tr!("at-line", line = number, text = finding.text), line, ..finding }
        }
        None => finding,
    }
}

pub fn exit_code(code: i32) -> Finding {
    Finding::new(Id::ExitCode, tr!("exit-code", code))
}

pub fn no_output() -> Finding {
    Finding::new(Id::NoOutput, tr!("no-output"))
}

pub fn waits() -> Finding {
    Finding::new(Id::Waits, tr!("waits"))
}

/// `roomy` is a run on a tiny input, with ample memory.
pub fn big_table(text: String, roomy: &Run) -> Finding {
    Finding::new(Id::BigTable, text).shown_by(tr!("memory-used", mib = roomy.mib().round()))
}

pub fn flaky() -> Finding {
    Finding::new(Id::Flaky, tr!("flaky"))
}
