//! A wrong constant, a count that is off by one, and a table of the wrong size.

use super::{List, Purpose, operand_end};
use crate::fix::syntax::{Fit, Kind, Source, Statement, Variables};

pub fn list(list: &mut List, variables: &Variables) {
    let source = list.source;
    for statement in &source.statements {
        list.for_purpose(Purpose::Size, |list| sizes(list, statement, variables));
        for at in statement.head.clone() {
            if let Some(value) = value(source, at) {
                constant(list, at, value, variables);
            } else if variables
                .named(source.word(at), at)
                .is_some_and(|known| known.declared_at != at)
                || source.is(at, Kind::Name)
                    && source.word(at + 1) != "["
                    && source.before(at) != "."
            {
                operand(list, statement, at, variables);
            }
        }
    }
}

fn value(source: &Source, at: usize) -> Option<i64> {
    source.word(at).parse::<i32>().ok().map(Into::into)
}

fn constant(list: &mut List, at: usize, value: i64, variables: &Variables) {
    let source = list.source;
    let is_term =
        matches!(source.before(at), "+" | "-") && super::ends_operand(source, at.wrapping_sub(2));
    let start = at - usize::from(source.before(at) == "-" && !is_term);
    let signed = if start < at { -value } else { value };
    if is_term {
        let bytes = source.tokens[at - 2].span.end..source.tokens[at].span.end;
        list.add(at, 2.5, || vec![(bytes, String::new())]);
    }
    let near = [
        (signed + 1, 3.0),
        (signed - 1, 3.0),
        (-signed, 3.0),
        (0, 4.0),
        (1, 4.0),
        (-1, 5.0),
        (signed + 2, 5.5),
        (signed - 2, 5.5),
    ];
    for (other, cost) in near.into_iter().filter(|&(other, _)| !is_term || other > 0) {
        list.replace(start..at + 1, other.to_string(), cost + f32::from(other < 0 && signed == 0));
    }
    for variable in variables.visible(at).filter(|variable| variable.fit == Fit::Number) {
        list.replace(at..at + 1, variable.name, if variable.is_idle { 5.5 } else { 9.0 });
    }
}

/// A number that is read may want 1 added or taken away, or be meant as a constant.
fn operand(list: &mut List, statement: &Statement, at: usize, variables: &Variables) {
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
        || matches!(before, "." | "->" | "::" | "def")
        || source.word(statement.head.start) == "def"
        || statement.role == crate::fix::syntax::Role::Function
    {
        return;
    }
    // In a sum or a comparison, one place does as well as another.
    let is_last = !matches!(after, "+" | "-" | "*" | "<" | "<=" | ">" | ">=" | "==" | "!=");
    let cost = if !is_last {
        7.5
    } else if before == "[" || before == "if" {
        6.0
    } else {
        4.5
    };
    let bytes = source.span(at..end);
    for sign in ["+", "-"] {
        let text = list.spaced(sign, "1");
        list.add(at, cost, || vec![(bytes.end..bytes.end, text)]);
    }
    if end == at + 1 {
        ["0", "1"].into_iter().for_each(|constant| list.replace(at..end, constant, 8.0));
    }
}

/// Changes all the sizes of a table at once, or the constant that gives them.
fn sizes(list: &mut List, statement: &Statement, variables: &Variables) {
    let (source, head) = (list.source, statement.head.clone());
    let is_declared = |at| variables.all.iter().any(|variable| variable.declared_at == at);
    let is_dimension = |open: usize| {
        let mut first = open;
        while source.before(first) == "]" {
            first = source.tokens[first - 1].partner.unwrap_or(0);
        }
        let is_made =
            is_declared(first.wrapping_sub(1)) || source.before(first.wrapping_sub(1)) == "new";
        source.word(open) == "["
            && is_made
            && source.skip(open) > open + 2
            && !source.grammar.is_indented
    };
    let is_table = source.code(head.clone()).contains("vector")
        || source.grammar.is_indented && source.code(head.clone()).contains("] *")
        || source.code(head.clone()).contains("]*");
    let names_constant =
        head.clone().any(|at| matches!(source.word(at), "const" | "final" | "define"))
            || source.grammar.is_indented && head.len() == 3;
    // The last token of each size.
    let ends: Vec<_> = head
        .clone()
        .filter_map(|at| match source.word(at) {
            _ if is_dimension(at) => Some(source.skip(at) - 2),
            _ if names_constant => value(source, at).filter(|&size| size > 2).map(|_| at),
            "*" | "range" | "(" | "," if is_table => {
                let next = at + 1 + usize::from(source.word(at) == "range");
                let last = if source.word(next) == "(" { source.skip(next) - 2 } else { next };
                (value(source, last).is_some_and(|size| size > 0)
                    || variables.named(source.word(last), last).is_some())
                .then_some(last)
            }
            _ => None,
        })
        .collect();
    let mut ends = ends;
    ends.dedup();
    let mut groups = vec![ends.clone()];
    groups.extend(ends.iter().filter(|_| ends.len() > 1).map(|&one| vec![one]));
    for (index, group) in groups.iter().enumerate().filter(|(_, group)| !group.is_empty()) {
        for (more, cost) in [(1, 4.0), (2, 4.2), (5, 4.5), (10, 4.8), (50, 5.5), (1000, 6.5)] {
            let suffix = list.spaced("+", &more.to_string());
            let larger = |at| match value(source, at) {
                Some(size) if source.before(at) == "-" => (size - more).to_string(),
                Some(size) => (size + more).to_string(),
                None => source.word(at).to_owned() + &suffix,
            };
            if group.iter().all(|&at| source.before(at) != "-") {
                list.replace_each(group, larger, cost + 0.1 * f32::from(index > 0));
            }
        }
        let taken_away = |&at: &usize| {
            (source.tokens[at - 2].span.end..source.tokens[at].span.end, String::new())
        };
        if group.iter().all(|&at| at > 1 && source.before(at) == "-") {
            list.add(group[0], 3.5, || group.iter().map(taken_away).collect());
        } else if group.iter().all(|&at| value(source, at) > Some(200)) {
            list.replace_each(group, |_| "100".into(), 6.0);
        }
    }
    shared_rows(list, head);
}

/// Python's `[row] * n` has one row `n` times.
fn shared_rows(list: &mut List, head: std::ops::Range<usize>) {
    let source = list.source;
    for open in head.clone().filter(|&at| {
        source.grammar.is_indented && source.word(at) == "[" && source.word(at + 1) == "["
    }) {
        let times = source.skip(open);
        if source.word(times) == "*" && times + 1 < head.end {
            let end = operand_end(source, times + 1);
            let count = source.code(times + 1..end);
            let count =
                count.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(count);
            list.replace(times - 1..end, format!(" for _ in range({count})]"), 2.0);
        }
    }
}
