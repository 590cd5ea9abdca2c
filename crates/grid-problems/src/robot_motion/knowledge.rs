//! The traits of a walk.

use grid_core::Direction;
use grid_messages::phrase;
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
    Trait(|| phrase!("leaves"), |case| exit_side(case).is_some()),
    Trait(|| phrase!("loops"), |case| lead_in(case).is_some()),
    Trait(|| phrase!("leaves-north"), |case| exit_side(case) == Some(Direction::North)),
    Trait(|| phrase!("leaves-east"), |case| exit_side(case) == Some(Direction::East)),
    Trait(|| phrase!("leaves-south"), |case| exit_side(case) == Some(Direction::South)),
    Trait(|| phrase!("leaves-west"), |case| exit_side(case) == Some(Direction::West)),
    Trait(|| phrase!("has-lead-in"), |case| lead_in(case) > Some(0)),
    Trait(|| phrase!("obeys-n"), |case| obeys(case, Direction::North)),
    Trait(|| phrase!("obeys-e"), |case| obeys(case, Direction::East)),
    Trait(|| phrase!("obeys-s"), |case| obeys(case, Direction::South)),
    Trait(|| phrase!("obeys-w"), |case| obeys(case, Direction::West)),
    Trait(
        || phrase!("obeys-e-or-w"),
        |case| obeys(case, Direction::East) || obeys(case, Direction::West),
    ),
    Trait(
        || phrase!("in-last-row"),
        |case| visited(case).iter().any(|&cell| case.pos(cell).row + 1 == case.rows),
    ),
    Trait(
        || phrase!("in-last-column"),
        |case| visited(case).iter().any(|&cell| case.pos(cell).col + 1 == case.cols),
    ),
    Trait(
        || phrase!("in-first-column"),
        |case| visited(case).iter().any(|&cell| case.pos(cell).col == 0),
    ),
    Trait(|| phrase!("on-every-cell"), |case| visited(case).len() == case.cells.len()),
    Trait(|| phrase!("tall"), |case| case.rows > case.cols),
    Trait(|| phrase!("wide"), |case| case.cols > case.rows),
    Trait(|| phrase!("grid-not-square"), |case| case.rows != case.cols),
];

const MEASURES: &[Measure] = &[
    Measure(|| phrase!("lead-in"), lead_in),
    Measure(
        || phrase!("length-of-loop"),
        |case| match outcome(case) {
            Outcome::Loop { length, .. } => Some(length),
            Outcome::Exit { .. } => None,
        },
    ),
    Measure(|| phrase!("cells-obeyed"), |case| Some(visited(case).len())),
    Measure(|| phrase!("rows"), |case| Some(case.rows)),
    Measure(|| phrase!("columns"), |case| Some(case.cols)),
    Measure(|| phrase!("longer-side"), |case| Some(case.rows.max(case.cols))),
    Measure(|| phrase!("entry"), |case| Some(case.number)),
];

fn obeys(case: &Case, direction: Direction) -> bool {
    visited(case).into_iter().any(|cell| arrow(case, cell) == direction)
}
