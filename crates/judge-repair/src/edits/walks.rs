//! Whole edits for a walk over a table, whose tests read the cell that it stands on.

use std::collections::BTreeMap;
use std::ops::Range;

use judge_runner::pattern;

use super::costs::cure as cost;
use super::statements::swapped_with_next_branch;
use super::{EditList, into_new_variable};
use crate::syntax::{Role, Source, Splice, Statement, Variable, Variables};

/// The test of a branch or a loop, which reads a cell.
struct CellTest {
    statement: usize,
    tokens: Range<usize>,
}

/// A test as the operands of one operator, with those that compare the cell's indexes set apart.
struct Operands<'a> {
    joint: &'static str,
    bounds: Vec<&'a str>,
    others: Vec<&'a str>,
    reads_first: bool,
}

pub fn list(list: &mut EditList, variables: &Variables) {
    let source = list.source;
    for (indexes, tests) in cell_tests(source) {
        let reordered: Vec<_> =
            tests.iter().filter_map(|test| bounds_first(source, test, indexes)).collect();
        list.cure(cost::BOUNDS_FIRST, reordered.clone());
        list.cure(cost::ONE_MOVE, one_move_at_a_time(source, &tests));
        for test in &tests {
            list.cure(cost::BOUNDS_FIRST, exit_first(source, test, indexes).unwrap_or_default());
        }
        let Some(inside) = own_bounds(source, &tests[0], indexes) else { continue };
        for guard in tests.iter().filter_map(|test| guarded(source, test, indexes, &inside)) {
            list.cure(cost::GUARD_CELL, [&reordered[..], &[guard]].concat());
        }
    }
    list.cure(cost::OWN_NEIGHBOUR, both_moves_from_one_cell(source, variables));
    for table in variables.all.iter().filter(|variable| variable.rank == 2) {
        list.cure(cost::OTHER_SENTINEL, unvisited_as_minus_one(source, table).unwrap_or_default());
    }
}

fn test_of(source: &Source, statement: usize) -> Option<Range<usize>> {
    let head = &source.statements[statement].head;
    let word =
        head.clone().take(2).find(|&at| matches!(source.word(at), "if" | "elif" | "while"))?;
    Some(word + 1 + usize::from(!source.grammar.is_indented)..head.end - 1)
        .filter(|test| !test.is_empty())
}

/// By the row and the column of the first cell that each reads.
fn cell_tests(source: &Source) -> BTreeMap<[&str; 2], Vec<CellTest>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for statement in 0..source.statements.len() {
        let Some(tokens) = test_of(source, statement) else { continue };
        let is_cell = |&at: &usize| source.word(at) == "[" && source.word(source.skip(at)) == "[";
        if let Some(row) = tokens.clone().find(is_cell) {
            let indexes =
                [row, source.skip(row)].map(|open| source.code(open + 1..source.skip(open) - 1));
            all.entry(indexes).or_default().push(CellTest { statement, tokens });
        }
    }
    all
}

fn operands<'a>(source: &'a Source, test: Range<usize>, indexes: [&str; 2]) -> Operands<'a> {
    let [or, and] = if source.grammar.is_indented { ["or", "and"] } else { ["||", "&&"] };
    let joint = if source.split(test.clone(), &[or]).len() > 1 { or } else { and };
    let parts: Vec<_> =
        source.split(test, &[joint]).into_iter().map(|part| source.code(part)).collect();
    // The width of a table is often that of its first row.
    let reads = |part: &str| part.replace("[0]", "").contains('[');
    let is_bound = |part: &&str| {
        let names_index =
            pattern!(r"[\w.]+").find_iter(part).any(|name| indexes.contains(&name.as_str()));
        names_index && !reads(part) && part.contains(['<', '>', '(', '='])
    };
    let (bounds, others) = parts.iter().copied().partition(is_bound);
    let reads_first = parts.iter().skip_while(|part| !reads(part)).any(is_bound);
    Operands { joint, bounds, others, reads_first }
}

fn bounds_first(source: &Source, test: &CellTest, indexes: [&str; 2]) -> Option<Splice> {
    let Operands { joint, bounds, others, reads_first } =
        operands(source, test.tokens.clone(), indexes);
    reads_first.then(|| {
        (source.span(test.tokens.clone()), [bounds, others].concat().join(&format!(" {joint} ")))
    })
}

/// The branch that reads a cell changes places with the next, which checks the bounds.
fn exit_first(source: &Source, test: &CellTest, indexes: [&str; 2]) -> Option<Vec<Splice>> {
    let own = &source.statements[test.statement];
    let next = source.children(own.parent).find(|&other| other > test.statement)?;
    let Operands { bounds, others, .. } = operands(source, test_of(source, next)?, indexes);
    swapped_with_next_branch(source, test.statement)
        .filter(|_| others.is_empty() && !bounds.is_empty())
}

