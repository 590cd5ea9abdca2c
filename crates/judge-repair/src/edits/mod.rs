//! The edits that would undo a slip, each with a cost: about how many bits of surprise it is that
//! this was the slip. Cheaper edits are tried first, and the cheapest that is proved is shown.
//!
//! | Module | Mends |
//! | --- | --- |
//! | `costs` | none: it is the table of all the costs |
//! | `operators` | a wrong operator or keyword |
//! | `numbers` | a wrong constant, or a count that is off by one |
//! | `sizes` | a table that is too small |
//! | `names` | a wrong variable |
//! | `swaps` | two arguments or subscripts in each other's places |
//! | `literals` | a wrong letter or string |
//! | `statements` | one that is stray or in the wrong block |
//! | `lost`, `guards` | one that is missing |
//! | `pasted` | what keeps a source from compiling |

mod costs;
mod guards;
mod literals;
mod lost;
mod names;
mod numbers;
mod operators;
mod pasted;
mod sizes;
mod statements;
mod swaps;

use std::ops::Range;

pub use literals::Vocabulary;
pub use pasted::cleaned;

use self::costs::{clue, when};
use super::syntax::{Source, Splice, TokenKind, Variables};
use crate::oracle::{Clue, Clues};

pub struct Edit {
    pub splices: Vec<Splice>,
    pub cost: f32,
    pub line: u32,
}

/// What an edit is good for, where some cause calls for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// No cause calls for it.
    Other,
    /// It changes printed text.
    Wording,
    /// It sets a variable afresh.
    Reset,
    /// It takes out a statement that prints or opens a file.
    Removal,
    /// It changes a table's size.
    Size,
    /// It spares some search.
    Cut,
}

impl Clues {
    fn discount(&self, line: u32, purpose: Purpose) -> f32 {
        let is_called_for = |clue: &Clue| clue.calls_for == Some(purpose);
        let is_named = self.error_line == Some(line)
            || self.findings.iter().any(|clue| clue.line == Some(line));
        let is_far_from_error = self.error_line.is_some_and(|error| error.abs_diff(line) > 1);
        when(self.is_only_slow && purpose == Purpose::Cut, clue::SLOW_DISCOUNT)
            + when(self.findings.iter().any(is_called_for), clue::CAUSE_DISCOUNT)
            + when(is_named, clue::LINE_DISCOUNT)
            - when(is_far_from_error, clue::FAR_FROM_ERROR_EXTRA)
    }
}

pub fn all(source: &Source, vocabulary: &Vocabulary, clues: &Clues) -> Vec<Edit> {
    let variables = &Variables::of(source);
    let mut list = EditList { source, clues, purpose: Purpose::Other, edits: Vec::new() };
    operators::list(&mut list);
    numbers::list(&mut list, variables);
    names::list(&mut list, variables);
    swaps::list(&mut list, variables);
    list.for_purpose(Purpose::Size, |list| sizes::list(list, variables));
    literals::list(&mut list, vocabulary);
    statements::list(&mut list);
    lost::list(&mut list, variables, vocabulary);
    guards::list(&mut list, variables);
    if let Some(line) = clues.error_line {
        pasted::list(&mut list, line);
    }
    list.edits
}

/// The edits to one source, as they are collected.
struct EditList<'a> {
    source: &'a Source,
    clues: &'a Clues,
    purpose: Purpose,
    edits: Vec<Edit>,
}

impl EditList<'_> {
    /// Adds an edit at the line of the token `at`.
    fn add(&mut self, at: usize, cost: f32, splices: impl FnOnce() -> Vec<Splice>) {
        let line = self.source.tokens[at].line;
        let cost = cost - self.clues.discount(line, self.purpose);
        if cost <= costs::MOST {
            self.edits.push(Edit { splices: splices(), cost, line });
        }
    }

    /// Adds the edit that puts `text` in place of some tokens.
    fn replace(&mut self, tokens: Range<usize>, text: impl Into<String>, cost: f32) {
        let (bytes, text) = (self.source.span(tokens.clone()), text.into());
        if self.source.text[bytes.clone()] != text {
            self.add(tokens.start, cost, || vec![(bytes, text)]);
        }
    }

    /// Adds the edit that puts `text` in place of each of these tokens.
    fn replace_each(&mut self, tokens: &[usize], text: impl Fn(usize) -> String, cost: f32) {
        let source = self.source;
        self.add(tokens[0], cost, || {
            tokens.iter().map(|&at| (source.span(at..at + 1), text(at))).collect()
        });
    }

    /// Runs `job`, whose edits are for `purpose`.
    fn for_purpose(&mut self, purpose: Purpose, job: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.purpose, purpose);
        job(self);
        self.purpose = outer;
    }

    /// An operator and its operand, spaced as this source spaces an `=`.
    fn spaced(&self, operator: &str, operand: &str) -> String {
        let blank = if self.source.text.contains(" = ") { " " } else { "" };
        format!("{blank}{operator}{blank}{operand}")
    }
}

/// Whether the token `at` can be the last of an operand.
fn ends_operand(source: &Source, at: usize) -> bool {
    [TokenKind::Name, TokenKind::Number, TokenKind::Literal].iter().any(|&kind| source.is(at, kind))
        || matches!(source.word(at), ")" | "]")
        || source.grammar.truths.contains(&source.word(at))
}

/// The end of the operand that starts `at`, with its subscripts, arguments and members.
fn operand_end(source: &Source, at: usize) -> usize {
    let mut end = source.skip(at);
    loop {
        end = match source.word(end) {
            _ if source.ends_line(end - 1) => return end,
            "[" | "(" => source.skip(end),
            "." | "->" | "::" => source.tokens.len().min(end + 2),
            _ => return end,
        };
    }
}

#[cfg(test)]
mod tests;
