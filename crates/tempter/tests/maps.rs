//! Maps, through the library and through the command.

mod oracle;

use std::io::{self, Read};

use proptest::prelude::*;
use tempter::{Answer, Budget, Direction, MapReader, Maze, Outcome, Pos};

/// The maze's rows on one line, or the error.
fn told(mut reader: MapReader, input: impl Read) -> String {
    match reader.read(input) {
        Ok(maze) => maze.to_string().trim_end().replace('\n', " "),
        Err(error) => error.to_string(),
    }
}

fn plain(text: &str) -> String {
    told(MapReader::default(), text.as_bytes())
}

#[test]
fn a_solution_that_is_drawn_in_is_floor() {
    let solved = "#####\n#S# #\n#?# #\n#??E#\n#####";
    for symbol in ["X", "+", "*", "o"] {
        assert_eq!(
            plain(&solved.replace('?', symbol)),
            "XXXXX XSX.X X.X.X X..DX XXXXX",
            "{symbol}"
        );
    }
    assert_eq!(plain("#X###\n#XX #\n##X##"), "XSXXX X...X XXDXX");
    let half_solved = solved.replace("??", "  ").replace('?', "X");
    assert!(plain(&half_solved).starts_with("3:2: case 1: this map has other walls, so `X`"));
    let as_wall = told(MapReader::default().wall("X"), half_solved.as_bytes());
    assert_eq!(as_wall, "XXXXX XSX.X XXX.X X..DX XXXXX");
    assert_eq!(plain("S.X.\n#..D"), "S.X. X..D");
    assert_eq!(plain("SXD"), "SXD");
}

#[test]
fn each_form_reads_as_its_maze() {
    for (text, maze) in [
        ("S.#\n#.E", "S.X X.D"),
        ("\u{feff}\r\n s . █ \r\n\r\n # . g\t\r\u{1a}", "S.X X.D"),
        ("S #\n# D", "S.X X.D"),
        ("S  \n#D ", "S.. XD."),
        ("#.#\n#.#\n#.#", "XSX X.X XDX"),
        ("# ##\n#   \n####", "XSXX X..D XXXX"),
        ("# ##\n#\n####", "XSXX X..D XXXX"),
        ("  # ## \n  #     \n  ####\t\n \n", "XSXX X..D XXXX"),
    ] {
        assert_eq!(plain(text), maze, "{text:?}");
    }
    let utf16: Vec<_> = "\u{feff}S█\r\n.D".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(told(MapReader::default(), &utf16[..]), "SX .D");
}

#[test]
fn options_win_over_the_map() {
    let new = MapReader::default;
    let (corner, far) = (Pos::new(0, 0), Pos::new(1, 2));
    let moving_ai = "type octile\nheight 2\nwidth 3\nmap\nS@T\nG..";
    for (reader, text, maze) in [
        (new().start(corner).door(far), moving_ai, "SXX ..D"),
        (new().start(corner).door(far).floor("T"), moving_ai, "SX. ..D"),
        (new().start(corner), ".SS\n..D", "S.. ..D"),
        (new().start(Pos::new(2, 1)), "#.#\n#.#\n#.#", "XDX X.X XSX"),
        (new().wall("1E").floor("0"), "S 0 1\nE 0 D", "S.X X.D"),
        (new().wall("+-|"), "+ +\n| |\n+ +", "XSX X.X XDX"),
        (new().floor(" "), "S\n. D", "S.. ..D"),
    ] {
        assert_eq!(told(reader, text.as_bytes()), maze, "{text:?}");
    }
}

