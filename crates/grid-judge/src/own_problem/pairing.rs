//! The one rule that pairs inputs with their answers.

use std::collections::{BTreeMap, BTreeSet};

use judge_runner::pattern;

/// The rule, as the user is told it.
pub const RULE: &str = "An input and its answer have the same path but for `in`, `inp` or `input` against `out`, \
    `output`, `ans` or `expected`; or they are NAME and NAME.a";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

/// Which files belong together. Each file is given by its index among the paths.
#[derive(Default)]
pub struct Pairing {
    /// Each input, with its answer.
    pub answers: BTreeMap<usize, usize>,
    /// The other files that would do as an answer, with the input of each.
    pub rivals: BTreeMap<usize, usize>,
    pub unpaired: BTreeSet<usize>,
}

/// A path, taken apart.
struct Parts {
    /// The path with a NUL in place of each word that has a role.
    rest: String,
    /// The words that were taken out, in order and in lower case.
    words: Vec<(Role, String)>,
}

/// How far an answer's path is from its input's. Of several answers the nearest wins, and the
/// fields are compared in order.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    differs_in_letter_case: bool,
    changed_words: usize,
    /// Whether each word with a role has changed. A change in a later word is the nearer.
    changes: Vec<bool>,
}

/// Two files that could be an input and its answer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    distance: Distance,
    input: usize,
    answer: usize,
}

impl Pairing {
    pub fn of(paths: &[String]) -> Self {
        let candidates = candidates(paths);
        let mut pairing = Self { unpaired: (0..paths.len()).collect(), ..Self::default() };
        for &Candidate { input, answer, .. } in &candidates {
            if pairing.unpaired.contains(&input) && pairing.unpaired.contains(&answer) {
                pairing.unpaired.remove(&input);
                pairing.unpaired.remove(&answer);
                pairing.answers.insert(input, answer);
            }
        }
        for Candidate { input, answer, .. } in candidates {
            if pairing.answers.contains_key(&input) && pairing.unpaired.remove(&answer) {
                pairing.rivals.insert(answer, input);
            }
        }
        pairing
    }
}

/// Every pair of `paths` that fits the [`RULE`], the nearest first.
fn candidates(paths: &[String]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    let indexes: BTreeMap<_, _> = paths.iter().map(String::as_str).zip(0..).collect();
    for (answer, path) in paths.iter().enumerate() {
        if let Some(&input) = path.strip_suffix(".a").and_then(|name| indexes.get(name)) {
            candidates.push(Candidate { distance: Distance::default(), input, answer });
        }
    }

    let parts: Vec<_> = paths.iter().map(|path| Parts::of(path)).collect();
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for (index, path) in parts.iter().enumerate() {
        alike.entry(path.rest.to_lowercase()).or_default().push(index);
    }
    for group in alike.values() {
        for &input in group {
            for &answer in group {
                if let Some(distance) = parts[input].distance(&parts[answer]) {
                    candidates.push(Candidate { distance, input, answer });
                }
            }
        }
    }
    candidates.sort();
    candidates
}

impl Parts {
    fn of(path: &str) -> Self {
        let mut words = Vec::new();
        let rest = word_pattern().replace_all(path, |found: &regex::Captures| {
            let word = found[0].to_lowercase();
            let Some(role) = role(&word) else { return found[0].to_owned() };
            words.push((role, word));
            "\0".into()
        });
        Self { rest: rest.into(), words }
    }

    /// `None` unless `answer` could be this input's: at least one word changes from an input's to
    /// an answer's, and no word changes in any other way.
    fn distance(&self, answer: &Self) -> Option<Distance> {
        let mut changes = Vec::new();
        for (own, other) in self.words.iter().zip(&answer.words) {
            let is_changed = own.0 == Role::Input && other.0 == Role::Answer;
            if !is_changed && own != other {
                return None;
            }
            changes.push(is_changed);
        }
        let changed_words = changes.iter().filter(|&&is_changed| is_changed).count();
        if changed_words == 0 {
            return None;
        }
        Some(Distance { differs_in_letter_case: self.rest != answer.rest, changed_words, changes })
    }
}

/// A digit, punctuation or a Chinese character ends a word. `expected_output` counts as one word.
fn word_pattern() -> &'static regex::Regex {
    pattern!(r"(?i:expected[-_ ]output)|[\w--[\d_\u{2e80}-\u{d7ff}]]+")
}

fn role(word: &str) -> Option<Role> {
    match word {
        "in" | "inp" | "input" => Some(Role::Input),
        "out" | "output" | "ans" | "expected" => Some(Role::Answer),
        _ => pattern!("^expected.output$").is_match(word).then_some(Role::Answer),
    }
}

/// The words of `path`, in lower case.
pub fn words(path: &str) -> impl Iterator<Item = String> {
    word_pattern().find_iter(path).map(|word| word.as_str().to_lowercase())
}

pub fn has_role(word: &str) -> bool {
    role(word).is_some()
}

#[test]
fn files_are_paired_by_their_words() {
    let paired = |paths: &str| {
        let paths: Vec<_> = paths.split(' ').map(String::from).collect();
        let pairs = Pairing::of(&paths).answers.into_iter();
        pairs
            .flat_map(|(input, answer)| [&*paths[input], &paths[answer]])
            .collect::<Vec<_>>()
            .join(" ")
    };
    for pairs in [
        "1.in 1.ans input_2.txt output_2.txt 01 01.a in.3 out.3 测试in4 测试out4",
        "input/input00.txt output/output00.txt in/1.txt expected/1.txt t.in.txt t.out.txt",
        "1/ADD.INP 1/add.out A.IN A.out a.in a.out input1 expected_output1",
        "in/1.in in/1.out out/1.in out/1.out in/2.in out/2.in",
    ] {
        assert_eq!(paired(pairs), pairs);
    }
    assert_eq!(
        paired("main.txt maout.txt 1.in 2.out a/3.in b/3.out in/4.out out/4.in 5.out 5.ans"),
        ""
    );
}
