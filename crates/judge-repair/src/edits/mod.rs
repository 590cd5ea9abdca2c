//! The edits that would undo a slip, each with a cost: about how many bits of surprise it is that
//! this was the slip. Cheaper edits are tried first, and the cheapest that is proved is shown.
//!
//! | Module | Mends |
//! | --- | --- |
//! | `costs` | none: it is the table of all the costs |
//! | `cures` | a larger fault whose shape the source shows, such as a dropped result |
//! | `walks` | one in a loop that walks over a table, such as reading it before its bounds are checked |
//! | `templates`, `holes`, `bounds` | one that the problem describes, such as a missing cut |
//! | `operators` | a wrong operator or keyword |
//! | `numbers` | a wrong constant, or a count that is off by one |
//! | `sizes` | a table that is too small |
//! | `names` | a wrong variable |
//! | `swaps` | two arguments or subscripts in each other's places |
//! | `literals` | a wrong letter or string |
//! | `statements` | one that is stray or in the wrong block |
//! | `lost`, `guards` | one that is missing |
//! | `pasted` | what keeps a source from compiling |

mod bounds;
pub mod costs;
mod cures;
mod guards;
mod holes;
mod literals;
mod lost;
mod names;
mod numbers;
mod operators;
mod pasted;
mod sizes;
mod statements;
mod swaps;
mod templates;
mod walks;

use std::collections::BTreeMap;
use std::ops::Range;

use judge_runner::pattern;

pub use literals::Vocabulary;
pub use pasted::{cleaned, with_imports};

use self::costs::{clue, when};
use super::syntax::{Recursion, Role, Source, Splice, TokenKind, Variables};
use crate::oracle::{Clues, Rules};

pub struct Edit {
    pub splices: Vec<Splice>,
    pub cost: f32,
    /// Whether it mends a whole fault, and is no guess at a slip.
    pub is_cure: bool,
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
    /// It makes the tables far smaller.
    Shrinking,
    /// It spares some search.
    Cut,
}

impl Clues {
    fn calls_for(&self, purpose: Purpose) -> bool {
        self.findings.iter().any(|clue| clue.calls_for == Some(purpose))
    }

    fn discount(&self, line: u32, purpose: Purpose) -> f32 {
        let is_named = self.error_line == Some(line)
            || self.findings.iter().any(|clue| clue.line == Some(line));
        let is_far_from_error = self.error_line.is_some_and(|error| error.abs_diff(line) > 1);
        when(self.is_only_slow && purpose == Purpose::Cut, clue::SLOW_DISCOUNT)
            + when(self.calls_for(purpose), clue::CAUSE_DISCOUNT)
            + when(is_named, clue::LINE_DISCOUNT)
            - when(is_far_from_error, clue::FAR_FROM_ERROR_EXTRA)
    }
}

pub fn all(source: &Source, vocabulary: &Vocabulary, clues: &Clues, rules: &Rules) -> Vec<Edit> {
    let (variables, recursions) = (&Variables::of(source), &Recursion::all_in(source));
    let mut list = EditList { source, clues, rules, purpose: Purpose::Other, edits: Vec::new() };
    cures::list(&mut list, variables, recursions, vocabulary);
    walks::list(&mut list, variables);
    templates::list(&mut list, variables, recursions);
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
    let everywhere = in_several_places(source, &list.edits);
    list.edits.extend(everywhere);
    list.edits
}

/// One misunderstanding is often written several times: the likely edits that make the same change
/// between the same neighbours, all at once.
fn in_several_places(source: &Source, edits: &[Edit]) -> Vec<Edit> {
    let mut alike = BTreeMap::<_, Vec<&Edit>>::new();
    for edit in edits.iter().filter(|edit| edit.cost <= costs::several::MOST_EACH && !edit.is_cure)
    {
        if let [(bytes, new)] = &edit.splices[..] {
            let next = source.tokens.partition_point(|token| token.span.start < bytes.end);
            let group =
                alike.entry((&source.text[bytes.clone()], new, source.word(next))).or_default();
            group.extend(group.iter().all(|known| known.splices != edit.splices).then_some(edit));
        }
    }
    let joined = |group: Vec<&Edit>| Edit {
        splices: group.iter().flat_map(|edit| edit.splices.clone()).collect(),
        cost: group[0].cost + costs::several::EXTRA,
        is_cure: false,
    };
    alike.into_values().filter(|group| group.len() > 1).map(joined).collect()
}

/// The edits to one source, as they are collected.
struct EditList<'a> {
    source: &'a Source,
    clues: &'a Clues,
    rules: &'a Rules,
    purpose: Purpose,
    edits: Vec<Edit>,
}

impl EditList<'_> {
    /// Adds an edit at the line of the token `at`.
    fn add(&mut self, at: usize, cost: f32, splices: impl FnOnce() -> Vec<Splice>) {
        let line = self.source.tokens[at].line;
        let cost = cost - self.clues.discount(line, self.purpose);
        if cost <= costs::MOST && self.allows(at) {
            self.edits.push(Edit { splices: splices(), cost, is_cure: false });
        }
    }

    /// Adds a cure, unless it has no `splices`.
    fn cure(&mut self, cost: f32, splices: Vec<Splice>) {
        if !splices.is_empty() && (!self.rules.has_tests_alone || self.clues.error_line.is_some()) {
            self.edits.push(Edit { splices, cost, is_cure: true });
        }
    }

    /// Whether the oracle could tell if an edit at the token `at` is right.
    fn allows(&self, at: usize) -> bool {
        let prints = || {
            let own = self.source.statement_at(at).map(|index| &self.source.statements[index]);
            own.is_some_and(|own| {
                own.role == Role::Simple
                    && pattern!(r"print|cout|puts|putchar|write")
                        .is_match(self.source.code(own.tokens()))
            })
        };
        !self.rules.has_tests_alone
            || self.clues.error_line.is_some()
            || matches!(self.purpose, Purpose::Wording | Purpose::Removal) && prints()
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

/// Makes the `x =` or `x +=` that starts `at` set a `new` number, and leave `x` as it is.
fn into_new_variable(source: &Source, at: usize, new: &str) -> Splice {
    let kind = if source.grammar.is_indented { "" } else { "int " };
    let old = source.word(at);
    let start = if source.word(at + 1) == "+=" { format!(" {old} +") } else { String::new() };
    (source.span(at..at + 2), format!("{kind}{new} ={start}"))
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
