//! The test of an `if` or a `while`, as the operands of its outermost "and" or "or".

use super::grammar::{Blocks, Grammar};
use super::splice::Splice;
use super::{Span, Statement};

#[derive(Clone)]
pub struct Condition<'a> {
    /// Without the parentheses or the colon that the statement puts around it.
    pub span: Span<'a>,
    /// `And` if there is only one operand.
    pub junction: Junction,
    pub operands: Vec<Span<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junction {
    And,
    Or,
}

impl Grammar {
    pub fn word_for(&self, junction: Junction) -> &'static str {
        match junction {
            Junction::And => self.and,
            Junction::Or => self.or,
        }
    }

    /// One test that is made of several.
    pub fn joined(&self, junction: Junction, tests: &[impl ToString]) -> String {
        let tests: Vec<_> = tests.iter().map(ToString::to_string).collect();
        tests.join(&format!(" {} ", self.word_for(junction)))
    }
}

impl<'a> Condition<'a> {
    /// Reads any expression as a test.
    pub fn of(span: Span<'a>) -> Self {
        // C++ has both spellings.
        let alternatives = span.split(&["||", "or"]);
        if alternatives.len() > 1 {
            Self { span, junction: Junction::Or, operands: alternatives }
        } else {
            Self { span, junction: Junction::And, operands: span.split(&["&&", "and"]) }
        }
    }

    /// Moves the operands that `go_first` before the others. What stands between operands, such as
    /// a line end or a comment, stays where it is. There are no splices if they are first already.
    pub fn reordered(&self, go_first: impl Fn(Span<'a>) -> bool) -> Vec<Splice> {
        let (first, rest): (Vec<_>, Vec<_>) =
            self.operands.iter().copied().partition(|&operand| go_first(operand));
        let places = self.operands.iter().zip(first.into_iter().chain(rest));
        let changed = places.filter(|&(&old, new)| old != new);
        changed.map(|(old, new)| old.replaced(new.code())).collect()
    }

    /// Makes it `test` joined with what it was, which gets parentheses if it needs them.
    pub fn preceded_by(&self, test: &str, junction: Junction) -> Splice {
        let grammar = self.span.source.grammar;
        self.span.replaced(grammar.joined(junction, &[test, &self.as_operand_of(junction)]))
    }

    /// Makes it what it was, joined with `test`.
    pub fn followed_by(&self, test: &str, junction: Junction) -> Splice {
        let grammar = self.span.source.grammar;
        self.span.replaced(grammar.joined(junction, &[self.as_operand_of(junction).as_str(), test]))
    }

    fn as_operand_of(&self, junction: Junction) -> String {
        let has_choice = self.span.outermost().any(|token| token.is_any(&["?", "if"]));
        if has_choice || junction == Junction::And && self.junction == Junction::Or {
            format!("({})", self.span)
        } else {
            self.span.to_string()
        }
    }
}

impl<'a> Statement<'a> {
    /// The test of an `if`, an `else if`, an `elif` or a `while`.
    pub fn condition(self) -> Option<Condition<'a>> {
        let mut keywords = self.head().tokens().take(2);
        let keyword = keywords.find(|token| token.is_any(&["if", "elif", "while"]))?;
        let test = match self.source.grammar.blocks {
            Blocks::Braces => keyword.next().inside()?,
            Blocks::Indentation => keyword.next().until(self.bare_head().after()),
        };
        if test.is_empty() { None } else { Some(Condition::of(test)) }
    }

    /// What a `switch` chooses by.
    pub fn switch_subject(self) -> Option<Span<'a>> {
        if self.keyword() == "switch" { self.first().next().inside() } else { None }
    }

    /// Puts this `if` and the `else if` after it in each other's places, each with its body.
    pub fn swapped_with_next_branch(self) -> Option<Vec<Splice>> {
        let test_and_body = |branch: Self| {
            let keyword =
                branch.head().tokens().take(2).find(|token| token.is_any(&["if", "elif"]))?;
            Some(keyword.next().until(branch.span().after()))
        };
        Some(test_and_body(self)?.swapped_with(test_and_body(self.next_branch()?)?))
    }
}
