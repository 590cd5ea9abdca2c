//! The hooks by which a solver joins the shared command line.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use clap::Args;

use super::reply::Reply;
use crate::input::{Format, Note, ReadError, Record, SmallCase};

/// Why an input is no map.
pub struct BadMap {
    /// The fault and its place.
    pub error: ReadError,
    /// What the user can do about it.
    pub hint: Option<String>,
}

/// A problem, as its own command-line options. It joins a solver to [`run`](super::run).
pub trait Problem: Args + Sync {
    /// What its cases look like.
    type Format: Format;
    /// What a map is read as.
    type Map;
    /// Why a case is refused.
    type Error: Display;

    /// A case of more cells may take long, so earlier answers are printed before it is begun.
    const QUICK_CELLS: usize;

    /// The program's name, version and help, with no arguments yet.
    fn command() -> clap::Command;

    /// The Chinese for a part of its help: `cli-` and then the name of the program or an argument.
    fn chinese_help(_id: &str) -> Option<String> {
        None
    }

    /// The most threads that these options leave room for.
    fn most_jobs(&self) -> usize {
        usize::MAX
    }

    /// Why these options do not go together, which ends the run with exit code 2.
    fn misuse(&self) -> Option<String> {
        None
    }

    /// What to tell a user whose file at `path` is neither judge input nor a map.
    fn hint_for_file(_path: &Path) -> Option<String> {
        None
    }

    /// Whether these options say that each input is one map.
    fn reads_maps(&self) -> bool;

    /// Reads a map, and notes what was passed over.
    ///
    /// # Errors
    /// If the input is no map, which ends the run with exit code 1 once earlier answers are out.
    fn read_map(&self, input: &mut dyn Read) -> Result<(Self::Map, Vec<Note>), BadMap>;

    /// Answers a map.
    ///
    /// # Errors
    /// As for [`Self::answer`].
    fn answer_map(&self, map: &Self::Map, reply: &mut Reply) -> Result<(), Self::Error>;

    /// Whether these options replace or ignore the third number of each header.
    fn ignores_number(&self) -> bool;

    /// Whether these options ask only the judge's question, of each case as it stands.
    fn is_judges_question(&self) -> bool;

    /// Answers the judge's question for many cases at once. It adds a line to `lines` for each of
    /// the first few `cases`, and returns how many. The next one then goes to [`Self::answer`].
    /// `text` holds the rows, and those of an answered case may be written on.
    fn answer_small(cases: &[SmallCase], text: &mut [u8], lines: &mut Vec<u8>) -> usize;

    /// Answers one case.
    ///
    /// # Errors
    /// If the case is refused, which ends the run with exit code 1 once earlier answers are out.
    fn answer(&self, record: &Record<Self::Format>, reply: &mut Reply) -> Result<(), Self::Error>;
}
