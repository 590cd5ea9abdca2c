//! Whole edits for the faults that programs for any problem have, where the source shows their shape.

use judge_runner::pattern;

use super::costs::cure as cost;
use super::{EditList, Purpose, Vocabulary, into_new_variable, numbers, operand_end, sizes};
use crate::syntax::{Fit, Recursion, Role, Source, Splice, Variable, Variables};

pub fn list(
    list: &mut EditList,
    variables: &Variables,
    recursions: &[Recursion],
    vocabulary: &Vocabulary,
) {
    let source = list.source;
    for recursion in recursions {
        list.cure(cost::USE_RESULT, results_used(source, recursion));
        list.cure(cost::OWN_NEIGHBOUR, own_neighbour(source, recursion, variables));
        list.cure(cost::OWN_NEIGHBOUR, moves_from_original(source, recursion, variables));
        list.cure(cost::MARK_LATER, later_mark(source, recursion).unwrap_or_default());
        list.cure(cost::UNMARK, unmarks(source, recursion, vocabulary));
    }
    list.cure(cost::END_WITH_RETURN, last_returns(source));
    list.cure(cost::STANDARD_STREAMS, without_own_files(source));
    list.cure(cost::START_AT_ZERO, first_values(list, variables));
    if source.grammar.is_indented {
        list.cure(cost::IMPORT, python_imports(source));
    }
    if list.clues.calls_for(Purpose::Shrinking) {
        list.cure(cost::SHRINK, smaller_tables(source, variables));
    }
}

/// A judge has only standard input and output.
fn without_own_files(source: &Source) -> Vec<Splice> {
    let redirects = |&index: &usize| {
        let own = &source.statements[index];
        let line =
            source.text[..source.tokens[own.head.start].span.start].rsplit_once("ONLINE_JUDGE");
        let is_switched_off = line.is_some_and(|(_, since)| !since.contains("#e"));
        own.role == Role::Simple
            && !is_switched_off
            && pattern!(r"^(freopen|sys\.std(in|out) *= *open|System\.set(In|Out))\b")
                .is_match(source.code(own.tokens()))
    };
    (0..source.statements.len()).filter(redirects).map(|index| source.removal(index)).collect()
}

/// Python finds that an import is missing only as it runs.
fn python_imports(source: &Source) -> Vec<Splice> {
    const IMPORTS: [(&str, &str); 10] = [
        ("sys", ""),
        ("math", ""),
        ("collections", ""),
        ("itertools", ""),
        ("functools", ""),
        ("copy", ""),
        ("stdin", "from sys "),
        ("deque", "from collections "),
        ("defaultdict", "from collections "),
        ("deepcopy", "from copy "),
    ];
    let is_missing = |&(name, _): &(&str, &str)| {
        let mut uses = (0..source.tokens.len())
            .filter(|&at| source.word(at) == name && source.before(at) != ".");
        uses.clone().next().is_some()
            && uses.all(|at| {
                matches!(source.word(at + 1), "." | "(" | ")" | ":") && source.before(at) != "def"
            })
    };
    let lines: String = IMPORTS
        .into_iter()
        .filter(is_missing)
        .flat_map(|(name, from)| [from, "import ", name, "\n"])
        .collect();
    let top = source.tokens.first().map_or(0, |first| first.span.start);
    Vec::from_iter((!lines.is_empty()).then_some((top..top, lines)))
}

/// Returns the result of each recursive call that drops it, or in a loop stops at a success.
fn results_used(source: &Source, recursion: &Recursion) -> Vec<Splice> {
    let used = |&call: &usize| {
        let (yes, own) = (recursion.result(true)?, source.bare_call(call)?);
        let code = source.code(call..source.skip(call + 1));
        let new =
            if source.enclosing(source.statement_at(call)).any(|outer| outer.role == Role::Loop) {
                source.conditional(code, &format!("return {yes}"))
            } else {
                format!("return {code}{}", source.grammar.terminator)
            };
        Some((source.span(own.tokens()), new))
    };
    recursion.inner_calls.iter().filter_map(used).collect()
}

/// Ends each function that could run off its end with a `return`.
fn last_returns(source: &Source) -> Vec<Splice> {
    let ending = |index: usize| {
        let function = &source.statements[index];
        let (name, no) = (source.function_name(function)?, source.result_of(function, false)?);
        let gap = source.gaps_in(Some(index)).pop()?;
        let last = source.statements[gap.previous?].head.start;
        let is_due = !source.grammar.is_indented
            && source.word(name) != "main"
            && source.word(last) != "return";
        is_due.then(|| source.insertion(gap, &format!("return {no};")))
    };
    (0..source.statements.len()).filter_map(ending).flatten().collect()
}

/// Starts each local counter that is never set at 0.
fn first_values(list: &EditList, variables: &Variables) -> Vec<Splice> {
    let source = list.source;
    let is_unset = |variable: &&Variable| {
        let is_beside = |marks: &[&str]| {
            variable.uses.iter().any(|&at| {
                marks.contains(&source.word(at + 1)) || marks.contains(&source.before(at))
            })
        };
        let is_set = variable
            .uses
            .iter()
            .any(|&at| source.word(at + 1) == "=" || matches!(source.before(at), "&" | ">>"));
        variable.fit == Fit::Number
            && source.statements[variable.statement].role == Role::Simple
            && source.function_at(variable.declared_at).is_some()
            && is_beside(&["++", "--", "+="])
            && !is_set
    };
    let end = |variable: &Variable| source.tokens[variable.declared_at].span.end;
    let unset = variables.all.iter().filter(is_unset).filter(|_| !source.grammar.is_indented);
    unset.map(|variable| (end(variable)..end(variable), list.spaced("=", "0"))).collect()
}

