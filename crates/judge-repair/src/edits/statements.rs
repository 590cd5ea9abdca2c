//! A statement that is stray, or in the wrong block or order.

use std::ops::Range;

use super::costs::{statement as cost, when};
use super::{EditList, Purpose};
use crate::syntax::{Gap, Role, Source, Splice, Statement};
use judge_runner::pattern;

pub fn list(list: &mut EditList) {
    let (source, gaps) = (list.source, list.source.gaps());
    for (index, statement) in source.statements.iter().enumerate() {
        let (first, parent) =
            (statement.head.start, statement.parent.map(|parent| &source.statements[parent]));
        let is_run = source.grammar.is_indented
            || source.enclosing(statement.parent).any(|outer| outer.role == Role::Function);
        if !is_run || matches!(statement.role, Role::Function | Role::Type | Role::Label) {
            continue;
        }
        let is_alone = source.children(statement.parent).count() == 1;
        if parent
            .is_some_and(|parent| is_alone && (source.grammar.is_indented || !parent.has_block))
        {
            // A semicolon that ends an `if` or a loop before its body.
            if source.word(first) == ";" {
                list.replace(first..first + 1, "", cost::DROP_SEMICOLON);
            }
            continue;
        }
        let talks = pattern!(r"print|cout|puts|freopen|[ (]open\(|system")
            .is_match(source.code(statement.tokens()));
        let is_jump = matches!(source.word(first), "break" | "continue" | "return");
        let cost = if is_special_case(source, index) {
            cost::DROP_SPECIAL_CASE
        } else {
            (if talks || is_jump { cost::DROP_PRINT_OR_JUMP } else { cost::DROP })
                + when(statement.role != Role::Simple, cost::DROP_BLOCK_EXTRA)
        };
        let purpose = if talks { Purpose::Removal } else { Purpose::Other };
        list.for_purpose(purpose, |list| {
            list.add(first, cost, || vec![source.branch_removal(index)]);
        });

        for &gap in &gaps {
            if let Some(cost) = cost_of_move(source, index, gap) {
                list.add(first, cost, || {
                    [vec![source.removal(index)], source.insertion(gap, &source.dedented(index))]
                        .concat()
                });
            }
        }
        with_its_followers(list, index, &gaps);
        if let Some(swap) = swapped_with_next_branch(source, index) {
            list.add(first, cost::SWAP_BRANCHES, || swap);
        }
    }
}

/// Whether it is an `if` that singles out some value once for each case.
fn is_special_case(source: &Source, index: usize) -> bool {
    let own = &source.statements[index];
    let loops = source.enclosing(own.parent).filter(|outer| outer.role == Role::Loop).count();
    let test = source.code(own.head.clone());
    loops == 1 && own.role == Role::Branch && test.contains("==") && !test.contains(['%', '['])
}

/// Two tests of a chain of `else if`, each with its body, in each other's places.
pub fn swapped_with_next_branch(source: &Source, index: usize) -> Option<Vec<Splice>> {
    let own = &source.statements[index];
    let next = source.children(own.parent).find(|&other| other > index)?;
    let part = |branch: &Statement| {
        let word =
            branch.head.clone().take(2).find(|&at| matches!(source.word(at), "if" | "elif"))?;
        (word + 1 < branch.end).then(|| source.span(word + 1..branch.end))
    };
    let (first, second) = (part(own)?, part(&source.statements[next])?);
    let text = |bytes: &Range<usize>| source.text[bytes.clone()].to_owned();
    matches!(source.word(own.end), "else" | "elif")
        .then(|| vec![(first.clone(), text(&second)), (second.clone(), text(&first))])
}

/// A move is cheap if it crosses only the ends of blocks, and not statements.
fn cost_of_move(source: &Source, index: usize, gap: Gap) -> Option<f32> {
    let own = &source.statements[index];
    let is_inside = source.enclosing(gap.parent).any(|outer| std::ptr::eq(outer, own));
    if is_inside || [gap.previous, gap.next].contains(&Some(index)) {
        return None;
    }
    let crossed = if gap.after < own.head.start {
        gap.after + 1..own.head.start
    } else {
        own.end..gap.after + 1
    };
    let heads = source.statements.iter().filter(|other| crossed.contains(&other.head.start));
    let (simple, others) = heads.fold((0, 0), |(simple, others), one| {
        if one.role == Role::Simple { (simple + 1, others) } else { (simple, others + 1) }
    });
    let depth = |parent| source.enclosing(parent).count();
    let levels = depth(gap.parent).abs_diff(depth(own.parent));
    let is_neighbour = gap.parent == own.parent
        && source
            .children(own.parent)
            .filter(|&other| crossed.contains(&source.statements[other].head.start))
            .count()
            == 1;
    // A loop may take its step first, and not last.
    let is_rotation = gap.parent == own.parent
        && gap.next.is_none()
        && own.role == Role::Branch
        && own
            .parent
            .is_some_and(|outer| outer + 1 == index && source.statements[outer].role == Role::Loop);
    match simple + others {
        0 => Some(
            if source.grammar.is_indented { cost::REINDENT } else { cost::CROSS_BRACE }
                + cost::EACH_LEVEL * levels as f32,
        ),
        _ if is_rotation => Some(cost::FIRST_TO_LAST),
        _ if is_neighbour => Some(cost::CROSS_NEIGHBOUR),
        crossings => (crossings <= 4)
            .then_some(cost::MOVE + cost::EACH_CROSSING * (crossings + levels) as f32),
    }
}

/// Moves a statement with the siblings after it out of their block, or with the next few into the
/// block before, as when a brace or a whole run of lines is out of place.
fn with_its_followers(list: &mut EditList, index: usize, gaps: &[Gap]) {
    let (source, own) = (list.source, &list.source.statements[index]);
    let rest: Vec<_> = source.children(own.parent).filter(|&other| other >= index).collect();
    let previous = source.children(own.parent).rfind(|&other| other < index);
    let outward = gaps
        .iter()
        .find(|gap| own.parent.is_some() && gap.previous == own.parent)
        .filter(|_| previous.is_some());
    let inward =
        gaps.iter().find(|gap| previous.is_some() && gap.parent == previous && gap.next.is_none());
    let runs = outward
        .map(|gap| (gap, rest.len()))
        .into_iter()
        .chain(inward.into_iter().flat_map(|gap| (2..=rest.len()).map(move |count| (gap, count))));
    for (&gap, count) in runs.filter(|&(_, count)| count > 1) {
        let splices = || {
            let code: Vec<_> = rest[..count].iter().map(|&one| source.dedented(one)).collect();
            rest[..count]
                .iter()
                .map(|&one| source.removal(one))
                .chain(source.insertion(gap, &code.join("\n")))
                .collect()
        };
        list.add(own.head.start, cost::MOVE_SEVERAL + cost::EACH_MOVED * count as f32, splices);
    }
}
