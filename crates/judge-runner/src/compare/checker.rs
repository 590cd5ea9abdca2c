//! The ways in which a problem's setter can say what is right.

use std::fmt;
use std::path::{MAIN_SEPARATOR, Path};

use grid_messages::{phrase, tr};

use super::lines::{Difference, differences};
use super::words::WordRules;
use crate::error::{Result, RunError};
use crate::languages::Exception;
use crate::program::Program;
use crate::supervisor::{Ending, Execution, Scratch, Setting};
use crate::{files, pattern, text};

/// testlib's exit codes for a wrong answer, a presentation error, more after the answer, and too little.
const TESTLIB_REJECTS: [i32; 4] = [1, 2, 4, 8];
/// testlib's exit code for a number of points.
const TESTLIB_SCORES: i32 = 7;
/// The exit codes of a package's output validator.
const VALIDATOR_ACCEPTS: i32 = 42;
const VALIDATOR_REJECTS: i32 = 43;
/// How many lines of a checker's messages are shown.
const QUOTED_LINES: usize = 6;

/// Decides whether an output is right. Each `Option<f64>` is a tolerance, absolute or relative.
pub enum Checker {
    /// Each line matches, apart from line ends and trailing blanks.
    Lines(Option<f64>),
    /// The words match, whatever their spacing and letter case.
    Tokens(Option<f64>),
    /// The last words are the answer's.
    Ending(Option<f64>),
    /// A program with testlib's arguments and exit codes.
    Testlib(Box<Program>),
    /// The ICPC package format's default output validator, with each test's flags.
    DefaultValidator,
    /// A package's output validators, all of which must accept.
    Validators(Vec<Program>, Reader),
}

/// Who will read a validator's complaint.
#[derive(Clone, Copy, Default)]
pub enum Reader {
    /// Someone who has the package, and gets the message for the judges too.
    #[default]
    Judge,
    /// A student, who gets only the message for the team.
    Student,
}

/// What a checker knows of a test.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// What the program was given.
    pub input: &'a [u8],
    /// A right output.
    pub answer: &'a str,
    /// The arguments of a package's output validator.
    pub flags: &'a [String],
}

impl Checker {
    /// What is wrong with `output`, if anything.
    pub fn complaint(&self, question: Question, output: &str) -> Result<Option<String>> {
        let answer = question.answer;
        Ok(match self {
            Self::Lines(tolerance) => first_wrong_line(*tolerance, answer, output),
            Self::Tokens(tolerance) => WordRules::loose(*tolerance).complaint(answer, output),
            Self::Ending(tolerance) => {
                WordRules::strict(*tolerance).complaint_of_ending(answer, output)
            }
            Self::Testlib(checker) => ask_testlib(checker, question, output)?,
            Self::DefaultValidator => {
                WordRules::of_flags(question.flags)?.complaint(answer, output)
            }
            Self::Validators(validators, reader) => {
                for validator in validators {
                    if let Some(complaint) = ask_validator(validator, question, output, *reader)? {
                        return Ok(Some(complaint));
                    }
                }
                None
            }
        })
    }
}

impl fmt::Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (how, tolerance) = match *self {
            Self::Lines(tolerance) => (tr!("compared-by-lines"), tolerance),
            Self::Tokens(tolerance) => (tr!("compared-by-tokens"), tolerance),
            Self::Ending(tolerance) => (tr!("compared-by-ending"), tolerance),
            Self::Testlib(_) => (tr!("compared-by-checker"), None),
            Self::DefaultValidator => (tr!("compared-by-default-validator"), None),
            Self::Validators(..) => (tr!("compared-by-validator"), None),
        };
        f.write_str(&match tolerance {
            Some(most) => tr!("with-tolerance", how, most = format!("{most:e}")),
            None => how,
        })
    }
}

/// The complaint about the first line of `output` that differs by more than the `tolerance`.
fn first_wrong_line(tolerance: Option<f64>, answer: &str, output: &str) -> Option<String> {
    let is_wrong = |line: &Difference| match (&line.expected, &line.actual) {
        (Some(wanted), Some(found)) => {
            WordRules::strict(tolerance).complaint(wanted, found).is_some()
        }
        _ => true,
    };
    let mut line = differences(answer, output).find(is_wrong)?;
    // Empty lines at the end are not compared, but such a line is shown as empty and not as missing.
    if line.expected.is_none() && answer.lines().count() > line.case {
        line.expected = Some(String::new());
    }
    if line.actual.is_none() && output.lines().count() > line.case {
        line.actual = Some(String::new());
    }
    Some(format!("{}\n{}", tr!("at-line", line = line.case + 1), line.contrast()))
}

