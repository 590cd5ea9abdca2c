//! A wrong name.

use std::collections::BTreeSet;

use super::twins::are_twins;
use crate::edits::context::{Context, Guesses};
use crate::edits::costs::{name as cost, when};
use crate::syntax::{Statement, Token, Variable};

/// One variable for another, in one place.
pub fn variables(context: &Context, guesses: &mut Guesses) {
    let has_declarations = context.source.grammar.has_declarations;
    for written in context.variables.all() {
        for &place in &written.uses {
            if has_declarations && place == written.declaration {
                continue;
            }
            for meant in context.variables.visible(place) {
                guesses.replace(place.span(), meant.name, substitution_cost(place, written, meant));
            }
        }
    }
}

/// The cost of `meant` at a `place` where `written` stands.
fn substitution_cost(place: Token, written: &Variable, meant: &Variable) -> f32 {
    let is_near = |other: &Token| *other != place && other.line().abs_diff(place.line()) <= 1;
    let is_one_letter_off = written.name.len() > 1 && differ_by_one(written.name, meant.name);
    // The sign of a line that was copied, and then not changed everywhere.
    let is_repeated = written.uses.iter().any(is_near);
    cost::VARIABLE
        - when(are_twins(written.name, meant.name), cost::TWIN_DISCOUNT)
        - when(is_one_letter_off, cost::ONE_LETTER_DISCOUNT)
        - when(written.statement == meant.statement, cost::DECLARED_TOGETHER_DISCOUNT)
        - when(is_repeated, cost::COPIED_DISCOUNT)
        - when(meant.uses.iter().any(is_near), cost::NEARBY_DISCOUNT)
        - when(meant.is_idle, cost::IDLE_DISCOUNT)
        + when(written.fit != meant.fit, cost::OTHER_TYPE_EXTRA)
        + when(written.rank != meant.rank, cost::OTHER_RANK_EXTRA)
}

fn differ_by_one(one: &str, other: &str) -> bool {
    strsim::damerau_levenshtein(one, other) == 1
}

/// Each use of a number in a statement's head, but for declarations.
fn numbers_used<'a>(
    context: &'a Context,
    statement: Statement<'a>,
) -> Vec<(Token<'a>, &'a Variable<'a>)> {
    let uses =
        statement.head().tokens().filter_map(|name| Some((name, context.variables.at(name)?)));
    uses.filter(|(name, variable)| variable.is_number() && variable.declaration != *name).collect()
}

/// One pair of twins for another, as `x` and `y` for `nx` and `ny`.
pub fn pairs(context: &Context, guesses: &mut Guesses) {
    /// A variable's twin is sought among so many of the numbers after it.
    const REACH: usize = 3;
    for statement in context.source.statements() {
        let uses = numbers_used(context, statement);
        for (index, &(place, one)) in uses.iter().enumerate() {
            let mut later = uses.iter().skip(index + 1).take(REACH);
            let Some(&(twin_place, twin)) =
                later.find(|(_, other)| are_twins(one.name, other.name))
            else {
                continue;
            };
            let others = context.variables.visible_numbers(place).filter(|&other| other != one);
            for first in others.clone().filter(|first| first.name != twin.name) {
                for second in others.clone().filter(|second| are_twins(first.name, second.name)) {
                    let is_crossed = (first.declaration < second.declaration)
                        != (one.declaration < twin.declaration);
                    let cost = substitution_cost(place, one, first).min(cost::PAIR_MOST)
                        - cost::PAIR_DISCOUNT
                        + when(is_crossed, cost::CROSSED_PAIR_EXTRA);
                    guesses.add(place, cost, || {
                        vec![place.replaced(first.name), twin_place.replaced(second.name)]
                    });
                }
            }
        }
    }
}

/// A name that is not declared, for one that is spelt nearly alike.
pub fn misspellings(context: &Context, guesses: &mut Guesses) {
    let source = context.source;
    let grammar = source.grammar;
    // Where names are declared, a compiler would have refused an unknown one.
    if grammar.has_declarations && context.error_line.is_none() {
        return;
    }
    let mut known: BTreeSet<_> =
        source.tokens().filter(|token| token.is_word()).map(Token::text).collect();
    known.extend(grammar.keywords.split(' '));
    known.extend(grammar.confusions.iter().flat_map(|group| group.split(' ')));
    for name in
        source.tokens().filter(|&name| name.is_name() && context.variables.at(name).is_none())
    {
        let written = name.text();
        // A name is seldom misspelt twice in the same way.
        if source.tokens().filter(|other| other.is(written)).count() > 1 {
            continue;
        }
        let cost = if written.len() > 1 { cost::MISSPELT } else { cost::MISSPELT_LETTER };
        for other in &known {
            if other.eq_ignore_ascii_case(written) || differ_by_one(written, other) {
                guesses.replace(name.span(), other, cost);
            }
        }
    }
}
