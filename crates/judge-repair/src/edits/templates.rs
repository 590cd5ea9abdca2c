//! Fills a problem's [templates](crate::Rules::templates) with the program's own names.

use judge_runner::pattern;

use super::costs::cure as cost;
use super::holes::{Filling, Holes};
use super::{EditList, Purpose, bounds};
use crate::syntax::{Recursion, Role, Source, Splice, Variables};

pub fn list(list: &mut EditList, variables: &Variables, recursions: &[Recursion]) {
    let source = list.source;
    let holes = Holes::new(source, variables);
    for template in list.rules.templates {
        if let Some(test) = template.strip_prefix("repeat until ") {
            for Filling { code, .. } in filled(test, &holes, None) {
                list.cure(
                    cost::EACH_CASE,
                    repeated(source, &holes.header, &code).unwrap_or_default(),
                );
            }
        }
        if let Some(sides) =
            template.strip_prefix("stay inside ").filter(|_| list.clues.calls_for(Purpose::Size))
        {
            for Filling { code, .. } in filled(sides, &holes, None) {
                let sides = code.split_once(", ").unwrap_or_default().into();
                for (recursion, first) in recursions.iter().flat_map(|one| [(one, 0), (one, 1)]) {
                    list.cure(
                        cost::CHECK_BOUNDS,
                        bounds::checked(source, recursion, variables, sides, first),
                    );
                }
            }
        }
        for recursion in recursions.iter().filter(|_| list.clues.is_only_slow) {
            let (test, place): (_, fn(_, _, &str) -> _) = match template.split_once(" if ") {
                Some(("search", test)) => (test, around_search),
                Some(("turn back", test)) => (test, at_start_of_search),
                _ => continue,
            };
            for Filling { code, needs } in filled(test, &holes, Some(recursion)) {
                // The guess may have cured the answers by switching the program's own cut off.
                if list.clues.is_guess && has_cut_like(source, &code) {
                    continue;
                }
                let splices =
                    place(source, recursion, &code).map(|splices| [needs, splices].concat());
                list.cure(cost::NEW_CUT, splices.unwrap_or_default());
            }
        }
    }
    if list.clues.is_only_slow {
        tighter_cuts(list, &holes.header);
    }
}

/// `test` with each way to fill its holes.
fn filled(test: &str, holes: &Holes, recursion: Option<&Recursion>) -> Vec<Filling> {
    const MOST: usize = 12;
    let mut all = vec![Filling { code: test.into(), needs: Vec::new() }];
    for hole in pattern!(r"\$(\w+)(?:\((.), (\w+)\))?").captures_iter(test) {
        let part = |group| hole.get(group).map_or("", |found| found.as_str());
        let fillings = holes.fillings(part(1), part(2), part(3), recursion);
        let with = |so_far: &Filling, new: &Filling| Filling {
            code: so_far.code.replacen(part(0), &new.code, 1),
            // Two statements that go into one bare body need its braces only once.
            needs: (so_far.needs.iter())
                .chain(new.needs.iter().filter(|need| !so_far.needs.contains(need)))
                .cloned()
                .collect(),
        };
        all = all
            .iter()
            .flat_map(|so_far| fillings.iter().map(move |new| with(so_far, new)))
            .take(MOST)
            .collect();
    }
    all
}

/// Whether the source already has the product or the remainder that `test` turns on.
fn has_cut_like(source: &Source, test: &str) -> bool {
    pattern!(r" ([*%]) (\w+)").captures_iter(test).any(|found| {
        (0..source.tokens.len()).any(|at| {
            let is_odd_test =
                &found[0] == " % 2" && [source.word(at), source.word(at + 1)] == ["&", "1"];
            is_odd_test
                || source.word(at) == &found[1]
                    && [source.before(at), source.word(at + 1)].contains(&&found[2])
        })
    })
}

