//! One token: its text, its neighbours, its line, and the operand that it starts or ends.

use std::cmp::Ordering;
use std::ops::Range;

use super::lexer::{Lexeme, TokenKind};
use super::splice::Splice;
use super::{Span, Token};

impl<'a> Token<'a> {
    fn lexeme(self) -> Option<&'a Lexeme> {
        self.source.lexemes.get(usize::try_from(self.index).ok()?)
    }

    /// `None` for the empty tokens beyond the source's ends.
    pub fn kind(self) -> Option<TokenKind> {
        self.lexeme().map(|lexeme| lexeme.kind)
    }

    pub fn bytes(self) -> Range<usize> {
        match self.lexeme() {
            Some(lexeme) => lexeme.bytes.clone(),
            None if self.index < 0 => 0..0,
            None => self.source.text.len()..self.source.text.len(),
        }
    }

    pub fn text(self) -> &'a str {
        &self.source.text[self.bytes()]
    }

    pub fn is(self, word: &str) -> bool {
        self.text() == word
    }

    pub fn is_any(self, words: &[&str]) -> bool {
        words.contains(&self.text())
    }

    pub fn is_name(self) -> bool {
        self.kind() == Some(TokenKind::Name)
    }

    /// Whether it is a name or a keyword.
    pub fn is_word(self) -> bool {
        matches!(self.kind(), Some(TokenKind::Name | TokenKind::Keyword))
    }

    pub fn is_literal(self) -> bool {
        self.kind() == Some(TokenKind::Literal)
    }

    /// Its value, if it is a whole number that an `int` holds.
    pub fn integer(self) -> Option<i64> {
        self.text().parse::<i32>().ok().map(Into::into)
    }

    pub fn previous(self) -> Self {
        Self { index: self.index - 1, ..self }
    }

    pub fn next(self) -> Self {
        Self { index: self.index + 1, ..self }
    }

    /// This token and the ones after it.
    pub fn onward(self) -> Span<'a> {
        self.until(self.source.span().after())
    }

    /// The tokens from this one up to `end`, without `end`.
    pub fn until(self, end: Self) -> Span<'a> {
        let count = self.source.lexemes.len() as isize;
        let start = self.index.clamp(0, count);
        Span { source: self.source, start, end: end.index.clamp(start, count) }
    }

    /// The tokens from this one up to and with `last`.
    pub fn through(self, last: Self) -> Span<'a> {
        self.until(last.next())
    }

    pub fn span(self) -> Span<'a> {
        self.through(self)
    }

    pub fn replaced(self, text: impl Into<String>) -> Splice {
        Splice::new(self.bytes(), text)
    }

    /// Takes it out, with the blanks after it on its line.
    pub fn removal(self) -> Splice {
        let rest = &self.source.text[self.bytes().end..];
        let blanks = rest.len() - rest.trim_start_matches([' ', '\t']).len();
        Splice::deletion(self.bytes().start..self.bytes().end + blanks)
    }

    /// For a bracket, the one that matches it.
    pub fn partner(self) -> Option<Self> {
        Some(Self { index: self.lexeme()?.partner? as isize, ..self })
    }

    /// The tokens between this opening bracket and its partner.
    pub fn inside(self) -> Option<Span<'a>> {
        let close = self.partner().filter(|&close| close > self)?;
        Some(self.next().until(close))
    }

    /// The next token, or for an opening bracket the token after its partner.
    pub fn next_outside(self) -> Self {
        self.partner().map_or(self, |partner| partner.max(self)).next()
    }

    /// The previous token, or for a closing bracket the token before its partner.
    pub fn previous_outside(self) -> Self {
        self.partner().map_or(self, |partner| partner.min(self)).previous()
    }

    /// The opening brackets around it, the innermost first.
    pub fn brackets_around(self) -> impl Iterator<Item = Self> {
        let earlier = self.source.span().first().until(self).tokens().rev();
        earlier.filter(move |open| open.partner().is_some_and(|close| close > self))
    }

    /// From 1. It is 0 beyond the source's ends.
    pub fn line(self) -> u32 {
        self.lexeme().map_or(0, |lexeme| lexeme.line)
    }

    /// The byte at which its line starts.
    pub fn line_start(self) -> usize {
        self.source.text[..self.bytes().start].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The byte of the line end after it. A line end inside a comment does not count.
    pub fn line_end(self) -> usize {
        let from = self.bytes().end;
        let mut ends = self.source.text[from..].match_indices('\n').map(|(at, _)| from + at);
        ends.find(|&end| !self.source.is_in_comment(end)).unwrap_or(self.source.text.len())
    }

    pub fn starts_line(self) -> bool {
        self.index == 0 || self.previous().ends_line()
    }

    pub fn ends_line(self) -> bool {
        self.next().kind().is_none() || self.next().bytes().start > self.line_end()
    }

    /// The blanks at the start of its line.
    pub fn indentation(self) -> &'a str {
        let line = &self.source.text[self.line_start()..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Whether it follows `.`, `->` or `::`.
    pub fn is_member(self) -> bool {
        self.previous().is_any(&[".", "->", "::"])
    }

    /// Whether it can be the last token of an operand.
    pub fn ends_operand(self) -> bool {
        matches!(self.kind(), Some(TokenKind::Name | TokenKind::Number | TokenKind::Literal))
            || self.is_any(&[")", "]"])
            || self.source.grammar.is_truth(self.text())
    }

    /// Whether an operand ends just before it, so that a `-` or a `&` here has two operands.
    pub fn follows_operand(self) -> bool {
        self.previous().ends_operand()
    }

    /// The operand that starts here, with its subscripts, arguments and members.
    pub fn operand(self) -> Span<'a> {
        let mut end = self.next_outside();
        while !end.starts_line() {
            end = match end.text() {
                "[" | "(" => end.next_outside(),
                "." | "->" | "::" => end.next().next(),
                _ => break,
            };
        }
        self.until(end)
    }

    /// The operand that ends here, with its subscripts, arguments and members.
    pub fn operand_ending_here(self) -> Span<'a> {
        let mut first = self.previous_outside().next();
        loop {
            let before = first.previous();
            let is_applied = first.is_any(&["[", "("])
                && (before.is_name() || before.is("]"))
                && !first.starts_line();
            if is_applied {
                first = before.previous_outside().next();
            } else if first.is_member() {
                first = before.previous().previous_outside().next();
            } else {
                return first.through(self);
            }
        }
    }
}

impl super::Source {
    pub(super) fn is_in_comment(&self, byte: usize) -> bool {
        let next = self.comments.partition_point(|comment| comment.end <= byte);
        self.comments.get(next).is_some_and(|comment| comment.contains(&byte))
    }
}

/// Tokens of one source are ordered by their places in it.
impl Ord for Token<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.index.cmp(&other.index)
    }
}

impl PartialOrd for Token<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Token<'_> {}
