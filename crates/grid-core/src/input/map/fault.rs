//! What can be wrong with a map.

use std::error::Error;
use std::sync::Arc;

use grid_messages::tr;

use crate::input::error::name_of;

/// What is wrong with a map's text, whichever solver reads it. Rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it and its fields")]
pub enum MapFault {
    #[error("{}", tr!("map-empty"))]
    Empty,
    #[error("{}", tr!("map-too-large", limit))]
    TooLarge { limit: usize },
    #[error("{}", tr!("map-too-long", bytes))]
    TooLong { bytes: usize },
    #[error("{}", tr!("not-text", found = name_of(*found)))]
    NotText { found: char },
    #[error("{}", tr!("unknown-symbol", found = name_of(*found), legend))]
    UnknownSymbol { found: char, legend: &'static str },
    #[error("{}", tr!("stray-blank"))]
    StrayBlank,
    #[error("{}", tr!("ragged", row, found, cols))]
    Ragged { row: usize, found: usize, cols: usize },
    #[error("{}", tr!("unparted"))]
    Unparted,
    #[error("{}", tr!("text-among-rows"))]
    TextAmongRows,
    #[error("{}", tr!("row-outside-fence"))]
    RowOutsideFence,
    #[error("{}", tr!("second-map"))]
    SecondMap,
    #[error("{}", tr!("empty-line"))]
    EmptyLine,
    #[error("{}", tr!("long-size-line"))]
    LongSizeLine,
    #[error("{}", tr!("size-differs", rows, cols))]
    SizeDiffers { rows: usize, cols: usize },
}

/// A fault in a map that only one solver raises, held in that solver's own error type.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct SolverFault(Arc<dyn Error + Send + Sync>);

impl SolverFault {
    /// Wraps a solver's error.
    pub fn new(fault: impl Error + Send + Sync + 'static) -> Self {
        Self(Arc::new(fault))
    }

    /// The solver's error, if it is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

/// Two faults are equal if their messages are.
impl PartialEq for SolverFault {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for SolverFault {}
