//! A case seen as a floor of arrows.

use robot_motion::{Answer, Direction, Floor, Grid, Outcome};

use crate::case::Case;
use crate::problem::Draw;

const MADE_WELL: &str = "a case is read by the format or made by a kind";

pub fn arrow(case: &Case, cell: usize) -> Direction {
    Direction::from_letter(case.cells[cell].into()).expect(MADE_WELL)
}

fn floor(case: &Case) -> Floor<'static> {
    let arrows = (0..case.cells.len()).map(|cell| arrow(case, cell)).collect();
    Floor::from_grid(&Grid::new(case.cols, arrows).expect(MADE_WELL)).expect(MADE_WELL)
}

pub fn outcome(case: &Case) -> Outcome {
    floor(case).solve(case.number).expect(MADE_WELL)
}

/// The cells that the robot obeys, each once.
pub fn visited(case: &Case) -> Vec<usize> {
    let count = match outcome(case) {
        Outcome::Exit { steps } => steps,
        Outcome::Loop { lead_in, length } => lead_in + length,
    };
    std::iter::successors(Some(case.number - 1), |&cell| case.step(cell, arrow(case, cell)))
        .take(count)
        .collect()
}

pub fn answer(case: &Case) -> String {
    outcome(case).to_string()
}

pub fn explain(case: &Case, draw: Draw) -> String {
    draw(&floor(case).explain(case.number).expect(MADE_WELL).scene())
}

/// The steps before the robot's loop, or `None` if it leaves the grid.
pub fn lead_in(case: &Case) -> Option<usize> {
    match outcome(case) {
        Outcome::Loop { lead_in, .. } => Some(lead_in),
        Outcome::Exit { .. } => None,
    }
}

/// The side by which the robot leaves the grid, or `None` if it loops.
pub fn exit_side(case: &Case) -> Option<Direction> {
    match outcome(case) {
        Outcome::Exit { .. } => visited(case).last().map(|&last| arrow(case, last)),
        Outcome::Loop { .. } => None,
    }
}
