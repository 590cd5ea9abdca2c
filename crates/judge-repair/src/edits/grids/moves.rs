//! A step that starts from the wrong cell.

use super::cell_tests::CellTest;
use crate::edits::context::{Context, Cure};
use crate::syntax::{Assignment, Change, Recursion, Statement, Token, Variable};

/// Makes each move from the cell that the walk stands on, and not from where the last move ended.
pub fn from_own_cell(context: &Context) -> Vec<Cure> {
    let mut cures = Vec::new();
    for search in &context.recursions {
        let parameters = || context.variables.parameters(search.function);
        cures.push(parameters().filter_map(|one| into_neighbour(context, one)).flatten().collect());
        cures.push(copies_from_original(context, search));
    }
    cures.extend(context.source.statements().find_map(|first| both_from_one_cell(context, first)));
    cures
}

/// The assignment that moves the variable `name`, or a member of it, and the loop that it is directly in.
fn move_in_loop(name: Token<'_>) -> Option<(Assignment<'_>, Statement<'_>)> {
    let step = Assignment::to(name.operand())?;
    let is_element = step.target.subscripts().next().is_some();
    if !step.operator.is_any(&["=", "+="]) || !step.stands_alone() || is_element {
        return None;
    }
    let statement = name.statement().filter(|statement| statement.is_simple())?;
    Some((step, statement.parent().filter(|parent| parent.is_loop())?))
}

/// Turns `x += dx[i]` in a loop into `int nx = x + dx[i]`, where `x` is a parameter. The rest of
/// the loop then uses `nx`.
fn into_neighbour(context: &Context, parameter: &Variable) -> Option<Cure> {
    let (step, round) = parameter.uses.iter().copied().find_map(move_in_loop)?;
    let old = parameter.name;
    let moved = step.target.first();
    let mut new = format!("n{old}");
    if context.variables.named(&new, moved).is_some() {
        new = format!("next_{old}");
    }

    let mut cure = vec![if step.target.name().is_some() {
        step.redirected_to_new(&new)
    } else {
        // A member is moved, as in `p.x += dx[i]`, so the whole point is copied.
        let point_type = parameter.declaration.previous().text();
        moved.replaced(format!("{point_type} {new} = {old}; {new}"))
    }];
    let rest = step.span().after().until(round.span().after());
    let later_uses = parameter.uses.iter().filter(|&&name| rest.contains(name));
    cure.extend(later_uses.map(|name| name.replaced(&new)));
    Some(cure)
}

/// Turns `q.x += dx` in a loop into `q.x = p.x + dx`, where `q` is a copy of the parameter `p`
/// that is made before the loop.
fn copies_from_original(context: &Context, search: &Recursion) -> Cure {
    let mut cure = Vec::new();
    for original in context.variables.parameters(search.function) {
        let is_copy = |one: &&Variable| {
            one.first_value().is_some_and(|value| original.uses.contains(&value.first()))
        };
        for copy in context.variables.all().filter(is_copy) {
            for name in &copy.uses {
                let Some(step) = Assignment::to(name.operand()) else { continue };
                let mut loops = name.statement().into_iter().flat_map(Statement::with_ancestors);
                let is_repeated = loops.any(|one| one.is_loop() && one.first() > copy.declaration);
                if is_repeated && step.operator.is("+=") {
                    let member = name.next().until(step.operator);
                    cure.push(step.operator.replaced(format!("= {}{member} +", original.name)));
                }
            }
        }
    }
    cure
}

/// In `x += a[g[x][y]]; y += b[g[x][y]]`, the second move is read from another cell than the first.
/// So the new `x` waits in a variable of its own.
fn both_from_one_cell(context: &Context, first: Statement) -> Option<Cure> {
    let first_move = first.assignment()?;
    let name = first_move.target.name()?;
    let is_looked_up = |step: Assignment| {
        let mut indexes = step.value.subscripts().flat_map(|subscript| subscript.indexes);
        matches!(step.change, Change::Set | Change::Add)
            && step.target.name().is_some()
            && indexes.any(|index| index.first().is(name))
    };
    let second = first.next()?;
    if !is_looked_up(first_move) || !is_looked_up(second.assignment()?) {
        return None;
    }
    let new = format!("next_{name}");
    let update = context.source.grammar.statement(&format!("{name} = {new}"));
    let mut cure = second.gap_after()?.insertion(&update);
    cure.push(first_move.redirected_to_new(&new));
    Some(cure)
}

/// Where one `if` moves on from a cell, the next `if` reads a cell that nothing has checked. It
/// becomes an `else if`.
pub fn one_at_a_time(context: &Context) -> Vec<Cure> {
    let is_move = |one: Assignment| one.is_step() || one.value.split(&["+", "-"]).len() > 1;
    let mut cures = Vec::new();
    for tests in CellTest::groups_in(context.source) {
        let mut cure = Vec::new();
        for pair in tests.windows(2) {
            let (branch, next) = (pair[0].statement, pair[1].statement);
            let moves = branch.is_branch() && branch.body().assignments().any(is_move);
            if moves && branch.next() == Some(next) && next.keyword() == "if" {
                cure.push(next.first().replaced(context.source.grammar.else_if));
            }
        }
        cures.push(cure);
    }
    cures
}
