//! The command's method for cases of the judge's size: many robots walk in lockstep, each on the
//! text of its own case.
//!
//! The text is the visit table. A robot stamps a cell by writing its step over the arrow, and a step
//! over a side lands on a line end.
//!
//! Walks are short and end at random, so a mispredicted branch at each end would cost more than all
//! the steps. A group of robots therefore walks in rounds of one step, with no branch on what a step
//! finds: a robot that has finished is overwritten in the list of those that walk on.

use std::hint::select_unpredictable;
use std::sync::LazyLock;
use std::{array, mem};

use grid_core::input::SmallCase;

use crate::Outcome;
use crate::floor::{by_letter, slot};

/// The robots that walk together.
const GROUP: usize = 256;
/// A stamp is this plus the step, counted from 1. No arrow or line end is so large.
const STAMP: u8 = 128;
/// The line for a walk of fewer steps is looked up, not formatted.
const SHORT: usize = 16;

/// A judge's line, with its length in the last byte.
type Line = [u8; 48];

/// The line for each short walk, by its steps and the stamp that it ends on.
static LINES: LazyLock<[Line; SHORT * SHORT]> = LazyLock::new(|| {
    array::from_fn(|index| {
        let (steps, stamp) = (index / SHORT, index % SHORT);
        line(steps, stamp.min(steps))
    })
});

/// For each length of a row, what each arrow adds to a place in the text.
static MOVES: [[i8; 8]; 256] = {
    let mut moves = [[0; 8]; 256];
    let mut stride = i8::MAX;
    while stride > 0 {
        moves[stride as usize] = by_letter([-stride, 1, stride, -1]);
        stride -= 1;
    }
    moves
};

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Robot {
    /// Where the robot's grid begins in the text.
    grid: u32,
    /// The bytes of that grid, line ends included.
    bytes: u8,
    /// The robot's cell, counted in bytes from the start of its grid.
    place: u8,
    stride: u8,
    /// The place of the robot's case in the group.
    case: u8,
}

/// A robot's last step so far.
#[derive(Clone, Copy, Default)]
struct LastStep {
    /// Counted from 1.
    number: u8,
    /// The byte that the step has led to, or 0 above or below the grid.
    found: u8,
}

/// Adds the judge's line for each of `cases` to `lines`.
pub fn answer_all(cases: &[SmallCase], text: &mut [u8], lines: &mut Vec<u8>) {
    let mut robots = [Robot::default(); GROUP];
    let mut last_steps = [LastStep::default(); GROUP];
    for group in cases.chunks(GROUP) {
        walk(group, text, &mut robots, &mut last_steps);
        write_lines(&last_steps[..group.len()], lines);
    }
}

/// Walks the robot of each case until it is outside its grid or finds a stamp.
#[inline(never)]
fn walk(
    group: &[SmallCase],
    text: &mut [u8],
    robots: &mut [Robot; GROUP],
    last_steps: &mut [LastStep; GROUP],
) {
    let mut walking = 0;
    for (case, &SmallCase { at, rows, stride, number, .. }) in group.iter().enumerate() {
        let mut robot =
            Robot { grid: at, bytes: rows * stride, place: number - 1, stride, case: case as u8 };
        let last = robot.step(text, 1);
        last_steps[case % GROUP] = last;
        robots[walking % GROUP] = robot;
        walking += usize::from(last.is_on_arrow());
    }
    let mut number = 1;
    while walking > 0 {
        number += 1;
        for turn in 0..mem::take(&mut walking).min(GROUP) {
            // Copied whole before its step, a robot takes two stores and not five.
            robots[walking % GROUP] = robots[turn];
            let mut robot = robots[turn];
            let last = robot.step(text, number);
            last_steps[usize::from(robot.case)] = last;
            robots[walking % GROUP].place = robot.place;
            walking += usize::from(last.is_on_arrow());
        }
    }
}

impl Robot {
    /// Stamps its cell with `number`, and obeys the arrow that was there.
    #[inline]
    fn step(&mut self, text: &mut [u8], number: u8) -> LastStep {
        let grid = &mut text[self.grid as usize..self.grid as usize + 256];
        let arrow = mem::replace(&mut grid[usize::from(self.place)], STAMP + number);
        self.place = self.place.wrapping_add_signed(MOVES[usize::from(self.stride)][slot(arrow)]);
        // Off the top, a wrapped place is too large as well.
        let found = select_unpredictable(self.place < self.bytes, grid[usize::from(self.place)], 0);
        LastStep { number, found }
    }
}

impl LastStep {
    #[inline]
    fn is_on_arrow(self) -> bool {
        // As a signed byte, a stamp is negative.
        self.found.cast_signed() > b' '.cast_signed()
    }
}

#[inline(never)]
fn write_lines(last_steps: &[LastStep], lines: &mut Vec<u8>) {
    let short_lines = &*LINES;
    let mut text = mem::take(lines);
    for &LastStep { number, found } in last_steps {
        let (steps, stamp) = (usize::from(number), usize::from(found.saturating_sub(STAMP)));
        let line = match short_lines.get(steps * SHORT + stamp) {
            Some(line) => line,
            None => &line(steps, stamp),
        };
        // A copy of a fixed size needs no call.
        let end = text.len() + usize::from(line[line.len() - 1]);
        text.extend_from_slice(line);
        text.truncate(end);
    }
    *lines = text;
}

/// The line for a walk that ends after `steps`: on the cell of step `stamp`, or outside if that is 0.
#[cold]
fn line(steps: usize, stamp: usize) -> Line {
    let outcome = match stamp.checked_sub(1) {
        Some(lead_in) => Outcome::Loop { lead_in, length: steps - lead_in },
        None => Outcome::Exit { steps },
    };
    let (mut line, mut length) = ([b'\n'; size_of::<Line>()], 0);
    outcome.write_line(|piece| {
        line[length..][..piece.len()].copy_from_slice(piece.as_bytes());
        length += piece.len();
    });
    line[line.len() - 1] = length as u8 + 1;
    line
}
