//! Judge input or a map, cut into the cases that the page edits.

mod maps;

use std::cmp::Ordering;

use anyhow::{Error, anyhow};
use grid_core::input::{Note, ReadError, Reader};
use grid_core::{Direction, Pos};
use grid_messages::tr;
use serde::{Deserialize, Serialize};
use tempter::Maze;

use maps::Mapped;

const MOST_SIDE: usize = 600;
const MOST_CASES: usize = 10_000;
/// What **Copy input** puts below a map, followed by T.
const MAP_COMMAND: &str = "tempter --map --time ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Problem {
    Tempter,
    RobotMotion,
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    /// In digits, since a script's numbers cannot hold every T.
    pub number: String,
    pub rows: Vec<String>,
    /// Empty, or a digit for each cell: 1 for a thin wall to its east, plus 2 for one to its south.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub thin: String,
}

impl Case {
    fn new(number: u64, rows: Vec<String>) -> Self {
        Self { number: number.to_string(), rows, thin: String::new() }
    }

    fn of_maze(time: u64, maze: &Maze) -> Self {
        let letter = |row, col| {
            maze.cell(Pos::new(row, col)).map_or('.', |cell| char::from(b"SDX."[cell as usize]))
        };
        let rows =
            (0..maze.rows()).map(|row| (0..maze.cols()).map(|col| letter(row, col)).collect());
        let mut thin = Vec::new();
        for (Pos { row, col }, side) in maze.thin_walls() {
            thin.resize(maze.rows() * maze.cols(), b'0');
            thin[row * maze.cols() + col] += if side == Direction::East { 1 } else { 2 };
        }
        Self { thin: thin.into_iter().map(char::from).collect(), ..Self::new(time, rows.collect()) }
    }
}

/// The walls that a case's `thin` stands for.
pub fn thin_walls(thin: &str, cols: usize) -> impl Iterator<Item = (Pos, Direction)> {
    thin.bytes().enumerate().flat_map(move |(cell, digit)| {
        let pos = Pos::new(cell / cols.max(1), cell % cols.max(1));
        let sides = [(1, Direction::East), (2, Direction::South)].into_iter();
        sides.filter(move |side| digit & side.0 != 0).map(move |side| (pos, side.1))
    })
}

#[derive(Serialize)]
pub struct Reading {
    problem: Problem,
    cases: Vec<Case>,
    /// Why the cases end early.
    error: Option<String>,
    /// The line and the character of a fault in the text, from 1.
    place: Option<(u64, u64)>,
    notes: Vec<String>,
}

impl Reading {
    fn new(problem: Problem, cases: Vec<Case>, error: Option<Error>, notes: Vec<String>) -> Self {
        let place = match error.as_ref().and_then(Error::downcast_ref) {
            Some(ReadError::Syntax(syntax)) => Some((syntax.line, syntax.column)),
            _ => None,
        };
        Self { problem, cases, error: error.map(|error| error.to_string()), place, notes }
    }
}

/// Reads `input` as whichever problem its letters point to, or else as the `open` one. The other gets
/// its turn only if that finds no case.
pub fn read_any(open: Problem, input: &[u8]) -> Reading {
    if let Some(reading) = read_copied_maps(input) {
        return reading;
    }
    let (likelier, is_evident) = match maps::arrows_against_walls(input) {
        Ordering::Greater => (Problem::RobotMotion, true),
        Ordering::Less => (Problem::Tempter, true),
        Ordering::Equal => (open, false),
    };
    let other = if likelier == Problem::Tempter { Problem::RobotMotion } else { Problem::Tempter };
    let first = read(likelier, input, true);
    // Broken arrows would pass for a map of slopes.
    let second = first
        .cases
        .is_empty()
        .then(|| read(other, input, !is_evident || other == Problem::RobotMotion));
    second.filter(|second| !second.cases.is_empty()).unwrap_or(first)
}

