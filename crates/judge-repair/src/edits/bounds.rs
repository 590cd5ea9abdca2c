//! Checks of a neighbour's bounds, in each test of a recursion that reads it first.

use crate::syntax::{Recursion, Role, Source, Splice, Statement, Variables};

/// The grid has these `sides`, and its `first` row and column are 0 or 1.
pub fn checked(
    source: &Source,
    recursion: &Recursion,
    variables: &Variables,
    sides: [&str; 2],
    first: u8,
) -> Vec<Splice> {
    let is_parameter =
        |code: &str| recursion.parameters(variables).any(|parameter| parameter.name == code);
    let [and, or] = if source.grammar.is_indented { [" and ", " or "] } else { [" && ", " || "] };
    let guarded = |branch: &Statement| {
        let word = branch.head.clone().find(|&at| matches!(source.word(at), "if" | "elif"))?;
        let test = word + 1 + usize::from(!source.grammar.is_indented)..branch.head.end - 1;
        let row = test
            .clone()
            .find(|&at| source.word(at) == "[" && source.word(source.skip(at)) == "[")?;
        let is_exit = !recursion.inner_calls.iter().any(|call| branch.tokens().contains(call));
        let [below, above] = match (is_exit, first) {
            (true, 0) => ["<", ">="],
            (true, _) => ["<", ">"],
            (false, 0) => [">=", "<"],
            (false, _) => [">=", "<="],
        };
        let mut checks = Vec::new();
        for (open, side) in [row, source.skip(row)].into_iter().zip(sides) {
            let index = source.code(open + 1..source.skip(open) - 1);
            let step =
                |sign| index.strip_suffix('1').is_some_and(|rest| rest.trim_end().ends_with(sign));
            if !is_parameter(index) {
                checks.extend((!step('+')).then(|| format!("{index} {below} {first}")));
                checks.extend((!step('-')).then(|| format!("{index} {above} {side}")));
            }
        }
        let is_unchecked = !checks.is_empty()
            && !test.clone().any(|at| matches!(source.word(at), "<" | "<=" | ">" | ">="));
        let (code, joint) = (source.code(test.clone()), if is_exit { or } else { and });
        let binds_loosely = !is_exit && source.split(test.clone(), &[or.trim()]).len() > 1;
        checks.push(if binds_loosely { format!("({code})") } else { code.into() });
        is_unchecked.then(|| (source.span(test), checks.join(joint)))
    };
    let is_inside = |one: &&Statement| {
        one.role == Role::Branch && recursion.function.tokens().contains(&one.head.start)
    };
    let mut all: Vec<_> = source.statements.iter().filter(is_inside).filter_map(guarded).collect();
    // A later test of the same neighbour is reached only through the first.
    all.dedup_by_key(|(_, new)| {
        new.split('[')
            .next()
            .map(|checks| checks.rsplit_once(' ').map(|(checks, _)| checks.to_owned()))
    });
    all
}
