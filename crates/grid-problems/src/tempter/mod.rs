//! Tempter of the Bone: can the dog walk from S to the door D in exactly T steps, and enter no cell
//! twice? A case's `number` is T.

mod families;
mod kinds;
mod knowledge;
mod maze;
mod mistakes;
mod models;
mod suites;
mod textbook;

use grid_core::input::Format;
use tempter::{Answer, JudgeFormat};

use self::maze::{answer, answer_within, find, maze};
use crate::case::{self, Case};
use crate::problem::GridProblem;

pub static PROBLEM: GridProblem = GridProblem {
    name: "tempter",
    numbers: &["hdu1010", "zoj2110"],
    title: "Tempter of the Bone",
    uuid: "5b0c6f0e-8f0b-4c5e-9a57-3d1e1010b0e5",
    sides: 2..=6,
    cells: 2..=JudgeFormat::MAX_CELLS,
    read: Case::read_all::<JudgeFormat>,
    departure: case::departure::<JudgeFormat>,
    answer,
    answer_within,
    explain: |case, draw| draw(&maze(case).explain(case.number as u64).scene()),
    textbook_steps: textbook::steps,
    is_light: textbook::is_light,
    kinds: kinds::KINDS,
    variants,
    plain_cell: b'.',
    knowledge: knowledge::KNOWLEDGE,
    judge_suite: suites::judge,
    compiled_suite: suites::compiled,
    extended_suite: suites::extended,
    bundle: include_str!("../../bundles/tempter.json"),
};

/// Simpler cases, for shrinking: with a row, a column or a wall removed, S or D moved, or a shorter
/// time.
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
