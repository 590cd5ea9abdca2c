//! A statement that is stray, or in the wrong block or order.

use crate::clues::Purpose;
use crate::edits::context::{Context, Guesses};
use crate::edits::costs::{statement as cost, when};
use crate::syntax::{Blocks, Gap, Source, Statement};

/// The statements that do something, as a definition or a label does not.
fn actions(source: &Source) -> impl Iterator<Item = Statement<'_>> {
    let runs_at_top = source.grammar.blocks == Blocks::Indentation;
    source.statements().filter(move |one| {
        (one.is_simple() || one.is_branch() || one.is_loop())
            && (runs_at_top || one.ancestors().any(Statement::is_function))
    })
}

/// Whether it is a whole body, and no braces would be left to stand for it.
fn is_indispensable(source: &Source, statement: Statement) -> bool {
    let has_braces =
        |parent: Statement| source.grammar.blocks == Blocks::Braces && parent.has_block();
    statement.parent().is_some_and(|parent| !has_braces(parent) && parent.children().len() == 1)
}

/// A statement too many.
pub fn stray(context: &Context, guesses: &mut Guesses) {
    for statement in actions(context.source) {
        let is_chatter = statement.prints() || statement.uses_system();
        guesses.set_purpose(if is_chatter { Purpose::Removal } else { Purpose::Other });
        if is_indispensable(context.source, statement) {
            // A semicolon that ends an `if` or a loop before its body.
            if statement.keyword() == ";" {
                guesses.replace(statement.first().span(), "", cost::DROP_SEMICOLON);
            }
            continue;
        }
        let block_extra = when(!statement.is_simple(), cost::DROP_BLOCK_EXTRA);
        let cost = if is_special_case(statement) {
            cost::DROP_SPECIAL_CASE
        } else if is_chatter || statement.is_jump() {
            cost::DROP_PRINT_OR_JUMP + block_extra
        } else {
            cost::DROP + block_extra
        };
        guesses.add(statement.first(), cost, || vec![statement.branch_removal()]);
    }
}

/// Whether it is an `if` that singles out some value, once for each case.
fn is_special_case(statement: Statement) -> bool {
    let Some(condition) = statement.condition() else { return false };
    statement.is_branch()
        && statement.loops_around().count() == 1
        && condition.span.mentions("==")
        && !condition.span.mentions_any(&["%", "["])
}

/// A statement that belongs a little way off.
pub fn misplaced(context: &Context, guesses: &mut Guesses) {
    let source = context.source;
    let gaps = source.gaps();
    for statement in actions(source).filter(|&one| !is_indispensable(source, one)) {
        for &gap in &gaps {
            if let Some(cost) = cost_of_move(source, statement, gap) {
                guesses.add(statement.first(), cost, || statement.moved_to(gap));
            }
        }
    }
}

/// A move is cheap if it crosses only the ends of blocks, and not statements.
fn cost_of_move(source: &Source, statement: Statement, gap: Gap) -> Option<f32> {
    const MOST_CROSSINGS: usize = 4;
    if gap.ancestors().chain(gap.neighbours()).any(|other| other == statement) {
        return None;
    }
    let between = if gap.after < statement.first() {
        gap.after.next().until(statement.first())
    } else {
        statement.span().after().through(gap.after)
    };
    let crossed: Vec<_> =
        source.statements().filter(|other| between.contains(other.first())).collect();
    let levels = gap.ancestors().count().abs_diff(statement.ancestors().count());

    let parent = statement.parent();
    let stays_in_block = gap.parent == parent;
    // A loop may take its step first, where it should do so last.
    let is_first_of_loop =
        || parent.is_some_and(Statement::is_loop) && statement.previous().is_none();
    if crossed.is_empty() {
        let cost = match source.grammar.blocks {
            Blocks::Braces => cost::CROSS_BRACE,
            Blocks::Indentation => cost::REINDENT,
        };
        Some(cost + cost::EACH_LEVEL * levels as f32)
    } else if stays_in_block && gap.next.is_none() && statement.is_branch() && is_first_of_loop() {
        Some(cost::FIRST_TO_LAST)
    } else if stays_in_block && crossed.iter().filter(|other| other.parent() == parent).count() == 1
    {
        Some(cost::CROSS_NEIGHBOUR)
    } else if crossed.len() <= MOST_CROSSINGS {
        Some(cost::MOVE + cost::EACH_CROSSING * (crossed.len() + levels) as f32)
    } else {
        None
    }
}
