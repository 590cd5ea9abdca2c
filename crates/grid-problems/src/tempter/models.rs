//! A depth-first search whose rules can be bent as programs bend them.

use grid_core::{Direction, Pos};

use super::maze::{beeline, find};
use crate::case::Case;

/// The most cells that a model can search: one for each bit of its mask.
pub const MOST_CELLS: usize = 64;
/// How many [`orders`] there are.
pub const ORDERS: usize = 24;

/// The order in which a search tries the directions.
pub type MoveOrder = [Direction; 4];

/// Every permutation of the four directions.
pub fn orders() -> impl Iterator<Item = MoveOrder> {
    let choices =
        (0..256_usize).map(|code| [0, 2, 4, 6].map(|shift| Direction::ALL[code >> shift & 3]));
    choices.filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)))
}

/// A mistake in a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    None,
    /// S is marked only when it is entered again.
    StartMarkedLate,
    StartNeverMarked,
    /// The search walks on through the door before T.
    ThroughDoor,
    /// A cell stays marked after the search has turned back from it.
    NeverUnmarks {
        marks_door: bool,
        /// Whether it marks a cell at which the time or the distance cut turns it back at once.
        marks_cut_cells: bool,
    },
    /// Only the cell that the search has just come from is barred.
    RemembersOneCell,
    /// The search returns what the first open direction gives.
    NeverTurnsBack,
    /// Each direction's offset is added to the last one's.
    MovesAddUp,
}

impl Slip {
    pub const NEVER_UNMARKS: Self = Self::NeverUnmarks { marks_door: false, marks_cut_cells: true };
}

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice that a program makes alone")]
pub struct Rules {
    pub slip: Slip,
    pub order: MoveOrder,
    /// A cell's bit in the visited mask, from the case, the row and the column.
    pub bit: fn(&Case, usize, usize) -> usize,
    pub cuts_distance: bool,
    /// Whether parity is checked at every step. Past the first, that matters only if a move can be
    /// diagonal.
    pub cuts_parity: bool,
    /// Whether the search turns back after T steps.
    pub stops_at_time: bool,
    /// Whether the search ends at the first route. One that does not only counts steps: it answers
    /// NO.
    pub stops_early: bool,
}

impl Rules {
    pub const RIGHT: Self = Self {
        slip: Slip::None,
        order: Direction::ALL,
        bit: |case, row, col| row * case.cols + col,
        cuts_distance: true,
        cuts_parity: false,
        stops_at_time: true,
        stops_early: true,
    };

    pub const fn with(slip: Slip) -> Self {
        Self { slip, ..Self::RIGHT }
    }
}

/// A search that has been run, with its answer and its count of steps.
pub struct ModelSearch {
    rules: Rules,
    /// For each cell, the open cell that each of its four moves leads to.
    tries: [[Option<u8>; 4]; MOST_CELLS],
    /// Each cell's bit in `visited`, or 0 for a cell that is never marked.
    bits: [u64; MOST_CELLS],
    /// Each cell's distance from the door if there were no walls.
    to_door: [u8; MOST_CELLS],
    visited: u64,
    steps: u64,
    most: u64,
    escapes: bool,
}

impl ModelSearch {
    /// Searches a case of up to [`MOST_CELLS`] cells, for up to `most` steps.
    pub fn new(case: &Case, rules: Rules, most: u64) -> Self {
        let start = find(case, b'S');
        let door = find(case, b'D');
        let mut tries = [[None; 4]; MOST_CELLS];
        let mut bits = [0; MOST_CELLS];
        let mut to_door = [0; MOST_CELLS];
        for cell in (0..case.cells.len()).filter(|&cell| case.cells[cell] != b'X') {
            let pos = case.pos(cell);
            tries[cell] = moves_from(case, pos, rules);
            bits[cell] = match rules.slip {
                Slip::ThroughDoor if cell == door => 0,
                Slip::StartNeverMarked if cell == start => 0,
                _ => 1 << ((rules.bit)(case, pos.row, pos.col) % 64),
            };
            to_door[cell] = beeline(case, cell, door) as u8;
        }
        let visited = if rules.slip == Slip::StartMarkedLate { 0 } else { bits[start] };
        let mut search =
            Self { rules, tries, bits, to_door, visited, steps: 0, most, escapes: false };
        search.escapes = search.visit(start, case.number);
        search
    }

    /// `None` if the search ran out of steps.
    pub fn steps(&self) -> Option<u64> {
        (self.steps <= self.most).then_some(self.steps)
    }

    /// Whether the search found a route. `None` if it ran out of steps.
    pub fn answer(&self) -> Option<bool> {
        self.steps().map(|_| self.escapes)
    }

    fn visit(&mut self, cell: usize, left: usize) -> bool {
        let Rules { slip, cuts_distance, cuts_parity, stops_at_time, stops_early, .. } = self.rules;
        self.steps += 1;
        let distance = usize::from(self.to_door[cell]);
        if left == 0 && stops_at_time || distance == 0 && slip != Slip::ThroughDoor {
            return distance == 0 && left == 0 && stops_early;
        } else if cuts_distance && distance > left
            || cuts_parity && distance.wrapping_add(left) % 2 == 1
            || self.steps > self.most
        {
            return false;
        }
        for next in self.tries[cell].into_iter().flatten().map(usize::from) {
            let before = self.visited;
            if before & self.bits[next] != 0 {
                continue;
            }
            let is_door = self.to_door[next] == 0;
            let is_cut =
                !is_door && (left == 1 || cuts_distance && usize::from(self.to_door[next]) >= left);
            self.visited = match slip {
                Slip::RemembersOneCell => self.bits[cell],
                Slip::NeverUnmarks { marks_door: false, .. } if is_door => before,
                Slip::NeverUnmarks { marks_cut_cells: false, .. } if is_cut => before,
                _ => before | self.bits[next],
            };
            let escapes = self.visit(next, left.wrapping_sub(1));
            if escapes || slip == Slip::NeverTurnsBack {
                return escapes;
            } else if !matches!(slip, Slip::NeverUnmarks { .. }) {
                self.visited = before;
            }
        }
        false
    }
}

/// The open cell that each move from `pos` leads to, in the order of the `rules`.
fn moves_from(case: &Case, pos: Pos, rules: Rules) -> [Option<u8>; 4] {
    let mut moves = [None; 4];
    let (mut row, mut col) = (pos.row, pos.col);
    for (next, direction) in moves.iter_mut().zip(rules.order) {
        if rules.slip != Slip::MovesAddUp {
            (row, col) = (pos.row, pos.col);
        }
        let (down, right) = direction.offset();
        row = row.wrapping_add_signed(down);
        col = col.wrapping_add_signed(right);
        if row < case.rows && col < case.cols && case.cells[row * case.cols + col] != b'X' {
            *next = Some((row * case.cols + col) as u8);
        }
    }
    moves
}