#[test]
fn separators_and_brackets_are_no_cells() {
    for text in [
        "S,0,1\n1,0,D",
        "Title: my maze\n;;;\n;S; 0;1;\r\n;1; 0;\"D\";\n;;;\n\n1 = wall",
        "S\t\t1\n1\t\tD",
        "[['S', 0, 1],\n ['1', 0, 'D'],]",
        "char maze[2][3] = {{S,0,1},{1,0,D}};",
        "maze = np.array([[S 0 1]\n [1 0 D]])",
        "[\n \"S 1\",\n \"1 D\"\n]",
        "S   1\n1   D",
    ] {
        assert_eq!(
            told(MapReader::default().floor("0").wall("1"), text.as_bytes()),
            "S.X X.D",
            "{text:?}"
        );
    }
    assert_eq!(told(MapReader::default().floor(","), "S,D".as_bytes()), "S.D");
    assert_eq!(
        told(MapReader::default().wall("⬛\u{fe0f}"), "S⬛\u{fe0f}D\n.⬛.".as_bytes()),
        "SXD .X."
    );
}

#[test]
fn each_choice_between_readings_gets_a_note() {
    for (text, maze, note) in [
        ("# # #\n# S\n# # #\n  D #", "XXX XS. XXX .DX", "1: read every second column"),
        ("S #\n# D", "S.X X.D", "1: read the spaces as floor"),
        ("S,,D", "S.D", "1: read each empty cell"),
        ("S.\n..\n\n..\n.D", "S. .. .. .D", "4: joined the rows"),
        ("S.D\n\nS = start, E = exit", "S.D", "3: ignored the text below"),
        ("##S ##\n##D ##", "XXS.XX XXD.XX", "1: read each character"),
        ("###\n#S#\n \n#D#\n###", "XXX XSX ... XDX XXX", "3: filled 1"),
        ("###\n#S#\n   \n#D#\n###\n   ", "XXX XSX ... XDX XXX", ""),
        ("S.\n\n..\n\n.D", "S. .. .D", ""),
    ] {
        let mut reader = MapReader::default();
        assert_eq!(
            reader.read(text.as_bytes()).unwrap().to_string().trim_end().replace('\n', " "),
            maze
        );
        let notes: String = reader.take_notes().iter().map(ToString::to_string).collect();
        assert!(
            notes.starts_with(note) && notes.is_empty() == note.is_empty(),
            "{text:?}: {notes}"
        );
    }
}

#[test]
fn each_room_between_thin_walls_is_a_cell() {
    let drawn = "+---+---+\n| S | D |\n+   +   +\n|       |\n+---+---+\n";
    for text in [
        drawn,
        "  o-o-o\r\n  |S|G|\r\n  o o o\r\n  |   |\r\n  o-o-o",
        "+  +--+\n|  |\n+  +  +\n|     |\n+--+--+",
        "+S +--+\n|  |  |\n|  |  E\n+  +  +\n|     |\n|     |\n+-----+",
        "┌─┬─┐\n│S│D│\n│ ╵ │\n│   │\n└───┘",
    ] {
        let maze = MapReader::default().read(text.as_bytes()).unwrap();
        assert_eq!(
            (maze.to_string(), maze.all_times().working()),
            (drawn.into(), &[3][..]),
            "{text}"
        );
    }
    let maze = MapReader::default().read(drawn.as_bytes()).unwrap();
    let picture = maze.explain(3).scene().to_text(grid_core::draw::TextStyle::new(80, false));
    assert!(picture.contains("S | D"), "{picture}");
    assert!(MapReader::default().read_cells(drawn.as_bytes()).is_err());
}

/// The times of all routes, by a walk over the text of the drawing.
fn times_in_drawing(
    text: &mut [Vec<u8>],
    (y, x): (usize, usize),
    time: usize,
    found: &mut Vec<u64>,
) {
    match text[y][x] {
        b'D' => found.push(time as u64),
        b'X' => {}
        mark => {
            text[y][x] = b'X';
            for (wall, room) in [
                ((y - 1, x), (y.wrapping_sub(2), x)),
                ((y + 1, x), (y + 2, x)),
                ((y, x - 2), (y, x.wrapping_sub(4))),
                ((y, x + 2), (y, x + 4)),
            ] {
                if text[wall.0][wall.1] == b' ' {
                    times_in_drawing(text, room, time + 1, found);
                }
            }
            text[y][x] = mark;
        }
    }
}