fn ask_testlib(checker: &Program, question: Question, output: &str) -> Result<Option<String>> {
    let scratch = Scratch::new(Setting::default())?;
    let [input, answer] = save_question(question, scratch.path())?;
    let output = save(&scratch.path().join("test.out"), &text::bytes_of(output))?;
    let run = checker.execute(&[input, output, answer], &[])?;
    // For `_pc(n)`, testlib's exit code is n, so only its words tell it from another verdict.
    if let Some(partial) = pattern!(r"(?m)^partially correct(?: \((\d+)\))?").captures(&run.errors)
    {
        if partial.get(1).is_some_and(|points| points.as_str() != "0") {
            return Err(no_verdict(phrase!("checker-scores"), &run));
        }
        return Ok(Some(rejection(tr!("checker-rejects"), &[run.errors])));
    }
    if run.has_succeeded() {
        return Ok(None);
    }
    // An uncaught exception in Python or Java has the exit code of a wrong answer.
    let has_crashed = run.measured.stopped.is_some() || Exception::ending(&run.errors).is_some();
    match run.measured.ending {
        Ending::Exit(code) if TESTLIB_REJECTS.contains(&code) && !has_crashed => {
            Ok(Some(rejection(tr!("checker-rejects"), &[run.errors, run.output])))
        }
        Ending::Exit(TESTLIB_SCORES) => Err(no_verdict(phrase!("checker-scores"), &run)),
        _ => Err(no_verdict(phrase!("checker-fails"), &run)),
    }
}

fn ask_validator(
    validator: &Program,
    question: Question,
    output: &str,
    reader: Reader,
) -> Result<Option<String>> {
    let scratch = Scratch::new(Setting::default())?;
    let feedback = scratch.path().join("feedback");
    std::fs::create_dir(&feedback)?;
    let mut arguments = Vec::from(save_question(question, scratch.path())?);
    arguments.push(format!("{}{MAIN_SEPARATOR}", feedback.display()));
    arguments.extend_from_slice(question.flags);
    let run = validator.execute(&arguments, &text::bytes_of(output))?;
    match run.measured.ending {
        Ending::Exit(VALIDATOR_ACCEPTS) => Ok(None),
        Ending::Exit(VALIDATOR_REJECTS) => {
            let names: &[_] = match reader {
                Reader::Judge => &["teammessage.txt", "judgemessage.txt"],
                Reader::Student => &["teammessage.txt"],
            };
            let read = |name| {
                text::decode(&files::read(&feedback.join(name)).unwrap_or_default()).into_owned()
            };
            let messages: Vec<_> = names.iter().map(read).collect();
            Ok(Some(rejection(tr!("validator-rejects"), &messages)))
        }
        _ => Err(no_verdict(phrase!("validator-fails"), &run)),
    }
}

/// Writes the input and the answer into `folder`, and returns their paths.
fn save_question(question: Question, folder: &Path) -> Result<[String; 2]> {
    Ok([
        save(&folder.join("test.in"), question.input)?,
        save(&folder.join("test.ans"), &text::bytes_of(question.answer))?,
    ])
}

/// Writes a file, and returns its path as an argument for a checker.
fn save(path: &Path, bytes: &[u8]) -> Result<String> {
    files::write(path, bytes)?;
    Ok(path.display().to_string())
}

/// A complaint: our `opening` line, and then the first lines of a checker's `messages`.
fn rejection(opening: String, messages: &[String]) -> String {
    let quoted = messages.iter().flat_map(|text| text.lines()).take(QUOTED_LINES);
    let mut lines = vec![opening];
    lines.extend(quoted.map(text::excerpt));
    lines.join("\n")
}

fn no_verdict(what: &'static str, run: &Execution) -> RunError {
    RunError::NoVerdict(what, run.trouble())
}

#[test]
fn each_comparison_takes_what_it_says_and_no_more() {
    let complaint = |checker: &Checker, answer, output| {
        checker.complaint(Question { input: &[], answer, flags: &[] }, output).unwrap()
    };
    for (checker, answer, right, wrong) in [
        (
            Checker::Lines(None),
            "A 1\nb\n",
            &["A 1 \r\nb"][..],
            &["A 1 b", "a 1\nb", "A 1.0\nb"][..],
        ),
        (
            Checker::Lines(Some(0.1)),
            "A 1\nb\n",
            &["A 1.05\nb"],
            &["A 1.2\nb", "A  1\nb", "A 1 b", "A 1"],
        ),
        (Checker::Tokens(None), "A 1\nb\n", &["a\n1  B"], &["A 1", "n? A 1 b", "A 1.0 b"]),
        (
            Checker::Tokens(Some(1e-6)),
            "1.500000 1e9",
            &["1.5 1000000999"],
            &["1.5001 1e9", "nan 1e9"],
        ),
        (
            Checker::Ending(None),
            "3 Yes\n",
            &["3 Yes", "Give 2 numbers:\n3\nYes\n", "n?3 Yes", "请输入3 Yes"],
            &["13 Yes", "-3 Yes", "0.3 Yes", "3 Yes bye", "3 yes", "3 n=Yes", "Yes", ""],
        ),
        (Checker::Ending(None), "是", &["请输入：是"], &["不是"]),
        (Checker::Ending(Some(0.1)), "2", &["x=2.05"], &["x=2.5"]),
    ] {
        for output in right {
            assert_eq!(complaint(&checker, answer, output), None);
        }
        for output in wrong {
            assert!(complaint(&checker, answer, output).is_some(), "{output}");
        }
    }
    assert!(
        complaint(&Checker::Lines(None), "\n", "0\n")
            .unwrap()
            .contains("expected: (an empty line)")
    );
}
