//! Undoes what a web page or an input method has done to a source.

use judge_runner::{Language, pattern};
use regex::Captures;

use crate::syntax::Grammar;

/// `text` with plain characters for HTML's entities, and outside comments and literals for
/// typographic and full-width ones.
pub fn cleaned(grammar: &Grammar, text: &str) -> String {
    let mut text = without_entities(text);
    let mut done = 0;
    // A literal that a curly quote has opened was typed with the input method on, all of it.
    let mut is_in_curly_quotes = false;
    while let Some((at, odd, plain)) = next_odd_character(&text, done) {
        // A quotation mark that is mended changes where the literals are, so they are sought afresh.
        let is_meant = match surrounding(grammar, &text, at) {
            Surrounding::Code => false,
            Surrounding::Comment => true,
            Surrounding::Literal => plain != " " && !is_in_curly_quotes,
        };
        if is_meant {
            done = at + odd.len_utf8();
            continue;
        }
        if plain == "\"" {
            is_in_curly_quotes = !is_in_curly_quotes;
        }
        text.replace_range(at..at + odd.len_utf8(), &plain);
        done = at + plain.len();
    }
    text
}

/// `text` with these lines after its last `#include` or `package`, or else at its top.
pub fn with_imports(text: &str, imports: &[&str]) -> String {
    let last = pattern!(r"(?m)^[ \t]*(#[ \t]*include|package ).*\n").find_iter(text).last();
    let (before, after) = text.split_at(last.map_or(0, |line| line.end()));
    let lines: String = imports.iter().flat_map(|&line| [line, "\n"]).collect();
    format!("{before}{lines}{after}")
}

fn without_entities(text: &str) -> String {
    let character = |entity: &Captures| match &entity[1] {
        "lt" => "<",
        "gt" => ">",
        "amp" => "&",
        "quot" => "\"",
        "nbsp" => " ",
        _ => "'",
    };
    let entities = pattern!("&(lt|gt|amp|quot|nbsp|apos|#39);");
    entities.replace_all(text, |entity: &Captures| character(entity)).into()
}

/// The first character from the byte `start` on that has a plain form, with its byte and that form.
fn next_odd_character(text: &str, start: usize) -> Option<(usize, char, String)> {
    text[start..].char_indices().find_map(|(at, odd)| Some((start + at, odd, plain_form(odd)?)))
}

enum Surrounding {
    Code,
    Comment,
    Literal,
}

fn surrounding(grammar: &Grammar, text: &str, byte: usize) -> Surrounding {
    let mut stretches = (grammar.comment_or_literal)().captures_iter(text);
    let Some(stretch) = stretches.find(|stretch| stretch.get_match().end() > byte) else {
        return Surrounding::Code;
    };
    let is_directive =
        grammar.language != Language::Python && stretch[0].trim_start().starts_with('#');
    if stretch.get_match().start() >= byte || is_directive {
        Surrounding::Code
    } else if stretch.get(1).is_some() {
        Surrounding::Literal
    } else {
        Surrounding::Comment
    }
}

fn plain_form(found: char) -> Option<String> {
    /// How far the full-width forms lie above their ASCII characters.
    const FULL_WIDTH: u32 = 0xFEE0;
    Some(match found {
        '！'..='～' => char::from_u32(u32::from(found) - FULL_WIDTH)?.into(),
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => " ".into(),
        '\u{200b}'..='\u{200d}' | '\u{feff}' => String::new(),
        '“' | '”' => "\"".into(),
        '‘' | '’' => "'".into(),
        '–' | '−' | '—' => "-".into(),
        '。' => ".".into(),
        '、' => ",".into(),
        '【' => "[".into(),
        '】' => "]".into(),
        '《' => "<".into(),
        '》' => ">".into(),
        _ => return None,
    })
}
