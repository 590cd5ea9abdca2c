//! The judge's input.

use std::io::Read;
use std::iter;
use std::ops::RangeInclusive;

use grid_core::input::{Format, ReadError, Reader};

use crate::Floor;

/// The judge's input: `rows cols entry`, then the rows.
#[derive(Clone, Copy, Debug)]
pub struct JudgeFormat;

impl Format for JudgeFormat {
    const CELLS: &'static [u8] = b"NSEW";
    #[rustfmt::skip]
    const NEAR_MISSES: &'static [(char, char)] = &[
        ('U', 'N'), ('^', 'N'), ('↑', 'N'),
        ('D', 'S'), ('V', 'S'), ('↓', 'S'),
        ('R', 'E'), ('>', 'E'), ('→', 'E'),
        ('L', 'W'), ('<', 'W'), ('←', 'W'),
    ];
    const MAP_SYMBOLS: &'static str = "NSEW^V<>↑↓←→UDLR";
    const NUMBER: &'static str = "entry column";
    const MAX_CELLS: usize = 1 << 26;
    const PROMISED_SIDES: RangeInclusive<u64> = 1..=10;
    const PROMISES_A_CASE: bool = true;

    fn numbers(cols: u64) -> RangeInclusive<u64> {
        1..=cols
    }
}

/// One case of the judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The arrows.
    pub floor: Floor<'static>,
    /// The column at which the robot enters, from 1.
    pub entry: usize,
}

/// Reads the judge's input, as forgivingly as the command does. Nothing follows an error.
///
/// ```
/// for case in robot_motion::read_cases("1 2 1\nEW\n0 0 0\n".as_bytes()) {
///     let case = case?;
///     let line = case.floor.solve(case.entry)?.to_string();
///     assert_eq!(line, "0 step(s) before a loop of 2 step(s)");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_cases(input: impl Read) -> impl Iterator<Item = Result<Case, ReadError>> {
    let mut reader = Reader::<_, JudgeFormat>::new(input);
    iter::from_fn(move || {
        Some(reader.read().transpose()?.map(|record| Case {
            floor: Floor::from(&record).into_owned(),
            entry: record.number() as usize,
        }))
    })
}
