//! A run of tokens: its text, its parts, and the simplest things that it can be.

use std::fmt;
use std::ops::Range;

use super::lexer::TokenKind;
use super::splice::Splice;
use super::{Span, Token};

/// An expression that ends by adding or subtracting a number, such as `n - 1`.
#[derive(Clone, Copy)]
pub struct Offset<'a> {
    pub base: Span<'a>,
    pub amount: i64,
    whole: Span<'a>,
}

impl Offset<'_> {
    /// Leaves only the base.
    pub fn removal(self) -> Splice {
        Splice::deletion(self.base.bytes().end..self.whole.bytes().end)
    }
}

impl<'a> Span<'a> {
    pub fn first(self) -> Token<'a> {
        Token { source: self.source, index: self.start }
    }

    pub fn last(self) -> Token<'a> {
        self.after().previous()
    }

    /// The token before its first.
    pub fn before(self) -> Token<'a> {
        self.first().previous()
    }

    /// The token after its last.
    pub fn after(self) -> Token<'a> {
        Token { source: self.source, index: self.end }
    }

    pub fn len(self) -> usize {
        self.end.abs_diff(self.start)
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn contains(self, token: Token) -> bool {
        (self.start..self.end).contains(&token.index)
    }

    /// Whether all of `other` lies in it.
    pub fn covers(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn tokens(self) -> impl DoubleEndedIterator<Item = Token<'a>> + Clone {
        (self.start..self.end).map(move |index| Token { source: self.source, index })
    }

    /// Its tokens, less what is inside brackets, and less the closing brackets.
    pub fn outermost(self) -> impl Iterator<Item = Token<'a>> + Clone {
        std::iter::successors(Some(self.first()), |token| Some(token.next_outside()))
            .take_while(move |&token| token < self.after())
    }

    /// Its parts between the outermost `separators`. There is always at least one.
    pub fn split(self, separators: &[&str]) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut start = self.first();
        for separator in self.outermost().filter(|token| token.is_any(separators)) {
            parts.push(start.until(separator));
            start = separator.next();
        }
        parts.push(start.until(self.after()));
        parts
    }

    /// Whether any of its tokens is `word`.
    pub fn mentions(self, word: &str) -> bool {
        self.tokens().any(|token| token.is(word))
    }

    pub fn mentions_any(self, words: &[&str]) -> bool {
        self.tokens().any(|token| token.is_any(words))
    }

    pub fn bytes(self) -> Range<usize> {
        let start = self.first().bytes().start;
        if self.is_empty() { start..start } else { start..self.last().bytes().end }
    }

    /// Its text, with the blanks and comments between its tokens.
    pub fn code(self) -> &'a str {
        &self.source.text[self.bytes()]
    }

    /// Its text, with each token for which `new_text` gives one written as that.
    pub fn code_with(self, new_text: impl Fn(Token) -> Option<String>) -> String {
        let mut code = String::new();
        let mut done = self.bytes().start;
        for token in self.tokens() {
            code += &self.source.text[done..token.bytes().start];
            code += new_text(token).as_deref().unwrap_or(token.text());
            done = token.bytes().end;
        }
        code
    }

    pub fn is(self, code: &str) -> bool {
        self.code() == code
    }

    /// Its token, if it has just one.
    pub fn token(self) -> Option<Token<'a>> {
        if self.len() == 1 { Some(self.first()) } else { None }
    }

    /// Its text, if it is one name.
    pub fn name(self) -> Option<&'a str> {
        self.token().filter(|token| token.is_name()).map(Token::text)
    }

    /// Whether it is a literal, or a number with or without a minus sign.
    pub fn is_constant(self) -> bool {
        let is_short = self.len() == 1 || self.len() == 2 && self.first().is("-");
        is_short && matches!(self.last().kind(), Some(TokenKind::Number | TokenKind::Literal))
    }

    /// Whether it is one operand that starts with a name, such as `maze[r].charAt(c)`.
    pub fn is_named_operand(self) -> bool {
        self.first().is_name() && self.first().operand() == self
    }

    /// Reads it as `base + number` or `base - number`.
    pub fn offset(self) -> Option<Offset<'a>> {
        let number = self.last().integer()?;
        let sign = self.last().previous();
        let base = self.first().until(sign);
        let amount = match sign.text() {
            _ if base.is_empty() || !sign.follows_operand() => return None,
            "+" => number,
            "-" => -number,
            _ => return None,
        };
        Some(Offset { base, amount, whole: self })
    }

    /// What is between its parentheses if they enclose all of it, or else itself.
    pub fn without_parentheses(self) -> Self {
        match self.first().inside() {
            Some(inside) if self.first().is("(") && inside.after() == self.last() => inside,
            _ => self,
        }
    }

    pub fn replaced(self, text: impl Into<String>) -> Splice {
        Splice::new(self.bytes(), text)
    }

    pub fn prefixed(self, text: impl Into<String>) -> Splice {
        Splice::insertion(self.bytes().start, text)
    }

    pub fn suffixed(self, text: impl Into<String>) -> Splice {
        Splice::insertion(self.bytes().end, text)
    }

    /// Puts it and `other` in each other's places.
    pub fn swapped_with(self, other: Self) -> Vec<Splice> {
        vec![self.replaced(other.code()), other.replaced(self.code())]
    }
}

/// Two spans of one source are equal if they are in the same place.
impl PartialEq for Span<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.start, self.end) == (other.start, other.end)
    }
}

impl fmt::Display for Span<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}
