//! The command's [`glance`](super::glance) at many judge's cases, straight from their text. Each
//! byte of the rows is one bit of the board, and the line ends are walls.
//!
//! Parity refutes half of all random cases, and the count of colours a third of the rest. A branch on
//! either would often be mispredicted. So a group of cases is sifted by each test in turn, and a
//! refuted case is overwritten by the next.

use std::iter;

use grid_core::input::SmallCase;

use super::board::{Board, is_dark};
use super::{Glance, Sought, detours, search};
use crate::{Maze, replay};

/// The cases that are sifted together. Their answers fit one word.
const GROUP: usize = 64;

#[derive(Clone, Copy, Default)]
struct Question {
    /// The case's place in its group.
    place: u8,
    rows: u8,
    stride: u8,
    time: u8,
    start: u64,
    door: u64,
    open: u64,
}

/// Adds the judge's line for each of `cases` to `lines`, and returns how many. It stops before a
/// case that it cannot settle.
pub fn answer_small(cases: &[SmallCase], text: &[u8], lines: &mut Vec<u8>) -> usize {
    let mut questions = [Question::default(); GROUP];
    for (index, group) in cases.chunks(GROUP).enumerate() {
        let mut yeses = 0_u64;
        for question in sift(group, text, &mut questions) {
            let Some(has_route) = question.has_route() else {
                write_lines(yeses, question.place.into(), lines);
                return index * GROUP + usize::from(question.place);
            };
            yeses |= u64::from(has_route) << question.place;
        }
        write_lines(yeses, group.len(), lines);
    }
    cases.len()
}

/// The cases of `group` that neither parity nor the colours refute.
#[inline]
fn sift<'a>(group: &[SmallCase], text: &[u8], room: &'a mut [Question; GROUP]) -> &'a [Question] {
    let (mut places, mut right_parity) = ([0; GROUP], 0);
    for (place, case) in group.iter().enumerate() {
        let [start, door] = case.unique.map(|end| is_dark(case.stride.into(), end.into()));
        places[right_parity % GROUP] = place as u8;
        right_parity += usize::from((start != door) == (case.number % 2 == 1));
    }
    let mut left = 0;
    for &place in &places[..right_parity] {
        let question = Question::new(group[usize::from(place)], text, place);
        let Question { start, open, time, .. } = question;
        room[left % GROUP] = question;
        left += usize::from(question.board().most_steps(start, open & !start) >= time.into());
    }
    &room[..left]
}

/// Adds `YES` or `NO` for each of the lowest `count` bits of `yeses`.
fn write_lines(yeses: u64, count: usize, lines: &mut Vec<u8>) {
    let mut end = lines.len();
    lines.resize(end + 4 * count, 0);
    for is_yes in (0..count).map(|place| (yeses >> place & 1) as usize) {
        lines[end..end + 4].copy_from_slice([b"NO\n ", b"YES\n"][is_yes]);
        end += 3 + is_yes;
    }
    lines.truncate(end);
}

impl Question {
    #[inline]
    fn new(case: SmallCase, text: &[u8], place: u8) -> Self {
        let SmallCase { rows, stride, number: time, unique, .. } = case;
        let [start, door] = unique.map(|end| 1 << end);
        Self { place, rows, stride, time, start, door, open: start | door | case.bits(text, b'.') }
    }

    #[inline]
    fn board(self) -> Board<u64> {
        Board::walled(self.stride.into(), self.open, self.door)
    }

    #[inline]
    fn has_route(self) -> Option<bool> {
        let Self { stride, time, start, door, open, .. } = self;
        match detours::try_route(&self.board(), start, time.into()) {
            Glance::Yes(links) => {
                let end = replay::in_word(open, stride, start, time, |cell| links.beside(cell));
                debug_assert_eq!(end, door, "a wrong route was found");
                (end == door).then_some(true)
            }
            Glance::No => Some(false),
            Glance::Unsure => self.search(),
        }
    }

    #[inline(never)]
    fn search(self) -> Option<bool> {
        let [start, door] = [self.start, self.door].map(|cell| cell.trailing_zeros() as usize);
        let size = (self.rows.into(), self.stride.into());
        let maze = Maze::new(size, start, door, iter::once(!self.open));
        let findings = search(&maze, Sought::Time(self.time.into()))?;
        findings.undecided.is_empty().then_some(!findings.working.is_empty())
    }
}
