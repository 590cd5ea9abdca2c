//! What keeps a source from compiling: characters that a web page or an input method put in, and
//! lost punctuation or indentation.

use std::collections::BTreeSet;

use regex::Captures;

use super::costs::{build as cost, when};
use super::{EditList, ends_operand};
use crate::syntax::{Grammar, Source, TokenKind};
use judge_runner::pattern;

/// `text` with plain characters for HTML's entities, and outside comments and literals for
/// typographic and full-width ones.
pub fn cleaned(grammar: &Grammar, text: &str) -> String {
    let entity = |found: &Captures| match &found[1] {
        "lt" => "<",
        "gt" => ">",
        "amp" => "&",
        "quot" => "\"",
        "nbsp" => " ",
        _ => "'",
    };
    let text = pattern!("&(lt|gt|amp|quot|nbsp|apos|#39);")
        .replace_all(text, |found: &Captures| entity(found));
    let (mut text, mut done, mut is_in_curly_quotes) = (text.into_owned(), 0, false);
    // A quotation mark that is mended changes where the literals are, so each is sought afresh.
    while let Some((at, found, plain)) =
        text[done..].char_indices().find_map(|(at, found)| Some((done + at, found, plain(found)?)))
    {
        let mut spans = (grammar.comment_or_literal)().captures_iter(&text);
        let around = spans
            .find(|span| span.get_match().end() > at)
            .filter(|span| span.get_match().start() < at);
        let is_kept = around.is_some_and(|span| match span.get(1) {
            Some(_) => plain != " " && !is_in_curly_quotes,
            None => grammar.is_indented || !span[0].trim_start().starts_with('#'),
        });
        done = at + found.len_utf8();
        if !is_kept {
            is_in_curly_quotes ^= plain == "\"";
            text.replace_range(at..done, &plain);
            done = at + plain.len();
        }
    }
    text
}

/// `text` with these lines after its last `#include` or `package`, or else at its top.
pub fn with_imports(text: &str, imports: &[&str]) -> String {
    let last = pattern!(r"(?m)^[ \t]*(#[ \t]*include|package ).*\n").find_iter(text).last();
    let (before, after) = text.split_at(last.map_or(0, |line| line.end()));
    [before]
        .into_iter()
        .chain(imports.iter().flat_map(|&line| [line, "\n"]))
        .chain([after])
        .collect()
}

