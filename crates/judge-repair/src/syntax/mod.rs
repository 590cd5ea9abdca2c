//! As much of a source's structure as editing needs: tokens, matched brackets, the tree of
//! statements, and the variables. Any text can be read, so a source that does not compile can too.

mod layout;
mod recursion;
mod statements;
mod tokens;
mod variables;

use std::ops::Range;

use regex::Regex;

pub use layout::{Gap, Splice, spliced};
pub use recursion::Recursion;
pub use statements::{Role, Statement};
pub use tokens::{Token, TokenKind};
pub use variables::{Variable, Variables};

/// What reading and editing need to know of a language.
pub struct Grammar {
    /// Matches a comment, or else a literal as its first group.
    pub comment_or_literal: fn() -> &'static Regex,
    /// Whether blocks are marked by indentation, and not by braces.
    pub is_indented: bool,
    /// Separated by spaces.
    pub keywords: &'static str,
    /// Groups of words that are easily written for each other, separated by spaces.
    pub confusions: &'static [&'static str],
    /// What ends a statement.
    pub terminator: &'static str,
    /// False and true.
    pub truths: [&'static str; 2],
    pub not: &'static str,
    /// Statements that are often forgotten, with `$` for a variable.
    pub idioms: &'static [(Fit, &'static str)],
}

/// The variables that an idiom is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// It has no `$`.
    Alone,
    Number,
    Flag,
    Array,
    /// One whose methods are called.
    Object,
}

pub struct Source {
    pub grammar: &'static Grammar,
    pub text: String,
    pub tokens: Vec<Token>,
    /// In order of their first tokens, so that each comes before those inside it.
    pub statements: Vec<Statement>,
}

pub fn count_tokens(grammar: &Grammar, text: &str) -> usize {
    tokens::of(grammar, text).len()
}

impl Source {
    pub fn new(grammar: &'static Grammar, text: String) -> Self {
        let tokens = tokens::of(grammar, &text);
        let mut source = Self { grammar, text, tokens, statements: Vec::new() };
        source.statements = statements::of(&source);
        source
    }

    /// The text of the token `at`, or nothing if there is none, as before the first.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.span.clone()])
    }

    pub fn before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, kind: TokenKind) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == kind)
    }

    /// The bytes of some tokens, of which there is at least one.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end
    }

    pub fn code(&self, tokens: Range<usize>) -> &str {
        if tokens.is_empty() { "" } else { &self.text[self.span(tokens)] }
    }

    /// The token after `at`, or after its partner if it opens a bracket.
    pub fn skip(&self, at: usize) -> usize {
        let partner = self.tokens.get(at).and_then(|token| token.partner);
        partner.map_or(at, |partner| partner.max(at)) + 1
    }

    /// The tokens of a range that are not inside a bracket within it, nor close one.
    pub fn outermost(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tokens.start), |&at| Some(self.skip(at)))
            .take_while(move |&at| at < tokens.end)
    }

    /// The parts of a range between its outermost `separators`.
    pub fn split(&self, tokens: Range<usize>, separators: &[&str]) -> Vec<Range<usize>> {
        let cuts = self.outermost(tokens.clone()).filter(|&at| separators.contains(&self.word(at)));
        let mut start = tokens.start;
        cuts.chain([tokens.end]).map(|cut| std::mem::replace(&mut start, cut + 1)..cut).collect()
    }

    /// Whether every bracket has its partner, every `else` its `if`, and every character a token.
    /// Other faults mostly stay within their statement, so such a source can be compiled beside others.
    pub fn is_well_formed(&self) -> bool {
        let is_bracket = |at| matches!(self.word(at), "(" | ")" | "[" | "]" | "{" | "}");
        let follows_if = |one: &Statement| {
            let previous = self
                .statements
                .iter()
                .find(|other| other.parent == one.parent && other.end == one.head.start);
            previous.is_some_and(|previous| {
                previous.head.clone().take(2).any(|at| self.word(at) == "if")
            })
        };
        let mut elses = self.statements.iter().filter(|one| self.word(one.head.start) == "else");
        let mut tokens = self.tokens.iter().enumerate();
        (self.grammar.is_indented || elses.all(follows_if))
            && tokens.all(|(at, token)| {
                token.kind != TokenKind::Junk && is_bracket(at) == token.partner.is_some()
            })
    }

    /// The statements directly inside `parent`, or at the top.
    pub fn children(&self, parent: Option<usize>) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.statements.len()).filter(move |&child| self.statements[child].parent == parent)
    }

    /// `statement` and those around it, innermost first.
    pub fn enclosing(&self, statement: Option<usize>) -> impl Iterator<Item = &Statement> {
        let chain = std::iter::successors(statement, |&inner| self.statements[inner].parent);
        chain.map(|index| &self.statements[index])
    }
}
