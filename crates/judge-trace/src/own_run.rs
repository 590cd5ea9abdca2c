//! What a program has done on one case, and where that first went wrong.

use std::fmt;

use grid_messages::tr;
use grid_problems::Case;
use serde::Serialize;

use crate::cell::Cell;
use crate::quote::Quote;

/// A mistake that the run shows to be no classic one, though it may give the same answers.
pub const NOT_CLASSIC: &str = "not-classic";

/// How a run first goes wrong. Scripts read these names, and `docs/causes.md` gives their meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    /// The program holds another grid than the input's.
    Misread,
    /// It never begins its walk.
    NotSearched,
    /// It begins on another cell than the start.
    WrongStart,
    /// It leaves every right route, or the robot's trail, before its end.
    GaveUp,
    /// It steps into a wall, off the grid, through the door or onto a cell of its route.
    IllegalStep,
    /// It accepts a legal route whose length is not T.
    WrongTime,
    /// It accepts a route that does not end at the door.
    WrongEnd,
    /// It moves the robot otherwise than its arrow says.
    WrongMove,
    /// It walks rightly, and prints something else.
    WrongReport,
}

impl Fault {
    /// What is wrong, and one thing to do.
    fn cause(self) -> String {
        match self {
            Self::Misread => tr!("cause-misread"),
            Self::NotSearched => tr!("cause-not-searched"),
            Self::WrongStart => tr!("cause-wrong-start"),
            Self::GaveUp => tr!("cause-gave-up"),
            Self::IllegalStep => tr!("cause-illegal-step"),
            Self::WrongTime => tr!("cause-wrong-time"),
            Self::WrongEnd => tr!("cause-wrong-end"),
            Self::WrongMove => tr!("cause-wrong-move"),
            Self::WrongReport => tr!("cause-wrong-report"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One step of a whole run.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// What the program does.
    pub kind: StepKind,
    /// With which cell.
    pub cell: Cell,
    /// How many moves from the start that cell is.
    pub depth: usize,
    /// The line of the source that does it.
    pub line: u32,
    /// The call, the move or the operand that decides it.
    pub code: String,
}

/// What a program does with a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepKind {
    /// It stands on the cell.
    Enter,
    /// It considers the cell, and does not go on from there.
    Refuse,
    /// It turns back from the cell.
    Leave,
    /// It takes the route that ends at the cell for an answer.
    Accept,
}

/// A program's run on one case. It is serialized as `--json` prints it.
#[derive(Clone, Debug, Serialize)]
pub struct OwnRun {
    /// The cells that the program has walked, up to and with the first wrong step.
    pub route: Vec<Cell>,
    /// `None` if the answer is right.
    pub fault: Option<Fault>,
    /// The line that has decided the fault.
    pub line: Option<u32>,
    /// What has happened, in a sentence or two.
    #[serde(rename = "text")]
    pub story: String,
    /// What is wrong at the line, and one thing to do.
    #[serde(skip)]
    pub cause: String,
    /// Whether the program misreads every grid, so that its answers say nothing of the rest of it.
    #[serde(skip)]
    pub misreads_all: bool,
    /// The fault's line, and then any others that have a part in it.
    #[serde(skip)]
    pub quotes: Vec<Quote>,
    /// The id of the classic mistake that this run shows by itself.
    #[serde(skip)]
    pub mistake: Option<&'static str>,
    /// After a misreading, the input's rows, each with the row that the program holds.
    #[serde(skip)]
    pub held_rows: Vec<[String; 2]>,
    /// The whole run.
    #[serde(skip)]
    pub steps: Vec<Step>,
    /// The step that is drawn apart, from the route's last cell or to it.
    #[serde(skip)]
    pub(crate) turn: Turn,
    #[serde(skip)]
    pub(crate) case: Case,
}

/// How the end of a route is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// As the rest is.
    None,
    /// Its last step is wrong.
    Wrong,
    /// It should have gone on to this cell.
    Missed(Cell),
}

impl OwnRun {
    /// A run on `case` in which nothing is wrong.
    pub(crate) fn right(case: &Case, route: Vec<Cell>, story: String) -> Self {
        Self {
            route,
            fault: None,
            line: None,
            story,
            cause: String::new(),
            misreads_all: false,
            quotes: Vec::new(),
            mistake: None,
            held_rows: Vec::new(),
            steps: Vec::new(),
            turn: Turn::None,
            case: case.clone(),
        }
    }

    /// A run whose `fault` is decided by the code in `quote`.
    pub(crate) fn wrong(
        case: &Case,
        route: Vec<Cell>,
        fault: Fault,
        story: String,
        quote: Quote,
    ) -> Self {
        let is_step = matches!(fault, Fault::IllegalStep | Fault::WrongMove);
        Self {
            fault: Some(fault),
            line: Some(quote.line),
            cause: fault.cause(),
            quotes: vec![quote],
            turn: if is_step { Turn::Wrong } else { Turn::None },
            ..Self::right(case, route, story)
        }
    }

    /// The same run, with a `cause` that says more than its fault does.
    pub(crate) fn because(self, cause: String) -> Self {
        Self { cause, ..self }
    }

    /// Each line that has a part in the fault, the deciding one first.
    pub fn lines(&self) -> impl Iterator<Item = u32> {
        self.quotes.iter().flat_map(|quote| [&[quote.line], &quote.origins[..]].concat())
    }

    /// How far the run gets before it goes wrong. A run that gets further is nearer to being right.
    pub fn progress(&self) -> usize {
        match self.fault {
            Some(Fault::Misread) => 0,
            Some(Fault::NotSearched | Fault::WrongStart) => 1,
            Some(Fault::WrongReport) => usize::MAX - 1,
            Some(_) => 1 + self.route.len(),
            None => usize::MAX,
        }
    }

    /// Whether the classic `mistake` with this id could have led to this run.
    pub fn agrees_with(&self, mistake: &str) -> bool {
        use Fault::{
            GaveUp, IllegalStep, Misread, NotSearched, WrongReport, WrongStart, WrongTime,
        };
        let Some(fault) = self.fault else { return true };
        let faults: &[Fault] = match mistake {
            "start-not-marked" | "through-door" => return self.mistake == Some(mistake),
            "revisits" => return matches!(self.mistake, Some("revisits" | "start-not-marked")),
            "at-most-t" => &[WrongTime],
            "time-plus-one" | "time-minus-one" => &[WrongTime, GaveUp, NotSearched],
            "shortest-only" | "cell-count" => &[GaveUp, NotSearched],
            "never-unmarks" | "bit-index" | "moves-add-up" if self.mistake == Some(NOT_CLASSIC) => {
                &[]
            }
            "never-unmarks" | "bit-index" => &[GaveUp],
            "moves-add-up" => &[GaveUp, IllegalStep],
            "rows-cols-swapped" => &[Misread, GaveUp, IllegalStep, WrongStart],
            "loop-start" | "loop-length" | "exit-count" | "table-before-bounds" => &[WrongReport],
            "loop-through-entry" | "missed-exit" => &[IllegalStep, WrongReport],
            "entry-digit" => &[WrongStart, Misread],
            "entry-from-zero" => &[WrongStart],
            _ => return true,
        };
        faults.contains(&fault)
    }
}
