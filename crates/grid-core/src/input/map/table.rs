//! Maps whose cells are parted by commas, semicolons or tabs, or that are written as a list of lists.

use grid_messages::phrase;

use super::MapText;
use crate::input::{MapFault, Note, ReadError};
use crate::{Grid, Pos};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// How a row is cut into its cells.
#[derive(Clone, Copy)]
enum Parting {
    By(char),
    /// A list may end in a comma, and NumPy prints none.
    Items,
    /// The row is a string.
    Nothing,
}

impl MapText {
    /// The grid that `cell` makes of a table or a list, or `None` if the text is neither. A separator
    /// or bracket for which `is_symbol` is true is a cell like any other. An empty cell is a space.
    ///
    /// # Errors
    /// If the rows make no rectangle within the limit, or `cell` refuses a symbol.
    pub fn table<T>(
        &self,
        is_symbol: impl Fn(char) -> bool,
        notes: &mut Vec<Note>,
        cell: impl FnMut(char, Pos) -> Result<T, MapFault>,
    ) -> Result<Option<Grid<T>>, ReadError> {
        let (rows, parting) = if let Some(list) = self.list(&is_symbol) {
            self.rows_of_list(list)?
        } else {
            let first =
                self.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
            let is_used = |&one: &char| !is_symbol(one) && first.contains(one);
            let Some(separator) = SEPARATORS.into_iter().find(is_used) else { return Ok(None) };
            let is_row = |line: &&str| line.contains(separator) || !line.trim().is_empty();
            (self.lines().filter(is_row).collect(), Parting::By(separator))
        };
        self.fill(&rows, parting, notes, cell).map(Some)
    }

    /// The text from its first bracket, if only a name or an assignment stands before that.
    fn list(&self, is_symbol: impl Fn(char) -> bool) -> Option<&str> {
        let body = self.text[self.body.clone()].trim();
        let is_bracket = |found| OPENING.contains(&found) && !is_symbol(found);
        let value = body.split_once('=').map_or(body, |(_, value)| value).trim_start();
        let called =
            value.trim_start_matches(|found: char| found.is_ascii_lowercase() || found == '.');
        let list = if called.starts_with('(') { called } else { value };
        list.starts_with(is_bracket).then_some(list)
    }

    /// The innermost lists, or else the strings of the one list.
    fn rows_of_list<'a>(&self, list: &'a str) -> Result<(Vec<&'a str>, Parting), ReadError> {
        let is_glue = |found: char| found.is_whitespace() || SEPARATORS.contains(&found);
        let stray = |text: &str| match text.trim_start_matches(is_glue) {
            "" => Ok(()),
            rest => Err(self.fail(rest, MapFault::Unparted)),
        };
        let (mut rows, mut is_open) = (Vec::new(), false);
        for piece in
            list.split_inclusive(|found| OPENING.contains(&found) || CLOSING.contains(&found))
        {
            match piece.strip_suffix(CLOSING) {
                Some(row) if is_open => rows.push(row),
                closed => stray(closed.or(piece.strip_suffix(OPENING)).unwrap_or(piece))?,
            }
            is_open = piece.ends_with(OPENING);
        }
        match rows[..] {
            [only]
                if only
                    .split(QUOTES)
                    .skip(1)
                    .step_by(2)
                    .any(|string| string.chars().nth(1).is_some()) =>
            {
                only.split(QUOTES).step_by(2).try_for_each(stray)?;
                Ok((only.split(QUOTES).skip(1).step_by(2).collect(), Parting::Nothing))
            }
            _ => Ok((rows, Parting::Items)),
        }
    }

    fn fill<T>(
        &self,
        rows: &[&str],
        parting: Parting,
        notes: &mut Vec<Note>,
        mut cell: impl FnMut(char, Pos) -> Result<T, MapFault>,
    ) -> Result<Grid<T>, ReadError> {
        // A spreadsheet may leave empty rows and columns around the map.
        let used = |row: &&str| {
            let is_used = |(_, field): &(usize, &str)| {
                !(field.is_empty() && matches!(parting, Parting::By(_)))
            };
            let mut places =
                parting.fields(row).enumerate().filter(is_used).map(|(place, _)| place);
            places.next().map(|first| (first, places.last().unwrap_or(first) + 1))
        };
        let spans = rows.iter().filter_map(used);
        let (left, right) =
            spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default();
        let top = rows.iter().position(|row| used(row).is_some()).unwrap_or(0);
        let rows =
            &rows[top..rows.iter().rposition(|row| used(row).is_some()).map_or(0, |last| last + 1)];
        let width = |row| parting.fields(row).take(right).skip(left).count();
        let cols = rows.first().map_or(0, |first| width(first));

        let (mut cells, mut first_empty) = (Vec::new(), None);
        for (row, line) in rows.iter().enumerate() {
            for (col, field) in parting.fields(line).take(right).skip(left).enumerate() {
                let mut symbols = field.chars();
                let made = match (symbols.next(), symbols.next()) {
                    _ if cells.len() == self.limit => Err(MapFault::TooLarge { limit: self.limit }),
                    (symbol, None) => cell(symbol.unwrap_or(' '), Pos::new(row, col)),
                    _ => Err(MapFault::Unparted),
                };
                cells.push(made.map_err(|fault| self.fail(field, fault))?);
                first_empty = first_empty.or(field.is_empty().then_some(field));
            }
            if width(line) != cols {
                let fault = MapFault::Ragged { row: row + 1, found: width(line), cols };
                return Err(self.fail(&line[line.len()..], fault));
            }
        }
        notes.extend(first_empty.map(|field| self.choice(field, phrase!("empty-cells"))));
        Grid::new(cols, cells).map_err(|_| self.fail(&self.text, MapFault::Empty))
    }
}

impl Parting {
    /// Each cell's text, with no quotes and no blanks around it.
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
            Self::Nothing => Box::new(row.split_inclusive(|_| true)),
        }
    }
}
