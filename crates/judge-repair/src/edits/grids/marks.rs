//! The marks that say which cells have been visited.

use crate::edits::context::{Context, Cure};
use crate::syntax::{
    Assignment, Call, Change, Comparison, Recursion, Span, Splice, Statement, Subscript, Token,
};

/// The assignment to an element that `statement` begins with, as `seen[x][y] = 1`.
fn marking(statement: Statement<'_>) -> Option<Assignment<'_>> {
    let is_mark = |one: &Assignment| one.change == Change::Set && one.target.last().is("]");
    statement.assignment().filter(is_mark)
}

/// The element that `statement` sets, or the set that it adds to or takes from.
fn marked_by(statement: Statement<'_>) -> Option<&str> {
    const SET_METHODS: [&str; 5] = ["add", "insert", "remove", "discard", "erase"];
    if let Some(mark) = marking(statement) {
        return Some(mark.target.code());
    }
    let call = statement.head().calls().find(|call| call.name.is_any(&SET_METHODS))?;
    call.receiver().filter(|set| set.first() == statement.first()).map(Span::code)
}

/// A cell that is marked before an early `return` is never unmarked. So the mark moves below the
/// last such `return`.
pub fn mark_later(context: &Context) -> Vec<Cure> {
    let cure = |search: &Recursion| {
        let body = search.function.children();
        let (before, after) = body.split_at(body.iter().position(|&one| search.recurs_in(one))?);
        let is_undone = |&mark: &Statement| {
            marked_by(mark)
                .is_some_and(|cell| after.iter().any(|&one| marked_by(one) == Some(cell)))
        };
        let (&mark, later) = before[before.iter().position(is_undone)?..].split_first()?;
        let last_exit = later.iter().rfind(|one| one.span().mentions("return"))?;
        Some(mark.moved_to(last_exit.gap_after()?))
    };
    context.recursions.iter().filter_map(cure).collect()
}

/// Takes back the mark that is set just before each recursive call, if nothing does.
pub fn unmark(context: &Context) -> Vec<Cure> {
    let grammar = context.source.grammar;
    let after_call = |call: &Call| {
        let statement = call.name.statement()?;
        let mark = marking(statement.gap_before()?.previous?)?;
        let gap = statement.gap_after()?;
        if gap.next.and_then(marked_by) == Some(mark.target.code()) {
            return None;
        }
        let unmarked = if mark.sets("1") {
            "0".into()
        } else if mark.sets(grammar.true_word) {
            grammar.false_word.into()
        } else {
            format!("'{}'", context.vocabulary.commonest_letter()?)
        };
        Some(gap.insertion(&grammar.statement(&format!("{} = {unmarked}", mark.target))))
    };
    let cure =
        |search: &Recursion| search.inner_calls.iter().filter_map(after_call).flatten().collect();
    context.recursions.iter().map(cure).collect()
}

/// A table of steps in which 0 also means "not visited" cannot tell that its first cell was. So it
/// is cleared to -1, and tested for that.
pub fn unvisited_as_minus_one(context: &Context) -> Vec<Cure> {
    let mut cures = Vec::new();
    for table in context.variables.all().filter(|variable| variable.rank == 2) {
        let zeros = table.uses.iter().filter_map(|&name| clearing_zero(name));
        let clearings: Vec<_> = zeros.map(|zero| zero.replaced("-1")).collect();
        let tests: Vec<_> =
            table.subscripts().filter_map(|cell| test_for_minus_one(&cell)).collect();
        if !clearings.is_empty() && !tests.is_empty() {
            cures.push([clearings, tests].concat());
        }
    }
    cures
}

/// The 0 of `memset(table, 0, …)`, of `table[i][j] = 0` or of `table = [[0] * …`.
fn clearing_zero(table: Token<'_>) -> Option<Span<'_>> {
    let mut value = match Call::taking(table.element()) {
        Some((call, 0)) if call.name.is("memset") => *call.arguments.get(1)?,
        _ => table.element().assigned_value()?,
    };
    while value.first().is("[") {
        value = value.first().inside()?;
    }
    Some(value).filter(|value| value.is("0"))
}

/// If `cell` is tested for 0 or for truth here, the test for -1 that means the same.
fn test_for_minus_one(cell: &Subscript) -> Option<Splice> {
    cell.cell()?;
    let cell = cell.span;
    let visited = format!("{cell} != -1");
    let unvisited = format!("{cell} == -1");
    if let Some(comparison) = Comparison::around(cell.after()) {
        return match comparison.operator.text() {
            _ if comparison.left != cell || !comparison.right.is("0") => None,
            ">" | "!=" => Some(comparison.span().replaced(visited)),
            "==" => Some(comparison.span().replaced(unvisited)),
            _ => None,
        };
    }
    let is_in_test = cell.first().statement()?.condition()?.span.covers(cell);
    if !is_in_test || !cell.after().is_any(&[")", "&&", "||", ":", "and", "or"]) {
        None
    } else if cell.before().is_any(&["!", "not"]) {
        Some(cell.before().through(cell.last()).replaced(unvisited))
    } else {
        Some(cell.replaced(visited))
    }
}
