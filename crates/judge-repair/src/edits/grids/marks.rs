//! The marks that say which cells have been visited.

use crate::edits::context::{Context, Cure};
use crate::syntax::{Assignment, Call, Change, Recursion, Span, Statement};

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
