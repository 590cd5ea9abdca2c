//! What keeps a source from compiling: lost punctuation, braces or indentation.

use std::collections::BTreeSet;

use crate::edits::context::{Context, Guesses};
use crate::edits::costs::{build as cost, when};
use crate::syntax::{Blocks, Source, Span, Splice, Statement, Token, TokenKind};

const FOUR_BLANKS: &str = "    ";

/// The tokens of the `line` with an error, and of the line of code before it. A compiler often
/// notices a loss only at the next token.
fn near_error(source: &Source, line: u32) -> Span<'_> {
    let on_line = source.line(line);
    source.line(on_line.before().line()).first().until(on_line.after())
}

/// A mark that is lost or wrong near the first error, and the semicolons of all lines.
pub fn marks(context: &Context, guesses: &mut Guesses) {
    let source = context.source;
    let Some(line) = context.error_line else { return };
    let ending = match source.grammar.blocks {
        Blocks::Braces => ";",
        Blocks::Indentation => ":",
    };
    let unended: Vec<_> = source.tokens().filter(|&token| lacks_ending(source, token)).collect();
    guesses.replace_each(&unended, |last| format!("{}{ending}", last.text()), cost::END_EVERY_LINE);

    let lost_marks = [
        (ending, cost::ADD_ENDING),
        (")", cost::ADD_CLOSING),
        ("(", cost::ADD_BRACKET),
        ("]", cost::ADD_BRACKET),
        (",", cost::ADD_MARK),
        ("\"", cost::ADD_MARK),
        ("'", cost::ADD_MARK),
    ];
    for token in near_error(source, line).tokens() {
        let is_last = token.ends_line() || token.next().is_any(&[";", "{", "}", ":"]);
        for (mark, cost) in lost_marks {
            let cost = cost + when(!is_last, cost::MID_LINE_EXTRA);
            guesses.replace(token.span(), format!("{}{mark}", token.text()), cost);
        }
        if matches!(token.kind(), Some(TokenKind::Mark | TokenKind::Junk)) {
            for other in ["", ";", ",", ".", ":"] {
                guesses.replace(token.span(), other, cost::OTHER_MARK);
            }
        }
    }
}

/// Whether a statement or a head seems to end with `last`, and lacks its semicolon or colon.
fn lacks_ending(source: &Source, last: Token) -> bool {
    let may_be_last =
        last.ends_operand() || last.is_any(&["++", "--", "break", "continue", "return", "else"]);
    if !may_be_last || !last.ends_line() || last.brackets_around().any(|open| open.is("(")) {
        return false;
    }
    if source.grammar.blocks == Blocks::Indentation {
        return last.statement().is_some_and(|own| own.has_block() && own.head().last() == last);
    }
    let line = source.line(last.line());
    let ends_head = last.is("else")
        || last.is(")") && last.previous_outside().is_any(&["if", "for", "while", "switch"]);
    let ends_list = line.before().is(",");
    let is_statement_next = last.next().is_word() || last.next().is("}") && !ends_list;
    is_statement_next && !ends_head && !line.first().is_any(&["#", "@"])
}

/// A lost or stray brace, or a wrong indentation.
pub fn blocks(context: &Context, guesses: &mut Guesses) {
    let source = context.source;
    let Some(line) = context.error_line else { return };
    match source.grammar.blocks {
        Blocks::Indentation => indentation(source, guesses, near_error(source, line)),
        Blocks::Braces if source.is_well_formed() => {}
        Blocks::Braces => braces(source, guesses),
    }
}

/// Gives each line in or just after `suspect` each indentation that the source has, or one more.
fn indentation(source: &Source, guesses: &mut Guesses, suspect: Span) {
    let starts = source.statements().map(Statement::first).filter(|first| first.starts_line());
    let mut levels = BTreeSet::new();
    for first in starts.clone() {
        levels.insert(first.indentation().to_owned());
        levels.insert(format!("{}{FOUR_BLANKS}", first.indentation()));
    }
    for first in starts.filter(|&first| suspect.contains(first) || first == suspect.after()) {
        let blanks = first.line_start()..first.bytes().start;
        for level in levels.iter().filter(|&level| level != first.indentation()) {
            let cost =
                cost::REINDENT + cost::EACH_BLANK * level.len().abs_diff(blanks.len()) as f32;
            guesses.add(first, cost, || vec![Splice::new(blanks.clone(), level)]);
        }
    }
    if source.text.contains('\t') {
        let tabs = source.text.match_indices('\t');
        let untabbed = tabs.map(|(at, _)| Splice::new(at..at + 1, FOUR_BLANKS));
        guesses.add(suspect.first(), cost::UNTAB, || untabbed.collect());
    }
}

/// The compiler names a lost brace far from its place, but the indentation shows it.
fn braces(source: &Source, guesses: &mut Guesses) {
    let unit = source.indent_unit().len();
    for last in source.tokens().filter(|token| token.ends_line()) {
        let next = last.next();
        let is_end = next.kind().is_none();
        let blanks = last.indentation();
        let next_depth = if is_end { 0 } else { next.indentation().len() };
        if next_depth < blanks.len() || is_end {
            let outer = &blanks[..blanks.len().saturating_sub(unit)];
            let is_closed = next.is("}") && next_depth >= outer.len();
            let cost = if is_closed { cost::CLOSE_BLOCK_AGAIN } else { cost::CLOSE_BLOCK };
            guesses.add(last, cost, || {
                vec![Splice::insertion(last.line_end(), format!("\n{outer}}}"))]
            });
        } else if next_depth > blanks.len() && !last.is("{") {
            guesses.add(last, cost::OPEN_BLOCK, || vec![last.span().suffixed(" {")]);
        }
        if last.is("}") {
            guesses.replace(last.span(), "", cost::DROP_BRACE);
        }
    }
}
