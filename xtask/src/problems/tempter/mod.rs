mod families;
mod kinds;
mod large;
mod mistakes;
mod suites;
mod textbook;

use grid_core::Grid;
use grid_core::input::{Format, validate};
use tempter::{Answer, Cell, JudgeFormat, Maze};

use super::{Problem, Workload};
use crate::case::Case;

pub static PROBLEM: Problem = Problem {
    name: "tempter",
    title: "Tempter of the Bone",
    uuid: "5b0c6f0e-8f0b-4c5e-9a57-3d1e1010b0e5",
    sides: 2..=6,
    cells: 2..=JudgeFormat::MAX_CELLS,
    read: Case::read_all::<JudgeFormat>,
    is_legal: |input| validate::<JudgeFormat>(input.as_bytes()).is_ok(),
    answer: |case| maze(case).solve(case.number as u64).to_string(),
    explain: |case, style| maze(case).explain(case.number as u64).scene().to_text(style),
    textbook_steps: textbook::steps,
    kinds: kinds::KINDS,
    variants,
    plain_cell: b'.',
    mistakes: mistakes::MISTAKES,
    judge_suite: suites::judge,
    extended_suite: suites::extended,
    baseline: "search.cpp",
    workloads: &[
        Workload {
            name: "tempter-random",
            kind: "random",
            count: 200_000,
            side: None,
            all_option: None,
        },
        Workload {
            name: "tempter-hard-6",
            kind: "hard",
            count: 2000,
            side: Some(6),
            all_option: Some("--all-times"),
        },
    ],
    large_suite: Some(large::SUITE),
};

/// `case` was read by the format or made by a kind, so it has one start and one door.
fn maze(case: &Case) -> Maze {
    let cell = |letter: &u8| match letter {
        b'S' => Cell::Start,
        b'D' => Cell::Door,
        b'X' => Cell::Wall,
        _ => Cell::Floor,
    };
    let grid = Grid::new(case.cols, case.cells.iter().map(cell).collect()).expect("a rectangle");
    Maze::from_grid(&grid).expect("one start and one door")
}

fn find(case: &Case, letter: u8) -> usize {
    case.cells.iter().position(|&cell| cell == letter).unwrap_or(0)
}

/// The distance between two cells if there were no walls.
fn beeline(case: &Case, from: usize, to: usize) -> usize {
    let (from, to) = (case.pos(from), case.pos(to));
    from.row.abs_diff(to.row) + from.col.abs_diff(to.col)
}

/// The fewest steps from `from` to each cell.
fn distances(case: &Case, from: usize) -> Vec<Option<usize>> {
    let (mut distances, mut queue) =
        (vec![None; case.cells.len()], std::collections::VecDeque::from([(from, 0)]));
    while let Some((cell, distance)) = queue.pop_front() {
        if case.cells[cell] != b'X' && distances[cell].is_none() {
            distances[cell] = Some(distance);
            queue.extend(case.neighbours(cell).map(|next| (next, distance + 1)));
        }
    }
    distances
}

fn shortest(case: &Case) -> Option<usize> {
    distances(case, find(case, b'S'))[find(case, b'D')]
}

fn variants(case: &Case) -> Vec<Case> {
    let mut grids: Vec<_> = (0..case.rows).map(|row| case.without_row(row)).collect();
    grids.extend((0..case.cols).map(|col| case.without_col(col)));
    let walls = (0..case.cells.len()).filter(|&index| case.cells[index] == b'X');
    grids.extend(walls.map(|index| case.with_cell(index, b'.')));
    for letter in *b"SD" {
        let from = find(case, letter);
        grids.extend(
            case.neighbours(from)
                .map(|to| case.with_cell(from, case.cells[to]).with_cell(to, letter)),
        );
    }
    // A route loses a step or two along with a row or column.
    let shorter =
        |grid: Case| (0..=2).map(move |less| grid.with_number(grid.number.saturating_sub(less)));
    grids
        .into_iter()
        .flat_map(shorter)
        .chain((1..case.number).map(|time| case.with_number(time)))
        .collect()
}
