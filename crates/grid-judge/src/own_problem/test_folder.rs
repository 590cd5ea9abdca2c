//! Finds the tests in a plain folder. It refuses a folder in which half of a test, a checker or a
//! judge's settings would be silently ignored.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use judge_runner::text::{inert, portable_name, shown};
use judge_runner::{SourceFile, pattern, text};
use regex::Regex;

use super::pairing::{self, Pairing, RULE};
use super::test_files::TestFiles;
use crate::console;
use crate::storage::Folder;

/// Pairs the inputs among `files` with their answers.
pub fn tests(files: &Folder) -> Result<Vec<TestFiles>> {
    let paths: Vec<_> =
        files.visible().filter(|path| !SourceFile::is_named(&portable_name(path))).collect();
    let names: Vec<_> = paths.iter().map(|path| portable_name(path)).collect();
    let Pairing { answers, rivals, unpaired } = Pairing::of(&names);
    for (rival, input) in rivals {
        let [answer, rival] = [answers[&input], rival].map(|index| paths[index]);
        let content =
            |path| files.read(path).map(|bytes| text::decode_lines(bytes).trim_end().to_owned());
        ensure!(
            content(answer)? == content(rival)?,
            "{} has two answers that differ, {} and {}; remove one",
            shown(paths[input]),
            shown(answer),
            shown(rival)
        );
    }
    let endings = answers.iter().flat_map(|(&input, &answer)| [input, answer]);
    let endings = endings.map(|index| ending(paths[index])).collect();
    refuse_strays(files, unpaired.into_iter().map(|index| paths[index]), &endings, RULE)?;

    // A test is named after its input, less an extension such as `.in` if the names stay distinct.
    let short = |input: usize| {
        let says_nothing =
            pairing::has_role(&ending(paths[input])) || ending(paths[input]) == "txt";
        if says_nothing {
            portable_name(&paths[input].with_extension(""))
        } else {
            names[input].clone()
        }
    };
    let are_distinct =
        answers.keys().map(|&input| short(input)).collect::<BTreeSet<_>>().len() == answers.len();
    let test = |(&input, &answer): (&usize, &usize)| TestFiles {
        name: if are_distinct { short(input) } else { names[input].clone() },
        input: paths[input].into(),
        answer: paths[answer].into(),
        is_sample: pairing::words(&names[input]).any(|word| word.starts_with("sample")),
        flags: Vec::new(),
        in_use: Mutex::default(),
    };
    Ok(answers.iter().map(test).collect())
}

/// Fails if any of the `unpaired` files looks like half of a test. `endings` are the extensions of
/// the paired files, and `rule` tells the user how files are paired.
pub fn refuse_strays<'a>(
    files: &Folder,
    unpaired: impl Iterator<Item = &'a Path>,
    endings: &BTreeSet<String>,
    rule: &str,
) -> Result<()> {
    const MOST_NAMED: usize = 3;
    let mut strays = Vec::new();
    for path in unpaired.filter(|path| looks_like_test(path, endings)) {
        // A compiler's `a.out` and `lib.a` are named like answers, but are binary.
        if !text::decode(&files.read(path)?).contains('\0') {
            strays.push(shown(path));
        }
    }
    ensure!(
        strays.is_empty(),
        "what looks like a test has no partner: {}. {rule}. Add the partner, rename the file, or move it away",
        console::first_few(&strays, MOST_NAMED)
    );
    Ok(())
}

fn looks_like_test(path: &Path, endings: &BTreeSet<String>) -> bool {
    let name = portable_name(path).to_lowercase();
    let ending = ending(path);
    let is_word = |word: &str| {
        pairing::has_role(word) || pattern!("input|output|answer|expect|std(in|out)").is_match(word)
    };
    let is_data = is_word(&ending)
        || endings.contains(&ending)
        || pattern!(r"^(txt|dat|\d*)$").is_match(&ending);
    is_data && pairing::words(&name).any(|word| is_word(&word)) && !is_note(path)
        || pattern!(r"(^|/)\d+$|\.a$").is_match(&name)
}

