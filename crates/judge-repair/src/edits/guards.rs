//! A missing jump, or a missing test that keeps a search inside its table or off a cell.

use std::collections::BTreeSet;

use super::EditList;
use super::costs::guard as cost;
use super::names::are_twins;
use crate::syntax::{Fit, Gap, Role, Source, TokenKind, Variable, Variables};

/// A guard goes just before the first statement of its block that has a subscript `[p][q]`.
pub fn list(list: &mut EditList, variables: &Variables) {
    let source = list.source;
    for gap in source.gaps() {
        jumps(list, gap);
        let Some(next) = gap.next.map(|next| source.statements[next].tokens()) else { continue };
        let block = gap.parent.map_or(0, |parent| source.statements[parent].head.end);
        let mut seen: BTreeSet<_> =
            (block..next.start).filter_map(|at| subscripts(source, at)).collect();
        for (at, cell) in next.filter_map(|at| Some((at, subscripts(source, at)?))) {
            let is_known = cell.iter().all(|name| variables.named(name, gap.after).is_some());
            if is_known && seen.insert(cell) {
                for (test, cost) in tests(source, at, cell, variables) {
                    for guard in guards(source, gap, &test) {
                        list.add(at, cost, || source.insertion(gap, &guard));
                    }
                }
            }
        }
    }
}

/// The two names of a `[p][q]` that begins `at`.
fn subscripts(source: &Source, at: usize) -> Option<[&str; 2]> {
    let marks = [0, 2, 3, 5].map(|offset| source.word(at + offset));
    (marks == ["[", "]", "[", "]"]).then(|| [1, 4].map(|offset| source.word(at + offset)))
}

fn tests(
    source: &Source,
    at: usize,
    [row, col]: [&str; 2],
    variables: &Variables,
) -> Vec<(String, f32)> {
    let or = if source.grammar.is_indented { "or" } else { "||" };
    let mut tests = Vec::new();
    // The sides of a table are a pair of variables, one of which bounds some loop.
    let sides = || {
        variables
            .visible(at)
            .filter(|one| one.fit == Fit::Number && ![row, col].contains(&one.name))
    };
    let bounds_a_loop = |one: &&Variable| {
        let mut loops = source.statements.iter().filter(|statement| statement.role == Role::Loop);
        loops.any(|outer| {
            one.uses.iter().any(|&at| {
                outer.head.contains(&at) && matches!(source.word(at + 1), ";" | ")" | "+")
            })
        })
    };
    for rows in sides().filter(bounds_a_loop).map(|one| one.name) {
        for cols in sides().map(|other| other.name).filter(|cols| are_twins(rows, cols)) {
            for (first, past) in [(0, ">="), (1, ">")] {
                let test = format!(
                    "{row} < {first} {or} {row} {past} {rows} {or} {col} < {first} {or} {col} {past} {cols}"
                );
                tests.push((test, cost::BOUNDS));
            }
        }
    }
    for table in variables.visible(at).filter(|one| one.rank == 2) {
        let cell = format!("{}[{row}][{col}]", table.name);
        tests.extend(
            table
                .constants(source)
                .into_iter()
                .map(|value| (format!("{cell} == {value}"), cost::CELL)),
        );
        tests.push((cell, cost::CELL));
    }
    tests
}

fn guards(source: &Source, gap: Gap, test: &str) -> Vec<String> {
    let in_loop = source.enclosing(gap.parent).any(|outer| outer.role == Role::Loop);
    let no =
        if source.text.contains(source.grammar.truths[0]) { source.grammar.truths[0] } else { "0" };
    let jumps: Vec<String> = if in_loop {
        vec!["continue".into()]
    } else {
        vec!["return".into(), format!("return {no}")]
    };
    jumps.iter().map(|jump| source.conditional(test, jump)).collect()
}

/// A `break`, `continue` or `return` can only be the last of a block or a `case`.
fn jumps(list: &mut EditList, gap: Gap) {
    let (source, grammar) = (list.source, list.source.grammar);
    let ends_case = gap.previous.is_some()
        && gap.next.is_some_and(|next| source.statements[next].role == Role::Label);
    let has_jumped = gap.previous.is_some_and(|last| {
        matches!(source.word(source.statements[last].head.start), "break" | "continue" | "return")
    });
    if gap.next.is_some() && !ends_case || has_jumped {
        return;
    }
    let mut jumps = vec![("return".to_owned(), cost::RETURN)];
    jumps.extend(
        grammar
            .truths
            .iter()
            .chain(&["0", "1"])
            .map(|value| (format!("return {value}"), cost::RETURN_VALUE)),
    );
    if ends_case || source.enclosing(gap.parent).any(|outer| outer.role == Role::Loop) {
        jumps.extend([
            ("break".into(), if ends_case { cost::BREAK_IN_CASE } else { cost::BREAK }),
            ("continue".into(), cost::CONTINUE),
        ]);
    }
    for (jump, cost) in jumps {
        list.add(gap.after, cost, || source.insertion(gap, &(jump + grammar.terminator)));
    }
    if let Some(last) = gap
        .previous
        .map(|last| source.statements[last].head.start)
        .filter(|&last| source.word(last + 1) == "(" && source.is(last, TokenKind::Name))
    {
        list.replace(last..last + 1, format!("return {}", source.word(last)), cost::RETURN_CALL);
    }
}