fn plain(found: char) -> Option<String> {
    Some(match found {
        '！'..='～' => char::from_u32(u32::from(found) - 0xFEE0)?.into(),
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

/// The compiler's first error is on `line`.
pub fn list(list: &mut EditList, line: u32) {
    let source = list.source;
    let first = source.tokens.partition_point(|token| token.line < line);
    let last = source.tokens.partition_point(|token| token.line <= line);
    let unended: Vec<_> = (0..source.tokens.len()).filter(|&at| is_unended(source, at)).collect();
    let ending = if source.grammar.is_indented { ":" } else { ";" };
    if !unended.is_empty() {
        list.replace_each(&unended, |at| source.word(at).to_owned() + ending, cost::END_EVERY_LINE);
    }
    // A compiler often notices a loss only at the next token.
    let start = first.checked_sub(1).map_or(0, |before| {
        source.tokens.partition_point(|token| token.line < source.tokens[before].line)
    });
    for at in start..last {
        let word = source.word(at);
        for (mark, cost) in [
            (ending, cost::ADD_ENDING),
            (")", cost::ADD_CLOSING),
            ("(", cost::ADD_BRACKET),
            ("]", cost::ADD_BRACKET),
            (",", cost::ADD_MARK),
            ("\"", cost::ADD_MARK),
            ("'", cost::ADD_MARK),
        ] {
            let is_last =
                source.ends_line(at) || matches!(source.word(at + 1), ";" | "{" | "}" | ":");
            list.replace(
                at..at + 1,
                word.to_owned() + mark,
                cost + when(!is_last, cost::MID_LINE_EXTRA),
            );
        }
        if source.is(at, TokenKind::Mark) || source.is(at, TokenKind::Junk) {
            ["", ";", ",", ".", ":"]
                .into_iter()
                .for_each(|mark| list.replace(at..at + 1, mark, cost::OTHER_MARK));
        }
    }
    if source.grammar.is_indented {
        indentation(list, start..source.tokens.len().min(last + 1));
    } else if !source.is_well_formed() {
        braces(list);
    }
}

/// Whether a statement seems to end with the token `at`, and lacks its semicolon or colon.
fn is_unended(source: &Source, at: usize) -> bool {
    let line = source.tokens[at].line;
    let first = source.tokens.partition_point(|token| token.line < line);
    let is_last = ends_operand(source, at)
        || matches!(source.word(at), "++" | "--" | "break" | "continue" | "return" | "else");
    let is_open = (0..at).any(|open| source.word(open) == "(" && source.skip(open) > at + 1);
    if !is_last || is_open {
        return false;
    } else if source.grammar.is_indented {
        return source.statements.iter().any(|one| one.has_block && one.head.end == at + 1);
    }
    let opener = source.tokens[at].partner.map_or("", |open| source.before(open));
    let next_starts = source.is(at + 1, TokenKind::Name)
        || source.is(at + 1, TokenKind::Keyword)
        || source.word(at + 1) == "}" && source.before(first) != ",";
    source.ends_line(at)
        && next_starts
        && !matches!(opener, "if" | "for" | "while" | "switch")
        && !matches!(source.word(first), "#" | "@")
        && source.word(at) != "else"
}

/// Gives each line that starts among `tokens` each indentation that the source has.
fn indentation(list: &mut EditList, tokens: std::ops::Range<usize>) {
    let source = list.source;
    let starts = || {
        source
            .statements
            .iter()
            .map(|one| one.head.start)
            .filter(|&at| at == 0 || source.ends_line(at - 1))
    };
    let levels: BTreeSet<_> = starts()
        .flat_map(|at| {
            [source.indentation(at).to_owned(), format!("{}    ", source.indentation(at))]
        })
        .collect();
    for at in starts().filter(|at| tokens.contains(at)) {
        let bytes = source.line_start(source.tokens[at].span.start)..source.tokens[at].span.start;
        for level in levels.iter().filter(|&level| level != source.indentation(at)) {
            let distance = level.len().abs_diff(bytes.len()) as f32;
            list.add(at, cost::REINDENT + distance / cost::BLANKS_FOR_ONE, || {
                vec![(bytes.clone(), level.clone())]
            });
        }
    }
    let tabs = source.text.match_indices('\t').map(|(at, _)| (at..at + 1, "    ".into()));
    if !tokens.is_empty() && source.text.contains('\t') {
        list.add(tokens.start, cost::UNTAB, || tabs.collect());
    }
}

/// The compiler names a lost brace far from its place, but the indentation shows it.
fn braces(list: &mut EditList) {
    let source = list.source;
    for at in (0..source.tokens.len()).filter(|&at| source.ends_line(at)) {
        let [own, next] = [at, at + 1]
            .map(|at| if at < source.tokens.len() { source.indentation(at) } else { "" });
        let end = source.tokens[at].span.end;
        if next.len() < own.len() || at + 1 == source.tokens.len() {
            let step = source
                .statements
                .iter()
                .map(|one| source.indentation(one.head.start).len())
                .filter(|&depth| depth > 0)
                .min();
            let outer = &own[..own.len().saturating_sub(step.unwrap_or(4))];
            let is_closed = source.word(at + 1) == "}" && next.len() >= outer.len();
            list.add(
                at,
                if is_closed { cost::CLOSE_BLOCK_AGAIN } else { cost::CLOSE_BLOCK },
                || vec![(end..end, format!("\n{outer}}}"))],
            );
        } else if next.len() > own.len() && source.word(at) != "{" {
            list.add(at, cost::OPEN_BLOCK, || vec![(end..end, " {".into())]);
        }
        if source.word(at) == "}" {
            list.replace(at..at + 1, "", cost::DROP_BRACE);
        }
    }
}
