//! A table of the wrong size.

use super::costs::size as cost;
use super::numbers::value;
use super::{EditList, operand_end};
use crate::syntax::{Source, Statement, Variables};

pub fn list(list: &mut EditList, variables: &Variables) {
    for statement in &list.source.statements {
        let sizes = sizes(list.source, statement, variables);
        if !sizes.is_empty() {
            resize(list, &sizes, 0.0);
        }
        sizes
            .chunks(1)
            .filter(|_| sizes.len() > 1)
            .for_each(|one| resize(list, one, cost::ONE_SIDE_EXTRA));
        shared_rows(list, statement.head.clone());
    }
}

/// The last token of each size that `statement` gives a table, or a constant that may be one.
pub fn sizes(source: &Source, statement: &Statement, variables: &Variables) -> Vec<usize> {
    let (head, is_python) = (statement.head.clone(), source.grammar.is_indented);
    let is_dimension = |open: usize| {
        let mut first = open;
        while source.before(first) == "]" {
            first = source.tokens[first - 1].partner.unwrap_or(0);
        }
        let name = first.wrapping_sub(1);
        let is_made =
            variables.all.iter().any(|one| one.declared_at == name) || source.before(name) == "new";
        !is_python && source.word(open) == "[" && is_made && source.skip(open) > open + 2
    };
    let is_constant = is_python && head.len() == 3
        || head.clone().any(|at| matches!(source.word(at), "const" | "final" | "define"));
    let is_filled = head.clone().any(|at| {
        source.word(at) == "vector"
            || is_python && source.word(at) == "*" && source.before(at) == "]"
    });
    let size = |at| match source.word(at) {
        _ if is_dimension(at) => Some(source.skip(at) - 2),
        _ if is_constant => (value(source, at) > Some(2)).then_some(at),
        "*" | "(" | "," if is_filled => {
            let last = if source.word(at + 1) == "(" { source.skip(at + 1) - 2 } else { at + 1 };
            let has_margin = source.word(last + 1) == "+" && value(source, last + 2).is_some();
            let last = if has_margin { last + 2 } else { last };
            (value(source, last) > Some(0) || variables.named(source.word(last), last).is_some())
                .then_some(last)
        }
        _ => None,
    };
    let mut sizes: Vec<_> = head.clone().filter_map(size).collect();
    sizes.sort_unstable();
    sizes.dedup();
    sizes
}

/// Changes the sizes that end with the tokens `ends`, all in the same way.
fn resize(list: &mut EditList, ends: &[usize], more_cost: f32) {
    let source = list.source;
    if ends.iter().all(|&at| at > 1 && source.before(at) == "-") {
        let term = |&at: &usize| {
            (source.tokens[at - 2].span.end..source.tokens[at].span.end, String::new())
        };
        return list.add(ends[0], cost::DROP_TERM, || ends.iter().map(term).collect());
    }
    // A grid that holds the largest input with a border could only grow to hide an index that leaves it.
    let is_grid_side =
        |&at: &usize| source.word(at + 2) == "[" || source.word(at.wrapping_sub(2)) == "]";
    let is_ample = |at: &usize| {
        is_grid_side(at)
            && list
                .rules
                .largest_side
                .is_some_and(|side| value(source, *at) >= Some(side as i64 + 2))
    };
    let has_border = |&at: &usize| source.before(at) == "+" && value(source, at) >= Some(2);
    if ends.iter().all(|at| is_ample(at) || has_border(at) && list.rules.largest_side.is_some()) {
        return;
    }
    for (more, cost) in cost::GROWTHS {
        let term = list.spaced("+", &more.to_string());
        let larger = |at| {
            value(source, at).map_or_else(
                || source.word(at).to_owned() + &term,
                |size| (size + more).to_string(),
            )
        };
        list.replace_each(ends, larger, cost + more_cost);
    }
}

/// Python's `[row] * n` has one row `n` times.
fn shared_rows(list: &mut EditList, head: std::ops::Range<usize>) {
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
            list.replace(times - 1..end, format!(" for _ in range({count})]"), cost::UNSHARE_ROWS);
        }
    }
}
