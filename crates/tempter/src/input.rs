//! The judge's input, and how its cases become mazes.

use std::io::Read;
use std::iter;
use std::ops::RangeInclusive;

use grid_core::input::{Format, ReadError, Reader, Record};

use crate::Maze;

/// The judge's input: `rows cols time`, then the rows.
#[derive(Clone, Copy, Debug)]
pub struct JudgeFormat;

impl Format for JudgeFormat {
    const CELLS: &'static [u8] = b"SDX.";
    const UNIQUE: &'static [u8] = b"SD";
    #[rustfmt::skip]
    const NEAR_MISSES: &'static [(char, char)] = &[
        ('#', 'X'), ('*', 'X'), ('×', 'X'), ('Х', 'X'), ('█', 'X'),
        ('。', '.'), ('·', '.'), ('_', '.'), ('O', '.'), ('0', '.'),
        ('E', 'D'), ('G', 'D'), ('T', 'D'),
    ];
    const MAP_SYMBOLS: &'static str = "#X█.SDEG@OTW<>^V";
    const NUMBER: &'static str = "time";
    const MAX_CELLS: usize = 1 << 22;
    const PROMISED_SIDES: RangeInclusive<u64> = 2..=6;

    fn numbers(_: u64) -> RangeInclusive<u64> {
        0..=u64::MAX
    }

    fn promised_numbers(_: u64) -> RangeInclusive<u64> {
        1..=49
    }
}

impl From<&Record<'_, JudgeFormat>> for Maze {
    #[inline]
    fn from(record: &Record<JudgeFormat>) -> Self {
        let size = (record.rows(), record.cols());
        // A maze of the judge's size fits one word, and needs none of the loops below.
        if record.cells().len() <= 64 {
            let word = |letter| record.bits(letter).next().unwrap_or(0);
            let place = |letter| word(letter).trailing_zeros() as usize;
            return Self::new(size, place(b'S'), place(b'D'), iter::once(word(b'X')));
        }
        let place = |letter| {
            let word = record.bits(letter).enumerate().find(|&(_, bits)| bits != 0);
            word.map_or(0, |(index, bits)| 64 * index + bits.trailing_zeros() as usize)
        };
        Self::new(size, place(b'S'), place(b'D'), record.bits(b'X'))
    }
}

/// One case of the judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The maze.
    pub maze: Maze,
    /// The second at which the door opens.
    pub time: u64,
}

/// Reads the judge's input, as forgivingly as the command does. Nothing follows an error.
///
/// ```
/// for case in tempter::read_cases("2 2 3\nSD\n..\n0 0 0\n".as_bytes()) {
///     let case = case?;
///     assert_eq!(case.maze.solve(case.time).to_string(), "YES");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_cases(input: impl Read) -> impl Iterator<Item = Result<Case, ReadError>> {
    let mut reader = Reader::<_, JudgeFormat>::new(input);
    iter::from_fn(move || {
        let record = reader.read().transpose()?;
        Some(record.map(|record| Case { maze: Maze::from(&record), time: record.number() }))
    })
}
