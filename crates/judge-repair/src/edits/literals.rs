//! A wrong letter or string. The right ones can only come from the inputs and the answers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::costs::{literal as cost, when};
use super::{EditList, Purpose};
use crate::syntax::{Splice, TokenKind, spliced};
use judge_runner::pattern;

/// What a problem's texts are made of.
#[derive(Default)]
pub struct Vocabulary {
    /// The characters of its inputs, but for digits and blanks, and how often each occurs.
    pub letters: BTreeMap<char, usize>,
    /// Its answers, each as the phrases around its numbers.
    answers: BTreeSet<Vec<String>>,
}

impl Vocabulary {
    pub fn learn(&mut self, input: &str, output: &str) {
        for letter in
            input.chars().filter(|found| found.is_ascii_graphic() && !found.is_ascii_digit())
        {
            *self.letters.entry(letter).or_default() += 1;
        }
        let phrases = |line| pattern!(r"-?\d+").split(line).map(Into::into).collect();
        self.answers.extend(output.lines().map(phrases));
    }
}

pub fn list(list: &mut EditList, vocabulary: &Vocabulary) {
    let source = list.source;
    let literals: Vec<_> =
        (0..source.tokens.len()).filter(|&at| source.is(at, TokenKind::Literal)).collect();
    list.for_purpose(Purpose::Wording, |list| misspelt_words(list, &literals, vocabulary));
    for &at in &literals {
        let word = source.word(at);
        let start = word.find(['"', '\'', '}']).map_or(0, |quote| quote + 1);
        let inside = start..word.len().saturating_sub(1).max(start);
        // The same slip is often made in each copy of a literal.
        let copies: Vec<_> =
            literals.iter().copied().filter(|&other| source.word(other) == word).collect();
        let offer = |list: &mut EditList, splices: &[Splice], cost: f32| {
            let Some(new) = spliced(word, splices).filter(|new| new != word) else {
                return;
            };
            list.replace(at..at + 1, new.clone(), cost);
            if copies.len() > 1 && copies[0] == at {
                list.replace_each(&copies, |_| new.clone(), cost + cost::EVERY_COPY_EXTRA);
            }
        };
        let Some(text) = word.get(inside.clone()) else { continue };
        for (splices, cost) in letters(text, inside.start, vocabulary) {
            offer(list, &splices, cost);
        }
        if word.starts_with('\'') && !source.grammar.is_indented {
            continue;
        }
        list.for_purpose(Purpose::Wording, |list| {
            for (splices, cost) in phrases(text, inside.start, vocabulary) {
                offer(list, &splices, cost);
            }
            if source.word(source.skip(at)) == ";" && source.before(at) == "<<" {
                list.replace(
                    at..at + 1,
                    word.to_owned() + &list.spaced("<<", "\"\\n\""),
                    cost::ADD_LINE_END,
                );
            }
        });
    }
}

/// A word that no answer has, but nearly, is wrong in every literal that has it.
fn misspelt_words(list: &mut EditList, literals: &[usize], vocabulary: &Vocabulary) {
    let source = list.source;
    let right: BTreeSet<_> =
        vocabulary.answers.iter().flatten().flat_map(|phrase| phrase.split_whitespace()).collect();
    let words = |at: usize| pattern!(r"\b[A-Za-z]{3,}(\(s\))?").find_iter(source.word(at));
    let used: BTreeSet<_> =
        literals.iter().flat_map(|&at| words(at)).map(|word| word.as_str()).collect();
    for (old, new) in
        used.difference(&right).flat_map(|old| right.iter().map(move |new| (*old, *new)))
    {
        let places: Vec<_> = literals
            .iter()
            .copied()
            .filter(|&at| words(at).any(|word| word.as_str() == old))
            .collect();
        if places.len() > 1 && strsim::normalized_levenshtein(old, new) > 0.5 {
            list.replace_each(&places, |at| source.word(at).replace(old, new), cost::PHRASE);
        }
    }
}

