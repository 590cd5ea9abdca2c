use std::ops::RangeInclusive;
use std::{fmt, io};

use grid_messages::{phrase, tr};
use unicode_width::UnicodeWidthStr;

use super::map::{MapFault, SolverFault};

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
        writeln!(f, "{line}:{column}: {}", tr!("in-case", case, words = cause))?;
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
    #[error("{}", tr!("row-too-short", row, found, cols))]
    RowTooShort { row: usize, found: usize, cols: usize },
    #[error("{}", tr!("row-too-long", row, cols))]
    RowTooLong { row: usize, cols: usize },
    #[error("{}", tr!("ends-inside-case", found, rows))]
    EndsInsideCase { found: usize, rows: usize },
    #[error("{}", tr!("missing-row", row, rows))]
    MissingRow { row: usize, rows: usize },
    #[error("{}", not_a_cell(*found, *meant, cells))]
    NotACell { found: char, meant: Option<char>, cells: &'static [u8] },
    #[error("{}", tr!("missing-header"))]
    MissingHeader,
    #[error("{}", tr!("comma"))]
    Comma,
    #[error("{}", tr!("fourth-number", name = term(name)))]
    FourthNumber { name: &'static str },
    #[error("{}", tr!("missing-number", name = term(name)))]
    MissingNumber { name: &'static str },
    #[error("{}", tr!("not-a-number", name = term(name), found = name_of(*found)))]
    NotANumber { name: &'static str, found: char },
    #[error("{}", tr!("negative", name = term(name)))]
    Negative { name: &'static str },
    #[error("{}", tr!("overflow", name = term(name)))]
    Overflow { name: &'static str },
    #[error("{}", tr!("zero-size"))]
    ZeroSize,
    #[error("{}", tr!("grid-too-large", rows, cols, limit))]
    TooLarge { rows: u64, cols: u64, limit: usize },
    #[error("{}", tr!("out-of-range", name = term(name), found, least = allowed.start(), most = allowed.end()))]
    OutOfRange { name: &'static str, found: u64, allowed: RangeInclusive<u64> },
    #[error("{}", tr!("missing-cell", cell))]
    MissingCell { cell: char },
    #[error("{}", tr!("repeated-cell", cell))]
    RepeatedCell { cell: char },
    #[error("{}", tr!("text-after-ctrl-z"))]
    TextAfterCtrlZ,
    #[error("{}", tr!("not-exact", expected, found = found.map_or_else(|| tr!("end-of-input"), name_of)))]
    NotExact { expected: &'static str, found: Option<char> },
    #[error("{}", tr!("no-cases"))]
    NoCases,
    #[error(transparent)]
    Map(#[from] MapFault),
    #[error(transparent)]
    Solver(#[from] SolverFault),
}

/// The names that errors hold are English, so that a program can compare them.
pub(crate) fn term(name: &'static str) -> &'static str {
    match name {
        ROWS => phrase!("number-of-rows"),
        COLS => phrase!("number-of-columns"),
        "time" => phrase!("time"),
        "entry column" => phrase!("entry-column"),
        _ => name,
    }
}

pub(super) fn name_of(found: char) -> String {
    match found {
        ' ' => tr!("a-space"),
        '\n' => tr!("a-line-end"),
        '\r' => tr!("a-carriage-return"),
        '\u{feff}' => tr!("a-byte-order-mark"),
        '\0' => tr!("a-zero-byte"),
        char::REPLACEMENT_CHARACTER => tr!("a-bad-byte"),
        '！'..='～' => tr!("full-width", found),
        _ if found.is_ascii_graphic() => format!("`{found}`"),
        _ => format!("`{}` (U+{:04X})", found.escape_debug(), u32::from(found)),
    }
}

fn not_a_cell(found: char, meant: Option<char>, cells: &[u8]) -> String {
    let cells: Vec<_> = cells.iter().map(|&cell| format!("`{}`", char::from(cell))).collect();
    match meant {
        Some(meant) => tr!("near-miss", found = name_of(found), meant),
        None if found == '…' => tr!("ellipsis", found = name_of(found)),
        None => tr!("not-a-cell", found = name_of(found), cells = cells.join(" ")),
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
        let (line, words) = match *self {
            Self::Titles { line, count } => (line, tr!("titles", count)),
            Self::TextAfterEnd { line } => (line, tr!("text-after-end")),
            Self::FilledRows { line, count } => (line, tr!("filled-rows", count)),
            Self::Choice { line, choice, otherwise: "" } => (line, choice.into()),
            Self::Choice { line, choice, otherwise } => (line, tr!("choice", choice, otherwise)),
        };
        write!(f, "{line}: {words}")
    }
}