/// Reads what **Copy input** makes of several mazes with thin walls: maps, each of which ends in the
/// command that gives its T. Gives `None` for any other text.
fn read_copied_maps(input: &[u8]) -> Option<Reading> {
    let text = str::from_utf8(input).ok().filter(|text| text.matches(MAP_COMMAND).count() > 1)?;
    let lines: Vec<_> = text.trim_end().lines().collect();
    let (mut cases, mut lines_before) = (Vec::new(), 0);
    for map in lines.split_inclusive(|line| line.starts_with(MAP_COMMAND)) {
        // Blank lines stand for the earlier maps, so that a fault is given its line in the whole text.
        let read = |padding| {
            let map = "\n".repeat(padding) + &map.join("\n");
            tempter::JudgeFormat::read_map(map.as_bytes(), &mut Vec::new())
        };
        match read(0).or_else(|_| read(lines_before)) {
            Ok(case) => cases.push(case),
            Err(error) => return Some(Reading::new(Problem::Tempter, cases, Some(error), vec![])),
        }
        lines_before += map.len();
    }
    Some(Reading::new(Problem::Tempter, cases, None, Vec::new()))
}

pub fn read(problem: Problem, input: &[u8], may_be_map: bool) -> Reading {
    match problem {
        Problem::Tempter => read_as::<tempter::JudgeFormat>(problem, input, may_be_map),
        Problem::RobotMotion => read_as::<robot_motion::JudgeFormat>(problem, input, may_be_map),
    }
}

