//! The words for the causes that any problem can have.

use judge_runner::languages::PYTHON_2;
use judge_runner::{Exception, NoteKind, Run, Runnable, pattern};

use super::advice::Advice;
use crate::diagnosis::{Finding, Id};

/// `errors` is the standard error of the run that has thrown.
pub fn thrown(
    Exception { message, line }: &Exception,
    errors: &str,
    program: &dyn Runnable,
    advice: &Advice,
) -> Finding {
    let is_out_of_input = message.starts_with("NoSuchElement")
        && pattern!(r"Scanner|StringTokenizer").is_match(errors)
        || pattern!("NumberFormat.*null").is_match(message);
    let second_reader = program.notes().iter().find(|note| note.kind == NoteKind::SecondReader);
    let advice = if pattern!(r"NameError.*'(raw_input|xrange)'").is_match(message) {
        PYTHON_2
    } else if let Some(note) = second_reader.filter(|_| is_out_of_input) {
        &note.text
    } else if pattern!(r"^\w*Index\w*(Error|Exception)|out.of.(range|bounds)").is_match(message) {
        advice.index
    } else if pattern!(r"^(Recursion|StackOverflow)").is_match(message) {
        advice.recursion
    } else if is_out_of_input
        || pattern!(r"^EOF|invalid literal|could not convert|values to unpack|InputMismatch|NumberFormat|StopIteration").is_match(message)
    {
        advice.misreading
    } else if pattern!(r"FileNotFound|NoSuchFile|Permission").is_match(message) {
        "A judge has no files of yours: read standard input."
    } else {
        "Run it on this input, and look at the values there."
    };
    let place = line.map(|line| format!(" at line {line}")).unwrap_or_default();
    Finding::new(Id::Exception, format!("It stops{place} with `{message}`. {advice}")).at(*line)
}

pub fn exit_code(code: i32) -> Finding {
    let text = format!(
        "It gives its answers and then ends with exit code {code}, which a judge takes for a crash. \
         End with `return 0` or `exit(0)`."
    );
    Finding::new(Id::ExitCode, text)
}

pub fn no_output() -> Finding {
    Finding::new(
        Id::NoOutput,
        "It prints nothing. A judge gives the input on standard input and reads standard output: \
         remove any `freopen` or file of your own, and flush a writer that buffers.",
    )
}

pub fn waits() -> Finding {
    Finding::new(
        Id::Waits,
        "It waits, using no processor time. Remove any `sleep`, pause or wait for a key: no one sits \
         at a judge's keyboard.",
    )
}

/// `roomy` is a run on a tiny input, with ample memory.
pub fn big_table(roomy: &Run) -> String {
    format!(
        "Even a tiny input is over the memory limit; given more, it ends, having used {:.0} MiB. Some \
         table is far larger than the statement needs.",
        roomy.mib()
    )
}

pub fn flaky() -> Finding {
    Finding::new(
        Id::Flaky,
        "It answers the same input differently from run to run, so this input may pass when you try \
         it. Look for random numbers, the clock, or a variable or array that is read before it is set.",
    )
}
