//! The one rule that pairs inputs with their answers.

use std::collections::{BTreeMap, BTreeSet};

use judge_runner::pattern;

pub const RULE: &str = "An input and its answer have the same path but for `in`, `inp` or `input` against `out`, \
    `output`, `ans` or `expected`; or they are NAME and NAME.a";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

/// Each file is named by its index.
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
    /// With a mark for each word that has a role.
    rest: String,
    words: Vec<(Role, String)>,
}

impl Pairing {
    pub fn of(paths: &[String]) -> Self {
        let parts: Vec<_> = paths.iter().map(|path| Parts::of(path)).collect();
        let indexes: BTreeMap<_, _> = paths.iter().map(String::as_str).zip(0..).collect();
        let (mut alike, mut candidates) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (index, path) in paths.iter().enumerate() {
            alike.entry(parts[index].rest.to_lowercase()).or_default().push(index);
            let input = path.strip_suffix(".a").and_then(|input| indexes.get(input));
            candidates.extend(input.map(|&input| (Default::default(), input, index)));
        }
        for group in alike.values() {
            for &input in group {
                let candidate =
                    |&answer: &usize| Some((parts[input].distance(&parts[answer])?, input, answer));
                candidates.extend(group.iter().filter_map(candidate));
            }
        }
        candidates.sort();

        let mut pairing = Self { unpaired: (0..paths.len()).collect(), ..Self::default() };
        for &(_, input, answer) in &candidates {
            if [input, answer].iter().all(|file| pairing.unpaired.contains(file)) {
                pairing.unpaired.remove(&input);
                pairing.unpaired.remove(&answer);
                pairing.answers.insert(input, answer);
            }
        }
        for (_, input, answer) in candidates {
            if pairing.answers.contains_key(&input) && pairing.unpaired.remove(&answer) {
                pairing.rivals.insert(answer, input);
            }
        }
        pairing
    }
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

    /// `None` unless `answer` could be this input's. The likeliest has the same letter case, and
    /// differs in the fewest words and the last.
    fn distance(&self, answer: &Self) -> Option<(bool, usize, Vec<bool>)> {
        let turns =
            self.words.iter().zip(&answer.words).map(|(own, other)| match (own.0, other.0) {
                (Role::Input, Role::Answer) => Some(true),
                _ => (own == other).then_some(false),
            });
        let turns: Vec<_> = turns.collect::<Option<_>>()?;
        let count = turns.iter().filter(|&&is_turned| is_turned).count();
        (count > 0).then(|| (self.rest != answer.rest, count, turns))
    }
}

/// A digit, punctuation or a Chinese character ends a word. `expected_output` is one.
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

/// Those of `path`, in lower case.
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
