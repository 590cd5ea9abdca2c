//! Judge input or a map, cut into the cases that the page edits.

mod maps;

use std::fmt::Display;

use anyhow::{Result, ensure};
use grid_core::input::{ReadError, Reader};
use serde::{Deserialize, Serialize};

use maps::Mapped;

const MOST_SIDE: usize = 600;
const MOST_CASES: usize = 10_000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Tempter,
    RobotMotion,
}

#[derive(Serialize)]
pub struct Case {
    /// In digits, since a script's numbers cannot hold every T.
    number: String,
    rows: Vec<String>,
}

impl Case {
    fn new(number: usize, grid: &impl Display) -> Self {
        Self {
            number: number.to_string(),
            rows: grid.to_string().lines().map(Into::into).collect(),
        }
    }
}

#[derive(Default, Serialize)]
pub struct Reading {
    cases: Vec<Case>,
    /// Why the cases end early.
    error: Option<String>,
    notes: Vec<String>,
}

pub fn read<F: Mapped>(input: &[u8]) -> Reading {
    let (mut reader, mut cases) = (Reader::<_, F>::new(input), Vec::new());
    let error = loop {
        let record = match reader.read() {
            Ok(Some(record)) => record,
            Err(ReadError::Syntax(error)) if cases.is_empty() && error.lacks_header() => {
                return read_map::<F>(input);
            }
            end => break end.err().map(|error| error.to_string()),
        };
        let (rows, cols, number) = (record.rows(), record.cols(), cases.len() + 1);
        if let Err(error) = check_size(format_args!("case {number}"), rows, cols) {
            break Some(error.to_string());
        } else if number > MOST_CASES {
            break Some(format!("the page takes only the first {MOST_CASES} cases"));
        }
        let rows = record.cells().chunks(cols).map(|row| String::from_utf8_lossy(row).into());
        cases.push(Case { number: record.number().to_string(), rows: rows.collect() });
    };
    Reading { cases, error, notes: reader.take_notes().iter().map(ToString::to_string).collect() }
}

fn read_map<F: Mapped>(input: &[u8]) -> Reading {
    let mut notes = Vec::new();
    match F::read_map(input, &mut notes) {
        Ok(case) => Reading { cases: Vec::from_iter(case), error: None, notes },
        Err(error) => Reading { error: Some(error.to_string()), ..Reading::default() },
    }
}

fn check_size(name: impl Display, rows: usize, cols: usize) -> Result<()> {
    ensure!(
        rows.max(cols) <= MOST_SIDE,
        "{name} is {rows}×{cols}; the page takes {MOST_SIDE} to a side, and the command more"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAZE: fn(&[u8]) -> Reading = read::<tempter::JudgeFormat>;
    const ARROWS: fn(&[u8]) -> Reading = read::<robot_motion::JudgeFormat>;

    #[test]
    fn a_map_opens_as_a_case_with_a_note_for_each_choice() {
        for (read, text, case, notes) in [
            (MAZE, "S.#\n#.E", "3 S.X X.D", 1),
            (MAZE, "S#E", "1 SXD", 1),
            (MAZE, "#.##\n#>.#\n##.#", "3 XSXX X..X XXDX", 2),
            (MAZE, "..S.", "2 D.S.", 2),
            (MAZE, "type octile\nheight 2\nwidth 5\nmap\n.T...\n.T@@.", "3 .XS.. .XXXD", 2),
            (MAZE, "1 2 7\nSD", "7 SD", 0),
            (ARROWS, ">>v\n^<<", "1 EES NWW", 1),
            (ARROWS, "RRD\nULL", "1 EES NWW", 1),
        ] {
            let reading = read(text.as_bytes());
            assert_eq!(reading.error, None, "{text}");
            let Case { number, rows } = &reading.cases[0];
            assert_eq!(format!("{number} {}", rows.join(" ")), case);
            assert_eq!(reading.notes.len(), notes, "{:?}", reading.notes);
        }
    }

    #[test]
    fn a_map_of_the_other_problem_is_left_to_it() {
        for reading in [MAZE(b">>v\n^<<"), MAZE(b">>v\n^?<"), ARROWS(b"S.#\n#?E")] {
            assert!(reading.cases.is_empty() && reading.error.is_none());
        }
    }

    #[test]
    fn an_error_is_that_of_the_evident_form_and_names_no_option() {
        for (text, expected) in [
            ("1 3 2\nS#D", "did you mean `X`?"),
            ("S.#\n#?E", "2:2: case 1: `?` is no symbol"),
            ("###\n#.#\n###", "no two open cells"),
            (&".".repeat(MOST_SIDE + 1), "the map is 1×601"),
        ] {
            let error = MAZE(text.as_bytes()).error.unwrap();
            assert!(error.contains(expected) && !error.contains("--"), "{error}");
        }
    }
}
