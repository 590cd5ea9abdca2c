//! A case seen as a maze.

use std::time::Duration;

use grid_core::Grid;
use tempter::{Budget, Cell, Maze, Outcome};

use crate::case::Case;

pub fn answer(case: &Case) -> String {
    maze(case).solve(case.number as u64).to_string()
}

pub fn answer_within(case: &Case, limit: Duration) -> Option<String> {
    let budget = Budget::default().time_limit(limit);
    let outcome = maze(case).solve_within(case.number as u64, &budget, |_| {}).ok()?;
    (outcome != Outcome::Unknown).then(|| outcome.to_string())
}

/// The solver's maze for a `case`. A case is read by the format or made by a kind, so it has one
/// start and one door.
pub fn maze(case: &Case) -> Maze {
    let cell = |letter: &u8| match letter {
        b'S' => Cell::Start,
        b'D' => Cell::Door,
        b'X' => Cell::Wall,
        _ => Cell::Floor,
    };
    let grid = Grid::new(case.cols, case.cells.iter().map(cell).collect()).expect("a rectangle");
    Maze::from_grid(&grid).expect("one start and one door")
}

pub fn find(case: &Case, letter: u8) -> usize {
    case.cells.iter().position(|&cell| cell == letter).unwrap_or(0)
}

/// The distance between two cells if there were no walls.
pub fn beeline(case: &Case, from: usize, to: usize) -> usize {
    let (from, to) = (case.pos(from), case.pos(to));
    from.row.abs_diff(to.row) + from.col.abs_diff(to.col)
}

pub fn shortest(case: &Case) -> Option<usize> {
    maze(case).shortest().map(|steps| steps as usize)
}

pub fn escapes(case: &Case) -> bool {
    !route(case).is_empty()
}

/// The cells of a route of T steps, or none.
pub fn route(case: &Case) -> Vec<usize> {
    match maze(case).solve(case.number as u64) {
        Outcome::Yes(route) => route.cells().map(|pos| pos.row * case.cols + pos.col).collect(),
        _ => Vec::new(),
    }
}

/// Whether T has the parity of the distance from S to D, as every route's length has.
pub fn has_parity(case: &Case) -> bool {
    (beeline(case, find(case, b'S'), find(case, b'D')) + case.number).is_multiple_of(2)
}

/// The open cells that T steps would leave unused, unless there are too few.
pub fn spare_cells(case: &Case) -> Option<usize> {
    (case.cells.len() - case.count(b'X')).checked_sub(case.number + 1)
}

pub fn lacks_cells(case: &Case) -> bool {
    spare_cells(case).is_none()
}

/// Whether the maze has just one route of any length, and that route takes T steps.
pub fn has_one_route(case: &Case) -> bool {
    let maze = maze(case);
    let time = case.number as u64;
    let count = || maze.count_routes(Some(time), &Budget::default(), |_| {});
    maze.shortest() == Some(time)
        && count().is_ok_and(|count| count.routes() == Some("1"))
        && maze.all_times().working() == [time]
}
