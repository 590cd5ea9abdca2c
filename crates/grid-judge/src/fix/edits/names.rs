//! A wrong name, and two things in each other's places.

use std::collections::BTreeSet;
use std::ops::Range;

use super::List;
use crate::fix::syntax::{Fit, Kind, Role, Source, Variable, Variables};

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

pub fn list(list: &mut List, variables: &Variables) {
    let source = list.source;
    for variable in &variables.all {
        for &at in variable
            .uses
            .iter()
            .filter(|&&at| at != variable.declared_at || source.grammar.is_indented)
        {
            for other in variables.visible(at).filter(|other| other.name != variable.name) {
                list.replace(at..at + 1, other.name, cost(source, at, variable, other));
            }
        }
        // A declaration that hides another variable may have been meant as an assignment.
        let first = source.statements[variable.statement].head.start;
        let hides = variables.named(variable.name, first).is_some();
        if hides
            && !source.grammar.is_indented
            && source.statements[variable.statement].role == Role::Simple
        {
            list.replace(first..variable.declared_at + 1, variable.name, 3.0);
        }
    }
    several(list, variables);
    others(list, variables);
    swaps(list, variables);
}

/// The cost of `meant` where `written` stands.
fn cost(source: &Source, at: usize, written: &Variable, meant: &Variable) -> f32 {
    let is_near = |&other: &usize| {
        other != at && source.tokens[other].line.abs_diff(source.tokens[at].line) <= 1
    };
    let discounts = [
        (are_twins(written.name, meant.name), 3.5),
        (differ_by_one(written.name, meant.name) && written.name.len() > 1, 1.0),
        (written.statement == meant.statement, 0.7),
        // The mark of a line that was copied, and then not changed everywhere.
        (written.uses.iter().any(is_near), 0.6),
        (meant.uses.iter().any(is_near), 0.8),
        (meant.is_idle, 2.0),
        (written.fit != meant.fit, -2.0),
        (written.rank != meant.rank, -4.0),
    ];
    discounts.iter().fold(8.0, |cost, &(holds, discount)| cost - discount * f32::from(holds))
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
fn several(list: &mut List, variables: &Variables) {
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
                        cost(source, at, one, other) + 1.0,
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
                    let cost =
                        cost(source, at, one, first).min(7.0) - 1.0 + 3.0 * f32::from(is_crossed);
                    list.replace_each(&[at, later], name, cost);
                }
            }
        }
    }
}

/// Members, functions, and names that are not declared at all.
fn others(list: &mut List, variables: &Variables) {
    let source = list.source;
    let names = || {
        (0..source.tokens.len())
            .filter(|&at| source.is(at, Kind::Name) || source.is(at, Kind::Keyword))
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
    for at in names()
        .filter(|&at| source.is(at, Kind::Name) && variables.named(source.word(at), at).is_none())
    {
        let written = source.word(at);
        if is_member(at) {
            for &other in &members {
                list.replace(
                    at..at + 1,
                    other,
                    if are_twins(written, other) || [written, other].contains(&"first") {
                        3.5
                    } else {
                        7.0
                    },
                );
            }
        } else if variables.functions.contains(&written) {
            variables.functions.iter().for_each(|&other| list.replace(at..at + 1, other, 8.0));
        }
        // A misspelt name is seldom misspelt twice.
        let may_be_unknown = list.clues.error_line.is_some() || source.grammar.is_indented;
        if may_be_unknown && names().filter(|&other| source.word(other) == written).count() == 1 {
            for &other in known.iter().filter(|other| {
                other.eq_ignore_ascii_case(written) || differ_by_one(written, other)
            }) {
                list.replace(at..at + 1, other, if written.len() > 1 { 3.5 } else { 5.0 });
            }
        }
    }
}

fn swaps(list: &mut List, variables: &Variables) {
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
                let cost = if are_twins(one.name, other.name) { 3.5 } else { 8.0 }
                    + (later - at) as f32 / 5.0;
                exchange(list, at..at + 1, later..later + 1, cost);
            }
        }
    }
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
        for (separators, cost) in [(&[","][..], 4.5), (&["-"], 5.0), (&["?", ":"], 5.0)] {
            let parts = source.split(inside.clone(), separators);
            for (index, one) in parts.iter().enumerate() {
                for (distance, other) in parts[index + 1..].iter().take(3).enumerate() {
                    exchange(list, one.clone(), other.clone(), cost + 1.5 * distance as f32);
                }
            }
        }
        // A table may be read before the bounds are checked.
        for joint in ["&&", "||", "and", "or"] {
            let parts = source.split(inside.clone(), &[joint]);
            let (mut reads, checks): (Vec<_>, Vec<_>) = parts
                .iter()
                .map(|part| source.code(part.clone()))
                .partition(|part| part.contains('['));
            if parts.len() > 1 && !reads.is_empty() && !checks.is_empty() {
                let between = &source.text[source
                    .span(parts[0].start..parts[0].end.max(parts[0].start + 1))
                    .end
                    ..source.tokens[parts[0].end].span.end];
                let joint =
                    if between.starts_with(' ') { format!(" {joint} ") } else { joint.into() };
                reads.splice(..0, checks);
                list.replace(inside.clone(), reads.join(&joint), 3.5);
            }
        }
        if source.before(inside.start) == "[" && source.word(inside.end + 1) == "[" {
            exchange(list, inside.clone(), inside.end + 2..source.skip(inside.end + 1) - 1, 4.5);
        }
    }
}

fn exchange(list: &mut List, one: Range<usize>, other: Range<usize>, cost: f32) {
    let source = list.source;
    let [first, second] = [&one, &other].map(|tokens| source.code(tokens.clone()));
    if first != second && !first.is_empty() && !second.is_empty() {
        list.add(one.start, cost, || {
            vec![(source.span(one.clone()), second.into()), (source.span(other), first.into())]
        });
    }
}
