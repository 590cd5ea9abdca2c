use std::fmt::Display;
use std::io::Read;

use clap::Args;

use super::reply::Reply;
use crate::input::{CleanCases, Format, MapFault, Note, ReadError, Record};

/// Rewrites a map as one case of judge input, which then takes the same path as any other.
pub type Translator =
    Box<dyn FnMut(&mut dyn Read) -> Result<(String, Vec<Note>), ReadError> + Send>;

/// A problem, as its own command-line options. It joins a solver to [`run`](super::run).
pub trait Problem: Args + Sync {
    /// What its cases look like.
    type Format: Format;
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

    /// How to read each input, if these options say that the inputs are maps.
    fn translator(&self) -> Option<Translator> {
        None
    }

    /// How an option would cure `fault`.
    fn cure(_fault: &MapFault) -> Option<String> {
        None
    }

    /// Whether these options ask only the judge's question, of each case as it stands.
    fn is_judges_question(&self) -> bool {
        false
    }

    /// Where they do: adds the judge's line for each of `cases` to `lines`. With `None`, all these
    /// cases go to [`Self::answer`].
    fn answer_clean(_cases: &mut CleanCases<Self::Format>, _lines: &mut Vec<u8>) -> Option<()> {
        None
    }

    /// Answers one case.
    ///
    /// # Errors
    /// If the case is refused, which ends the run with exit code 1 once earlier answers are out.
    fn answer(&self, record: &Record<Self::Format>, reply: &mut Reply) -> Result<(), Self::Error>;
}