/// A search that is not made finds nothing, so the program needs no new way to say so.
fn around_search(source: &Source, recursion: &Recursion, test: &str) -> Option<Vec<Splice>> {
    let &[call] = &recursion.outer_calls[..] else { return None };
    let end = source.skip(call + 1);
    let code = source.code(call..end);
    if let Some(own) = source.bare_call(call) {
        // A test that guards nothing else takes the new one in.
        let guard = own.parent.map(|parent| &source.statements[parent]).filter(|outer| {
            !source.grammar.is_indented
                && !outer.has_block
                && source.word(outer.head.start) == "if"
                && source.word(outer.end) != "else"
                && !source.code(outer.head.clone()).contains(['|', '?'])
        });
        if let Some(guard) = guard {
            return Some(vec![(
                source.span(guard.head.end - 1..guard.head.end),
                format!(" && {test})"),
            )]);
        }
        return Some(vec![(source.span(own.tokens()), source.conditional(test, code))]);
    }
    let both = format!("{test} {} {code}", if source.grammar.is_indented { "and" } else { "&&" });
    let binds_loosely =
        matches!(source.before(call), "(" | "=" | "if" | "elif" | "return" | "&&" | "and");
    Some(vec![(source.span(call..end), if binds_loosely { both } else { format!("({both})") })])
}

fn at_start_of_search(source: &Source, recursion: &Recursion, test: &str) -> Option<Vec<Splice>> {
    let is_declaration = |index: usize| {
        matches!(source.word(source.statements[index].head.start), "global" | "nonlocal")
    };
    let gap = source
        .gaps_in(Some(recursion.index))
        .into_iter()
        .find(|gap| !gap.next.is_some_and(is_declaration))?;
    let jump = recursion.result(false).map_or("return".into(), |no| format!("return {no}"));
    Some(source.insertion(gap, &source.conditional(test, &jump)))
}

/// A loop around all that a program does with its one case.
fn repeated(source: &Source, header: &[usize], test: &str) -> Option<Vec<Splice>> {
    let (first, last_read) =
        (source.statement_at(*header.first()?)?, source.statement_at(*header.last()?)?);
    let parent = source.statements[first].parent;
    if source.enclosing(Some(first)).any(|outer| matches!(outer.role, Role::Loop | Role::Branch)) {
        return None;
    }
    let is_farewell = |index: usize| {
        pattern!(r"^return|^\w+\.close\(|^system")
            .is_match(source.code(source.statements[index].tokens()))
    };
    let last = source
        .children(parent)
        .rfind(|&child| !is_farewell(child))
        .filter(|&last| last > last_read)?;
    let (start, step) = (source.statements[first].head.start, source.step());
    let (blanks, bytes) =
        (source.indentation(start), source.span(start..source.statements[last].end));
    let (cut, stop) =
        (source.line_end(source.statements[last_read].end - 1), source.conditional(test, "break"));
    let body = format!(
        "{}\n{blanks}{stop}{}",
        source.text.get(bytes.start..cut)?,
        source.text.get(cut..bytes.end)?
    );
    // Braces need no new indentation, which would change every line.
    let new = if source.grammar.is_indented {
        format!("while True:{}", format!("\n{blanks}{body}").replace('\n', &format!("\n{step}")))
    } else {
        format!("for (;;) {{\n{blanks}{body}\n{blanks}}}")
    };
    Some(vec![(bytes, new)])
}

/// A cut that the program has may be off by one.
fn tighter_cuts(list: &mut EditList, header: &[usize]) {
    let source = list.source;
    let Some(&last) = header.last() else { return };
    let tests =
        source.statements.iter().filter(|one| one.role == Role::Branch).map(|one| one.head.clone());
    for at in
        tests.filter(|test| test.clone().any(|at| source.word(at) == source.word(last))).flatten()
    {
        let pairs = [("<", "<="), ("<=", "<"), (">", ">="), (">=", ">")];
        if let Some((_, new)) = pairs.into_iter().find(|&(old, _)| old == source.word(at)) {
            list.cure(cost::TIGHTER_CUT, vec![(source.span(at..at + 1), new.into())]);
        }
    }
}
