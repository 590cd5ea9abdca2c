//! Why a search could not be made.

use grid_messages::tr;
use judge_runner::{Language, RunError};

/// The edits of a longer source would be too many even to list.
pub const MOST_TOKENS: usize = 4000;
pub const MOST_KIB: usize = 64;

pub type Result<T, E = RepairError> = std::result::Result<T, E>;

/// Why a search could not be made.
#[derive(Debug, thiserror::Error)]
pub enum RepairError {
    /// There is no grammar for the source's language.
    #[error("{}", tr!("other-language", language = _0))]
    Language(Language),
    /// The source is too long.
    #[error("{}", tr!("too-long", tokens = MOST_TOKENS, kib = MOST_KIB))]
    TooLong,
    /// The candidates could not be built or run.
    #[error(transparent)]
    Run(#[from] RunError),
    /// The oracle has failed in some way of its own.
    #[error(transparent)]
    Oracle(Box<dyn std::error::Error + Send + Sync>),
}
