//! A map as a grid of symbols, in whichever form it was written, before the symbols become cells.

use std::collections::BTreeMap;

use grid_core::input::{Cause, MapText, Note, ReadError};
use grid_core::{Direction, Grid, Pos};
use grid_messages::phrase;

use super::legend::{Alphabet, Legend};
use super::{MazeFault, choice, moving_ai, rooms, solved, spaces};
use crate::Cell;

/// Sees each symbol as it is cut from the text, and may refuse it there.
pub(super) type Check<'a> = &'a mut dyn FnMut(char, Pos) -> Result<char, Cause>;

pub(crate) struct Sketch {
    pub symbols: Grid<char>,
    /// How many cells have each symbol.
    pub counts: BTreeMap<char, usize>,
    /// Only a drawing of rooms has these.
    pub(super) sides: Option<rooms::Sides>,
    /// The user's legend, with what this map's own symbols have shown.
    pub(super) legend: Legend,
    /// The legend before that, which cuts the text the same way again.
    cut_with: Legend,
}

impl Sketch {
    pub(super) fn read(
        text: &mut MapText,
        legend: &Legend,
        notes: &mut Vec<Note>,
    ) -> Result<Self, ReadError> {
        if moving_ai::is_scenario(text) {
            return Err(text.fail(text.top(), MazeFault::Scenario));
        }
        let full_legend = if moving_ai::has_header(text) {
            legend.with(Alphabet::MovingAi)
        } else {
            let full_legend = legend.with(Alphabet::MoreMarks);
            notes.extend(text.find_rows(|symbol| full_legend.cell(symbol).is_some())?);
            full_legend
        };
        let mut sketch = Self::cut(text, &full_legend, notes, &mut |symbol, _| Ok(symbol))
            .map_err(|error| Self::first_unknown_symbol(text, &full_legend).unwrap_or(error))?;
        if full_legend.alphabet == Alphabet::MovingAi {
            return Ok(sketch);
        }
        if !sketch.has_other_pair_of_marks() {
            sketch.legend.alphabet = Alphabet::Plain;
        }
        if let Some(symbol) = solved::route_symbol(&sketch) {
            sketch.legend.floor.push(symbol);
            notes.push(choice(text, phrase!("read-route"), phrase!("read-route-otherwise")));
        }
        Ok(sketch)
    }

    fn cut(
        text: &MapText,
        legend: &Legend,
        notes: &mut Vec<Note>,
        check: Check,
    ) -> Result<Self, ReadError> {
        let mut sides = None;
        let symbols = if legend.alphabet == Alphabet::MovingAi {
            moving_ai::grid(text, check)?
        } else if rooms::are_drawn(text, legend) {
            notes.push(choice(text, phrase!("read-rooms"), phrase!("read-rooms-otherwise")));
            let (symbols, walls) = rooms::read(text, legend, check)?;
            sides = Some(walls);
            symbols
        } else {
            match text.table(|symbol| legend.named(symbol).is_some(), notes, &mut *check)? {
                Some(table) => table,
                None => spaces::grid(text, legend, notes, check)?,
            }
        };
        Ok(Self {
            counts: counts(symbols.cells()),
            symbols,
            sides,
            legend: legend.clone(),
            cut_with: legend.clone(),
        })
    }

    /// How rows are cut depends on what their symbols mean. So where they cannot be cut, an unknown
    /// symbol before that place is the likelier cause. Returns whichever error comes first.
    fn first_unknown_symbol(text: &MapText, legend: &Legend) -> Option<ReadError> {
        let check = &mut |symbol, _| match legend.cell(symbol) {
            Some(_) => Ok(symbol),
            None => Err(legend.unknown(symbol).into()),
        };
        Self::cut(text, legend, &mut Vec::new(), check).err()
    }

    /// The error `cause` at the cell `pos`, whose place in the text is found by cutting it again.
    pub(super) fn fail_at(&self, text: &MapText, pos: Pos, cause: impl Into<Cause>) -> ReadError {
        let cause = cause.into();
        let check = &mut |symbol, at| if at == pos { Err(cause.clone()) } else { Ok(symbol) };
        let error = Self::cut(text, &self.cut_with, &mut Vec::new(), check).err();
        error.unwrap_or_else(|| text.fail(text.top(), cause))
    }

    /// Whether the only marks are `A` and `B`, as in CSES and CS50, or `S` and `F`. Beside other
    /// marks, those letters may be anything.
    fn has_other_pair_of_marks(&self) -> bool {
        let marks = self.counts.iter().filter(|&(&symbol, _)| self.legend.is_mark(symbol));
        matches!(marks.collect::<Vec<_>>()[..], [('A', 1), ('B', 1)] | [('F', 1), ('S', 1)])
    }

    /// What `symbol` stands for in this map.
    pub fn cell(&self, symbol: char) -> Option<Cell> {
        self.legend.cell(symbol)
    }

    /// The cells that have `symbol`, in reading order.
    pub fn places_of(&self, symbol: char) -> impl Iterator<Item = Pos> {
        let places =
            self.symbols.cells().iter().enumerate().filter(move |&(_, &found)| found == symbol);
        places.map(|(index, _)| self.pos(index))
    }

    /// The position of the cell at `index` in reading order.
    pub(super) fn pos(&self, index: usize) -> Pos {
        Pos::new(index / self.symbols.cols(), index % self.symbols.cols())
    }

    /// The cells beside `pos` with no thin wall between, and their symbols.
    pub(super) fn neighbours(&self, pos: Pos) -> impl Iterator<Item = (Pos, char)> {
        let ways = Direction::ALL.into_iter().filter(move |&side| !self.is_shut(pos, side));
        ways.filter_map(move |side| {
            let next = pos.step(side)?;
            Some((next, *self.symbols.get(next)?))
        })
    }

    /// Whether a thin wall stands on that `side` of the cell at `pos`.
    pub(super) fn is_shut(&self, pos: Pos, side: Direction) -> bool {
        self.sides.as_ref().is_some_and(|sides| sides.is_shut(pos, side))
    }
}

fn counts(symbols: &[char]) -> BTreeMap<char, usize> {
    // Nearly all symbols are ASCII, and an array counts those far quicker than the tree.
    let (mut ascii, mut counts) = ([0; 128], BTreeMap::new());
    for &symbol in symbols {
        match ascii.get_mut(symbol as usize) {
            Some(count) => *count += 1,
            None => *counts.entry(symbol).or_default() += 1,
        }
    }
    counts.extend(('\0'..).zip(ascii).filter(|&(_, count)| count > 0));
    counts
}
