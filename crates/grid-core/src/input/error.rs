use std::ops::RangeInclusive;
use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use crate::Pos;

pub(super) const ROWS: &str = "number of rows";
pub(super) const COLS: &str = "number of columns";

/// Why reading failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be had.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is wrong.
    #[error(transparent)]
    Syntax(Box<SyntaxError>),
}

/// A fault in the text. It is displayed as `LINE:COLUMN: case N: cause`, then the marked line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The line, from 1.
    pub line: u64,
    /// The character within the line, from 1.
    pub column: u64,
    /// The case, from 1.
    pub case: u64,
    /// What is wrong.
    pub cause: Cause,
    /// The line before the place, and from it on.
    quotation: [String; 2],
}

impl SyntaxError {
    pub(super) fn new(
        line: u64,
        column: u64,
        case: u64,
        cause: Cause,
        quotation: [String; 2],
    ) -> Self {
        Self { line, column, case, cause, quotation }
    }

    /// Whether something else stands where a header should begin, as it does in a map.
    pub fn lacks_header(&self) -> bool {
        match self.cause {
            Cause::MissingHeader | Cause::NotANumber { name: ROWS, .. } => true,
            Cause::NotExact { found: Some(found), .. } => {
                (self.line, self.column) == (1, 1) && (found.is_ascii_graphic() || found == '█')
            }
            _ => false,
        }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, case, cause, quotation: [before, after] } = self;
        let gutter = " ".repeat(line.to_string().len());
        writeln!(f, "{line}:{column}: case {case}: {cause}")?;
        writeln!(f, " {line} | {before}{after}")?;
        write!(f, " {gutter} | {}^", " ".repeat(before.width()))
    }
}

impl std::error::Error for SyntaxError {}

