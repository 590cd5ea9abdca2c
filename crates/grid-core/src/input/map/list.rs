//! Maps that are written as a Python, JSON or C list of lists or of strings.

use super::table::{Parting, QUOTES, SEPARATORS};
use super::{MapFault, MapText};
use crate::input::ReadError;

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

impl MapText {
    /// The text from its first bracket, if only a name or an assignment stands before that.
    pub(super) fn list(&self, is_symbol: impl Fn(char) -> bool) -> Option<&str> {
        let body = self.text[self.body.clone()].trim();
        let is_bracket = |found| OPENING.contains(&found) && !is_symbol(found);
        let value = body.split_once('=').map_or(body, |(_, value)| value).trim_start();
        let called =
            value.trim_start_matches(|found: char| found.is_ascii_lowercase() || found == '.');
        let list = if called.starts_with('(') { called } else { value };
        list.starts_with(is_bracket).then_some(list)
    }

    /// The innermost lists, or else the strings of the one list.
    pub(super) fn rows_of_list<'a>(
        &self,
        list: &'a str,
    ) -> Result<(Vec<&'a str>, Parting), ReadError> {
        let rows = self.innermost_lists(list)?;
        if let [only] = rows[..] {
            let strings = only.split(QUOTES).skip(1).step_by(2);
            if strings.clone().any(|string| string.chars().nth(1).is_some()) {
                let mut between = only.split(QUOTES).step_by(2);
                between.try_for_each(|text| self.check_between_rows(text))?;
                return Ok((strings.collect(), Parting::Characters));
            }
        }
        Ok((rows, Parting::Items))
    }

    fn innermost_lists<'a>(&self, list: &'a str) -> Result<Vec<&'a str>, ReadError> {
        let is_bracket = |found| OPENING.contains(&found) || CLOSING.contains(&found);
        let (mut rows, mut is_open, mut has_ended) = (Vec::new(), false, false);
        for piece in list.split_inclusive(is_bracket) {
            let inside = piece.strip_suffix(is_bracket).unwrap_or(piece);
            let is_closing = piece.ends_with(CLOSING);
            if is_open && is_closing {
                // A list that nests three deep holds several maps.
                if has_ended {
                    return Err(self.fail(inside, MapFault::SecondMap));
                }
                rows.push(inside);
            } else {
                self.check_between_rows(inside)?;
                has_ended |= is_closing;
            }
            // In `[S][.]`, the brackets hold cells and not rows.
            let is_parted = inside.contains([',', '\n']);
            if !is_open && !rows.is_empty() && piece.ends_with(OPENING) && !is_parted {
                return Err(self.fail(piece, MapFault::Unparted));
            }
            is_open = piece.ends_with(OPENING);
        }
        Ok(rows)
    }

    /// Only separators and blanks may stand between the rows of a list.
    fn check_between_rows(&self, text: &str) -> Result<(), ReadError> {
        let is_glue = |found: char| found.is_whitespace() || SEPARATORS.contains(&found);
        match text.trim_start_matches(is_glue) {
            "" => Ok(()),
            stray => Err(self.fail(stray, MapFault::Unparted)),
        }
    }
}
