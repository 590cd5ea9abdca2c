mod kinds;
mod mistakes;
mod suites;

use grid_core::input::{Format, validate};
use robot_motion::{Answer, Direction, Floor, Grid, JudgeFormat, Outcome};

use super::{Problem, Workload};
use crate::case::Case;

pub static PROBLEM: Problem = Problem {
    name: "robot-motion",
    title: "Robot Motion",
    uuid: "c7a1d2f4-61be-4d0a-8c33-7e2f1035a9d1",
    sides: 1..=10,
    cells: 1..=JudgeFormat::MAX_CELLS,
    read: Case::read_all::<JudgeFormat>,
    is_legal: |input| validate::<JudgeFormat>(input.as_bytes()).is_ok(),
    answer: |case| outcome(case).to_string(),
    explain: |case, style| {
        floor(case).explain(case.number).expect(MADE_WELL).scene().to_text(style)
    },
    textbook_steps: |case, most| Some(case.cells.len() as u64).filter(|&steps| steps <= most),
    kinds: kinds::KINDS,
    variants,
    plain_cell: b'N',
    mistakes: mistakes::MISTAKES,
    judge_suite: suites::judge,
    extended_suite: suites::extended,
    baseline: "walk.cpp",
    workloads: &[
        Workload {
            name: "robot-random",
            kind: "random",
            count: 300_000,
            side: None,
            all_option: None,
        },
        Workload {
            name: "robot-snake",
            kind: "snake",
            count: 1,
            side: Some(4000),
            all_option: Some("--all-entries"),
        },
    ],
    large_suite: None,
};

const MADE_WELL: &str = "a case is read by the format or made by a kind";

fn arrow(case: &Case, cell: usize) -> Direction {
    Direction::from_letter(case.cells[cell].into()).expect(MADE_WELL)
}

fn floor(case: &Case) -> Floor<'static> {
    let arrows = (0..case.cells.len()).map(|cell| arrow(case, cell)).collect();
    Floor::from_grid(&Grid::new(case.cols, arrows).expect(MADE_WELL)).expect(MADE_WELL)
}

fn outcome(case: &Case) -> Outcome {
    floor(case).solve(case.number).expect(MADE_WELL)
}

/// The cells that the robot obeys, each once.
fn visited(case: &Case) -> Vec<usize> {
    let count = match outcome(case) {
        Outcome::Exit { steps } => steps,
        Outcome::Loop { lead_in, length } => lead_in + length,
    };
    std::iter::successors(Some(case.number - 1), |&cell| case.step(cell, arrow(case, cell)))
        .take(count)
        .collect()
}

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
