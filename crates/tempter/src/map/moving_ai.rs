//! The form of the Moving AI benchmarks: lines `type …`, `height N`, `width N` and `map`, then
//! the rows.

use grid_core::input::{Blanks, Cause, Format, MapFault, MapText, ReadError};
use grid_core::{Grid, Pos};

use crate::{Cell, JudgeFormat};

pub(super) fn has_header(text: &MapText) -> bool {
    lines(text).next().and_then(|line| value_of("type", line)).is_some()
}

/// The first line, if it is that of a `.scen` file.
pub(super) fn scenario(text: &MapText) -> Option<&str> {
    lines(text).next().filter(|line| {
        value_of("version", line).is_some_and(|number| number.parse::<f32>().is_ok())
    })
}

pub(super) fn grid(
    text: &MapText,
    cell: impl FnMut(char, Pos) -> Result<Cell, MapFault>,
) -> Result<Grid<Cell>, ReadError> {
    let last = lines(text).last().unwrap_or_default();
    let mut rest = lines(text).skip(1);
    let [mut height, mut width, map] = [(); 3].map(|()| rest.next().unwrap_or(&last[last.len()..]));
    if value_of("width", height).is_some() && value_of("height", width).is_some() {
        (height, width) = (width, height);
    }
    let size = |side, line, expected| {
        let size = value_of(side, line).and_then(|digits| digits.parse::<u64>().ok());
        size.ok_or_else(|| text.fail(line, MapFault::Header { expected }))
    };
    let rows = size("height", height, "`height N`")?;
    let cols = size("width", width, "`width N`")?;
    let limit = JudgeFormat::MAX_CELLS;
    if rows.saturating_mul(cols) > limit as u64 {
        return Err(text.fail(height, Cause::TooLarge { rows, cols, limit }));
    } else if value_of("map", map) != Some("") {
        return Err(text.fail(map, MapFault::Header { expected: "`map`" }));
    }

    let grid = text.grid(rest, Blanks::Gaps, cell)?;
    for (side, line, declared, found) in
        [("height", height, rows, grid.rows()), ("width", width, cols, grid.cols())]
    {
        if declared != found as u64 {
            return Err(text.fail(line, MapFault::WrongSize { side, declared, found }));
        }
    }
    Ok(grid)
}

fn lines(text: &MapText) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// What follows `key`, if that is the line's first word.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    word.eq_ignore_ascii_case(key).then(|| value.trim())
}
