//! Tries every route, turning back where the door is too far for the highest open time.
//!
//! It is sound because it skips only routes that are longer than every open time. It needs no
//! memory beyond the route itself, so whatever the limit, one method can always finish.

use grid_core::{Direction, Route};

use crate::lattice::Lattice;
use crate::ledger::Ledger;
use crate::meter::{Meter, Metered};

pub(super) struct Backtrack<'a> {
    lattice: &'a Lattice,
    to_door: &'a [u32],
    visited: Vec<bool>,
    moves: Vec<Direction>,
    head: usize,
    /// The index of the next direction to try from the head.
    next_try: usize,
}

impl<'a> Backtrack<'a> {
    pub fn new(lattice: &'a Lattice, to_door: &'a [u32]) -> Self {
        let mut visited = vec![false; lattice.size()];
        visited[lattice.start] = true;
        Self { lattice, to_door, visited, moves: Vec::new(), head: lattice.start, next_try: 0 }
    }

    pub fn run(&mut self, ledger: &mut Ledger, meter: &mut Meter, work: u64) -> Metered {
        let (mut highest, until) = (ledger.highest(), meter.work().saturating_add(work));
        while highest > 0 && meter.work() < until {
            meter.spend(2)?;
            let Some(&direction) = Direction::ALL.get(self.next_try) else {
                let Some(last) = self.moves.pop() else {
                    ledger.refute_from(0);
                    break;
                };
                self.visited[self.head] = false;
                self.head = self.lattice.step(self.head, last.opposite()).unwrap_or(self.head);
                self.next_try = last as usize + 1;
                continue;
            };
            self.next_try += 1;
            let Some(next) = self.lattice.step(self.head, direction) else { continue };
            let time = self.moves.len() + 1;
            if next == self.lattice.door {
                if ledger.wants(time) {
                    let moves = [&self.moves[..], &[direction]].concat();
                    ledger.record(Route::new(ledger.maze.pos(self.lattice.start), moves));
                    highest = ledger.highest();
                }
            } else if !self.visited[next]
                && time.saturating_add(self.to_door[next] as usize) <= highest
            {
                self.visited[next] = true;
                self.moves.push(direction);
                (self.head, self.next_try) = (next, 0);
            }
        }
        Ok(())
    }
}
