//! Robot Motion: a robot enters a grid of arrows from the top, and follows them until it leaves or
//! loops. A case's `number` is the column at which it enters, counted from 1.

mod coverage;
mod floor;
mod kinds;
mod knowledge;
mod mistakes;
mod suites;

use grid_core::input::Format;
use robot_motion::JudgeFormat;

use self::floor::{answer, explain, visited};
use crate::case::{self, Case};
use crate::problem::GridProblem;

pub static PROBLEM: GridProblem = GridProblem {
    name: "robot-motion",
    numbers: &["hdu1035", "poj1573", "uva10116", "zoj1708"],
    title: "Robot Motion",
    uuid: "c7a1d2f4-61be-4d0a-8c33-7e2f1035a9d1",
    sides: 1..=10,
    cells: 1..=JudgeFormat::MAX_CELLS,
    read: Case::read_all::<JudgeFormat>,
    departure: case::departure::<JudgeFormat>,
    answer,
    answer_within: |case, _| Some(answer(case)),
    explain,
    textbook_steps: |case, most| Some(case.cells.len() as u64).filter(|&steps| steps <= most),
    is_light: |case| case.cells.len() <= 100,
    kinds: kinds::KINDS,
    variants,
    plain_cell: b'N',
    knowledge: knowledge::KNOWLEDGE,
    judge_suite: suites::judge,
    compiled_suite: Vec::new,
    extended_suite: suites::extended,
    bundle: include_str!("../../bundles/robot-motion.json"),
};

/// Simpler cases, for shrinking: with a row or a column removed, an earlier entry, or plainer
/// arrows.
fn variants(case: &Case) -> Vec<Case> {
    let mut variants: Vec<_> = (0..case.rows).map(|row| case.without_row(row)).collect();
    for narrower in (0..case.cols).map(|col| case.without_col(col)) {
        variants.extend([narrower.with_number(case.number - 1), narrower]);
    }
    variants.extend((1..case.number).map(|entry| case.with_number(entry)));
    variants.extend((0..case.cells.len()).map(|cell| case.with_cell(cell, PROBLEM.plain_cell)));
    let mut bare = Case { cells: vec![PROBLEM.plain_cell; case.cells.len()], ..*case };
    for cell in visited(case) {
        bare.cells[cell] = case.cells[cell];
    }
    variants.push(bare);
    variants
}
