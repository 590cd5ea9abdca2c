//! Two things in each other's places.

use std::ops::Range;

use super::EditList;
use super::costs::swap as cost;
use super::names::are_twins;
use crate::syntax::{Role, Variables};

pub fn list(list: &mut EditList, variables: &Variables) {
    two_variables(list, variables);
    two_parts(list);
}

fn two_variables(list: &mut EditList, variables: &Variables) {
    const NEAR: usize = 12;
    let source = list.source;
    let variable =
        |at| variables.named(source.word(at), at).filter(|known| known.uses.contains(&at));
    for (at, one) in (0..source.tokens.len()).filter_map(|at| Some((at, variable(at)?))) {
        for (later, other) in
            (at + 1..at + NEAR).filter_map(|later| Some((later, variable(later)?)))
        {
            let are_parameters =
                source.statements[one.statement].role == Role::Function && one.declared_at == at;
            let is_declared = one.declared_at == at || other.declared_at == later;
            if one.name != other.name
                && one.rank == other.rank
                && (!is_declared || are_parameters || source.grammar.is_indented)
            {
                let cost =
                    if are_twins(one.name, other.name) { cost::TWINS } else { cost::VARIABLES }
                        + (later - at) as f32 / cost::TOKENS_FOR_ONE;
                exchange(list, at..at + 1, later..later + 1, cost);
            }
        }
    }
}

/// Arguments, operands, subscripts or conditions, within one pair of brackets or one statement.
fn two_parts(list: &mut EditList) {
    let source = list.source;
    let insides = (0..source.tokens.len())
        .filter(|&at| source.skip(at) > at + 2)
        .map(|open| open + 1..source.skip(open) - 1);
    let heads = source.statements.iter().map(|one| {
        one.head.start
            ..one
                .head
                .end
                .saturating_sub(usize::from(matches!(source.before(one.head.end), ";" | ":")))
    });
    for inside in insides.chain(heads.filter(|head| !head.is_empty())) {
        let start = source
            .outermost(inside.clone())
            .filter(|&at| matches!(source.word(at), "=" | "if" | "while" | "elif" | "return"))
            .last();
        let inside = start.map_or(inside.start, |at| at + 1)..inside.end;
        for (separators, cost) in
            [(&[","][..], cost::ARGUMENTS), (&["-"], cost::OPERANDS), (&["?", ":"], cost::OPERANDS)]
        {
            let parts = source.split(inside.clone(), separators);
            for (index, one) in parts.iter().enumerate() {
                for (distance, other) in parts[index + 1..].iter().take(3).enumerate() {
                    exchange(
                        list,
                        one.clone(),
                        other.clone(),
                        cost + cost::EACH_BETWEEN * distance as f32,
                    );
                }
            }
        }
        // A table may be read before the bounds are checked.
        for joint in ["&&", "||", "and", "or"] {
            let parts = source.split(inside.clone(), &[joint]);
            let (mut reads, checks): (Vec<_>, Vec<_>) = parts
                .iter()
                .map(|part| source.code(part.clone()))
                .partition(|part| part.contains(['[', '(']));
            if parts.len() > 1 && !reads.is_empty() && !checks.is_empty() {
                let is_spaced = source.code(inside.clone()).contains(&format!(" {joint}"));
                let joint = if is_spaced { format!(" {joint} ") } else { joint.into() };
                reads.splice(..0, checks);
                list.replace(inside.clone(), reads.join(&joint), cost::BOUNDS_FIRST);
            }
        }
        if source.before(inside.start) == "[" && source.word(inside.end + 1) == "[" {
            exchange(
                list,
                inside.clone(),
                inside.end + 2..source.skip(inside.end + 1) - 1,
                cost::SUBSCRIPTS,
            );
        }
    }
}

fn exchange(list: &mut EditList, one: Range<usize>, other: Range<usize>, cost: f32) {
    let source = list.source;
    let [first, second] = [&one, &other].map(|tokens| source.code(tokens.clone()));
    if first != second && !first.is_empty() && !second.is_empty() {
        list.add(one.start, cost, || {
            vec![(source.span(one.clone()), second.into()), (source.span(other), first.into())]
        });
    }
}
