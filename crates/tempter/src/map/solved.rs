//! Mazes that are printed with their solution drawn in. Its symbol may be `X`, which is a wall elsewhere.

use std::collections::BTreeSet;

use grid_core::input::{MapText, Note};
use grid_core::{Direction, Grid, Pos};
use grid_messages::phrase;

use super::ends::Ends;
use super::legend::Legend;
use super::{choice, plain_rows};
use crate::Cell;

const ROUTE_SYMBOLS: &str = "Xx+*oO·•";

/// What a symbol that may draw a route does in one maze.
pub(super) enum Drawing {
    /// It runs in a single line from one end to the other, and this is the maze without it.
    Route(Grid<Cell>),
    /// It does not, and yet it stands here, beside an end.
    Unclear(Pos),
}

/// `None` if nothing looks like a route, or if the walls are not plainly of another symbol.
pub(super) fn read(
    text: &MapText,
    legend: &Legend,
    notes: &mut Vec<Note>,
    ends: Ends,
) -> Option<Drawing> {
    let is_used = |symbol: &char| text.lines().any(|line| line.contains(*symbol));
    let symbol = ROUTE_SYMBOLS.chars().filter(|&symbol| legend.own(symbol).is_none()).find(is_used);
    let symbol = symbol.filter(|_| ['#', '█'].iter().any(is_used))?;
    let (mut route, mut marks) = (BTreeSet::new(), Vec::new());
    let (mut own_notes, mut check) = (Vec::new(), ends.checker());
    let grid = plain_rows(text, legend, &mut own_notes, |found, pos| {
        let cell = if found == symbol { Cell::Floor } else { legend.plain(found)? };
        let is_mark = matches!(cell, Cell::Start | Cell::Door);
        marks.extend(is_mark.then_some(pos));
        route.extend((is_mark || found == symbol).then_some(pos));
        check(cell, pos)
    })
    .ok()?;
    let is_end = |pos: &Pos| {
        let is_on_border =
            [0, grid.rows() - 1].contains(&pos.row) || [0, grid.cols() - 1].contains(&pos.col);
        if marks.is_empty() { is_on_border } else { marks.contains(pos) }
    };
    if tips(&route).is_some_and(|tips| tips.iter().all(is_end)) {
        notes.extend(own_notes);
        notes.push(choice(text, phrase!("read-route"), phrase!("read-route-otherwise")));
        return Some(Drawing::Route(grid));
    }
    let mut beside_marks = marks.iter().flat_map(|&mark| neighbours(mark, &route));
    beside_marks.find(|pos| !marks.contains(pos)).map(Drawing::Unclear)
}

fn neighbours(pos: Pos, cells: &BTreeSet<Pos>) -> impl Iterator<Item = Pos> {
    Direction::ALL
        .into_iter()
        .filter_map(move |way| pos.step(way))
        .filter(|next| cells.contains(next))
}

/// The first and the last of `cells`, if they are one line that never touches itself.
fn tips(cells: &BTreeSet<Pos>) -> Option<[Pos; 2]> {
    let first = cells.iter().copied().find(|&pos| neighbours(pos, cells).count() == 1)?;
    let (mut before, mut last) = (first, first);
    for _ in 1..cells.len() {
        let mut onward = neighbours(last, cells).filter(|&next| next != before);
        let (Some(next), None) = (onward.next(), onward.next()) else { return None };
        drop(onward);
        (before, last) = (last, next);
    }
    Some([first, last])
}
