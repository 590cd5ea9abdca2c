//! A wrong letter or string. The right ones can only come from the inputs and the answers.

use std::collections::BTreeSet;
use std::ops::Range;

use judge_runner::{Language, pattern};

use crate::clues::Purpose;
use crate::edits::context::{Context, Guesses};
use crate::edits::costs::{literal as cost, when};
use crate::edits::vocabulary::Vocabulary;
use crate::syntax::{Source, Splice, Token, spliced};

/// A literal's token, in its three parts.
struct Literal<'a> {
    token: Token<'a>,
    /// Its prefix and its opening quote. In a piece of an f-string, that may be a `}`.
    opening: &'a str,
    text: &'a str,
    closing: &'a str,
}

impl<'a> Literal<'a> {
    fn all_in(source: &'a Source) -> impl Iterator<Item = Self> {
        source.tokens().filter(|token| token.is_literal()).filter_map(|token| {
            let whole = token.text();
            let start = whole.find(['"', '\'', '}']).map_or(0, |quote| quote + 1);
            let end = whole.len().saturating_sub(1).max(start);
            let text = whole.get(start..end)?;
            Some(Self { token, opening: &whole[..start], text, closing: &whole[end..] })
        })
    }

    /// Guesses that its text needs these `splices`. The same slip is often made in each copy of a literal.
    fn guess(&self, source: &Source, guesses: &mut Guesses, splices: &[Splice], cost: f32) {
        let Some(text) = spliced(self.text, splices).filter(|text| text != self.text) else {
            return;
        };
        let new = format!("{}{text}{}", self.opening, self.closing);
        guesses.replace(self.token.span(), &new, cost);
        let copies: Vec<_> = source.tokens().filter(|other| other.is(self.token.text())).collect();
        if copies.len() > 1 && copies[0] == self.token {
            guesses.replace_each(&copies, |_| new.clone(), cost + cost::EVERY_COPY_EXTRA);
        }
    }
}

/// A wrong letter, alone or in a list of letters such as `"NESW"`.
pub fn letters(context: &Context, guesses: &mut Guesses) {
    const LONGEST_LIST: usize = 8;
    let known = &context.vocabulary.letters;
    for literal in Literal::all_in(context.source) {
        let letters: Vec<_> = literal.text.char_indices().collect();
        let strangers = letters.iter().filter(|(_, letter)| !known.contains_key(letter)).count();
        if letters.len() > LONGEST_LIST || strangers > 1 {
            continue;
        }
        let put = |(at, old): (usize, char), new: char| Splice::new(at..at + old.len_utf8(), new);
        for (index, &place @ (_, old)) in letters.iter().enumerate() {
            for &new in known.keys() {
                let cost = if new.eq_ignore_ascii_case(&old) {
                    cost::LETTER_CASE
                } else if known.contains_key(&old) {
                    cost::KNOWN_LETTER
                } else {
                    cost::UNKNOWN_LETTER
                };
                let cost = cost + when(letters.len() > 1, cost::IN_STRING_EXTRA);
                literal.guess(context.source, guesses, &[put(place, new)], cost);
            }
            for &earlier @ (_, other) in &letters[..index] {
                let swap = [put(place, other), put(earlier, old)];
                literal.guess(context.source, guesses, &swap, cost::SWAP_LETTERS);
            }
        }
    }
}

/// A wrong field of `scanf` or `printf`.
pub fn formats(context: &Context, guesses: &mut Guesses) {
    const FIELDS: [(&str, f32); 4] = [
        (" %c", cost::SKIP_BLANKS),
        ("%c", cost::TO_CHARACTER),
        ("%d", cost::TO_FIELD),
        ("%s", cost::TO_FIELD),
    ];
    for literal in Literal::all_in(context.source) {
        for field in pattern!("%[cds]").find_iter(literal.text) {
            for (new, cost) in FIELDS {
                literal.guess(context.source, guesses, &[Splice::new(field.range(), new)], cost);
            }
        }
    }
}

