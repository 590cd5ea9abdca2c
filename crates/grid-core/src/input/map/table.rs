//! Maps whose cells are fields: parted by commas, semicolons or tabs, written as numbers, or in a list.

use std::ops::Range;

use grid_messages::phrase;

use super::rows::Field;
use super::{MapFault, MapText};
use crate::input::{Cause, Note, ReadError};
use crate::{Grid, Pos};

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub(super) const QUOTES: [char; 2] = ['"', '\''];

/// How a row is cut into its fields.
#[derive(Clone, Copy)]
pub(super) enum Parting {
    By(char),
    /// By commas, with one allowed at the end, or else by blanks.
    Items,
    /// Each character is a field, as in a string.
    Characters,
}

impl MapText {
    /// The grid that `cell` makes of a table or a list, or `None` if the text is neither. A separator
    /// or bracket for which `is_symbol` is true is a cell like any other. An empty field is a space,
    /// and a number such as `1.0` is its digit.
    ///
    /// # Errors
    /// If the rows make no rectangle within the limit, or `cell` refuses a symbol.
    pub fn table<T>(
        &self,
        is_symbol: impl Fn(char) -> bool,
        notes: &mut Vec<Note>,
        cell: impl FnMut(char, Pos) -> Result<T, Cause>,
    ) -> Result<Option<Grid<T>>, ReadError> {
        // A tab that only stands around rows is an indent.
        let is_used = |&separator: &char| {
            !is_symbol(separator)
                && self.top().contains(separator)
                && self.lines().any(|line| line.trim().contains(separator))
        };
        let (rows, parting) = if let Some(list) = self.list(&is_symbol) {
            self.rows_of_list(list)?
        } else if let Some(separator) = SEPARATORS.into_iter().find(is_used) {
            let is_row = |line: &&str| line.contains(separator) || !line.trim().is_empty();
            (self.lines().filter(is_row).collect(), Parting::By(separator))
        } else if self.has_decimals() || self.has_long_integers() {
            (self.visible_lines().collect(), Parting::Items)
        } else {
            return Ok(None);
        };

        let (rows, cols) = without_margins(&rows, parting);
        let fields = |row| parting.fields(row).take(cols.end).skip(cols.start);
        let grid = self.rectangle(rows.iter().map(|&row| (row, fields(row).map(symbol))), cell)?;
        if let Some(empty) = rows.iter().flat_map(|&row| fields(row)).find(|field| field.is_empty())
        {
            notes.push(self.choice(empty, phrase!("empty-cells")));
        }
        Ok(Some(grid))
    }

    /// Whether the top row is like `1.0 0.0` or `1e+00`. A lone `1.0` is three cells.
    fn has_decimals(&self) -> bool {
        let top = self.top().trim();
        top.contains('.')
            && top.contains([' ', 'e', 'E'])
            && top.split_whitespace().all(|word| number(word).is_some())
    }

    /// Whether the rows are like `0 255 -1`. With one digit throughout, `11 11` is walls and floor.
    fn has_long_integers(&self) -> bool {
        let cols = self.top().split_whitespace().count();
        let words = || self.lines().flat_map(str::split_whitespace);
        let mut digits = words().flat_map(str::chars).filter(char::is_ascii_digit);
        cols > 1
            && self.visible_lines().all(|row| row.split_whitespace().count() == cols)
            && words().all(|word| word.len() == 1 || number(word).is_some())
            && words().any(|word| word.len() > 1)
            && digits.next().is_some_and(|first| digits.any(|digit| digit != first))
    }
}

/// The rows and the range of columns that are left without the empty ones that a spreadsheet may
/// keep around a map.
fn without_margins<'a, 'b>(rows: &'b [&'a str], parting: Parting) -> (&'b [&'a str], Range<usize>) {
    if !matches!(parting, Parting::By(_)) {
        return (rows, 0..usize::MAX);
    }
    let (mut top, mut bottom, mut left, mut right) = (usize::MAX, 0, usize::MAX, 0);
    for (row, line) in rows.iter().enumerate() {
        for (col, _) in parting.fields(line).enumerate().filter(|(_, field)| !field.is_empty()) {
            (top, bottom) = (top.min(row), row + 1);
            (left, right) = (left.min(col), right.max(col + 1));
        }
    }
    (rows.get(top..bottom).unwrap_or_default(), left..right)
}

/// The one symbol that `field` stands for.
fn symbol(field: &str) -> Field<'_> {
    let mut symbols = field.chars();
    let symbol = match (symbols.next(), symbols.next()) {
        (only, None) => Some(only.unwrap_or(' ')),
        _ if field.contains(['.', 'e', 'E']) => number(field)
            .filter(|&value| value >= 0.0 && value.fract() == 0.0)
            .and_then(|value| char::from_digit(value as u32, 10)),
        _ => None,
    };
    (field, symbol.ok_or(MapFault::Unparted))
}

/// The value of a number that begins with a digit or a minus sign.
fn number(word: &str) -> Option<f64> {
    let is_number = word.starts_with(|found: char| found.is_ascii_digit() || found == '-');
    if is_number { word.parse().ok() } else { None }
}

impl Parting {
    /// Each field's text, with no quotes and no blanks around it.
    fn fields<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let bare = |field: &'a str| {
            let field = field.trim();
            QUOTES
                .iter()
                .find_map(|&quote| field.strip_prefix(quote)?.strip_suffix(quote))
                .unwrap_or(field)
        };
        match self {
            Self::By(separator) => Box::new(row.split(separator).map(bare)),
            Self::Items if row.contains(',') => {
                Box::new(row.trim_end().split_terminator(',').map(bare))
            }
            Self::Items => Box::new(row.split_whitespace().map(bare)),
            Self::Characters => Box::new(row.split_inclusive(|_| true)),
        }
    }
}
