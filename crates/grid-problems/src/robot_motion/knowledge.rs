//! The traits of a walk.

use grid_core::Direction;
use robot_motion::Outcome;

use super::floor::{arrow, exit_side, lead_in, outcome, visited};
use super::mistakes;
use crate::case::Case;
use crate::knowledge::{Knowledge, Measure, Spotted, Trait};
use crate::pattern;

pub const KNOWLEDGE: Knowledge = Knowledge {
    answers_in,
    mistakes: mistakes::all,
    traits: TRAITS,
    measures: MEASURES,
    cuts: &[],
    templates: &["stay inside $1, $2", "repeat until $1 == 0"],
    costly: None,
};

fn answers_in(output: &str) -> Vec<Spotted> {
    let answer = pattern!(r"(?i)(-?\d+)[^\d\n]*?(?:exit|loop[^\d\n]*?(-?\d+)(?:[^\d\n]*[^\d\s])?)");
    let in_judges_words = |found: regex_lite::Captures| {
        let line = match found.get(2) {
            Some(length) => {
                format!("{} step(s) before a loop of {} step(s)", &found[1], length.as_str())
            }
            None => format!("{} step(s) to exit", &found[1]),
        };
        Some((found.get(0)?.range(), line))
    };
    answer.captures_iter(output).filter_map(in_judges_words).collect()
}

const TRAITS: &[Trait] = &[
    Trait("the robot leaves the grid", |case| exit_side(case).is_some()),
    Trait("the robot loops", |case| lead_in(case).is_some()),
    Trait("the robot leaves by the north side", |case| exit_side(case) == Some(Direction::North)),
    Trait("the robot leaves by the east side", |case| exit_side(case) == Some(Direction::East)),
    Trait("the robot leaves by the south side", |case| exit_side(case) == Some(Direction::South)),
    Trait("the robot leaves by the west side", |case| exit_side(case) == Some(Direction::West)),
    Trait("the loop does not pass through the entry", |case| lead_in(case) > Some(0)),
    Trait("the robot obeys an N", |case| obeys(case, Direction::North)),
    Trait("the robot obeys an E", |case| obeys(case, Direction::East)),
    Trait("the robot obeys an S", |case| obeys(case, Direction::South)),
    Trait("the robot obeys a W", |case| obeys(case, Direction::West)),
    Trait("the robot obeys an E or a W", |case| {
        obeys(case, Direction::East) || obeys(case, Direction::West)
    }),
    Trait("the robot stands in the last row", |case| {
        visited(case).iter().any(|&cell| case.pos(cell).row + 1 == case.rows)
    }),
    Trait("the robot stands in the last column", |case| {
        visited(case).iter().any(|&cell| case.pos(cell).col + 1 == case.cols)
    }),
    Trait("the robot stands in the first column", |case| {
        visited(case).iter().any(|&cell| case.pos(cell).col == 0)
    }),
    Trait("the robot stands on every cell", |case| visited(case).len() == case.cells.len()),
    Trait("there are more rows than columns", |case| case.rows > case.cols),
    Trait("there are more columns than rows", |case| case.cols > case.rows),
    Trait("the grid is not square", |case| case.rows != case.cols),
];

const MEASURES: &[Measure] = &[
    Measure("the number of steps before the loop", lead_in),
    Measure("the loop's length", |case| match outcome(case) {
        Outcome::Loop { length, .. } => Some(length),
        Outcome::Exit { .. } => None,
    }),
    Measure("the number of cells that the robot obeys", |case| Some(visited(case).len())),
    Measure("the number of rows", |case| Some(case.rows)),
    Measure("the number of columns", |case| Some(case.cols)),
    Measure("the longer side", |case| Some(case.rows.max(case.cols))),
    Measure("the entry column", |case| Some(case.number)),
];

fn obeys(case: &Case, direction: Direction) -> bool {
    visited(case).into_iter().any(|cell| arrow(case, cell) == direction)
}