proptest! {
    #![proptest_config(oracle::config(200))]
    #[test]
    fn every_question_heeds_thin_walls(
        (rows, cols) in (2..5_usize, 2..6_usize),
        places in Just((0..20).collect::<Vec<usize>>()).prop_shuffle(),
        walls in prop::collection::vec((0..4_usize, 0..5_usize, 0..4_usize), 1..8),
    ) {
        let mut cells = vec![b'.'; rows * cols];
        places.iter().filter(|&&place| place < rows * cols).zip(b"SDX").for_each(|(&place, &letter)| cells[place] = letter);
        let mut maze: Maze = oracle::text(&cells.chunks(cols).map(Into::into).collect()).parse().unwrap();
        maze.add_thin_wall(Pos::new(0, 0), Direction::East).unwrap();
        walls.into_iter().for_each(|(row, col, side)| maze.add_thin_wall(Pos::new(row, col), Direction::ALL[side]).unwrap());
        let (text, budget, mut times) = (maze.to_string(), Budget::default(), Vec::new());
        prop_assert_eq!(&MapReader::default().read(text.as_bytes()).unwrap(), &maze);
        let mut drawing: Vec<Vec<u8>> = text.lines().map(Into::into).collect();
        times_in_drawing(&mut drawing, (2 * maze.start().row + 1, 4 * maze.start().col + 2), 0, &mut times);
        times.sort_unstable();

        prop_assert_eq!(maze.shortest(), times.first().copied());
        prop_assert_eq!(maze.longest(&budget, |_| {}).unwrap().steps(), times.last().copied());
        let all_times = maze.all_times();
        for time in 0..=(rows * cols) as u64 {
            let routes = times.iter().filter(|&&other| other == time).count();
            let plain = tempter::plain::search(&maze, time, tempter::plain::Cuts::ALL, |_| true).unwrap();
            let explanation = maze.explain(time);
            for outcome in [&plain, explanation.outcome()] {
                prop_assert_eq!(outcome.as_str(), if routes > 0 { "YES" } else { "NO" });
                prop_assert!(!matches!(outcome, Outcome::Yes(route) if route.moves().len() as u64 != time || !maze.allows(route)));
            }
            prop_assert_eq!(all_times.working().contains(&time), routes > 0);
            prop_assert_eq!(maze.count_routes(Some(time), &budget, |_| {}).unwrap().to_string(), routes.to_string());
        }
    }
}

#[test]
fn a_filled_row_gets_a_note() {
    let mut reader = MapReader::default();
    reader.read("# ##\n#\n####".as_bytes()).unwrap();
    assert_eq!(reader.take_notes()[0].to_string(), "2: filled 1 short row with floor");
}