/// An answer in other words than the judge's, or with another line end.
pub fn wording(context: &Context, guesses: &mut Guesses) {
    let source = context.source;
    guesses.set_purpose(Purpose::Wording);
    misspelt_words(context, guesses);
    for literal in Literal::all_in(source) {
        let is_character = literal.opening == "'" && source.grammar.language != Language::Python;
        if is_character {
            continue;
        }
        for (splices, cost) in rephrasings(literal.text, context.vocabulary) {
            literal.guess(source, guesses, &splices, cost);
        }
        let token = literal.token;
        if token.previous().is("<<") && token.next().is(";") {
            let ended = format!("{}{}", token.text(), source.spaced("<<", "\"\\n\""));
            guesses.replace(token.span(), ended, cost::ADD_LINE_END);
        }
    }
}

/// A word that no answer has, but nearly, is wrong in every literal that has it.
fn misspelt_words(context: &Context, guesses: &mut Guesses) {
    /// The least share of their letters that the two words have in common.
    const LIKENESS: f64 = 0.5;
    let phrases = context.vocabulary.answers.iter().flatten();
    let right: BTreeSet<_> = phrases.flat_map(|phrase| phrase.split_whitespace()).collect();
    let literals: Vec<_> = context.source.tokens().filter(|token| token.is_literal()).collect();
    let used: BTreeSet<_> = literals.iter().copied().flat_map(words_in).collect();
    for &old in used.difference(&right) {
        let has_word = |literal: &Token| words_in(*literal).any(|word| word == old);
        let places: Vec<_> = literals.iter().copied().filter(has_word).collect();
        for new in &right {
            if places.len() > 1 && strsim::normalized_levenshtein(old, new) > LIKENESS {
                guesses.replace_each(&places, |place| place.text().replace(old, new), cost::PHRASE);
            }
        }
    }
}

fn words_in(literal: Token<'_>) -> impl Iterator<Item = &str> {
    pattern!(r"\b[A-Za-z]{3,}(\(s\))?").find_iter(literal.text()).map(|word| word.as_str())
}

/// Puts an answer's phrases in place of those of `text`, and keeps its fields and its line end.
fn rephrasings(text: &str, vocabulary: &Vocabulary) -> Vec<(Vec<Splice>, f32)> {
    let line_end = pattern!(r"(\\r|\\n|/n|%n)*$").find(text).map_or(text.len(), |end| end.start());
    let line = &text[..line_end];
    let pieces = pieces_around_fields(line);
    let unlikeness = |new: &str| {
        1.0 - strsim::normalized_levenshtein(&line.to_lowercase(), &new.to_lowercase()) as f32
    };

    let mut edits = Vec::new();
    for answer in &vocabulary.answers {
        if answer.len() == pieces.len() {
            let splices =
                pieces.iter().zip(answer).map(|(piece, new)| Splice::new(piece.clone(), new));
            let cost = cost::PHRASE + cost::UNLIKE_ANSWER_EXTRA * unlikeness(&answer.join("%d"));
            edits.push((splices.collect(), cost));
        } else if let [piece] = &pieces[..] {
            for phrase in answer.iter().filter(|phrase| !phrase.is_empty()) {
                let cost = cost::PHRASE + cost::UNLIKE_PHRASE_EXTRA * unlikeness(phrase);
                edits.push((vec![Splice::new(piece.clone(), phrase)], cost));
                // Python's `print` puts blanks between its arguments.
                let trimmed = Splice::new(piece.clone(), phrase.trim());
                edits.push((vec![trimmed], cost + cost::TRIMMED_EXTRA));
            }
        }
    }
    if line.len() > 1 {
        for new in ["\\n", ""] {
            edits.push((vec![Splice::new(line_end..text.len(), new)], cost::OTHER_LINE_END));
        }
    }
    edits
}

/// The bytes of `line` before, between and after its `%d` or `{}` fields.
fn pieces_around_fields(line: &str) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for field in pattern!(r"%l*[dis]|\{\d*\}").find_iter(line) {
        pieces.push(start..field.start());
        start = field.end();
    }
    pieces.push(start..line.len());
    pieces
}