fn read_as<F: Mapped>(problem: Problem, input: &[u8], may_be_map: bool) -> Reading {
    let mut is_headless = false;
    let (mut reader, mut cases) = (Reader::<_, F>::new(input), Vec::new());
    let error = loop {
        let record = match reader.read() {
            Ok(Some(record)) => record,
            Err(ReadError::Syntax(error)) if cases.is_empty() && error.lacks_header() => {
                is_headless = true;
                break Some(ReadError::Syntax(error).into());
            }
            end => break end.err().map(Error::from),
        };
        let (rows, cols, number) = (record.rows(), record.cols(), cases.len() + 1);
        if rows.max(cols) > MOST_SIDE {
            break Some(anyhow!(tr!("case-too-large", number, rows, cols, most = MOST_SIDE)));
        } else if number > MOST_CASES {
            break Some(anyhow!(tr!("too-many-cases", most = MOST_CASES)));
        }
        let rows = record.cells().chunks(cols).map(|row| String::from_utf8_lossy(row).into());
        cases.push(Case::new(record.number(), rows.collect()));
    };
    let notes = reader.take_notes();
    let is_whole =
        error.is_none() && !notes.iter().any(|note| matches!(note, Note::TextAfterEnd { .. }));
    // Rows of 0 and 1 begin as a header or the terminator does, so a map is tried wherever text is
    // left over and there is no case.
    if may_be_map && cases.is_empty() && !is_whole {
        let mut notes = Vec::new();
        match F::read_map(input, &mut notes) {
            Ok(case) => return Reading::new(problem, vec![case], None, notes),
            Err(error) if is_headless => {
                return Reading::new(problem, cases, Some(error), Vec::new());
            }
            Err(_) => {}
        }
    }
    Reading::new(problem, cases, error, notes.iter().map(maps::told).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAZE: fn(&[u8]) -> Reading = |input| read_any(Problem::Tempter, input);
    const ARROWS: fn(&[u8]) -> Reading = |input| read_any(Problem::RobotMotion, input);

    #[test]
    fn a_map_opens_as_a_case_with_a_note_for_each_choice() {
        for (read, text, case, notes) in [
            (MAZE, "S.#\n#.E", "3 S.X X.D", 1),
            (MAZE, "S#E", "1 SXD", 1),
            (MAZE, "#.##\n#>.#\n##.#", "3 XSXX X..X XXDX", 2),
            (MAZE, "..S.", "2 D.S.", 2),
            (MAZE, "type octile\nheight 2\nwidth 5\nmap\n.T...\n.T@@.", "3 .XS.. .XXXD", 2),
            (ARROWS, "[[0, 0, 1],\n [1, 0, 0]]", "3 S.X X.D", 3),
            (MAZE, "0 0 1\n1 0 0", "3 S.X X.D", 3),
            (ARROWS, "+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+", "3 SD ..", 2),
            (MAZE, "0 0 0\n1 1 0", "3 S.. XXD", 3),
            (MAZE, "+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+\ntempter --map --time 6\n", "6 SD ..", 1),
            (ARROWS, "2 3\nA.#\n#.B", "3 S.X X.D", 1),
            (ARROWS, "```\n0.0 0.0 1.0\n1.0 0.0 0.0\n```", "3 S.X X.D", 3),
            (MAZE, "2 3\n>>v\n^<<", "1 EES NWW", 1),
            (MAZE, "1 2 7\nSD", "7 SD", 0),
            (ARROWS, ">>v\n^<<", "1 EES NWW", 1),
            (ARROWS, "RRD\nULL", "1 EES NWW", 1),
        ] {
            let reading = read(text.as_bytes());
            assert_eq!(reading.error, None, "{text}");
            let Case { number, rows, .. } = &reading.cases[0];
            assert_eq!(format!("{number} {}", rows.join(" ")), case);
            assert_eq!(reading.notes.len(), notes, "{:?}", reading.notes);
        }
    }

    #[test]
    fn a_broken_file_gets_the_error_of_its_own_problem() {
        for (reading, problem) in [
            (MAZE(b">>v\n^.<"), Problem::RobotMotion),
            (MAZE(b"2 2 1\nNE\nW?"), Problem::RobotMotion),
            (ARROWS(b"ESS\nS.E\nEES"), Problem::RobotMotion),
            (MAZE(b"2 3 1\nESS\n.EE"), Problem::RobotMotion),
            (ARROWS(b"1 3 1 S?D\n1 2 1 SD\n1 3 1 S.D"), Problem::Tempter),
            (ARROWS(b"S.#\n#?E"), Problem::Tempter),
            (ARROWS(b"2 2 1\nS.\n?D"), Problem::Tempter),
        ] {
            assert!(
                reading.cases.is_empty() && reading.error.is_some() && reading.problem == problem
            );
        }
    }

    #[test]
    fn a_fault_has_its_place_in_the_whole_text() {
        let map = "+-+-+\n|S|D|\n+ + +\n|   |\n+-+-+\ntempter --map --time 3\n\n";
        for (text, cases, place) in [
            ("1 2 1\nSD\n1 3 2\nS?D".into(), 1, Some((4, 2))),
            ("S.#\n#?E".into(), 0, Some((2, 2))),
            (map.repeat(3), 3, None),
            (map.repeat(2) + &map.replace('D', "S"), 2, Some((16, 4))),
        ] {
            let reading = MAZE(text.as_bytes());
            assert_eq!((reading.cases.len(), reading.place), (cases, place), "{text}");
        }
    }

    #[test]
    fn a_terminator_alone_is_no_map() {
        for text in ["0 0 0", "0 0\r\n", "Sample Input\n0 0 0\n"] {
            assert!(MAZE(text.as_bytes()).cases.is_empty(), "{text}");
        }
    }

    #[test]
    fn an_error_is_that_of_the_evident_form_and_names_no_option() {
        for (text, expected) in [
            ("1 3 2\nS#D", "did you mean `X`?"),
            ("S.#\n#?E", "2:2: case 1: `?` is not a symbol"),
            ("###\n#.#\n###", "no two open cells"),
            (&".".repeat(MOST_SIDE + 1), "1×601"),
        ] {
            let error = MAZE(text.as_bytes()).error.unwrap();
            assert!(error.contains(expected) && !error.contains("--"), "{error}");
        }
    }
}
