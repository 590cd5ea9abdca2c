//! The switches of the plain search, and what it tells its observer.

use std::fmt;
use std::str::FromStr;

use grid_core::{Direction, Pos};
use grid_messages::tr;

/// A way to see that a branch must fail. It is displayed as its name in `--cuts`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cut {
    /// There are too few open cells for T steps.
    Cells,
    /// The steps left and the distance to the door are not both even or both odd.
    Parity,
    /// The door is farther than the steps left, even with no walls.
    Distance,
    /// No way through unvisited cells leads to the door.
    Reach,
}

const CUTS: [(Cut, &str); 4] = [
    (Cut::Cells, "cells"),
    (Cut::Parity, "parity"),
    (Cut::Distance, "distance"),
    (Cut::Reach, "reach"),
];

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(CUTS[*self as usize].1)
    }
}

/// A set of cuts. The default is the textbook's: all but [`Cut::Reach`]. It is parsed and displayed
/// as `--cuts` takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cuts(u8);

impl Cuts {
    /// No cut.
    pub const NONE: Self = Self(0);
    /// Every cut.
    pub const ALL: Self = Self(0b1111);

    /// This set, with `cut` added.
    #[must_use]
    pub const fn with(self, cut: Cut) -> Self {
        Self(self.0 | 1 << cut as u8)
    }

    /// Whether `cut` is in this set.
    pub fn has(self, cut: Cut) -> bool {
        self.with(cut) == self
    }

    /// Each cut in this set.
    pub fn each(self) -> impl Iterator<Item = Cut> {
        CUTS.into_iter().map(|(cut, _)| cut).filter(move |&cut| self.has(cut))
    }
}

impl Default for Cuts {
    fn default() -> Self {
        Self::NONE.with(Cut::Cells).with(Cut::Parity).with(Cut::Distance)
    }
}

/// A word that names no cut.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("unknown-cut", word = format!("{:?}", self.0)))]
pub struct UnknownCut(String);

impl FromStr for Cuts {
    type Err = UnknownCut;

    fn from_str(list: &str) -> Result<Self, UnknownCut> {
        list.to_lowercase().split(',').map(str::trim).try_fold(
            Self::NONE,
            |cuts, word| match word {
                "none" => Ok(cuts),
                "all" => Ok(Self::ALL),
                _ => CUTS
                    .iter()
                    .find(|cut| cut.1 == word)
                    .map(|cut| cuts.with(cut.0))
                    .ok_or_else(|| UnknownCut(word.into())),
            },
        )
    }
}

impl fmt::Display for Cuts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NONE => f.pad("none"),
            Self::ALL => f.pad("all"),
            _ => f.pad(&self.each().map(|cut| cut.to_string()).collect::<Vec<_>>().join(",")),
        }
    }
}

/// One step of the plain search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What happens.
    pub event: Event,
    /// Where the dog stands.
    pub cell: Pos,
    /// The moves from S to here.
    pub time: u64,
    /// The last of them.
    pub came: Option<Direction>,
    /// Bit `row * cols + col` for each cell from S to here.
    pub visited: u128,
}

/// What happens at a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The dog comes to stand on a cell.
    Visit,
    /// The dog is about to leave the cell the way that it came.
    TurnBack(Turn),
    /// The dog is on the door at second T.
    Escape,
}

/// Why the dog turns back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turn {
    /// The dog is on the door too early.
    DoorShut,
    /// The dog has taken T steps, and is not on the door.
    TimeUp,
    /// Every way on has failed, or there is none.
    DeadEnd,
    /// A cut shows that every way on would fail.
    Cut(Cut),
}

/// The plain search cannot take this maze.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("too-large-for-mask", bits = u128::BITS, cells = self.0))]
pub struct TooLargeForMask(usize);

impl TooLargeForMask {
    pub(crate) fn check(cells: usize) -> Result<(), Self> {
        if cells > u128::BITS as usize { Err(Self(cells)) } else { Ok(()) }
    }
}
