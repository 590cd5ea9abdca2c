use std::ops::Range;

use super::Grammar;
use judge_runner::pattern;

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

pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
    /// From 1.
    pub line: u32,
    /// For a bracket, the token that matches it.
    pub partner: Option<usize>,
}

pub fn of(grammar: &Grammar, text: &str) -> Vec<Token> {
    let (mut tokens, mut done) = (Vec::new(), 0);
    for found in (grammar.comment_or_literal)().captures_iter(text) {
        let whole = found.get_match();
        code(grammar, text, done..whole.start(), &mut tokens);
        done = whole.start();
        if grammar.is_indented && whole.as_str().starts_with('f') {
            for field in pattern!(r"\{([^{}:]*)").captures_iter(whole.as_str()) {
                let start = whole.start() + field.get_match().start() + 1;
                tokens.push((TokenKind::Literal, done..start));
                done = start + field[1].len();
                code(grammar, text, start..done, &mut tokens);
            }
        }
        tokens.extend(found.get(1).map(|_| (TokenKind::Literal, done..whole.end())));
        done = whole.end();
    }
    code(grammar, text, done..text.len(), &mut tokens);
    placed(text, tokens)
}

/// Adds the tokens of a stretch that has no comment or literal.
fn code(
    grammar: &Grammar,
    text: &str,
    stretch: Range<usize>,
    tokens: &mut Vec<(TokenKind, Range<usize>)>,
) {
    let token = pattern!(
        r"[0-9][\w.]*|\w+|\+\+|--|->|::|&&|\|\||(?:<<|>>|//|\*\*|[-+*/%&|^<>=!])=?|[^ \t\r\n\\]"
    );
    for found in token.find_iter(&text[stretch.clone()]) {
        let word = found.as_str();
        let kind = match word.chars().next().unwrap_or_default() {
            '0'..='9' => TokenKind::Number,
            first if first.is_alphabetic() || first == '_' => {
                let is_keyword = grammar.keywords.split(' ').any(|keyword| keyword == word);
                if is_keyword { TokenKind::Keyword } else { TokenKind::Name }
            }
            first if first.is_ascii_punctuation() && !"\"'`".contains(first) => TokenKind::Mark,
            _ => TokenKind::Junk,
        };
        tokens.push((kind, stretch.start + found.start()..stretch.start + found.end()));
    }
}

/// Gives each token its line and its partner.
fn placed(text: &str, spans: Vec<(TokenKind, Range<usize>)>) -> Vec<Token> {
    let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::<usize>::new());
    let (mut line, mut counted) = (1, 0);
    for (at, (kind, span)) in spans.into_iter().enumerate() {
        line += text[counted..span.start].matches('\n').count() as u32;
        counted = span.start;
        let (word, mut partner) = (&text[span.clone()], None);
        let innermost = open.last().map_or("", |&last| &text[tokens[last].span.clone()]);
        match (innermost, word) {
            (_, "(" | "[" | "{") => open.push(at),
            ("(", ")") | ("[", "]") | ("{", "}") => partner = open.pop(),
            _ => {}
        }
        if let Some(opener) = partner {
            tokens[opener].partner = Some(at);
        }
        tokens.push(Token { kind, span, line, partner });
    }
    tokens
}
