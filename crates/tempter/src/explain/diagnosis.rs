//! Finds the simplest reason for a NO, by trying each in turn.

use grid_core::Route;
use grid_routes::{Lattice, Meter, Metered, Remainders};

use super::reason::Reason;
use crate::Maze;

/// A reason for a NO, with what its picture needs. Each `Vec<bool>` has an entry for each cell.
#[derive(Clone, Debug)]
pub(super) enum Diagnosis {
    Unreachable { reached: Vec<bool> },
    TooFar { shortest: Route },
    Parity,
    TooFewCells { counted: Vec<bool>, count: CellCount },
    Period { shortest: u64, remainders: Remainders },
    NoRoute,
}

/// Ways to count the cells that a route could hold, simplest first.
#[derive(Clone, Copy, Debug)]
pub(super) enum CellCount {
    /// The cells that the dog can reach.
    Reachable(u64),
    /// The reachable cells from which the dog could also go on to the door.
    Passable(u64),
    /// The most passable cells that can alternate in colour. `own` counts those of the start's colour.
    Alternating { own: u64, other: u64, usable: u64 },
}

impl CellCount {
    pub fn usable(self) -> u64 {
        let (Self::Reachable(usable) | Self::Passable(usable) | Self::Alternating { usable, .. }) =
            self;
        usable
    }
}

impl Diagnosis {
    /// Why `time`, for which no route exists, fails.
    pub fn new(maze: &Maze, time: u64, meter: &mut Meter) -> Metered<Self> {
        let mut lattice = Lattice::new(&maze.layout(), meter)?;
        let from_start = lattice.out_from_start(meter)?;
        let steps_to =
            |cell| from_start.get(maze.in_layout(cell)).map(|steps| (steps / maze.stride()) as u64);
        let reached: Vec<_> = (0..maze.size()).map(|cell| steps_to(cell).is_some()).collect();
        let Some(shortest) = steps_to(maze.door) else {
            return Ok(Self::Unreachable { reached });
        };
        if time < shortest {
            return Ok(Self::TooFar {
                shortest: maze.own_route(&lattice.shortest_route(&lattice.to_door(meter)?)),
            });
        }
        if time % 2 != shortest % 2 {
            return Ok(Self::Parity);
        }
        let reachable = reached.iter().filter(|&&reached| reached).count() as u64;
        if reachable <= time {
            return Ok(Self::TooFewCells {
                counted: reached,
                count: CellCount::Reachable(reachable),
            });
        }

        lattice.drop_dead_ends(meter)?;
        let linked = lattice.linked_cells();
        let counted: Vec<_> = (0..maze.size()).map(|cell| linked[maze.in_layout(cell)]).collect();
        let [mut own, mut other] = [0, 0];
        for cell in (0..maze.size()).filter(|&cell| counted[cell]) {
            *if has_start_colour(maze, cell) { &mut own } else { &mut other } += 1;
        }
        let usable = if time % 2 == 1 { 2 * own.min(other) } else { 2 * other.min(own - 1) + 1 };
        let counts =
            [CellCount::Passable(own + other), CellCount::Alternating { own, other, usable }];
        if let Some(count) = counts.into_iter().find(|count| count.usable() <= time) {
            return Ok(Self::TooFewCells { counted, count });
        }

        if maze.has_thin_walls() {
            return Ok(Self::NoRoute);
        }
        // Without the memory for this reason, the plain one is still true.
        Ok(match Remainders::of_lattice(&lattice, meter) {
            Ok(Some(remainders))
                if remainders.iter().all(|left| left != time as usize % remainders.period) =>
            {
                Self::Period { shortest, remainders }
            }
            _ => Self::NoRoute,
        })
    }

    pub fn reason(&self) -> Reason {
        match self {
            Self::Unreachable { .. } => Reason::Unreachable,
            Self::TooFar { shortest } => Reason::TooFar { shortest: shortest.moves().len() as u64 },
            Self::Parity => Reason::Parity,
            Self::TooFewCells { count, .. } => Reason::TooFewCells { usable: count.usable() },
            Self::Period { .. } | Self::NoRoute => Reason::NoRoute,
        }
    }

    pub fn remainders(&self) -> Option<&Remainders> {
        if let Self::Period { remainders, .. } = self { Some(remainders) } else { None }
    }
}

pub(super) fn has_start_colour(maze: &Maze, cell: usize) -> bool {
    maze.is_black(cell) == maze.is_black(maze.start)
}
