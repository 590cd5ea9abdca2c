//! What can be wrong with a map as a maze, beyond the faults of any map's text.

use std::fmt;

use grid_core::Pos;
use grid_core::input::{Cause, ReadError, SolverFault};
use grid_messages::{phrase, tr};

/// One of a maze's two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where the dog starts.
    Start,
    /// Where a route must finish.
    Door,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => phrase!("start"),
            Self::Door => phrase!("door"),
        })
    }
}

/// What is wrong with a maze's ends, or with a form of map that only mazes have. The faults that
/// any map can have are [`MapFault`](crate::MapFault)s.
///
/// ```
/// use tempter::{End, MapReader, MazeFault};
///
/// let error = MapReader::default().read("S..".as_bytes()).unwrap_err();
/// assert_eq!(MazeFault::of(&error), Some(&MazeFault::MissingEnd { end: End::Door }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it and its fields")]
pub enum MazeFault {
    #[error("{}", tr!("missing-end", end))]
    MissingEnd { end: End },
    #[error("{}", tr!("repeated-end", end))]
    RepeatedEnd { end: End },
    #[error("{}", tr!("end-in-wall", end, pos))]
    EndInWall { end: End, pos: Pos },
    #[error("{}", tr!("end-outside", end, pos, rows, cols))]
    EndOutside { end: End, pos: Pos, rows: usize, cols: usize },
    #[error("{}", tr!("same-ends", pos))]
    SameEnds { pos: Pos },
    #[error("{}", tr!("wall-or-route", found))]
    WallOrRoute { found: char },
    #[error("{}", tr!("blank-edge"))]
    BlankEdge,
    #[error("{}", tr!("off-lattice"))]
    OffLattice,
    #[error("{}", tr!("thin-walls"))]
    ThinWalls,
    #[error("{}", tr!("map-header", expected))]
    Header { expected: &'static str },
    #[error("{}", tr!("wrong-size", side, declared, found))]
    WrongSize { side: &'static str, declared: u64, found: usize },
    #[error("{}", tr!("scenario"))]
    Scenario,
}

impl MazeFault {
    /// The fault that caused `error`, if it is one of these.
    pub fn of(error: &ReadError) -> Option<&Self> {
        let ReadError::Syntax(error) = error else { return None };
        let Cause::Solver(fault) = &error.cause else { return None };
        fault.downcast_ref()
    }
}

impl From<MazeFault> for Cause {
    fn from(fault: MazeFault) -> Self {
        SolverFault::new(fault).into()
    }
}