#[test]
fn each_fault_has_its_place_and_cause() {
    for (text, expected) in [
        ("", "1:1: case 1: the map has no rows"),
        ("S.█\r\n█>D", "2:2: case 1: `>` is not a symbol"),
        ("S.\0", "1:3: case 1: a zero byte"),
        ("S..\n.D", "2:3: case 1: row 2 has 2 cells, but the first row has 3"),
        ("S.\n..D", "2:3: case 1: row 2 has 3"),
        ("S #\n D", "2:3: case 1: row 2 has 2"),
        ("###\n#SD#\n###", "2:4: case 1: row 2 has 4"),
        ("#S .#\n#. D#", "1:3: case 1: a blank stands"),
        ("S.\nSD", "2:1: case 1: this is a second start"),
        ("SE\n.G", "2:2: case 1: this is a second door"),
        ("...\n...", "1:1: case 1: the map marks no start"),
        ("#.#\n#S#\n#.#", "1:1: case 1: the map marks no door"),
        ("S,.\n..,D", "2:1: case 1: in a table"),
        ("S,.\n.,.,D", "2:6: case 1: row 2 has 3"),
        ("[[S, .], ? [., D]]", "1:10: case 1: in a table"),
        ("+--+--+\n|S  |D|\n+--+--+", "2:5: case 1: this does not fit"),
        ("version 1\n0 a.map 1 1", "1:1: case 1: this is a Moving AI scenario"),
        ("type a\nheight 2\nwidth 2\nmap\n..", "2:1: case 1: the header gives a height of 2"),
        ("type a\nwidth 3\nheight 1\nmap\n..", "2:1: case 1: the header gives a width of 3"),
        ("type a\nheight 9999\nwidth 9999\nmap", "2:1: case 1: a grid of 9999×9999 is past"),
        ("type a\nheight 1", "2:9: case 1: the map's header needs `width N`"),
        ("type a\nheight 1\nwidth 2\n..", "4:1: case 1: the map's header needs `map`"),
    ] {
        assert!(plain(text).starts_with(expected), "{text:?}: {}", plain(text));
    }
    for (door, expected) in [
        (Pos::new(1, 1), "2:2: case 1: the door, at row 2, column 2, is in a wall"),
        (Pos::new(0, usize::MAX), "is outside the grid of 2×2"),
        (Pos::new(0, 0), "the start and the door are both at"),
    ] {
        let error = told(MapReader::default().door(door), "S.\n.#".as_bytes());
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_map_past_the_limit_is_refused() {
    let filled = format!("{wall}\n{}{wall}", "#\n".repeat(9999), wall = "#".repeat(9999));
    let endless = [b'.', b'\n'].map(|byte| told(MapReader::default(), io::repeat(byte)));
    for error in endless.into_iter().chain([plain(&filled)]) {
        assert!(error.contains("past the limit"), "{error}");
    }
}

proptest! {
    #[test]
    fn no_text_panics(text in "(type a\nheight 2\nwidth 2\nmap\n)?[##█.SD  \t\u{a0}\n\n\r\u{1a}?]{0,16}|[\\[\\]\\[,;\t'=S é\n]{0,16}|\\+-?-\\+\n[-++||  SD#é\n]{0,20}") {
        plain(&text);
        told(MapReader::default().floor(" "), text.as_bytes());
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_answers_a_map_or_names_the_cure() {
    use std::{fs, path::Path, process::Command};

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let trees = "type octile\nheight 1\nwidth 3\nmap\nT..";
    for (words, text, code, expected) in [
        ("--map --time 2", "S.E", 0, "YES"),
        ("--map --all-times --json --case 2 maze.map", "S.E", 0, r#"{"case":2"#),
        ("--map --time 2 --trace", "S.E", 0, "YES"),
        ("--map --time 1 --start 1,2 --door 1,3", trees, 0, "YES"),
        ("--time 1 --start 1,2", "1 3 2\nS.D", 0, "YES"),
        ("--door 1,2", "1 3 2\nSXD", 1, "--door"),
        ("--map", "S.E", 2, "--time"),
        ("--map --time 2 --wall ab --floor b", "S.E", 2, "both name 'b'"),
        ("--map --time 2 --start 0,1", "S.E", 2, "counted from 1"),
        ("--map --time 2", "S>E", 1, "both ways"),
        ("--map --time 3 maze.map", "+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+", 0, "YES\nYES"),
        ("--map --time 2 --wall ⬛\u{fe0f} --floor ⬜\u{fe0f}", "S⬜\u{fe0f}E", 0, "YES"),
        ("--map --time 2", trees, 1, "--start"),
        ("", trees, 1, "--map"),
        ("", "S.E", 1, "--map"),
        ("", "#.#", 1, "--map"),
        ("--validate", "#.#", 1, "--map"),
        ("", "Sample Input", 0, "title"),
    ] {
        fs::write(folder.join("maze.map"), text).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_tempter"));
        command.current_dir(folder).args(words.split_whitespace()).arg("maze.map");
        let output = command.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(code) && said.contains(expected), "{words}: {said}");
    }
}
