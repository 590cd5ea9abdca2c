//! Two expressions that are compared: `x + 1 < n`.

use judge_runner::Language;

use super::splice::Splice;
use super::{Span, Token};

const OPERATORS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// What binds more loosely than a comparison, in every language that has it.
const LOOSER: [&str; 20] = [
    "&&", "||", "and", "or", "not", "in", "?", ":", "=", "+=", "-=", ",", ";", "if", "elif",
    "else", "while", "for", "return", "assert",
];

/// In Python's `0 <= x < n`, each operator has a comparison of its own.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub left: Span<'a>,
    pub operator: Token<'a>,
    pub right: Span<'a>,
}

impl<'a> Comparison<'a> {
    /// The one whose operator is this token.
    pub fn around(operator: Token<'a>) -> Option<Self> {
        if !operator.is_any(&OPERATORS) {
            return None;
        }
        // `x & 1 == 0` is `(x & 1) == 0` in Python, and `x & (1 == 0)` in the others.
        let bits_bind_loosely = operator.source.grammar.language != Language::Python;
        let ends_side = |token: Token| {
            token.is_any(&OPERATORS)
                || token.is_any(&LOOSER)
                || bits_bind_loosely && token.is_any(&["&", "|", "^"])
        };
        let left = operator.stretch_before(ends_side);
        let right = operator.stretch_after(ends_side);
        if left.is_empty() || right.is_empty() {
            None
        } else {
            Some(Self { left, operator, right })
        }
    }

    /// The one that has all of `side` on its left or its right, and its other side.
    pub fn with(side: Span<'a>) -> Option<(Self, Span<'a>)> {
        if let Some(comparison) = Self::around(side.after()).filter(|one| one.left == side) {
            return Some((comparison, comparison.right));
        }
        let comparison = Self::around(side.before()).filter(|one| one.right == side)?;
        Some((comparison, comparison.left))
    }

    /// Whether it is `==` or `!=`, and not an ordering.
    pub fn is_equality(self) -> bool {
        self.operator.is_any(&["==", "!="])
    }

    /// Puts `<=` for `<`, `<` for `<=`, and so on. `None` for an equality.
    pub fn with_other_strictness(self) -> Option<Splice> {
        let other = match self.operator.text() {
            "<" => "<=",
            "<=" => "<",
            ">" => ">=",
            ">=" => ">",
            _ => return None,
        };
        Some(self.operator.replaced(other))
    }
}

impl<'a> Span<'a> {
    /// The comparisons in it, at any depth.
    pub fn comparisons(self) -> impl Iterator<Item = Comparison<'a>> {
        self.tokens().filter_map(Comparison::around)
    }
}
