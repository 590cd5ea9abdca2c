//! What the user of the command can do about a map that was refused.
//!
//! Options can force nearly any text to read as some maze. So an option is named only after a trial
//! has shown that the rows make a rectangle with it, and that no label or header would become cells.

use std::collections::BTreeSet;

use grid_core::input::{Cause, MapFault, MapText, ReadError};
use grid_messages::tr;

use crate::map::Sketch;
use crate::{Cell, End, JudgeFormat, MapReader, MazeFault};

const SLOPES: &str = "<>^v";
/// Text with more unknown symbols than this is hardly a maze of walls and floor.
const MOST_UNKNOWN: usize = 6;

pub fn for_error(error: &ReadError, reader: &MapReader, text: &mut MapText) -> Option<String> {
    let ReadError::Syntax(syntax) = error else { return None };
    if text.is_judge_input::<JudgeFormat>() {
        return Some(tr!("cure-judge-input"));
    }
    match syntax.cause {
        Cause::Map(MapFault::UnknownSymbol { found, .. }) => {
            // How the rows are cut can depend on which of the two the symbol is.
            let symbol = found.to_string();
            let trials =
                [reader.clone(), reader.clone().wall(&symbol), reader.clone().floor(&symbol)];
            let sketch = trials.into_iter().find_map(|mut trial| trial.sketch(text).ok())?;
            for_unknown_symbols(&sketch, found)
        }
        Cause::Map(MapFault::Ragged { .. }) => {
            let sketch = reader.clone().floor(" ").sketch(text).ok()?;
            may_be_trimmed(&sketch, text).then(|| tr!("cure-spaces"))
        }
        _ => for_fault(MazeFault::of(error)?),
    }
}

pub fn for_fault(fault: &MazeFault) -> Option<String> {
    Some(match fault {
        MazeFault::WallOrRoute { found } => tr!("cure-symbols", symbols = format!("{found:?}")),
        MazeFault::BlankEdge => tr!("cure-blank-edge"),
        MazeFault::Scenario => tr!("cure-scenario"),
        MazeFault::MissingEnd { .. } | MazeFault::SameEnds { .. } => tr!("cure-ends"),
        MazeFault::RepeatedEnd { end }
        | MazeFault::EndInWall { end, .. }
        | MazeFault::EndOutside { end, .. } => {
            tr!("cure-end", option = if *end == End::Start { "start" } else { "door" })
        }
        _ => return None,
    })
}

/// Names all the unknown symbols at once, `first` among them.
fn for_unknown_symbols(sketch: &Sketch, first: char) -> Option<String> {
    let mut unknown = BTreeSet::from([first]);
    unknown.extend(sketch.counts.keys().filter(|&&symbol| sketch.cell(symbol).is_none()));
    if unknown.iter().any(|symbol| matches!(symbol, '|' | '─'..='╿')) {
        return Some(tr!("cure-stroke"));
    }
    let has_separator = unknown.iter().any(|&symbol| ",;\t[]{}()\"'".contains(symbol));
    if has_separator
        || unknown.len() > MOST_UNKNOWN
        || has_labels(sketch, &unknown)
        || has_foreign_row(sketch, &unknown)
    {
        return None;
    }
    if unknown.iter().all(|&symbol| SLOPES.contains(symbol)) {
        let symbols = format!("'{}'", String::from_iter(unknown));
        return Some(tr!("cure-slope", symbols));
    }

    let symbols: Vec<_> = unknown.iter().map(|symbol| format!("{symbol:?}")).collect();
    let mut cure = tr!("cure-symbols", symbols = symbols.join(" "));
    // Named as floor and no more, an end's mark would leave the ends to the border's openings.
    for symbol in unknown {
        let mut places = sketch.places_of(symbol);
        if let (Some(pos), None) = (places.next(), places.next()) {
            let symbol = format!("{symbol:?}");
            cure = tr!("cure-mark", cure, symbol, row = pos.row + 1, col = pos.col + 1);
        }
    }
    Some(cure)
}

/// Whether an outer row or column counts `1 2 3` or `a b c`, and so labels the maze.
fn has_labels(sketch: &Sketch, unknown: &BTreeSet<char>) -> bool {
    let (cells, cols) = (sketch.symbols.cells(), sketch.symbols.cols());
    let counts = |line: Vec<char>| {
        line.windows(3).any(|three| {
            three.iter().any(|symbol| unknown.contains(symbol))
                && three.windows(2).all(|pair| pair[0] as u32 + 1 == pair[1] as u32)
        })
    };
    let column = |col| cells.iter().copied().skip(col).step_by(cols).collect();
    let (top, bottom) = (&cells[..cols], &cells[cells.len() - cols..]);
    [top.to_vec(), bottom.to_vec(), column(0), column(cols - 1)].into_iter().any(counts)
}

/// Whether the top or the bottom row is a header or a rule, with unknown symbols of its own.
fn has_foreign_row(sketch: &Sketch, unknown: &BTreeSet<char>) -> bool {
    let (cells, cols) = (sketch.symbols.cells(), sketch.symbols.cols());
    let (top, bottom) = (&cells[..cols], &cells[cells.len() - cols..]);
    let Some(inner) = cells.get(cols..cells.len() - cols).filter(|inner| !inner.is_empty()) else {
        return false;
    };
    let only_outer: Vec<_> = unknown.iter().filter(|symbol| !inner.contains(symbol)).collect();
    let count_in =
        |row: &[char], among: &[&char]| row.iter().filter(|symbol| among.contains(symbol)).count();
    let is_foreign = |row: &[char], opposite: &[char]| {
        let own: Vec<_> =
            only_outer.iter().copied().filter(|symbol| !opposite.contains(symbol)).collect();
        count_in(row, &only_outer) == cols || count_in(row, &own) > 1
    };
    is_foreign(top, bottom) || is_foreign(bottom, top)
}

/// Whether short rows can be a maze's whose floor is the space, with the spaces at their ends lost.
fn may_be_trimmed(sketch: &Sketch, text: &MapText) -> bool {
    let is_wall_or_mark = |symbol| sketch.cell(symbol).is_some_and(|cell| cell != Cell::Floor);
    let lines = || text.visible_lines().map(str::trim_end);
    // Where only one row is the longest, that row is rather too long.
    let longest = lines().map(|line| line.chars().count()).max();
    // An empty line may be a trimmed row too, which the option would not bring back.
    let lines_spanned =
        text.line_of(lines().next_back().unwrap_or_default()) - text.line_of(text.top()) + 1;
    lines_spanned == sketch.symbols.rows() as u64
        && lines().any(|line| line.contains(' '))
        && lines().any(|line| line.split(' ').any(|word| word.chars().nth(1).is_some()))
        && lines().all(|line| line.chars().all(|symbol| symbol == ' ' || is_wall_or_mark(symbol)))
        && lines().filter(|line| Some(line.chars().count()) == longest).count() > 1
}
