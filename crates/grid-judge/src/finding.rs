//! What the judge can say of a program, beyond its verdict.

use std::fmt;

use serde::Serialize;

use crate::case::Case;

/// A cause or a warning.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub id: Id,
    pub text: String,
    /// In the user's source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// An input that this cause explains, if the one that is being shown is not such.
    #[serde(skip)]
    pub example: Option<Vec<Case>>,
}

impl Finding {
    pub fn new(id: Id, text: impl Into<String>) -> Self {
        Self { id, text: text.into(), line: None, example: None }
    }

    pub fn at(self, line: Option<u32>) -> Self {
        Self { line, ..self }
    }
}

/// The kind of a finding. Scripts read these names, and `docs/causes.md` gives their meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Id {
    // Causes in any problem.
    Wording,
    ExtraOutput,
    NoOutput,
    OneCaseOnly,
    StopsEarly,
    StateLeak,
    Exception,
    UndefinedBehaviour,
    ExitCode,
    Flaky,
    Waits,
    Endless,
    FixedCost,
    BigTable,
    MemoryLeak,
    GivesUp,
    Pattern,
    // Classic mistakes in Tempter of the Bone.
    AtMostT,
    TimePlusOne,
    TimeMinusOne,
    ShortestOnly,
    Revisits,
    StartNotMarked,
    ThroughDoor,
    NeverUnmarks,
    RowsColsSwapped,
    BitIndex,
    MovesAddUp,
    CellCount,
    NoParityCut,
    NoCellCountCut,
    NoTimeStop,
    NoEarlyExit,
    // Classic mistakes in Robot Motion.
    LoopThroughEntry,
    LoopStart,
    LoopLength,
    MissedExit,
    ExitCount,
    TableBeforeBounds,
    EntryDigit,
    EntryFromZero,
    // Warnings only.
    Presentation,
    JavaMain,
    Dialect,
    Compiler,
    Crlf,
    Terminator,
    OutsideStatement,
}

impl Id {
    /// Whether it says only how a failure looks, so that undefined behaviour could lie behind it.
    pub fn is_symptom(self) -> bool {
        use Id::{Endless, Flaky, MemoryLeak, Pattern, StateLeak, StopsEarly};
        matches!(self, Pattern | Endless | StateLeak | StopsEarly | MemoryLeak | Flaky)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
