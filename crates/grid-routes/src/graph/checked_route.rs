//! A route that stays checked while it changes, in the time that each change takes.
//!
//! It goes by the cells alone, and trusts nothing that the searches know of faces and corridors.

use grid_core::{Direction, Route};

use super::ids::{Cell, PerCell};
use super::lattice::Lattice;

/// Leads from the start to the door, and enters no cell twice.
pub struct CheckedRoute<'a> {
    lattice: &'a Lattice,
    /// For each cell, a bit for each side by which the route enters or leaves it.
    sides: PerCell<u8>,
    length: usize,
}

impl<'a> CheckedRoute<'a> {
    /// `None` if `route` breaks the rules.
    pub fn new(lattice: &'a Lattice, route: &Route) -> Option<Self> {
        let mut checked = Self { lattice, sides: lattice.per_cell(0), length: 0 };
        checked.lay(lattice.start, route.moves(), lattice.door)?;
        Some(checked)
    }

    pub fn length(&self) -> usize {
        self.length
    }

    /// Swaps one stretch for a way between the same cells. Together they are the `ring` of moves that
    /// leads from `cell` back to it. `None` if that would give no route.
    pub fn rerouted(mut self, mut cell: Cell, ring: &mut [Direction]) -> Option<Self> {
        // The ring is turned to begin where the stretch does.
        let (mut first, mut came_on_route) = (None, self.uses(cell, ring.last()?.opposite()));
        for (place, &side) in ring.iter().enumerate() {
            let is_on_route = self.uses(cell, side);
            if is_on_route && !came_on_route {
                first = Some((place, cell));
            }
            (cell, came_on_route) = (self.lattice.step(cell, side)?, is_on_route);
        }
        let (place, from) = first?;
        ring.rotate_left(place);

        let (mut to, mut rest) = (from, &*ring);
        while let Some((&side, later)) = rest.split_first()
            && self.uses(to, side)
        {
            (to, rest, self.length) = (self.toggle(to, side)?, later, self.length - 1);
        }
        self.lay(to, rest, from)?;
        Some(self)
    }

    /// Joins `from` to `to` by `moves` through cells that the route does not touch.
    fn lay(&mut self, from: Cell, moves: &[Direction], to: Cell) -> Option<()> {
        let mut cell = from;
        for (done, &side) in (1..).zip(moves) {
            let next = self.lattice.step(cell, side)?;
            let is_free = self.sides[next] == 0 && !self.lattice.is_end(next) && next != to;
            if !is_free && done < moves.len() {
                return None;
            }
            cell = self.toggle(cell, side)?;
        }
        self.length += moves.len();
        (cell == to).then_some(())
    }

    fn uses(&self, cell: Cell, side: Direction) -> bool {
        self.sides[cell] >> side as u8 & 1 == 1
    }

    /// Adds or removes a step, and returns the cell that it leads to.
    fn toggle(&mut self, cell: Cell, side: Direction) -> Option<Cell> {
        let next = self.lattice.step(cell, side)?;
        self.sides[cell] ^= 1 << side as u8;
        self.sides[next] ^= 1 << side.opposite() as u8;
        Some(next)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::testing::{layout, meter, oracle};

    /// Its letters from the start, which the oracle can replay.
    fn letters(route: &CheckedRoute) -> String {
        let (mut cell, mut back, mut letters) = (route.lattice.start, None, String::new());
        while let Some(side) =
            Direction::ALL.into_iter().find(|&side| route.uses(cell, side) && Some(side) != back)
            && letters.len() <= route.length
        {
            (cell, back) = (route.lattice.step(cell, side).unwrap(), Some(side.opposite()));
            letters.push(side.letter());
        }
        letters
    }

    #[test]
    fn whatever_rings_are_tried_it_stays_a_route_of_its_length() {
        let (mut rng, mut lengths) = (fastrand::Rng::with_seed(1), BTreeSet::new());
        for rows in crate::testing::samples(oracle::mazes(), 200) {
            let meter = &mut meter(1 << 20);
            let lattice = &Lattice::new(&layout(&rows), meter).unwrap();
            let to_door = lattice.to_door(meter).unwrap();
            if to_door.get(lattice.start.into()).is_none() {
                continue;
            }
            let mut route = CheckedRoute::new(lattice, &lattice.shortest_route(&to_door)).unwrap();
            for _ in 0..1000 {
                // Moves and their opposites, in any order, close a ring, which may cross itself.
                let out: Vec<_> =
                    (0..rng.usize(1..5)).map(|_| Direction::ALL[rng.usize(..4)]).collect();
                let mut ring: Vec<_> =
                    out.iter().flat_map(|side| [*side, side.opposite()]).collect();
                rng.shuffle(&mut ring);
                ring.truncate(ring.len() - usize::from(rng.u8(..8) == 0));
                let copy = CheckedRoute { sides: route.sides.clone(), ..route };
                if let Some(changed) = copy.rerouted(rng.usize(..lattice.size()).into(), &mut ring)
                {
                    let (letters, sides) = (letters(&changed), changed.sides.iter());
                    assert!(oracle::replays(&rows, &letters) && letters.len() == changed.length);
                    assert_eq!(
                        sides.map(|sides| sides.count_ones() as usize).sum::<usize>(),
                        2 * letters.len()
                    );
                    lengths.insert(changed.length.cmp(&route.length));
                    route = changed;
                }
            }
        }
        assert_eq!(lengths.len(), 3);
    }
}