/// What is wrong with the text. Rows count from 1, and `name` says which header number is meant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it and its fields")]
pub enum Cause {
    #[error("row {row} is too short: it has {found} of {cols} cells")]
    RowTooShort { row: usize, found: usize, cols: usize },
    #[error("row {row} is too long: the header gives it {cols} cell(s)")]
    RowTooLong { row: usize, cols: usize },
    #[error("the input ends inside this case, after {found} of {rows} rows")]
    EndsInsideCase { found: usize, rows: usize },
    #[error("a number stands where row {row} of {rows} should begin; is a row missing?")]
    MissingRow { row: usize, rows: usize },
    #[error("{} is no cell; {}", name_of(*.found), advice(*.found, *.meant, .cells))]
    NotACell { found: char, meant: Option<char>, cells: &'static [u8] },
    #[error("this row has no header above it, or the case before it has too many rows")]
    MissingHeader,
    #[error("the header's numbers are parted by blanks, not commas")]
    Comma,
    #[error("the header has a fourth number; it takes only rows, columns and the {name}")]
    FourthNumber { name: &'static str },
    #[error("the {name} is missing from the header")]
    MissingNumber { name: &'static str },
    #[error("the {name} must be a whole number, but {} stands here", name_of(*.found))]
    NotANumber { name: &'static str, found: char },
    #[error("the {name} is negative")]
    Negative { name: &'static str },
    #[error("the {name} is too large a number")]
    Overflow { name: &'static str },
    #[error("a grid cannot have zero rows or columns; the input ends with `0 0 0`")]
    ZeroSize,
    #[error("a grid of {rows}×{cols} is past the limit of {limit} cells")]
    TooLarge { rows: u64, cols: u64, limit: usize },
    #[error("the {name} is {found}, outside {} to {}", .allowed.start(), .allowed.end())]
    OutOfRange { name: &'static str, found: u64, allowed: RangeInclusive<u64> },
    #[error("the grid has no `{cell}`; it needs exactly one")]
    MissingCell { cell: char },
    #[error("a second `{cell}`; the grid needs exactly one")]
    RepeatedCell { cell: char },
    #[error("text follows a Ctrl-Z, which marks the end of a file")]
    TextAfterCtrlZ,
    #[error("the statement's format has {expected} here, not {}", .found.map_or("the end of the input".into(), name_of))]
    NotExact { expected: &'static str, found: Option<char> },
    #[error("the statement promises at least one case before `0 0 0`")]
    NoCases,
    #[error(transparent)]
    Map(#[from] MapFault),
}

/// What is wrong with a map. Rows count from 1, and `end` is `start` or `door`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message documents it and its fields")]
pub enum MapFault {
    #[error("the map has no rows")]
    Empty,
    #[error("the map is past the limit of {limit} cells")]
    TooLarge { limit: usize },
    #[error("{} is no text; save the map as UTF-8", name_of(*.found))]
    NotText { found: char },
    #[error("{} is no symbol of this map; {legend}", name_of(*.found))]
    UnknownSymbol { found: char, legend: &'static str },
    #[error("a blank stands in a row whose other cells touch")]
    StrayBlank,
    #[error("row {row} has {found} cell(s), but the first row has {cols}")]
    Ragged { row: usize, found: usize, cols: usize },
    #[error("the map's header needs {expected} here")]
    Header { expected: &'static str },
    #[error("the header gives a {side} of {declared}, but the map's is {found}")]
    WrongSize { side: &'static str, declared: u64, found: usize },
    #[error("the map marks no {end}")]
    MissingEnd { end: &'static str },
    #[error("a second {end}; the map needs exactly one")]
    RepeatedEnd { end: &'static str },
    #[error("the {end}, at {pos}, is in a wall")]
    EndInWall { end: &'static str, pos: Pos },
    #[error("the {end}, at {pos}, is outside the grid of {rows}×{cols}")]
    EndOutside { end: &'static str, pos: Pos, rows: usize, cols: usize },
    #[error("the start and the door are both at {pos}")]
    SameEnds { pos: Pos },
    #[error("in a table or a list, each cell is one symbol, with a separator between every two")]
    Unparted,
    #[error(
        "this does not fit the drawing's rooms, whose posts must be evenly spaced, with one mark at most in each"
    )]
    OffLattice,
    #[error("the map has thin walls, which a grid of cells cannot hold")]
    ThinWalls,
    #[error("this is a Moving AI scenario, which lists ends for a map and holds none itself")]
    Scenario,
}

pub(super) fn name_of(found: char) -> String {
    match found {
        ' ' => "a space".into(),
        '\n' => "a line end".into(),
        '\r' => "a carriage return".into(),
        '\u{feff}' => "a byte-order mark".into(),
        '\0' => "a zero byte (UTF-16 without a byte-order mark?)".into(),
        char::REPLACEMENT_CHARACTER => "a byte that is not UTF-8".into(),
        '！'..='～' => format!("the full-width `{found}`"),
        _ if found.is_ascii_graphic() => format!("`{found}`"),
        _ => format!("`{}` (U+{:04X})", found.escape_debug(), u32::from(found)),
    }
}

fn advice(found: char, meant: Option<char>, cells: &[u8]) -> String {
    let cells: Vec<_> = cells.iter().map(|&cell| format!("`{}`", char::from(cell))).collect();
    match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if found == '…' => "an editor may have turned `...` into it".into(),
        None => format!("the cells are {}", cells.join(" ")),
    }
}

/// Text that was passed over or filled in, which a user should hear of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Title lines stood above the first header.
    Titles {
        /// The first of them.
        line: u64,
        /// How many there were.
        count: u64,
    },
    /// Something follows the terminator.
    TextAfterEnd {
        /// Where it begins.
        line: u64,
    },
    /// Rows of a map were short, as when an editor trims their trailing spaces.
    FilledRows {
        /// The first of them.
        line: u64,
        /// How many there were.
        count: usize,
    },
    /// A map could be read in more than one way.
    Choice {
        /// Where that shows.
        line: u64,
        /// What was done.
        choice: &'static str,
        /// The command's options that give the other reading, or nothing.
        otherwise: &'static str,
    },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Titles { line, count } => write!(f, "{line}: skipped {count} title line(s)"),
            Self::TextAfterEnd { line } => {
                write!(f, "{line}: ignored the text after the terminator")
            }
            Self::FilledRows { line, count } => {
                write!(f, "{line}: filled {count} short row(s) with floor")
            }
            Self::Choice { line, choice, otherwise: "" } => write!(f, "{line}: {choice}"),
            Self::Choice { line, choice, otherwise } => write!(f, "{line}: {choice}; {otherwise}"),
        }
    }
}