fn smaller_tables(source: &Source, variables: &Variables) -> Vec<Splice> {
    let all =
        source.statements.iter().flat_map(|statement| sizes::sizes(source, statement, variables));
    let huge = all.filter(|&at| {
        numbers::value(source, at).is_some_and(|size| (200..100_000).contains(&size))
    });
    huge.map(|at| (source.span(at..at + 1), "110".into())).collect()
}

/// A loop that moves the parameters themselves makes each move from where the last one ended.
fn own_neighbour(source: &Source, recursion: &Recursion, variables: &Variables) -> Vec<Splice> {
    let mut splices = Vec::new();
    for parameter in recursion.parameters(variables) {
        let in_loop = |&at: &usize| {
            let index = source.statement_at(at)?;
            let around =
                source.enclosing(Some(index)).nth(1).filter(|outer| outer.role == Role::Loop)?;
            // Python may have several statements on a line.
            let parts = source.split(source.statements[index].tokens(), &[";"]);
            let own = parts.into_iter().find(|part| part.start == at)?;
            let sign = if source.word(at + 1) == "." { at + 3 } else { at + 1 };
            matches!(source.word(sign), "+=" | "=").then_some((at, own.end..around.end))
        };
        let Some((moved, after)) = parameter.uses.iter().find_map(in_loop) else { continue };
        let (old, short) = (parameter.name, format!("n{}", parameter.name));
        let new =
            if variables.named(&short, moved).is_some() { format!("next_{old}") } else { short };
        splices.push(if source.word(moved + 1) == "." {
            let kind = source.before(parameter.declared_at);
            (source.span(moved..moved + 1), format!("{kind} {new} = {old}; {new}"))
        } else {
            into_new_variable(source, moved, &new)
        });
        let later = parameter.uses.iter().filter(|at| after.contains(at));
        splices.extend(later.map(|&at| (source.span(at..at + 1), new.clone())));
    }
    splices
}

/// So does a loop that moves a copy of them, if the copy is made before the loop.
fn moves_from_original(
    source: &Source,
    recursion: &Recursion,
    variables: &Variables,
) -> Vec<Splice> {
    let mut splices = Vec::new();
    for original in recursion.parameters(variables) {
        let is_copy = |one: &&Variable| {
            source.word(one.declared_at + 1) == "="
                && original.uses.contains(&(one.declared_at + 2))
        };
        for copy in variables.all.iter().filter(is_copy) {
            let afresh = |&at: &usize| {
                let sign = operand_end(source, at);
                let mut around = source.enclosing(source.statement_at(at));
                let is_repeated = around
                    .any(|outer| outer.role == Role::Loop && outer.head.start > copy.declared_at);
                let new = format!("= {}{} +", original.name, source.code(at + 1..sign));
                (is_repeated && source.word(sign) == "+=")
                    .then(|| (source.span(sign..sign + 1), new))
            };
            splices.extend(copy.uses.iter().filter_map(afresh));
        }
    }
    splices
}

/// A cell that is marked before an early `return` is never unmarked, so the mark goes after the last one.
fn later_mark(source: &Source, recursion: &Recursion) -> Option<Vec<Splice>> {
    let children: Vec<_> = source.children(Some(recursion.index)).collect();
    let tokens = |index: usize| source.statements[index].tokens();
    let first_call =
        children.iter().position(|&child| tokens(child).contains(&recursion.inner_calls[0]))?;
    let (before, after) = children.split_at(first_call);
    let cell = |index: usize| {
        let start = tokens(index).start;
        let (rank, end) = Variable::subscripts(source, start);
        let changes_set = pattern!(r"^\w+\.(add|insert|remove|discard|erase)\(")
            .is_match(source.code(tokens(index)));
        (changes_set || rank > 0 && source.word(end) == "=").then(|| source.code(start..end))
    };
    let is_undone = |&mark: &usize| {
        cell(mark).is_some() && after.iter().any(|&later| cell(later) == cell(mark))
    };
    let mark = before.iter().copied().find(is_undone)?;
    let exit = before
        .iter()
        .copied()
        .rfind(|&child| child > mark && tokens(child).any(|at| source.word(at) == "return"))?;
    Some(
        [
            vec![source.removal(mark)],
            source.insertion(source.gap_after(exit)?, &source.dedented(mark)),
        ]
        .concat(),
    )
}

/// Takes back the mark that is set just before each recursive call, if nothing does.
fn unmarks(source: &Source, recursion: &Recursion, vocabulary: &Vocabulary) -> Vec<Splice> {
    let floor = vocabulary.letters.iter().max_by_key(|&(_, count)| count).map(|(letter, _)| letter);
    let unmark = |&call: &usize| {
        let own = source.statement_at(call)?;
        let mark = source.statements[source.gap_before(own)?.previous?].head.start;
        let (rank, sign) = Variable::subscripts(source, mark);
        let (cell, gap) = (source.code(mark..sign), source.gap_after(own)?);
        let is_undone = gap
            .next
            .is_some_and(|next| source.code(source.statements[next].tokens()).starts_with(cell));
        let old = match source.word(sign + 1) {
            _ if rank == 0 || source.word(sign) != "=" || is_undone => return None,
            "1" => "0".into(),
            value if value == source.grammar.truths[1] => source.grammar.truths[0].into(),
            _ => format!("'{}'", floor?),
        };
        Some(source.insertion(gap, &format!("{cell} = {old}{}", source.grammar.terminator)))
    };
    recursion.inner_calls.iter().filter_map(unmark).flatten().collect()
}
