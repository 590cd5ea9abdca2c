//! Answers clean cases by a walk on their text, where a step over the side lands on a line end.
//!
//! Walks are short and end at random, so a wrong guess at a branch would cost more than all else.
//! A group of robots therefore walks in rounds of one step, with no branch on what a step finds.

use std::sync::LazyLock;
use std::{array, mem};

use grid_core::input::{CleanCase, CleanCases};

use crate::floor::{by_letter, slot};
use crate::{JudgeFormat, Outcome};

/// The robots of a group.
const GROUP: usize = 256;
/// A cell that is left gets this plus its step, in place of its letter. So the text is the visit table.
const STAMP: u8 = 128;
/// A walk of fewer steps has its line ready.
const SHORT: usize = 16;

/// Each line with its length, by the steps of its walk and the step of the cell that it came back to.
static LINES: LazyLock<[([u8; 47], u8); SHORT * SHORT]> = LazyLock::new(|| {
    array::from_fn(|index| {
        let (steps, mut line, mut length) = (index / SHORT, [b'\n'; 47], 0);
        outcome(steps, (index % SHORT).min(steps)).write_line(|piece| {
            line[length..][..piece.len()].copy_from_slice(piece.as_bytes());
            length += piece.len();
        });
        (line, length as u8 + 1)
    })
});

/// For each length of a line, what each arrow adds to a place.
static MOVES: [[u8; 8]; 256] = {
    let (mut moves, mut stride) = ([[0; 8]; 256], u8::MAX);
    while stride > 0 {
        moves[stride as usize] = by_letter([stride.wrapping_neg(), 1, stride, u8::MAX]);
        stride -= 1;
    }
    moves
};

#[derive(Default)]
struct Robot<'a> {
    text: &'a mut [u8],
    stride: u8,
    place: u8,
    steps: u8,
    /// What it has come upon: an arrow, a stamp or a line end.
    found: u8,
}

/// Adds the judge's line for each of `cases` to `lines`.
pub fn answer_clean(cases: &mut CleanCases<JudgeFormat>, lines: &mut Vec<u8>) {
    let mut robots: [Robot; GROUP] = array::from_fn(|_| Robot::default());
    loop {
        let count = cases.take(GROUP, |index, CleanCase { text, stride, number, .. }| {
            robots[index] = Robot { text, stride, place: number - 1, steps: 0, found: 0 };
        });
        walk(&mut robots, count);
        write_lines(&robots[..count], lines);
        if count < GROUP {
            return;
        }
    }
}

/// Walks each of the first `count` until it is outside or finds a stamp.
#[inline(never)]
fn walk(robots: &mut [Robot; GROUP], mut count: usize) {
    let mut walking: [u8; GROUP] = array::from_fn(|index| index as u8);
    for steps in 1..STAMP {
        let mut left = 0;
        for turn in 0..count.min(GROUP) {
            let index = walking[turn];
            let Robot { text, stride, place, steps: taken, found } =
                &mut robots[usize::from(index)];
            let Some(cell) = text.get_mut(usize::from(*place)) else { continue };
            let arrow = mem::replace(cell, STAMP + steps);
            *place = place.wrapping_add(MOVES[usize::from(*stride)][slot(arrow)]);
            // Off the top, a wrapped place is too large as well. The last byte is a line end.
            (*taken, *found) = (steps, text[usize::from(*place).min(text.len() - 1)]);
            walking[left % GROUP] = index;
            left += usize::from(found.cast_signed() > b' '.cast_signed());
        }
        if left == 0 {
            return;
        }
        count = left;
    }
}

#[inline(never)]
fn write_lines(robots: &[Robot], lines: &mut Vec<u8>) {
    let (ready, mut text, mut end) = (&*LINES, [0; GROUP * 47], 0);
    for robot in robots {
        let (steps, stamp) =
            (usize::from(robot.steps), usize::from(robot.found.saturating_sub(STAMP)));
        if let Some((line, length)) = ready.get(steps * SHORT + stamp) {
            text[end..end + line.len()].copy_from_slice(line);
            end += usize::from(*length);
        } else {
            let line = format!("{}\n", outcome(steps, stamp));
            text[end..end + line.len()].copy_from_slice(line.as_bytes());
            end += line.len();
        }
    }
    lines.extend_from_slice(&text[..end]);
}

/// Of a walk that ends after `steps`: on the cell of step `stamp`, or outside if that is 0.
fn outcome(steps: usize, stamp: usize) -> Outcome {
    match stamp.checked_sub(1) {
        Some(lead_in) => Outcome::Loop { lead_in, length: steps - lead_in },
        None => Outcome::Exit { steps },
    }
}
