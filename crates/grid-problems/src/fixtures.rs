//! The fixtures that a problem's suites describe, as files.

use crate::case::{Case, TERMINATOR, input_of};
use crate::problem::{GridProblem, Suite};

/// A path below `fixtures/`, with `/`, and the file's bytes.
type File = (String, Vec<u8>);

/// Every fixture that is generated.
pub fn generated_fixtures() -> Vec<File> {
    let mut files = Vec::new();
    for problem in crate::ALL {
        files.extend(suite_files(problem, "judge", (problem.judge_suite)()));
        files.extend(suite_files(problem, "compiled", (problem.compiled_suite)()));
        files.extend(suite_files(problem, "extended", (problem.extended_suite)()));
        let sample = &(problem.judge_suite)()[0].1;
        for (name, input) in odd_forms(&input_of(sample)) {
            files.extend(pair(problem, &format!("extended/{name}"), input, sample));
        }
    }
    files
}

fn suite_files(problem: &GridProblem, folder: &str, suite: Suite) -> Vec<File> {
    let files = |(name, cases): (_, Vec<Case>)| {
        pair(problem, &format!("{folder}/{name}"), input_of(&cases).into(), &cases)
    };
    suite.into_iter().flat_map(files).collect()
}

fn pair(problem: &GridProblem, stem: &str, input: Vec<u8>, cases: &[Case]) -> [File; 2] {
    let stem = format!("{}/{stem}", problem.name);
    [(format!("{stem}.in"), input), (format!("{stem}.out"), problem.answers(cases).into())]
}

/// A `clean` input in each of the odd ways in which people save and type one, with a name for each.
fn odd_forms(clean: &str) -> impl Iterator<Item = (&'static str, Vec<u8>)> + use<> {
    let cases = clean.trim_end_matches(TERMINATOR);
    let spaced = |found: char| format!("{found}{}", if found.is_ascii_digit() { "" } else { " " });
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [
        ("crlf", clean.replace('\n', "\r\n")),
        ("cr", clean.replace('\n', "\r")),
        ("byte-order-mark", windows),
        ("trailing-space", clean.replace('\n', " \n")),
        ("blank-lines", clean.replace('\n', "\n\n")),
        ("spaced-cells", clean.chars().map(spaced).collect()),
        ("one-line", clean.replace('\n', "\u{a0}")),
        ("lower-case", clean.to_lowercase()),
        ("title", format!("Sample Input 1\n输入\n{clean}")),
        ("no-terminator", cases.trim_end().into()),
        ("two-zero-end", format!("{cases}0 0 \n \n")),
        ("ctrl-z", format!("{cases}\u{1a}")),
    ]
    .into_iter()
    .map(|(name, text)| (name, text.into_bytes()))
    .chain([("utf-16", utf16)])
}
