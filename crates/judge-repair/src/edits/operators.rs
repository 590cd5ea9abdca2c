//! A wrong operator or keyword, and one too many or too few.

use super::costs::{operator as cost, when};
use super::{EditList, ends_operand, operand_end};
use crate::syntax::{Role, TokenKind};

pub fn list(list: &mut EditList) {
    let source = list.source;
    let own = source.grammar.confusions.iter().map(|&group| (group, cost::KEYWORD));
    for (group, cost) in cost::CONFUSIONS.into_iter().chain(own) {
        for at in (0..source.tokens.len())
            .filter(|&at| group.split(' ').any(|word| word == source.word(at)))
        {
            let is_binary = ends_operand(source, at.wrapping_sub(1));
            let is_plain_assignment = source.word(at) == "=";
            if is_binary || !matches!(source.word(at), "+" | "-" | "*" | "&") {
                let cost = cost + when(is_plain_assignment, cost::OF_ASSIGNMENT_EXTRA);
                group.split(' ').for_each(|other| list.replace(at..at + 1, other, cost));
            }
        }
    }
    for statement in &source.statements {
        let outermost: Vec<_> = source.outermost(statement.head.clone()).collect();
        let is_test =
            statement.role != Role::Simple || source.word(statement.head.start) == "return";
        for at in statement.head.clone() {
            let is_in_test = is_test || !outermost.contains(&at);
            match source.word(at) {
                "=" if is_in_test => list.replace(
                    at..at + 1,
                    "==",
                    if source.word(statement.head.start) == "for" {
                        cost::COMPARE_IN_FOR
                    } else {
                        cost::COMPARE_IN_TEST
                    },
                ),
                "==" if !is_in_test => list.replace(at..at + 1, "=", cost::ASSIGN),
                "if" if source.grammar.is_indented => {}
                "if" if source.before(at) == "else" => {
                    list.replace(at - 1..at + 1, "if", cost::DROP_ELSE);
                }
                "if" if source.before(at) != "{" => {
                    list.replace(at..at + 1, "else if", cost::ADD_ELSE);
                }
                _ => {}
            }
        }
    }
    (0..source.tokens.len()).for_each(|at| unary(list, at));
}

fn unary(list: &mut EditList, at: usize) {
    let (source, word) = (list.source, list.source.word(at));
    let is_prefix = !ends_operand(source, at.wrapping_sub(1));
    let starts_operand = is_prefix
        && (source.is(at, TokenKind::Name) || word == "(")
        && !matches!(source.before(at), "." | "if" | "while")
        || source.grammar.is_indented && source.is(at, TokenKind::Name) && is_prefix;
    match word {
        "!" | "not" | "-" | "&" | "~"
            if (is_prefix || word == "not") && at + 1 < source.tokens.len() =>
        {
            list.replace(at..at + 2, source.word(at + 1), cost::DROP_PREFIX);
        }
        "++" | "--" if is_prefix && source.is(at + 1, TokenKind::Name) => {
            let end = operand_end(source, at + 1);
            step(list, at..end, source.code(at + 1..end), word, false);
        }
        "++" | "--" if source.is(at.wrapping_sub(1), TokenKind::Name) => {
            step(list, at - 1..at + 1, source.before(at), word, true);
        }
        "in" if source.before(at) != "not" => list.replace(at..at + 1, "not in", cost::NOT_IN),
        _ if starts_operand => {
            let end = operand_end(source, at);
            let is_condition = |word| {
                matches!(
                    word,
                    "if" | "while" | "elif" | "&&" | "||" | "and" | "or" | "return" | "?" | ":"
                )
            };
            let opens_test =
                source.before(at) == "(" && is_condition(source.before(at.wrapping_sub(1)));
            if (is_condition(source.before(at)) || opens_test)
                && (is_condition(source.word(end)) || matches!(source.word(end), ")" | ";"))
            {
                list.replace(at..at + 1, format!("{}{word}", source.grammar.not), cost::NEGATE);
            }
            let line = &source.text
                [source.line_start(source.tokens[at].span.start)..source.tokens[at].span.start];
            if source.before(at) == "," && line.contains("scanf") {
                list.replace(at..at + 1, format!("&{word}"), cost::ADD_AMPERSAND);
            } else if word == "(" && source.split(at + 1..source.skip(at) - 1, &["-"]).len() == 2 {
                let abs = if source.text.contains("System.") { "Math.abs(" } else { "abs(" };
                list.replace(at..at + 1, abs, cost::ADD_ABS);
            }
        }
        _ => {}
    }
}

/// An increment whose value is used may be of the wrong kind, or be meant as a sum.
fn step(
    list: &mut EditList,
    tokens: std::ops::Range<usize>,
    operand: &str,
    step: &str,
    is_postfix: bool,
) {
    let source = list.source;
    let stands_alone = matches!(source.before(tokens.start), ";" | "{" | "}" | ")" | ":" | "else");
    let other = if is_postfix { format!("{step}{operand}") } else { format!("{operand}{step}") };
    if !stands_alone {
        list.replace(tokens.clone(), other, cost::OTHER_INCREMENT);
        list.replace(
            tokens,
            operand.to_owned() + &list.spaced(&step[..1], "1"),
            cost::INCREMENT_AS_SUM,
        );
    }
}
