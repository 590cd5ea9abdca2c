//! The cures that are sound only in some problems. Each fills in one [`Template`] with the
//! program's own names, if the problem has that template.

use super::bounds::{self, Numbering};
use super::header::{Field, Header};
use super::holes::Holes;
use crate::clues::Purpose;
use crate::edits::context::{Context, Cure};
use crate::edits::rules::Template;
use crate::syntax::{Blocks, Comparison, Junction, Recursion, Source, Span, Statement};

/// The searches that may be given a cut. No cut can mend a wrong answer.
fn slow_searches<'a>(context: &'a Context) -> &'a [Recursion<'a>] {
    if context.clues.is_only_slow { &context.recursions } else { &[] }
}

/// Whether the source has `operand` on either side of `operator`, and a guess may have cured its
/// answers by switching that cut off. It is then not to get a second cut of the kind.
fn may_have_lost_cut(context: &Context, operator: &str, operand: &str) -> bool {
    let mut operators = context.source.tokens().filter(|token| token.is(operator));
    context.has_guess && operators.any(|one| one.previous().is(operand) || one.next().is(operand))
}

pub fn open_cell_cut(context: &Context) -> Vec<Cure> {
    let cure = |search: &Recursion| {
        let wall = context.rules.templates().iter().find_map(|template| match template {
            Template::OpenCellCut { wall } => Some(*wall),
            _ => None,
        })?;
        let header = Header::of(context);
        let name = |field| header.name_at(field, search.outer_calls.first()?.name);
        let [rows, cols, time] = [name(Field::Rows)?, name(Field::Columns)?, name(Field::Time)?];
        if may_have_lost_cut(context, "*", cols) {
            return None;
        }
        let walls = Holes::new(context, search).count_of(wall, "walls")?;
        let test = format!("{rows} * {cols} - {} > {time}", walls.code);
        Some([walls.needs, search_only_if(context.source, search, &test)?].concat())
    };
    slow_searches(context).iter().filter_map(cure).collect()
}

pub fn parity_cut(context: &Context) -> Vec<Cure> {
    let cure = |search: &Recursion| {
        let (start, end) =
            context.rules.templates().iter().find_map(|template| match template {
                Template::ParityCut { start, end } => Some((*start, *end)),
                _ => None,
            })?;
        if may_have_lost_cut(context, "%", "2") || may_have_lost_cut(context, "&", "1") {
            return None;
        }
        let time = Header::of(context).name_at(Field::Time, search.outer_calls.first()?.name)?;
        let holes = Holes::new(context, search);
        let start = holes.place_of(start, "start")?;
        let mut door = holes.place_of(end, "door")?;
        // Two statements that go into one bare body need its braces only once.
        door.needs.retain(|need| !start.needs.contains(need));
        let test = format!("({} + {} + {time}) % 2 == 0", start.code, door.code);
        Some([start.needs, door.needs, search_only_if(context.source, search, &test)?].concat())
    };
    slow_searches(context).iter().filter_map(cure).collect()
}

pub fn time_cut(context: &Context) -> Vec<Cure> {
    if !context.rules.templates().contains(&Template::TimeCut) {
        return Vec::new();
    }
    let mut cures = Vec::new();
    for search in slow_searches(context) {
        let holes = Holes::new(context, search);
        let mut tests = Vec::new();
        if let Some(time) = Header::of(context).name_at(Field::Time, search.inner_calls[0].name) {
            for depth in holes.step_counters(1) {
                // The depth may count the first cell as a step.
                tests.extend([format!("{depth} > {time}"), format!("{depth} > {time} + 1")]);
            }
        }
        tests.extend(holes.step_counters(-1).iter().map(|left| format!("{left} < 0")));
        cures.extend(tests.iter().filter_map(|test| turn_back_if(context.source, search, test)));
    }
    cures
}

/// A cut that the program has may be off by one. It is a comparison in a test that has T.
pub fn tighter_cut(context: &Context) -> Vec<Cure> {
    if !context.clues.is_only_slow {
        return Vec::new();
    }
    let Some(time) = Header::of(context).reads.pop() else { return Vec::new() };
    let tests = context.source.statements().filter(|one| one.is_branch()).map(Statement::head);
    let comparisons = tests.filter(|test| test.mentions(time.text())).flat_map(Span::comparisons);
    comparisons.filter_map(Comparison::with_other_strictness).map(|splice| vec![splice]).collect()
}

pub fn stay_inside(context: &Context) -> Vec<Cure> {
    let leaves_table = context.clues.calls_for(Purpose::Size);
    if !leaves_table || !context.rules.templates().contains(&Template::StayInside) {
        return Vec::new();
    }
    let header = Header::of(context);
    let mut cures = Vec::new();
    for search in &context.recursions {
        let name = |field| header.name_at(field, search.inner_calls[0].name);
        if let (Some(rows), Some(cols)) = (name(Field::Rows), name(Field::Columns)) {
            let cure =
                |numbering| bounds::check_neighbours(context, search, [rows, cols], numbering);
            cures.extend(Numbering::BOTH.map(cure));
        }
    }
    cures
}

pub fn each_case(context: &Context) -> Vec<Cure> {
    if !context.rules.templates().contains(&Template::EachCase) {
        return Vec::new();
    }
    loop_around_case(&Header::of(context)).into_iter().collect()
}

/// A loop around all that a program does, from reading its header to just before it says farewell.
fn loop_around_case(header: &Header) -> Option<Cure> {
    let first_read = header.reads.first()?.statement()?;
    let last_read = header.reads.last()?.statement()?;
    if first_read.with_ancestors().any(|outer| outer.is_loop() || outer.is_branch()) {
        return None;
    }
    let is_farewell = |one: Statement| {
        one.keyword() == "return" || one.is_simple() && one.span().calls_any(&["close", "system"])
    };
    let last = first_read.siblings().into_iter().rfind(|&one| !is_farewell(one))?;
    if last.first() <= last_read.first() {
        return None;
    }
    let case = first_read.first().through(last.span().last());
    let is_end = format!("{} == 0", header.name(Field::Rows)?);
    Some(vec![case.repeated_until(&is_end, last_read)?])
}

/// Starts the `search` only if `test` holds. A search that is not made finds nothing, so the
/// program needs no new way to say so.
fn search_only_if(source: &Source, search: &Recursion, test: &str) -> Option<Cure> {
    let grammar = source.grammar;
    let [call] = &search.outer_calls[..] else { return None };
    let Some(statement) = call.as_statement() else {
        let both = grammar.joined(Junction::And, &[test, call.span.code()]);
        let needs_no_parentheses =
            call.span.before().is_any(&["(", "=", "if", "elif", "return", "&&", "and"]);
        let code = if needs_no_parentheses { both } else { format!("({both})") };
        return Some(vec![call.span.replaced(code)]);
    };
    // An `if` that guards nothing else takes the new test in.
    let guards_only_this = |outer: &Statement| {
        grammar.blocks == Blocks::Braces
            && outer.keyword() == "if"
            && !outer.has_block()
            && outer.next_branch().is_none()
    };
    Some(vec![match statement.parent().filter(guards_only_this).and_then(Statement::condition) {
        Some(guard) => guard.followed_by(test, Junction::And),
        None => statement.span().replaced(grammar.conditional(test, call.span.code())),
    }])
}

/// Makes the `search` fail at once if `test` holds.
fn turn_back_if(source: &Source, search: &Recursion, test: &str) -> Option<Cure> {
    let exit = source.grammar.conditional(test, &search.failing_return());
    Some(search.function.first_gap()?.insertion(&exit))
}