/// In `x += a[g[x][y]]; y += b[g[x][y]]`, the second move is read from another cell than the first.
fn both_moves_from_one_cell(source: &Source, variables: &Variables) -> Vec<Splice> {
    let cured = |index: usize| {
        let [first, second] = [source.statements.get(index)?, source.statements.get(index + 1)?];
        let (at, name) = (first.head.start, source.word(first.head.start));
        let is_move = |one: &Statement| {
            one.role == Role::Simple
                && matches!(source.word(one.head.start + 1), "+=" | "=")
                && one.tokens().any(|at| source.before(at) == "[" && source.word(at) == name)
        };
        let new = format!("next_{name}");
        let is_due = is_move(first)
            && is_move(second)
            && first.parent == second.parent
            && variables.named(name, at).is_some();
        let mut splices = source.insertion(
            source.gap_after(index + 1).filter(|_| is_due)?,
            &format!("{name} = {new}{}", source.grammar.terminator),
        );
        splices.push(into_new_variable(source, at, &new));
        Some(splices)
    };
    (0..source.statements.len()).find_map(cured).unwrap_or_default()
}

/// The program's own test that the cell is inside, from the function of `near`.
fn own_bounds(source: &Source, near: &CellTest, indexes: [&str; 2]) -> Option<String> {
    let function =
        source.function_at(near.tokens.start).map_or(0..source.tokens.len(), Statement::tokens);
    let tests = (0..source.statements.len()).filter_map(|statement| test_of(source, statement));
    tests.filter(|test| function.contains(&test.start)).find_map(|test| {
        let Operands { joint, bounds, .. } = operands(source, test, indexes);
        let all = bounds.join(&format!(" {joint} "));
        let is_whole = pattern!("[<>]|[=!]=").find_iter(&all).count() >= 4;
        is_whole.then(|| {
            if matches!(joint, "or" | "||") {
                format!("{}({all})", source.grammar.not)
            } else {
                all
            }
        })
    })
}

fn guarded(source: &Source, test: &CellTest, indexes: [&str; 2], inside: &str) -> Option<Splice> {
    let Operands { joint, bounds, .. } = operands(source, test.tokens.clone(), indexes);
    let code = source.code(test.tokens.clone());
    let is_open = bounds.is_empty() && matches!(joint, "and" | "&&");
    is_open.then(|| (source.span(test.tokens.clone()), format!("{inside} {joint} {code}")))
}

/// Where one `if` moves on from the cell, the next reads a cell that nothing has checked.
fn one_move_at_a_time(source: &Source, tests: &[CellTest]) -> Vec<Splice> {
    let chained = |pair: &[CellTest]| {
        let [before, after] = [0, 1].map(|index| &source.statements[pair[index].statement]);
        let moves = pattern!(r"\+\+|--|[-+]=|= *\w+ *[-+]")
            .is_match(source.code(before.head.end..before.end));
        let is_due = moves
            && before.role == Role::Branch
            && before.end == after.head.start
            && source.word(after.head.start) == "if";
        let word = if source.grammar.is_indented { "elif" } else { "else if" };
        (is_due && before.parent == after.parent)
            .then(|| (source.span(after.head.start..after.head.start + 1), word.into()))
    };
    tests.windows(2).filter_map(chained).collect()
}

/// A table of steps in which 0 also means "not visited" cannot tell that its first cell was.
fn unvisited_as_minus_one(source: &Source, table: &Variable) -> Option<Vec<Splice>> {
    let (mut clearing, mut tests) = (Vec::new(), Vec::new());
    for &at in &table.uses {
        let (rank, end) = Variable::subscripts(source, at);
        let zero =
            match (source.before(at - usize::from(at > 0)), source.word(end), source.word(end + 1))
            {
                ("memset", ",", "0") | (_, "=", "0") => Some(end + 1),
                (_, "=", "[") if source.word(end + 3) == "0" => Some(end + 3),
                _ => None,
            };
        clearing.extend(zero.map(|zero| (source.span(zero..zero + 1), "-1".into())));
        let (cell, is_compared) = (source.code(at..end), source.word(end + 1) == "0");
        let is_bare = matches!(source.word(end), ")" | "&&" | "||" | ":" | "and" | "or")
            && source
                .statement_at(at)
                .and_then(|own| test_of(source, own))
                .is_some_and(|test| test.contains(&at));
        tests.extend(match source.word(end) {
            _ if rank < 2 => None,
            ">" | "!=" if is_compared => Some((source.span(at..end + 2), format!("{cell} != -1"))),
            "==" if is_compared => Some((source.span(at..end + 2), format!("{cell} == -1"))),
            _ if is_bare && source.before(at) == source.grammar.not.trim() => {
                Some((source.span(at - 1..end), format!("{cell} == -1")))
            }
            _ => is_bare.then(|| (source.span(at..end), format!("{cell} != -1"))),
        });
    }
    (!clearing.is_empty() && !tests.is_empty()).then(|| [clearing, tests].concat())
}
