//! A case of either problem, in a form that is easy to make and to change.

use std::fmt;

use grid_core::input::{self, Cause, Format, Note, ReadError, Reader};
use grid_core::{Direction, Pos};

/// The last line of an input.
pub const TERMINATOR: &str = "0 0 0\n";

/// A header and its grid.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The header's first number.
    pub rows: usize,
    /// The header's second number.
    pub cols: usize,
    /// The header's third number.
    pub number: usize,
    /// The grid's letters, row by row.
    pub cells: Vec<u8>,
}

/// What the reader has to say of an input.
pub struct Remarks {
    /// The oddities that the reader has tolerated.
    pub notes: Vec<Note>,
    /// The error that has stopped the reader, if any.
    pub fault: Option<ReadError>,
}

impl Case {
    /// The most cells of a case that a report prints. A larger case would drown the words around
    /// it.
    pub const MOST_CELLS_SHOWN: usize = 400;

    pub(crate) fn filled((rows, cols): (usize, usize), cell: u8) -> Self {
        Self { rows, cols, number: 1, cells: vec![cell; rows * cols] }
    }

    /// The case whose rows are the words of `rows`.
    pub(crate) fn of(rows: &str, number: usize) -> Self {
        let rows: Vec<_> = rows.split_whitespace().collect();
        Self { rows: rows.len(), cols: rows[0].len(), number, cells: rows.concat().into() }
    }

    /// The cases before the end of `input` or its first fault.
    pub(crate) fn read_all<F: Format>(input: &[u8]) -> (Vec<Self>, Remarks) {
        let mut reader = Reader::<_, F>::new(input);
        let mut cases = Vec::new();
        loop {
            match reader.read() {
                Ok(Some(record)) => {
                    cases.push(Self {
                        rows: record.rows(),
                        cols: record.cols(),
                        number: record.number() as usize,
                        cells: record.cells().into(),
                    });
                }
                end => return (cases, Remarks { fault: end.err(), notes: reader.take_notes() }),
            }
        }
    }

    pub(crate) fn with_number(&self, number: usize) -> Self {
        Self { number, ..self.clone() }
    }

    pub(crate) fn with_cell(&self, index: usize, cell: u8) -> Self {
        let mut changed = self.clone();
        changed.cells[index] = cell;
        changed
    }

    pub(crate) fn without_row(&self, row: usize) -> Self {
        Self { rows: self.rows - 1, cells: self.cells_where(|pos| pos.row != row), ..*self }
    }

    pub(crate) fn without_col(&self, col: usize) -> Self {
        Self { cols: self.cols - 1, cells: self.cells_where(|pos| pos.col != col), ..*self }
    }

    /// The grid turned a quarter clockwise. The letters stay as they are, so arrows do not turn.
    pub(crate) fn turned(&self) -> Self {
        let columns = (0..self.cols)
            .flat_map(|col| (0..self.rows).rev().map(move |row| self.cells[row * self.cols + col]));
        Self { rows: self.cols, cols: self.rows, cells: columns.collect(), ..*self }
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self { cells: self.cells.chunks(self.cols).rev().flatten().copied().collect(), ..*self }
    }

    /// The case on one line, for quoting in a sentence. The solvers can read this form too.
    pub fn on_one_line(&self) -> String {
        self.to_string().trim_end().replace('\n', " ")
    }

    pub(crate) fn count(&self, cell: u8) -> usize {
        self.cells.iter().map(|&other| usize::from(other == cell)).sum()
    }

    pub(crate) fn pos(&self, index: usize) -> Pos {
        Pos::new(index / self.cols, index % self.cols)
    }

    /// The cell next to `index`, unless that is outside.
    pub(crate) fn step(&self, index: usize, direction: Direction) -> Option<usize> {
        let pos = self.pos(index).step(direction)?;
        (pos.row < self.rows && pos.col < self.cols).then(|| pos.row * self.cols + pos.col)
    }

    pub(crate) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(index, direction))
    }

    fn cells_where(&self, keep: impl Fn(Pos) -> bool) -> Vec<u8> {
        let kept = (0..self.cells.len()).filter(|&index| keep(self.pos(index)));
        kept.map(|index| self.cells[index]).collect()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {} {}", self.rows, self.cols, self.number)?;
        for row in self.cells.chunks(self.cols.max(1)) {
            writeln!(f, "{}", String::from_utf8_lossy(row))?;
        }
        Ok(())
    }
}

/// A whole input in the judge's format.
pub fn input_of(cases: &[Case]) -> String {
    cases.iter().map(Case::to_string).chain([TERMINATOR.into()]).collect()
}

/// The first case of `input` that leaves the statement's format or limits, and how it does.
pub fn departure<F: Format>(input: &str) -> Option<(u64, Cause)> {
    match input::validate::<F>(input.as_bytes()) {
        Err(ReadError::Syntax(fault)) => Some((fault.case, fault.cause)),
        _ => None,
    }
}
