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

fn digits(text: &str) -> String {
    told(MapReader::default().floor("0").wall("1"), text.as_bytes())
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
fn an_empty_line_is_refused_where_it_may_be_a_trimmed_row_of_floor() {
    for (text, place) in [("#####\n#S# #\n?\n# #E#\n# # #\n#####", "4:1"), ("S# #\n?\n##D#", "3:1")]
    {
        let error = plain(&text.replace('?', ""));
        assert!(error.starts_with(&format!("{place}: case 1: the empty line above")), "{error}");
    }
    assert_eq!(plain("#####\n#S# #\n     \n# #E#\n#####"), "XXXXX XSX.X ..... X.XDX XXXXX");
    for settled in ["#####\n\n#S E#\n\n#####", "3 5\n#####\n#S E#\n\n#####"] {
        assert_eq!(plain(settled), "XXXXX XS.DX XXXXX");
    }
}

#[test]
fn a_route_is_found_whatever_draws_the_walls_and_the_floor() {
    let maze = "XSXXX X...X X.X.X XXXDX";
    for text in [
        "# ###\n#XXX#\n# #X#\n### #",
        "#.###\n#...#\n# #.#\n###.#",
        "X*XXX\nX***X\nX X*X\nXXX*X",
        "XSXXX\nXxxxX\nX XxX\nXXXEX",
        "# S # # #\n# . . . #\n#   # . #\n# # # E #",
    ] {
        assert_eq!(plain(text), maze, "{text:?}");
    }
    assert_eq!(digits("1S111\n1XXX1\n101X1\n111D1"), maze);
    assert_eq!(digits("1S111\n1###1\n101#1\n111D1"), maze);
    assert_eq!(plain("█S███\n█###█\n█ █#█\n███D█"), maze);
    assert_eq!(plain("#S#\n#. \n#D#"), "XSX X.. XDX");
    assert!(plain("# ###\n#XX #\n# # #\n### #").starts_with("2:2: case 1: this map has other"));
}

#[test]
fn a_route_between_thin_walls_is_floor() {
    let clean = plain("+---+---+\n| S     |\n+---+   +\n| D     |\n+---+---+");
    for drawing in [
        "+---+---+\n| S   ? |\n+---+   +\n| D   ? |\n+---+---+",
        "+---+---+\n| S???? |\n+---+ ? +\n| D ? ? |\n+---+---+",
        "+--+--+\n ?? ??|\n+--+??+\n ?? ??|\n+--+--+",
        "2 2\n╔═╦═╗\n║S ?║\n╠═╸ ║\n║D ?║\n╚═╩═╝",
    ] {
        for symbol in ["X", "x", "*", "o", ".", "·", "█"] {
            let text = drawing.replace('?', symbol);
            assert_eq!(plain(&text), clean, "{text}");
        }
    }
    let shortest = |text: &str| MapReader::default().read(text.as_bytes()).unwrap().shortest();
    assert_eq!(shortest("+---+---+---+\n| S   #   D |\n+---+---+---+"), Some(2));
    assert_eq!(shortest("+---+---+---+\n| S  ###  D |\n+---+---+---+"), None);
    let half_solved = plain("+--+--+--+--+\n|S  X     D |\n+--+--+--+--+");
    assert!(half_solved.starts_with("2:5: case 1: this map has other walls"), "{half_solved}");
}

#[test]
fn a_line_that_begins_like_a_row_is_never_dropped() {
    for (text, expected) in [
        ("S..#\n...D\n.... last", "3:6: case 1: text stands beside"),
        ("S..#\n...D\n.... // last", "3:6: case 1: text stands beside"),
        ("S..#\n...D\n....last", "3:5: case 1: text stands beside"),
        ("S..#\n...D\n....最后一行", "3:5: case 1: text stands beside"),
        ("S..#\n...D\n.. last", "3:4: case 1: text stands beside"),
        ("#### top wall\n#SD#\n####", "1:6: case 1: text stands beside"),
        ("S . .\n. . D\n. . . (last row)", "3:7: case 1: text stands beside"),
        ("S,.,.\n.,.,D\n.,.,.,last row", "3:7: case 1: text stands beside"),
        ("S  #\n## D\n#      <- last", "3:8: case 1: text stands beside"),
        ("+-+-+\n|S D|\n+-+-+ south", "3:7: case 1: text stands beside"),
        ("S..#\n.... middle\n...D", "2:6: case 1: text stands beside"),
        ("S..#\n...D\nkq.#", "3:1: case 1: `k` is not a symbol"),
        ("S,NaN,.,.\n.,.,.,D", "1:3: case 1: text stands beside"),
        ("S . . D\nnan . . .", "2:1: case 1: text stands beside"),
        ("S##\n  #\n  D <- exit here", "3:5: case 1: text stands beside"),
        ("TWTW\nS..D", "1:1: case 1: `T` is not a symbol"),
        ("```\nS..#\n...D\n```\n.#..", "5:1: case 1: this line looks like a row"),
    ] {
        assert!(plain(text).starts_with(expected), "{text:?}: {}", plain(text));
    }
}

#[test]
fn titles_legends_and_fences_are_no_rows() {
    for text in [
        &b"Sample maze\nS...#\n#...D"[..],
        b"# Sample\nS...#\n#...D\n# - wall\nS - start",
        b"\xc3\xd4\xb9\xac\r\nS...#\r\n#...D\r\n\xc6\xf0\xb5\xe3: S",
        b"L\xf6sung\nS...#\n#...D",
        b"## Maze\n\n```text\nS...#\n#...D\n```\n\n---\n1. Solve it.",
        b"~~~\nS...#\n#...D\n~~~",
        b"```\n2 5\nS...#\n#...D",
    ] {
        assert_eq!(told(MapReader::default(), text), "S...X X...D", "{}", text.escape_ascii());
    }
    let in_row = told(MapReader::default(), &b"\xc3\xd4\xb9\xac\nS.\xdb\n..D"[..]);
    assert!(in_row.starts_with("2:3: case 1: a byte that is not UTF-8"), "{in_row}");
}

#[test]
fn a_size_line_is_checked_against_the_rows() {
    for size in ["2 3", "3 2", "2", "2\n3", "3\n2", "2,3", "2x3", "Maze\n 2\t3\r\n"] {
        assert_eq!(plain(&format!("{size}\nA.#\n#.B")), "S.X X.D", "{size:?}");
        for rows in ["S01\n10D", "S 0 1\n1 0 D", "S,0,1\n1,0,D", "[[S,0,1],\n[1,0,D]]"] {
            assert_eq!(digits(&format!("{size}\n{rows}")), "S.X X.D", "{size:?} {rows:?}");
        }
    }
    assert_eq!(plain("2 2\nS .\n. D"), "S. .D");
    let ten_rows = format!("10\n1011111111\n{}1111111101", "1000000001\n".repeat(8));
    assert!(digits(&ten_rows).starts_with("XSXXXXXXXX X........X"));
    for (text, expected) in [
        (
            "3 3\nS.#\n#.D",
            "1:1: case 1: this line gives the map's size, but the rows below it make a grid of 2×3",
        ),
        ("3\nS.#\n#.D", "1:1: case 1: this line gives the map's size"),
        ("2 4\nS.#\n#.D", "1:1: case 1: this line gives the map's size"),
        ("2 2\n+-+-+\n|S D|\n+-+-+", "1:1: case 1: this line gives the map's size"),
        ("2 3 7\nS.#\n#.D", "1:1: case 1: numbers above a map may give"),
        ("2 4\n0 0\n1 3\n..##\n#...", "2:1: case 1: numbers above a map may give"),
    ] {
        assert!(plain(text).starts_with(expected), "{text:?}: {}", plain(text));
    }
}

#[test]
fn a_top_row_of_digits_is_no_size_line() {
    assert_eq!(digits("11\nSD"), "XX SD");
    assert_eq!(digits("1 1\n0 0"), "XX SD");
    assert_eq!(digits("10\n10"), "XS XD");
    assert_eq!(digits("1\nS\nD"), "X S D");
}

#[test]
fn a_cell_may_be_a_whole_number_in_any_notation() {
    let template = "W F W\nW F W\n";
    for (wall, floor) in [
        ("1.0", "0.0"),
        ("1.", "-0."),
        ("1.000000000000000000e+00", "0.000000000000000000e+00"),
        ("1.00E+00", "0.00E+00"),
    ] {
        let text = template.replace('W', wall).replace('F', floor);
        let list = format!("[[{}]]", text.trim().replace('\n', "]\n ["));
        for text in [text.replace(' ', ","), format!("# saved\n2 3\n{text}"), list, text] {
            assert_eq!(digits(&text), "XSX XDX", "{text}");
        }
    }
    for (text, place) in
        [("1.0 0.5\n1.0 0.0", "1:5"), (" 0 -1\n-1  0", "1:4"), ("0 10\n10 0", "1:3")]
    {
        let expected = format!("{place}: case 1: in a table or a list, each cell is one symbol");
        assert!(digits(text).starts_with(&expected), "{text:?}: {}", digits(text));
    }
    assert_eq!(digits("1.1\n1.1"), "XSX XDX");
    assert_eq!(digits("  101 \n  101 "), "XSX XDX");
}

#[test]
fn a_maze_that_is_printed_twice_as_wide_has_a_cell_for_each_pair() {
    let doubled = "██████████\n██S ██ E██\n██  ██  ██\n██      ██\n██████████";
    assert_eq!(plain(doubled), "XXXXX XSXDX X.X.X X...X XXXXX");
    assert!(told(MapReader::default().floor(" "), doubled.as_bytes()).starts_with("XXXXXXXXXX "));
}

#[test]
fn each_form_reads_as_its_maze() {
    for (text, maze) in [
        ("S.#\n#.E", "S.X X.D"),
        ("\u{feff}\r\n s . █ \r\n\r\n # . g\t\r\u{1a}", "S.X X.D"),
        ("S #\n# D", "S.X X.D"),
        ("S\t\t\n#\t\tD", "S.. X.D"),
        ("S.#\n#.F", "S.X X.D"),
        ("S  \n# D", "S.. X.D"),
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
        "Maze 1,,\nS,0,1\n1,0,D",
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
        ("S.\n..\n\n.D", "S. .. .D", "4: joined the rows"),
        ("S.X.\n#..D", "S.X. X..D", "1: the map has two kinds of wall"),
        ("S..#\n#  D", "S..X X..D", "1: read the spaces as floor, though"),
        ("```\nS.D\n```", "S.D", ""),
        ("Maze\n```\nS.D\n```", "S.D", "1: skipped 1 title line"),
        ("1 3\nS.D", "S.D", ""),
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
        b'#' => {}
        mark => {
            text[y][x] = b'#';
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
        ("[S][.]\n[.][D]", "1:4: case 1: in a table"),
        ("[[[S, .]], [[., D]]]", "1:14: case 1: a second map"),
        ("S# \n D ", "1:3: case 1: the column at this edge"),
        ("  S#\n   D", "1:1: case 1: the column at this edge"),
        ("S.F\n..D", "1:3: case 1: `F` is not a symbol"),
        ("S.\n..\n\n..\n.D", "4:1: case 1: a second map"),
        ("```\nS.D\n```\n```\nD.S\n```", "4:1: case 1: a second map"),
        ("S.\nSD", "2:1: case 1: this is a second start"),
        ("SE\n.G", "2:2: case 1: this is a second door"),
        ("...\n...", "1:1: case 1: the map marks no start"),
        ("#.#\n#S#\n#.#", "1:1: case 1: the map marks no door"),
        ("S,.\n..,D", "2:1: case 1: in a table"),
        ("S,.\n.,.,D", "2:5: case 1: row 2 has 3"),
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
    fn no_text_panics(text in "(type a\nheight 2\nwidth 2\nmap\n)?[##█.SD  \t\u{a0}\n\n\r\u{1a}?]{0,16}|[\\[\\]\\[,;\t'=S é\n]{0,16}|\\+-?-\\+\n[-++||  SD#é\n]{0,20}|(```\n)?[0123 .eXk\u{fffd}#\n\n`]{0,20}") {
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
        let output = command.env("LANGUAGE", "en").output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(code) && said.contains(expected), "{words}: {said}");
    }
}

/// The hint for a map that the command refuses, or else its answer.
#[cfg(feature = "cli")]
fn hint_or_answer(text: &str, options: &[&str]) -> String {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_tempter"));
    command.args(["--lang", "en", "--map", "--longest"]).args(options);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    let hint = errors.lines().find_map(|line| line.strip_prefix("hint: ")).unwrap_or_default();
    String::from_utf8(output.stdout).unwrap().trim().to_owned() + hint
}

#[cfg(feature = "cli")]
#[test]
fn following_a_hint_gives_the_map_that_was_meant() {
    for (text, hint, options, longest) in [
        ("1.0 0.0 1.0\n1.0 0.0 1.0", "name '0' '1' with", &["--wall=1", "--floor=0"][..], "1"),
        ("S,0,0\n1,1,0\nD,0,0", "name '0' '1' with", &["--wall=1", "--floor=0"], "6"),
        ("* **\n*\n****", "name '*' with", &["--wall=*"], "3"),
        ("S>v\n##D", "--floor '>v'", &["--floor=>v"], "3"),
        ("S..\n##@", "--door with 2,3", &["--floor=@", "--door=2,3"], "3"),
        ("S# \n#D ", "--floor ' '", &["--floor= "], "none"),
        ("S\n ##\n  D", "--floor ' '", &["--floor= "], "4"),
    ] {
        let given = hint_or_answer(text, &[]);
        assert!(given.contains(hint), "{text:?}: {given}");
        assert_eq!(hint_or_answer(text, options), longest, "{text:?}");
    }
    assert!(hint_or_answer("1 3 2\nS.D", &[]).contains("takes no --map"));
}

#[cfg(feature = "cli")]
#[test]
fn no_hint_would_make_cells_of_what_is_no_maze() {
    for text in [
        "0123\nS..#\n#..D",
        "1 S.#\n2 ...\n3 #.D",
        "1 #####\n2 #S D#\n3 #####",
        ",0,1,2\n0,S,0,1\n1,1,0,D",
        "====\nS..#\n#..D\n====",
        "S..#\n#..D\n7, 9",
        "4 3\n1 1\n2 4\nS..#\n#..D",
        "S..#\n#.D",
        "#####\n#S  ##\n#  D#\n#####",
        "S..# <-\n#..D",
        "0 255\n255 0",
        "S\n ##\n\n  D",
        "| S | . |\n|---|---|\n| # | D |",
        " _ _ _\n|S _| |\n|_ _ D|",
    ] {
        let hint = hint_or_answer(text, &[]);
        assert!(hint.is_empty() || hint.starts_with("thin walls are read"), "{text:?}: {hint}");
    }
}
