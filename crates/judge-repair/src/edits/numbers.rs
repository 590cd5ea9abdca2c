//! A wrong constant, and a count that is off by one.

use super::costs::{number as cost, when};
use super::{EditList, operand_end};
use crate::syntax::{Fit, Role, Source, Statement, TokenKind, Variables};

pub fn list(list: &mut EditList, variables: &Variables) {
    let source = list.source;
    for statement in &source.statements {
        for at in statement.head.clone() {
            if source.before(at) == "return"
                && [source.grammar.truths[1], "1"].contains(&source.word(at))
            {
                comparison(list, at, variables);
            }
            if let Some(value) = value(source, at) {
                constant(list, at, value, variables);
            } else if source.is(at, TokenKind::Name) {
                operand(list, statement, at, variables);
            }
        }
    }
}

pub fn value(source: &Source, at: usize) -> Option<i64> {
    source.word(at).parse::<i32>().ok().map(Into::into)
}

fn constant(list: &mut EditList, at: usize, value: i64, variables: &Variables) {
    let source = list.source;
    let is_term =
        matches!(source.before(at), "+" | "-") && super::ends_operand(source, at.wrapping_sub(2));
    let start = at - usize::from(source.before(at) == "-" && !is_term);
    let signed = if start < at { -value } else { value };
    if is_term {
        let bytes = source.tokens[at - 2].span.end..source.tokens[at].span.end;
        list.add(at, cost::DROP_TERM, || vec![(bytes, String::new())]);
    }
    let near = [
        (signed + 1, cost::BY_ONE),
        (signed - 1, cost::BY_ONE),
        (-signed, cost::OTHER_SIGN),
        (0, cost::ZERO_OR_ONE),
        (1, cost::ZERO_OR_ONE),
        (-1, cost::MINUS_ONE),
        (signed + 2, cost::BY_TWO),
        (signed - 2, cost::BY_TWO),
    ];
    for (other, cost) in near.into_iter().filter(|&(other, _)| !is_term || other > 0) {
        list.replace(
            start..at + 1,
            other.to_string(),
            cost + when(other < 0 && signed == 0, cost::BELOW_ZERO_EXTRA),
        );
    }
    for variable in variables.visible(at).filter(|variable| variable.fit == Fit::Number) {
        list.replace(
            at..at + 1,
            variable.name,
            if variable.is_idle { cost::TO_IDLE_VARIABLE } else { cost::TO_VARIABLE },
        );
    }
}

/// A success may be meant only if a count is right.
fn comparison(list: &mut EditList, at: usize, variables: &Variables) {
    let numbers = || variables.visible(at).filter(|one| one.fit == Fit::Number);
    // The count is among the function's parameters.
    for count in
        numbers().filter(|one| list.source.statements[one.statement].role == Role::Function)
    {
        for (other, cost) in numbers()
            .map(|other| (other.name, cost::RETURN_IF_EQUAL))
            .chain([("0", cost::RETURN_IF_ZERO)])
        {
            list.replace(at..at + 1, count.name.to_owned() + &list.spaced("==", other), cost);
        }
    }
}

/// A number that is read may want 1 added or taken away, or be meant as a constant.
fn operand(list: &mut EditList, statement: &Statement, at: usize, variables: &Variables) {
    let (source, end) = (list.source, operand_end(list.source, at));
    let variable = variables.named(source.word(at), at);
    let (before, after) = (source.before(at), source.word(end));
    let is_value = variable.map_or(end > at + 1, |variable| {
        variable.declared_at != at && (variable.fit == Fit::Number || end > at + 1)
    });
    let is_written = matches!(after, "=" | "+=" | "-=" | "++" | "--" | ">>")
        || matches!(before, "&" | ">>" | "++" | "--");
    if !is_value
        || is_written
        || at == statement.head.start
        || matches!(before, "." | "->" | "::")
        || statement.role == Role::Function
    {
        return;
    }
    // In a sum or a comparison, one place does as well as another.
    let is_last = !matches!(after, "+" | "-" | "*" | "<" | "<=" | ">" | ">=" | "==" | "!=");
    let cost = if !is_last {
        cost::ADD_ONE_MIDWAY
    } else if before == "[" || before == "if" {
        cost::ADD_ONE_TO_SUBSCRIPT
    } else {
        cost::ADD_ONE
    };
    let bytes = source.span(at..end);
    for sign in ["+", "-"] {
        let text = list.spaced(sign, "1");
        list.add(at, cost, || vec![(bytes.end..bytes.end, text)]);
    }
    if end == at + 1 {
        ["0", "1"]
            .into_iter()
            .for_each(|constant| list.replace(at..end, constant, cost::TO_CONSTANT));
    }
}
