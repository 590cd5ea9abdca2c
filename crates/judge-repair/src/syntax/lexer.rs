//! Cuts a text into tokens and comments, and matches the brackets.

use std::ops::Range;

use judge_runner::{Language, pattern};

use super::grammar::Grammar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword,
    Number,
    /// A string or a character, or a piece of an f-string between its expressions.
    Literal,
    /// An operator or punctuation.
    Mark,
    /// A character that starts no token.
    Junk,
}

/// What is stored of one token.
pub struct Lexeme {
    pub kind: TokenKind,
    pub bytes: Range<usize>,
    /// From 1.
    pub line: u32,
    /// For a bracket, the index of the token that matches it.
    pub partner: Option<usize>,
}

/// The tokens of `text`, and the bytes of its comments.
pub fn read(grammar: &Grammar, text: &str) -> (Vec<Lexeme>, Vec<Range<usize>>) {
    let mut lexer = Lexer { grammar, text, lexemes: Vec::new(), open_brackets: Vec::new() };
    let mut comments = Vec::new();
    let mut done = 0;
    for found in (grammar.comment_or_literal)().captures_iter(text) {
        let bytes = found.get_match().range();
        lexer.read_code(done..bytes.start);
        done = bytes.end;
        if found.get(1).is_some() {
            lexer.read_literal(bytes);
        } else {
            comments.push(bytes);
        }
    }
    lexer.read_code(done..text.len());
    (lexer.lexemes, comments)
}

struct Lexer<'a> {
    grammar: &'a Grammar,
    text: &'a str,
    lexemes: Vec<Lexeme>,
    /// The indexes of the brackets that have no partner yet, the innermost last.
    open_brackets: Vec<usize>,
}

impl Lexer<'_> {
    /// The expressions in an f-string are read as code.
    fn read_literal(&mut self, bytes: Range<usize>) {
        let literal = &self.text[bytes.clone()];
        let mut done = bytes.start;
        if self.grammar.language == Language::Python && literal.starts_with('f') {
            for field in pattern!(r"\{[^{}:]*").find_iter(literal) {
                let expression = bytes.start + field.start() + 1..bytes.start + field.end();
                self.push(TokenKind::Literal, done..expression.start);
                done = expression.end;
                self.read_code(expression);
            }
        }
        self.push(TokenKind::Literal, done..bytes.end);
    }

    /// Reads a stretch that has no comment or literal.
    fn read_code(&mut self, bytes: Range<usize>) {
        let token = pattern!(
            r"[0-9][\w.]*|\w+|\+\+|--|->|::|&&|\|\||(?:<<|>>|//|\*\*|[-+*/%&|^<>=!])=?|[^ \t\r\n\\]"
        );
        for found in token.find_iter(&self.text[bytes.clone()]) {
            let kind = self.kind_of(found.as_str());
            self.push(kind, bytes.start + found.start()..bytes.start + found.end());
        }
    }

    fn kind_of(&self, word: &str) -> TokenKind {
        match word.chars().next().unwrap_or_default() {
            '0'..='9' => TokenKind::Number,
            first if first.is_alphabetic() || first == '_' => {
                let is_keyword = self.grammar.keywords.split(' ').any(|keyword| keyword == word);
                if is_keyword { TokenKind::Keyword } else { TokenKind::Name }
            }
            '"' | '\'' | '`' => TokenKind::Junk,
            first if first.is_ascii_punctuation() => TokenKind::Mark,
            _ => TokenKind::Junk,
        }
    }

    fn push(&mut self, kind: TokenKind, bytes: Range<usize>) {
        let (last_line, last_start) =
            self.lexemes.last().map_or((1, 0), |last| (last.line, last.bytes.start));
        let line = last_line + self.text[last_start..bytes.start].matches('\n').count() as u32;

        let index = self.lexemes.len();
        let innermost = self.open_brackets.last().map(|&open| self.lexemes[open].bytes.clone());
        let mut partner = None;
        match (innermost.map_or("", |open| &self.text[open]), &self.text[bytes.clone()]) {
            (_, "(" | "[" | "{") => self.open_brackets.push(index),
            ("(", ")") | ("[", "]") | ("{", "}") => partner = self.open_brackets.pop(),
            _ => {}
        }
        if let Some(open) = partner {
            self.lexemes[open].partner = Some(index);
        }
        self.lexemes.push(Lexeme { kind, bytes, line, partner });
    }
}
