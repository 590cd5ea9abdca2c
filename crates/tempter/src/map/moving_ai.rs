//! The form of the Moving AI benchmarks: lines `type …`, `height N`, `width N` and `map`, then
//! the rows.

use grid_core::Grid;
use grid_core::input::{Blanks, Cause, Format, MapText, ReadError};

use super::MazeFault;
use super::sketch::Check;
use crate::JudgeFormat;

pub(super) fn has_header(text: &MapText) -> bool {
    value_of("type", text.top().trim()).is_some()
}

/// Whether the first line is that of a `.scen` file.
pub(super) fn is_scenario(text: &MapText) -> bool {
    value_of("version", text.top().trim()).is_some_and(|number| number.parse::<f32>().is_ok())
}

pub(super) fn grid(text: &MapText, check: Check) -> Result<Grid<char>, ReadError> {
    let last = lines(text).last().unwrap_or_default();
    let mut rest = lines(text).skip(1);
    let [mut height, mut width, map] = [(); 3].map(|()| rest.next().unwrap_or(&last[last.len()..]));
    if value_of("width", height).is_some() && value_of("height", width).is_some() {
        (height, width) = (width, height);
    }
    let size = |side, line, expected| {
        let size = value_of(side, line).and_then(|digits| digits.parse::<u64>().ok());
        size.ok_or_else(|| text.fail(line, MazeFault::Header { expected }))
    };
    let rows = size("height", height, "`height N`")?;
    let cols = size("width", width, "`width N`")?;
    let limit = JudgeFormat::MAX_CELLS;
    if rows.saturating_mul(cols) > limit as u64 {
        return Err(text.fail(height, Cause::TooLarge { rows, cols, limit }));
    } else if value_of("map", map) != Some("") {
        return Err(text.fail(map, MazeFault::Header { expected: "`map`" }));
    }

    let grid = text.grid(rest, Blanks::Gaps, check)?;
    for (side, line, declared, found) in
        [("height", height, rows, grid.rows()), ("width", width, cols, grid.cols())]
    {
        if declared != found as u64 {
            return Err(text.fail(line, MazeFault::WrongSize { side, declared, found }));
        }
    }
    Ok(grid)
}

fn lines(text: &MapText) -> impl Iterator<Item = &str> {
    text.visible_lines().map(str::trim)
}

/// What follows `key`, if that is the line's first word.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    word.eq_ignore_ascii_case(key).then(|| value.trim())
}
