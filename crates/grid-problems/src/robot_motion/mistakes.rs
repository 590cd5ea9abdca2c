//! The classic mistakes, from those that fail the fewest cases to those that fail the most.

use grid_core::Direction;
use grid_messages::phrase;
use robot_motion::Outcome;

use super::floor::{exit_side, lead_in, outcome, visited};
use crate::case::Case;
use crate::knowledge::Mistake;
use crate::pattern;

pub fn all() -> Vec<Mistake> {
    [entries(), exits(), loops()].concat()
}

/// Whether the robot enters at column 10, and would end otherwise if only the 1 of that were read.
pub fn needs_two_digits(case: &Case) -> bool {
    case.number == 10 && outcome(case) != outcome(&case.with_number(1))
}

fn entries() -> Vec<Mistake> {
    let is_shifted = |case: &Case| {
        case.number < case.cols && outcome(case) != outcome(&case.with_number(case.number + 1))
    };
    vec![
        Mistake {
            could_print: |_, _| true,
            ..Mistake::new("entry-digit", phrase!("entry-digit"), needs_two_digits)
                .may_fail_on(|case| case.number == 10)
        },
        Mistake {
            could_print: |case, line| {
                case.number == case.cols
                    || outcome(&case.with_number(case.number + 1)).to_string() == line
            },
            ..Mistake::new("entry-from-zero", phrase!("entry-from-zero"), is_shifted)
                .may_fail_on(move |case| is_shifted(case) || case.number == case.cols)
        },
    ]
}

/// Whether the robot leaves by the east or the west, onto an index that is a visited cell's in a
/// flat table with rows of `stride` cells.
pub fn wraps_onto_walk(case: &Case, stride: usize) -> bool {
    let cells = visited(case);
    let sideways = exit_side(case).map_or(0, |side| side.offset().1);
    let place = |cell: &usize| case.pos(*cell).row * stride + case.pos(*cell).col;
    let beyond = cells.last().and_then(|last| place(last).checked_add_signed(sideways));
    sideways != 0 && cells.iter().any(|cell| Some(place(cell)) == beyond)
}

fn exits() -> Vec<Mistake> {
    let sides = [
        phrase!("missed-north"),
        phrase!("missed-east"),
        phrase!("missed-south"),
        phrase!("missed-west"),
    ];
    let wraps = |stride: fn(&Case) -> usize| Mistake {
        could_print: |_, line| loop_in(line).is_some(),
        ..Mistake::new("table-before-bounds", phrase!("table-before-bounds"), move |case| {
            wraps_onto_walk(case, stride(case))
        })
    };
    let every_exit = Mistake {
        percent: 97,
        could_print: |_, line| line.ends_with("exit"),
        ..Mistake::new("exit-count", phrase!("exit-count"), |case| exit_side(case).is_some())
    };
    let missed = Direction::ALL.map(|side| Mistake {
        percent: 70,
        could_print: |_, _| true,
        ..Mistake::new("missed-exit", sides[side as usize], move |case| {
            exit_side(case) == Some(side)
        })
    });
    [wraps(|case| case.cols), wraps(|_| 10), every_exit].into_iter().chain(missed).collect()
}

/// The lead-in and the length that a judge's `line` gives for a loop.
fn loop_in(line: &str) -> Option<(i64, i64)> {
    let found = pattern!(r"(-?\d+) .* of (-?\d+)").captures(line)?;
    Some((found[1].parse().ok()?, found[2].parse().ok()?))
}

/// By how much `line` is off in the lead-in and in the length, if both it and the case are loops.
fn errors(case: &Case, line: &str) -> Option<(i64, i64)> {
    let Outcome::Loop { lead_in, length } = outcome(case) else { return None };
    let said = loop_in(line)?;
    Some((said.0.checked_sub(lead_in as i64)?, said.1.checked_sub(length as i64)?))
}

fn loops() -> Vec<Mistake> {
    let is_loop = |case: &Case| lead_in(case).is_some();
    vec![
        Mistake {
            could_print: |_, _| true,
            ..Mistake::new("loop-through-entry", phrase!("loop-through-entry"), |case| {
                lead_in(case) == Some(0)
            })
        },
        Mistake {
            percent: 5,
            could_print: |case, line| {
                errors(case, line)
                    .is_some_and(|(start, length)| start != 0 && (length == 0 || length == -start))
            },
            ..Mistake::new("loop-start", phrase!("loop-start"), |case| {
                lead_in(case).is_some_and(|steps| (1..20).contains(&steps))
            })
            .may_fail_on(is_loop)
        },
        Mistake {
            percent: 50,
            could_print: |case, line| errors(case, line).is_some_and(|(start, _)| start == 0),
            ..Mistake::new("loop-length", phrase!("loop-length"), is_loop)
        },
    ]
}
