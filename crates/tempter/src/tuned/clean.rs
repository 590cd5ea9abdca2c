//! Answers clean cases straight from their text. Each byte is one bit, and line ends are walls.

use std::iter;

use grid_core::input::{CleanCase, CleanCases};

use super::board::Board;
use super::{Glance, detours};
use crate::{Budget, JudgeFormat, Maze};

/// Cases are sifted this many at a time.
const GROUP: usize = 64;

#[derive(Clone, Copy, Default)]
struct Question {
    /// Its place in the group.
    place: u8,
    size: u8,
    stride: u8,
    time: u8,
    start: u64,
    door: u64,
    open: u64,
}

/// Adds the judge's line for each of `cases` to `lines`, or gives up.
pub fn answer_clean(cases: &mut CleanCases<JudgeFormat>, lines: &mut Vec<u8>) -> Option<()> {
    let mut questions = [Question::default(); GROUP];
    loop {
        // Parity and colours refute two in three, at random. So they do it with no branch.
        let mut left = 0;
        let count = cases.take(GROUP, |place, CleanCase { text, stride, number: time, bits }| {
            let [start, door, _, floor] = bits;
            let (place, size, open) = (place as u8, text.len() as u8, start | door | floor);
            let question = Question { place, size, stride, time, start, door, open };
            questions[left % GROUP] = question;
            left += usize::from(question.board().colours_allow(start, time.into()));
        });
        let mut yeses = 0_u64;
        for question in &questions[..left] {
            yeses |= u64::from(question.has_route()?) << question.place;
        }
        let mut end = lines.len();
        lines.resize(end + 4 * count, 0);
        for is_yes in (0..count).map(|place| (yeses >> place & 1) as usize) {
            lines[end..end + 4].copy_from_slice([b"NO\n ", b"YES\n"][is_yes]);
            end += 3 + is_yes;
        }
        lines.truncate(end);
        if count < GROUP {
            return Some(());
        }
    }
}

impl Question {
    #[inline]
    fn board(self) -> Board<u64> {
        Board::walled(self.stride.into(), self.open, self.door)
    }

    #[inline]
    fn has_route(self) -> Option<bool> {
        match detours::try_route(&self.board(), self.start, self.time.into()) {
            Glance::Yes(links) => self.passes(|cell| links.beside(cell)).then_some(true),
            Glance::No => Some(false),
            Glance::Unsure => self.search(),
        }
    }

    /// Replays a route, as [`Maze::allows`] would. It takes its next cell from those `offered`.
    #[inline]
    fn passes(self, offered: impl Fn(u64) -> u64) -> bool {
        let (mut cell, mut free) = (self.start, self.open & !self.start);
        for _ in 0..self.time {
            let beside = cell << 1 | cell >> 1 | cell << self.stride | cell >> self.stride;
            let ways = offered(cell) & beside & free;
            cell = ways & ways.wrapping_neg();
            free ^= cell;
        }
        debug_assert_eq!(cell, self.door, "a wrong route was found");
        cell == self.door
    }

    #[inline(never)]
    fn search(self) -> Option<bool> {
        let [start, door] = [self.start, self.door].map(|cell| cell.trailing_zeros() as usize);
        let size = ((self.size / self.stride).into(), self.stride.into());
        let maze = Maze::new(size, start, door, iter::once(!self.open));
        maze.search_within(self.time.into(), &Budget::default(), &|_| {}).ok()?.has_route()
    }
}
