//! A depth-first search whose rules can be bent as programs bend them.

use grid_core::Direction;

use super::maze::{beeline, find};
use crate::case::Case;

pub type MoveOrder = [Direction; 4];

pub fn orders() -> impl Iterator<Item = MoveOrder> {
    let choices =
        (0..256_usize).map(|code| [0, 2, 4, 6].map(|shift| Direction::ALL[code >> shift & 3]));
    choices.filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    None,
    /// S is marked only when it is entered again.
    StartMarkedLate,
    StartNeverMarked,
    ThroughDoor,
    /// The flags say whether it marks the door, and a cell at which a cut turns it back.
    NeverUnmarks {
        door: bool,
        cut_cells: bool,
    },
    /// Only the cell that it came from is barred.
    RemembersOneCell,
    /// It returns what the first open direction gives.
    NeverTurnsBack,
    /// Each direction's offset is added to the last one's.
    MovesAddUp,
}

impl Slip {
    pub const NEVER_UNMARKS: Self = Self::NeverUnmarks { door: false, cut_cells: true };
}

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice that a program makes alone")]
pub struct Rules {
    pub slip: Slip,
    pub order: MoveOrder,
    /// A cell's bit in the visited mask, from the case, the row and the column.
    pub bit: fn(&Case, usize, usize) -> usize,
    pub cuts_distance: bool,
    /// At every step, which matters only if a move can be diagonal.
    pub cuts_parity: bool,
    pub stops_at_time: bool,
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

pub struct ModelSearch {
    rules: Rules,
    /// For each cell, where each try leads.
    tries: [[Option<u8>; 4]; 64],
    bits: [u64; 64],
    to_door: [u8; 64],
    visited: u64,
    steps: u64,
    most: u64,
    escapes: bool,
}

impl ModelSearch {
    /// Searches a case of up to 64 cells, for up to `most` steps.
    pub fn new(case: &Case, rules: Rules, most: u64) -> Self {
        let (start, door) = (find(case, b'S'), find(case, b'D'));
        let (mut tries, mut bits, mut to_door) = ([[None; 4]; 64], [0; 64], [0; 64]);
        for cell in (0..case.cells.len()).filter(|&cell| case.cells[cell] != b'X') {
            let (pos, mut sum) = (case.pos(cell), (0, 0));
            tries[cell] = rules.order.map(|direction| {
                let (down, right) = direction.offset();
                sum = if rules.slip == Slip::MovesAddUp {
                    (sum.0 + down, sum.1 + right)
                } else {
                    (down, right)
                };
                let (row, col) =
                    (pos.row.wrapping_add_signed(sum.0), pos.col.wrapping_add_signed(sum.1));
                let next = (row < case.rows && col < case.cols).then(|| row * case.cols + col)?;
                (case.cells[next] != b'X').then_some(next as u8)
            });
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

    pub fn steps(&self) -> Option<u64> {
        (self.steps <= self.most).then_some(self.steps)
    }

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
            let (is_door, is_cut) =
                (self.to_door[next] == 0, cuts_distance && usize::from(self.to_door[next]) >= left);
            self.visited = match slip {
                Slip::RemembersOneCell => self.bits[cell],
                Slip::NeverUnmarks { door: false, .. } if is_door => before,
                Slip::NeverUnmarks { cut_cells: false, .. }
                    if !is_door && (is_cut || left == 1) =>
                {
                    before
                }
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
