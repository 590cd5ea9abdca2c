//! Mazes that are printed with their solution drawn in. Its symbol may be one that is a wall elsewhere.

use std::iter;

use grid_core::Pos;

use super::ends::Ends;
use super::sketch::Sketch;

const ROUTE_SYMBOLS: &str = "Xx+*oO·•";
/// These are the usual walls, and may draw a route only where most walls are drawn otherwise.
const BLOCKS: &str = "#█";

pub(super) fn may_draw_route(symbol: char) -> bool {
    ROUTE_SYMBOLS.contains(symbol) || BLOCKS.contains(symbol)
}

/// The symbol that runs in a single line from one of the map's own ends to the other.
pub(super) fn route_symbol(sketch: &Sketch) -> Option<char> {
    candidates(sketch).find(|&symbol| match drawn_ends(sketch, symbol) {
        Ends { start: Some(start), door: Some(door) } => is_line(sketch, symbol, start, door),
        _ => false,
    })
}

/// The ends that the map itself has if `symbol` is floor.
pub(super) fn drawn_ends(sketch: &Sketch, symbol: char) -> Ends {
    let mut legend = sketch.legend.clone();
    legend.floor.push(symbol);
    Ends::default().or_drawn(sketch, &legend)
}

/// The symbols that draw no whole route and so are walls, in a map whose walls are drawn otherwise.
pub(super) fn second_walls(sketch: &Sketch) -> impl Iterator<Item = char> {
    candidates(sketch).filter(|&symbol| sketch.legend.is_wall(symbol))
}

/// A cell with `symbol` on or beside one of the `ends`, where it may well begin a route.
pub(super) fn beside_an_end(sketch: &Sketch, symbol: char, ends: Ends) -> Option<Pos> {
    let with_symbol = |end| Some((end, *sketch.symbols.get(end)?));
    let ends = ends.start.into_iter().chain(ends.door).filter_map(with_symbol);
    let mut cells = ends.flat_map(|end| iter::once(end).chain(sketch.neighbours(end.0)));
    cells.find(|&(_, found)| found == symbol).map(|(pos, _)| pos)
}

/// The map's symbols that may draw a route: the user has not named them, and the walls are others.
fn candidates(sketch: &Sketch) -> impl Iterator<Item = char> {
    let Sketch { counts, legend, .. } = sketch;
    ROUTE_SYMBOLS.chars().chain(BLOCKS.chars()).filter(move |&symbol| {
        let Some(&own) = counts.get(&symbol) else { return false };
        let walls = counts.iter().filter(|&(&other, _)| other != symbol && legend.is_wall(other));
        let other_walls: usize = walls.map(|(_, count)| count).sum();
        let has_other_walls = other_walls > if BLOCKS.contains(symbol) { own } else { 0 };
        legend.named(symbol).is_none() && (has_other_walls || sketch.sides.is_some())
    })
}

/// Whether all the cells with `symbol` make one line from `start` to `door` that never touches itself.
fn is_line(sketch: &Sketch, symbol: char, start: Pos, door: Pos) -> bool {
    let (mut before, mut last, mut passed) = (start, start, 0);
    while last != door {
        let mut onward = sketch
            .neighbours(last)
            .filter(|&(next, found)| next != before && (found == symbol || next == door));
        let (Some((next, _)), None) = (onward.next(), onward.next()) else { return false };
        drop(onward);
        passed += usize::from(next != door);
        (before, last) = (last, next);
    }
    sketch.places_of(symbol).filter(|&pos| pos != start && pos != door).count() == passed
}