/// Whether the file is meant for people, as a README is.
pub fn is_note(path: &Path) -> bool {
    pattern!(r"(?i)(^|/)readme[^/]*$|\.md$").is_match(&portable_name(path))
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether the text of a `problem.xml` is Polygon's. Other judges have a file of that name too.
pub fn is_from_polygon(xml: &str) -> bool {
    xml.contains("<testset")
}

/// Fails if the folder holds a kind of problem that cannot be judged. Unless the user has said how
/// to compare outputs, it also fails if the folder has a checker or settings that would be ignored.
pub fn refuse_settings(files: &Folder, is_comparison_given: bool) -> Result<()> {
    let settings = pattern!(
        r"(?i)(^|/)((config|init|data|task|problem)\.ya?ml|problem\.(conf|xml|json)|(config|domjudge-problem)\.ini|info\.toml|[^/]*\.(cdf|cases))$"
    );
    let checker = pattern!(
        r"(?i)(^|[^a-z])(check(er)?|chk|spj|special_?judge|output_?validators?)([^a-z]|$)"
    );
    // The complaint about a file that would be ignored. One about a checker replaces any other.
    let mut ignored = None;
    for path in files.visible() {
        let name = portable_name(path);
        let is_program = SourceFile::is_named(&name) || ["", "exe"].contains(&&*ending(path));
        let text = if settings.is_match(&name) { files.text(path)? } else { None };
        if let Some(kind) = unsupported(&name, text.as_deref().unwrap_or_default()) {
            bail!("{} shows that it is {kind}, which is not supported", inert(&name));
        } else if name.ends_with("/problem.xml") && text.as_deref().is_some_and(is_from_polygon) {
            bail!("{} belongs to a package from Polygon below it; give that folder", inert(&name));
        } else if is_program && checker.is_match(&name) && !pattern!(r"\d$|\.h$").is_match(&name) {
            ignored = Some(format!(
                "{} looks like a checker, and would be ignored. Give its source with --checker, or give --compare to do without it",
                inert(&name)
            ));
        } else if name.ends_with("/problem.yaml") {
            ignored.get_or_insert(format!(
                "{} belongs to a package below it; give that folder",
                inert(&name)
            ));
        } else if text.is_some() {
            ignored.get_or_insert(format!(
                "{} has a judge's settings, which would be ignored. Give --compare or --checker, and any --time-limit and \
                 --memory-limit, as it says",
                inert(&name)
            ));
        }
    }
    match ignored {
        Some(why) if !is_comparison_given => bail!(why),
        _ => Ok(()),
    }
}

/// The unsupported kind of problem that a file's `name` or `text` shows, if any. `text` is empty
/// unless the file has a judge's settings.
fn unsupported(name: &str, text: &str) -> Option<&'static str> {
    let shows = |by_name: &Regex, by_text: &Regex| by_name.is_match(name) || by_text.is_match(text);
    if shows(
        pattern!(r"(?i)(^|/)interactor\.\w+$"),
        pattern!(
            r"(?m)<interactor|interaction_mode\s+on|^(type: *interactive|interactive:|interactor:)"
        ),
    ) {
        Some("an interactive problem")
    } else if shows(
        pattern!(r"(?i)(^|/)(grader|implementer)\.(c|cc|cpp|pas)$"),
        pattern!(r"(?m)with_implementer\s+on|^signature_grader:"),
    ) {
        Some("a test of single functions")
    } else if shows(
        pattern!(r"(^|/)(input|output)\.name$"),
        pattern!(r#"(?m)^(filename: *['"]?\w|file_io:)|input-file="[^"]+\.\w+""#),
    ) {
        Some("a problem with input from a named file")
    } else if pattern!(r"submit_answer\s+on|type: *submit_answer").is_match(text) {
        Some("a submit-answer problem")
    } else {
        None
    }
}
