//! The words for an exception, for undefined behaviour and for a table that is too large. In a
//! built-in problem the advice speaks of grids.

use grid_messages::tr;
use judge_runner::{Exception, NoteKind, Run, Runnable, pattern};
use judge_runner::{Fault, Stop, python_2};

use super::finding::{Finding, Id};
use crate::problem::Kind;

/// The cause for an uncaught `exception`. `errors` is the standard error of the run that has thrown.
pub fn on_exception(
    exception: &Exception,
    errors: &str,
    program: &dyn Runnable,
    kind: &Kind,
) -> Finding {
    let Exception { message, line } = exception;
    let is_scanner_empty = message.starts_with("NoSuchElement")
        && pattern!("Scanner|StringTokenizer").is_match(errors);
    let is_out_of_input = is_scanner_empty || pattern!("NumberFormat.*null").is_match(message);
    let misread = pattern!(
        "^EOF|invalid literal|could not convert|values to unpack|InputMismatch|NumberFormat|StopIteration"
    );
    let second_reader = program.notes().iter().find(|note| note.kind == NoteKind::SecondReader);
    let advice = if pattern!(r"NameError.*'(raw_input|xrange)'").is_match(message) {
        python_2()
    } else if let Some(name) = pattern!(r"^NameError: name '(\w+)'").captures(message) {
        tr!("define-name", name = &name[1])
    } else if is_out_of_input && let Some(note) = second_reader {
        note.text.clone()
    } else if pattern!(r"^\w*Index\w*(Error|Exception)|out.of.(range|bounds)").is_match(message) {
        on_indices(kind)
    } else if pattern!(r"^(Recursion|StackOverflow)").is_match(message) {
        on_recursion(kind)
    } else if is_out_of_input || misread.is_match(message) {
        on_reading(kind)
    } else if pattern!(r"FileNotFound|NoSuchFile|Permission").is_match(message) {
        tr!("read-standard-input")
    } else {
        tr!("look-at-values")
    };
    Finding::new(Id::Exception, tr!("exception", message, advice)).at_line(*line)
}

/// The finding for what has made a sanitizer `stop` the program.
pub fn on_undefined(stop: &Stop, kind: &Kind) -> Finding {
    let Stop { line, fault, complaint } = stop;
    let text = match *fault {
        Fault::Index(index) if index < 0 => tr!("negative-index", index),
        Fault::Index(index) => tr!("large-index", index, advice = on_indices(kind)),
        Fault::Access => tr!("bad-access", advice = on_indices(kind)),
        Fault::MissingReturn => tr!("missing-return"),
        Fault::Shift => tr!("bad-shift"),
        Fault::IntegerOverflow => tr!("integer-overflow"),
        Fault::Division => tr!("division"),
        Fault::Recursion => tr!("deep-recursion", advice = on_recursion(kind)),
        Fault::StackOverflow => tr!("off-the-stack"),
        Fault::Other => tr!("other-undefined", complaint),
    };
    Finding::new(Id::UndefinedBehaviour, text).shown_by(tr!("checks-say", complaint)).at_line(*line)
}

/// The cause for a table that is too large. `roomy` is a run on a tiny input, with ample memory.
pub fn on_big_table(roomy: &Run, kind: &Kind) -> Finding {
    let text = match kind {
        Kind::BuiltIn { grid, .. } => tr!("big-grid-table", side = grid.sides.end()),
        Kind::Own { .. } => tr!("big-table"),
    };
    Finding::new(Id::BigTable, text).shown_by(tr!("memory-used", mib = roomy.mib().round()))
}

fn on_indices(kind: &Kind) -> String {
    match kind {
        Kind::BuiltIn { .. } => tr!("check-bounds"),
        Kind::Own { .. } => tr!("check-indices"),
    }
}

fn on_recursion(kind: &Kind) -> String {
    match kind {
        Kind::BuiltIn { .. } => tr!("mark-cells"),
        Kind::Own { .. } => tr!("reach-base-case"),
    }
}

fn on_reading(kind: &Kind) -> String {
    match kind {
        Kind::BuiltIn { .. } => tr!("read-grid"),
        Kind::Own { .. } => tr!("read-input"),
    }
}
