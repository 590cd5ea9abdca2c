//! The ways in which a problem's setter can say what is right.

use std::fmt;
use std::path::{MAIN_SEPARATOR, Path};

use grid_messages::{phrase, tr};

use super::lines::{Difference, differences};
use super::words::WordRules;
use crate::error::{Result, RunError};
use crate::languages::Exception;
use crate::program::Program;
use crate::supervisor::{Ending, Execution, Scratch, Supervision};
use crate::{files, pattern, text};

/// Decides whether an output is right. A number is the tolerance, absolute or relative.
pub enum Checker {
    /// Each line matches, apart from line ends and trailing blanks.
    Lines(Option<f64>),
    /// The words match, whatever their spacing and letter case.
    Tokens(Option<f64>),
    /// The last words are the answer's.
    Ending(Option<f64>),
    /// A program with testlib's arguments and exit codes.
    Testlib(Box<Program>),
    /// The ICPC package format's own, under each test's flags.
    DefaultValidator,
    /// A package's output validators, all of which must accept.
    Validators(Vec<Program>, Reader),
}

/// Who will read a validator's complaint.
#[derive(Clone, Copy, Default)]
pub enum Reader {
    /// One who has the package, and gets the message for the judges too.
    #[default]
    Judge,
    /// Gets only the message for the team.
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
        Ok(match *self {
            Self::Lines(tolerance) => of_lines(tolerance, answer, output),
            Self::Tokens(tolerance) => WordRules::loose(tolerance).complaint(answer, output),
            Self::Ending(tolerance) => {
                WordRules::strict(tolerance).complaint_of_ending(answer, output)
            }
            Self::Testlib(ref checker) => ask_testlib(checker, question, output)?,
            Self::DefaultValidator => {
                WordRules::of_flags(question.flags)?.complaint(answer, output)
            }
            Self::Validators(ref all, reader) => all
                .iter()
                .find_map(|validator| {
                    ask_validator(validator, question, output, reader).transpose()
                })
                .transpose()?,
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

fn of_lines(tolerance: Option<f64>, answer: &str, output: &str) -> Option<String> {
    let Difference { case, expected, actual } = differences(answer, output).find(|line| {
        let both = line.expected.as_ref().zip(line.actual.as_ref());
        both.is_none_or(|(wanted, found)| {
            WordRules::strict(tolerance).complaint(wanted, found).is_some()
        })
    })?;
    // Empty lines at the end are not compared, but they are there.
    let blank = |text: &str| text.lines().nth(case).map(|_| String::new());
    let (expected, actual) = (expected.or_else(|| blank(answer)), actual.or_else(|| blank(output)));
    Some(format!(
        "{}\n{}",
        tr!("at-line", line = case + 1),
        Difference { case, expected, actual }.contrast()
    ))
}

fn ask_testlib(checker: &Program, question: Question, output: &str) -> Result<Option<String>> {
    let scratch = Scratch::new(&Supervision::default())?;
    let [input, answer] = lay_out(question, scratch.path())?;
    let output = saved(&scratch.path().join("test.out"), &text::bytes_of(output))?;
    let run = checker.execute(&[input, output, answer], &[])?;
    // An uncaught exception in Python or Java has the exit code of a wrong answer.
    let has_crashed = run.measured.stopped.is_some() || Exception::ending(&run.errors).is_some();
    // For `_pc(n)`, testlib's exit code is n, so only its words tell it from another verdict.
    let partial = pattern!(r"(?m)^partially correct(?: \((\d+)\))?").captures(&run.errors);
    let earns_nothing =
        partial.map(|found| found.get(1).is_none_or(|points| points.as_str() == "0"));
    match run.measured.ending {
        _ if earns_nothing == Some(true) => {
            Ok(Some(rejection(tr!("checker-rejects"), &[run.errors])))
        }
        _ if earns_nothing == Some(false) => Err(no_verdict(phrase!("checker-scores"), &run)),
        _ if run.has_succeeded() => Ok(None),
        // A wrong answer, a presentation error, more after the answer, and too little.
        Ending::Exit(1 | 2 | 4 | 8) if !has_crashed => {
            Ok(Some(rejection(tr!("checker-rejects"), &[run.errors, run.output])))
        }
        Ending::Exit(7) => Err(no_verdict(phrase!("checker-scores"), &run)),
        _ => Err(no_verdict(phrase!("checker-fails"), &run)),
    }
}

fn ask_validator(
    validator: &Program,
    question: Question,
    output: &str,
    reader: Reader,
) -> Result<Option<String>> {
    let scratch = Scratch::new(&Supervision::default())?;
    let feedback = scratch.path().join("feedback");
    std::fs::create_dir(&feedback)?;
    let mut arguments = Vec::from(lay_out(question, scratch.path())?);
    arguments.push(format!("{}{MAIN_SEPARATOR}", feedback.display()));
    arguments.extend_from_slice(question.flags);
    let run = validator.execute(&arguments, &text::bytes_of(output))?;
    match run.measured.ending {
        Ending::Exit(42) => Ok(None),
        Ending::Exit(43) => {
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
fn lay_out(Question { input, answer, .. }: Question, folder: &Path) -> Result<[String; 2]> {
    Ok([
        saved(&folder.join("test.in"), input)?,
        saved(&folder.join("test.ans"), &text::bytes_of(answer))?,
    ])
}

fn saved(path: &Path, bytes: &[u8]) -> Result<String> {
    files::write(path, bytes).map(|()| path.display().to_string())
}

fn rejection(opening: String, messages: &[String]) -> String {
    const MOST_LINES: usize = 6;
    let lines = messages.iter().flat_map(|text| text.lines()).take(MOST_LINES).map(text::excerpt);
    [opening].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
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
        right.iter().for_each(|output| assert_eq!(complaint(&checker, answer, output), None));
        wrong
            .iter()
            .for_each(|output| assert!(complaint(&checker, answer, output).is_some(), "{output}"));
    }
    assert!(
        complaint(&Checker::Lines(None), "\n", "0\n")
            .unwrap()
            .contains("expected: (an empty line)")
    );
}
