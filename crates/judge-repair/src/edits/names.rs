//! A wrong name.

use std::collections::BTreeSet;

use super::EditList;
use super::costs::{name as cost, when};
use crate::syntax::{Fit, Role, Source, TokenKind, Variable, Variables};

/// Parts of names that go in pairs, as a grid's two axes do.
pub const AXES: [[&str; 2]; 9] = [
    ["x", "y"],
    ["i", "j"],
    ["n", "m"],
    ["r", "c"],
    ["a", "b"],
    ["h", "w"],
    ["row", "col"],
    ["u", "v"],
    ["p", "q"],
];

pub fn list(list: &mut EditList, variables: &Variables) {
    let source = list.source;
    for variable in &variables.all {
        for &at in variable
            .uses
            .iter()
            .filter(|&&at| at != variable.declared_at || source.grammar.is_indented)
        {
            for other in variables.visible(at).filter(|other| other.name != variable.name) {
                list.replace(
                    at..at + 1,
                    other.name,
                    substitution_cost(source, at, variable, other),
                );
            }
        }
        // A declaration that hides another variable may have been meant as an assignment.
        let first = source.statements[variable.statement].head.start;
        let hides = variables.named(variable.name, first).is_some();
        if hides
            && !source.grammar.is_indented
            && source.statements[variable.statement].role == Role::Simple
        {
            list.replace(first..variable.declared_at + 1, variable.name, cost::UNDECLARE);
        }
    }
    several(list, variables);
    others(list, variables);
}

/// The cost of `meant` where `written` stands.
fn substitution_cost(source: &Source, at: usize, written: &Variable, meant: &Variable) -> f32 {
    let is_near = |&other: &usize| {
        other != at && source.tokens[other].line.abs_diff(source.tokens[at].line) <= 1
    };
    let discounts = [
        (are_twins(written.name, meant.name), cost::TWIN_DISCOUNT),
        (
            differ_by_one(written.name, meant.name) && written.name.len() > 1,
            cost::ONE_LETTER_DISCOUNT,
        ),
        (written.statement == meant.statement, cost::DECLARED_TOGETHER_DISCOUNT),
        // The mark of a line that was copied, and then not changed everywhere.
        (written.uses.iter().any(is_near), cost::COPIED_DISCOUNT),
        (meant.uses.iter().any(is_near), cost::NEARBY_DISCOUNT),
        (meant.is_idle, cost::IDLE_DISCOUNT),
        (written.fit != meant.fit, -cost::OTHER_TYPE_EXTRA),
        (written.rank != meant.rank, -cost::OTHER_RANK_EXTRA),
    ];
    discounts
        .iter()
        .fold(cost::VARIABLE, |cost, &(holds, discount)| cost - discount * f32::from(holds))
}

/// `name` with one of a pair of `axes` put for the other, in each place and letter case.
pub fn mirrors(name: &str, axes: [&str; 2]) -> Vec<String> {
    let lower = name.to_ascii_lowercase();
    let places = [axes, [axes[1], axes[0]]]
        .into_iter()
        .flat_map(|[from, to]| lower.match_indices(from).map(move |(at, _)| (at, from, to)));
    let mirror = |(at, from, to): (usize, &str, &str)| {
        let cased = to
            .chars()
            .zip(name[at..].chars())
            .map(|(new, old)| if old.is_uppercase() { new.to_ascii_uppercase() } else { new });
        format!("{}{}{}", &name[..at], cased.collect::<String>(), &name[at + from.len()..])
    };
    places.map(mirror).collect()
}

pub fn are_twins(one: &str, other: &str) -> bool {
    AXES.iter().any(|&axes| mirrors(one, axes).iter().any(|mirror| mirror == other))
}

fn differ_by_one(one: &str, other: &str) -> bool {
    strsim::damerau_levenshtein(one, other) == 1
}

/// One cell's two coordinates for another's, and one name for another all through a statement.
fn several(list: &mut EditList, variables: &Variables) {
    let source = list.source;
    for statement in &source.statements {
        let used = |at| {
            variables
                .named(source.word(at), at)
                .filter(|one| one.declared_at != at && one.fit == Fit::Number)
        };
        let uses: Vec<_> = statement.head.clone().filter_map(|at| Some((at, used(at)?))).collect();
        let places = |name: &str| -> Vec<_> {
            uses.iter().filter(|one| one.1.name == name).map(|one| one.0).collect()
        };
        for (index, &(at, one)) in uses.iter().enumerate() {
            let others = || {
                variables
                    .visible(at)
                    .filter(|other| other.fit == Fit::Number && other.name != one.name)
            };
            if let [first, _, ..] = places(one.name)[..]
                && first == at
            {
                for other in others() {
                    list.replace_each(
                        &places(one.name),
                        |_| other.name.into(),
                        substitution_cost(source, at, one, other) + cost::EVERYWHERE_EXTRA,
                    );
                }
            }
            let Some(&(later, twin)) =
                uses[index..].iter().take(4).find(|other| are_twins(one.name, other.1.name))
            else {
                continue;
            };
            for first in others().filter(|first| first.name != twin.name) {
                for second in others().filter(|second| are_twins(first.name, second.name)) {
                    let name = |place| if place == at { first.name } else { second.name }.into();
                    let is_crossed = (first.declared_at < second.declared_at)
                        != (one.declared_at < twin.declared_at);
                    let cost = substitution_cost(source, at, one, first).min(cost::PAIR_MOST)
                        - cost::PAIR_DISCOUNT
                        + when(is_crossed, cost::CROSSED_PAIR_EXTRA);
                    list.replace_each(&[at, later], name, cost);
                }
            }
        }
    }
}

/// Members, functions, and names that are not declared at all.
fn others(list: &mut EditList, variables: &Variables) {
    let source = list.source;
    let names = || {
        (0..source.tokens.len())
            .filter(|&at| source.is(at, TokenKind::Name) || source.is(at, TokenKind::Keyword))
    };
    let is_member = |at| matches!(source.before(at), "." | "->") && source.word(at + 1) != "(";
    let members: BTreeSet<_> =
        names().filter(|&at| is_member(at)).map(|at| source.word(at)).collect();
    let mut known: BTreeSet<_> = names().map(|at| source.word(at)).collect();
    known.extend(
        source
            .grammar
            .keywords
            .split(' ')
            .chain(source.grammar.confusions.iter().flat_map(|group| group.split(' '))),
    );
    for at in names().filter(|&at| {
        source.is(at, TokenKind::Name) && variables.named(source.word(at), at).is_none()
    }) {
        let written = source.word(at);
        if is_member(at) {
            for &other in &members {
                list.replace(
                    at..at + 1,
                    other,
                    if are_twins(written, other) || [written, other].contains(&"first") {
                        cost::TWIN_MEMBER
                    } else {
                        cost::MEMBER
                    },
                );
            }
        } else if variables.functions.contains(&written) {
            variables
                .functions
                .iter()
                .for_each(|&other| list.replace(at..at + 1, other, cost::FUNCTION));
        }
        // A misspelt name is seldom misspelt twice.
        let may_be_unknown = list.clues.error_line.is_some() || source.grammar.is_indented;
        if may_be_unknown && names().filter(|&other| source.word(other) == written).count() == 1 {
            for &other in known.iter().filter(|other| {
                other.eq_ignore_ascii_case(written) || differ_by_one(written, other)
            }) {
                list.replace(
                    at..at + 1,
                    other,
                    if written.len() > 1 { cost::MISSPELT } else { cost::MISSPELT_LETTER },
                );
            }
        }
    }
}
