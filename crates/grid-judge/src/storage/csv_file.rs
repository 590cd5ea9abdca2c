//! Reads CSV files as spreadsheet programs and learning platforms save them.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use judge_runner::pattern;

/// What may stand between cells. Excel uses semicolons in much of Europe.
pub const DELIMITERS: [u8; 3] = *b",;\t";

/// One cell of a file.
pub struct Cell {
    /// Where the cell lies in the file, with its quotes.
    pub bytes: Range<usize>,
    /// What the cell holds, without its quotes.
    pub text: String,
}

/// Splits a `file` into rows, which may differ in length. `decode` makes text of each cell's bytes.
pub fn rows(file: &[u8], delimiter: u8, decode: impl Fn(&[u8]) -> String) -> Vec<Vec<Cell>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut rows = Vec::new();
    let mut row = Vec::new();
    // The cell that is being read is `file[start..at]`, and `unquoted[..length]` without its
    // quotes.
    let (mut start, mut at) = (0, 0);
    let mut unquoted = vec![0; file.len() + 1];
    let mut length = 0;
    loop {
        let (result, read, written) = reader.read_field(&file[at..], &mut unquoted[length..]);
        at += read;
        length += written;
        match result {
            ReadFieldResult::Field { record_end } => {
                // What was read ends in a delimiter or a line end, unless the file has ended. It
                // may start with blank lines, or with the LF of the last row's CR LF.
                let end = at - usize::from(read > 0);
                let line_ends =
                    file[start..end].iter().take_while(|byte| b"\r\n".contains(byte)).count();
                row.push(Cell { bytes: start + line_ends..end, text: decode(&unquoted[..length]) });
                if record_end {
                    rows.push(std::mem::take(&mut row));
                }
                start = at;
                length = 0;
            }
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::OutputFull | ReadFieldResult::End => return rows,
        }
    }
}

/// Parses a number that has a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())
}

/// An id in a form that survives other programs: Excel drops leading zeros, pandas adds `.0`, and
/// Brightspace adds a `#`.
pub fn plain_id(text: &str) -> &str {
    let text = text.trim_start_matches(['#', '\'']);
    let number = pattern!(r"^0*(\d+)(?:[.,]0+)?$").captures(text).and_then(|found| found.get(1));
    number.map_or(text, |number| number.as_str())
}