/// For the `text` of a literal, which begins at byte `start` of its token.
fn letters(text: &str, start: usize, vocabulary: &Vocabulary) -> Vec<(Vec<Splice>, f32)> {
    let mut edits = Vec::new();
    let place = |(at, found): (usize, char)| (start + at..start + at + found.len_utf8(), found);
    let places: Vec<(Range<usize>, char)> = text.char_indices().map(place).collect();
    let is_known = |found: &char| vocabulary.letters.contains_key(found);
    // One letter, or a list of them such as "NESW".
    if places.len() == 1
        || places.len() <= 8 && places.iter().filter(|place| !is_known(&place.1)).count() <= 1
    {
        for (index, (bytes, old)) in places.iter().enumerate() {
            for &new in vocabulary.letters.keys() {
                let cost = if new.eq_ignore_ascii_case(old) {
                    cost::LETTER_CASE
                } else if is_known(old) {
                    cost::KNOWN_LETTER
                } else {
                    cost::UNKNOWN_LETTER
                };
                edits.push((
                    vec![(bytes.clone(), new.into())],
                    cost + when(places.len() > 1, cost::IN_STRING_EXTRA),
                ));
            }
            for (other, new) in &places[..index] {
                edits.push((
                    vec![(bytes.clone(), (*new).into()), (other.clone(), (*old).into())],
                    cost::SWAP_LETTERS,
                ));
            }
        }
    }
    for found in pattern!("%[cds]").find_iter(text) {
        let bytes = start + found.start()..start + found.end();
        edits.extend(
            [
                (" %c", cost::SKIP_BLANKS),
                ("%c", cost::TO_CHARACTER),
                ("%d", cost::TO_FIELD),
                ("%s", cost::TO_FIELD),
            ]
            .map(|(new, cost)| (vec![(bytes.clone(), new.into())], cost)),
        );
    }
    edits
}

/// Puts an answer's phrases in place of those of `text`, and keeps its fields and escapes.
fn phrases(text: &str, start: usize, vocabulary: &Vocabulary) -> Vec<(Vec<Splice>, f32)> {
    let (line, end) = text
        .split_at(pattern!(r"(\\r|\\n|/n|%n)*$").find(text).map_or(text.len(), |end| end.start()));
    let mut pieces = Vec::new();
    let mut done = 0;
    for field in pattern!(r"%l*[dis]|\{\d*\}")
        .find_iter(line)
        .map(|field| field.range())
        .chain(Some(line.len()..line.len()))
    {
        pieces.push(std::mem::replace(&mut done, field.end)..field.start);
    }
    let put = |piece: &Range<usize>, phrase: &String| {
        (start + piece.start..start + piece.end, phrase.clone())
    };
    let unlike = |old: &str, new: &str| {
        1.0 - strsim::normalized_levenshtein(&old.to_lowercase(), &new.to_lowercase()) as f32
    };
    let mut edits = Vec::new();
    for answer in &vocabulary.answers {
        if answer.len() == pieces.len() {
            let cost = cost::PHRASE + cost::UNLIKE_ANSWER_EXTRA * unlike(line, &answer.join("%d"));
            edits.push((
                pieces.iter().zip(answer).map(|(piece, phrase)| put(piece, phrase)).collect(),
                cost,
            ));
        } else if let [piece] = &pieces[..] {
            for phrase in answer.iter().filter(|phrase| !phrase.is_empty()) {
                let cost = cost::PHRASE + cost::UNLIKE_PHRASE_EXTRA * unlike(line, phrase);
                // Python's `print` puts blanks between its arguments.
                edits.push((vec![put(piece, phrase)], cost));
                edits.push((vec![put(piece, &phrase.trim().into())], cost + cost::TRIMMED_EXTRA));
            }
        }
    }
    let ending = start + line.len()..start + line.len() + end.len();
    if line.len() > 1 {
        edits.extend(
            ["\\n", ""].map(|new| (vec![(ending.clone(), new.into())], cost::OTHER_LINE_END)),
        );
    }
    edits
}
