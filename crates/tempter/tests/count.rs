//! Counts against a brute force, published numbers and closed forms.

mod oracle;

use std::time::Duration;

use num_bigint::BigUint;
use proptest::prelude::*;
use tempter::{Answer, Budget, Maze};

/// A maze with its ends at the cells of those numbers.
fn maze(
    rows: usize,
    cols: usize,
    ends: [usize; 2],
    is_wall: impl Fn(usize, usize) -> bool,
) -> Maze {
    let letter = |cell| if is_wall(cell / cols, cell % cols) { b'X' } else { b'.' };
    let mut cells: Vec<_> = (0..rows * cols).map(letter).collect();
    (cells[ends[0]], cells[ends[1]]) = (b'S', b'D');
    oracle::text(&cells.chunks(cols).map(<[u8]>::to_vec).collect()).parse().unwrap()
}

/// No walls, from corner to corner.
fn open(rows: usize, cols: usize) -> Maze {
    maze(rows, cols, [0, rows * cols - 1], |_, _| false)
}

fn count(maze: &Maze, time: Option<usize>) -> BigUint {
    let count =
        maze.count_routes(time.map(|time| time as u64), &Budget::default(), |_| {}).unwrap();
    count.routes().unwrap_or_else(|| panic!("{:?}", count.why_unknown())).parse().unwrap()
}

/// The same maze above rows of wall, which make it too large for any method but the engine's.
fn padded(maze: &Maze) -> Maze {
    let wall = "X".repeat(maze.cols()) + "\n";
    format!("{maze}{}", wall.repeat(128 / maze.cols())).parse().unwrap()
}

fn why_unknown(maze: &Maze, time: Option<u64>, budget: &Budget) -> String {
    let count = maze.count_routes(time, budget, |_| {}).unwrap();
    assert_eq!((count.routes(), count.to_string().as_str()), (None, "UNKNOWN"));
    count.why_unknown().unwrap()
}

fn binomial(n: usize, k: usize) -> BigUint {
    (0..k).fold(BigUint::from(1_u8), |product, done| product * (n - done) / (done + 1))
}

proptest! {
    #![proptest_config(oracle::config(400))]

    #[test]
    fn counts_agree_with_the_brute_force(rows in oracle::mazes()) {
        let (maze, expected) = (oracle::text(&rows).parse().unwrap(), oracle::counts(&rows));
        for maze in [padded(&maze), maze] {
            prop_assert_eq!(count(&maze, None), expected.iter().sum::<u64>().into(), "{:?}", maze);
            for (time, &routes) in expected.iter().enumerate() {
                prop_assert_eq!(count(&maze, Some(time)), routes.into(), "{} in {:?}", time, maze);
            }
        }
    }
}

proptest! {
    #![proptest_config(oracle::config(30))]

    /// These are too open for the brute force. The engine counts any length by one method and each
    /// time by another, and the tuned count is a third.
    #[test]
    fn the_methods_agree_in_open_mazes(start in 0..42_usize, gap in 1..42_usize, wall in 0..42_usize, cols in 6..8_usize) {
        let small = maze(42 / cols, cols, [start, (start + gap) % 42], |row, col| cols * row + col == wall);
        let [tuned, engine] = [&small, &padded(&small)].map(|maze| {
            let by_time: Vec<_> = (0..42).map(|time| count(maze, Some(time))).collect();
            assert_eq!(count(maze, None), by_time.iter().sum(), "{maze:?}");
            by_time
        });
        prop_assert_eq!(tuned, engine, "{:?}", small);
    }
}

#[test]
fn open_squares_follow_oeis_a007764() {
    for (side, routes) in [
        (2, "2"),
        (3, "12"),
        (4, "184"),
        (5, "8512"),
        (6, "1262816"),
        (7, "575780564"),
        (12, "182413291514248049241470885236"),
        (13, "64528039343270018963357185158482118"),
    ] {
        assert_eq!(count(&open(side, side), None).to_string(), routes);
    }
}

#[test]
fn a_long_ladder_takes_any_odd_set_of_its_rungs() {
    assert_eq!(count(&open(2, 2000), None), BigUint::from(1_u8) << 1999);
    assert_eq!(count(&open(2000, 2), Some(1999 + 5)), binomial(2000, 5));
    assert_eq!(count(&open(2, 300), Some(299 + 151)), binomial(300, 151));
}

#[test]
fn a_chain_of_rings_multiplies() {
    // Each ring is crossed along its top, or by its bottom with one detour.
    let rings = maze(2, 900, [0, 899], |row, col| row == 1 && col % 3 == 2);
    assert_eq!(count(&rings, None), BigUint::from(1_u8) << 300);
    assert_eq!(count(&rings, Some(899 + 2 * 140)), binomial(300, 140));
}

#[test]
fn a_short_time_is_counted_in_a_wide_maze() {
    assert_eq!(count(&open(100, 100), Some(198)), binomial(198, 99));
    // These routes close the polygons of perimeter 12, each of which has 6 edges along rows.
    let middle = maze(200, 200, [20_100, 20_101], |_, _| false);
    assert_eq!(count(&middle, Some(11)), BigUint::from(124_u32 * 6));
    assert_eq!(count(&middle, Some(usize::MAX)), BigUint::ZERO);
}

#[test]
fn an_unknown_count_has_its_reason() {
    let budget = Budget::default;
    assert!(why_unknown(&open(64, 64), None, &budget()).contains("open square 62 cells wide"));
    let pillars = maze(71, 71, [0, 71 * 71 - 1], |row, col| row % 2 == 1 && col % 2 == 1);
    assert!(why_unknown(&pillars, None, &budget()).contains("too wide to count in"));
    assert!(why_unknown(&open(20, 20), None, &budget()).contains("too wide for the memory"));
    let (little, brief) = (budget().memory_limit(1 << 20), budget().time_limit(Duration::ZERO));
    assert!(why_unknown(&open(13, 13), None, &little).contains("memory"));
    assert!(why_unknown(&open(9, 30), Some(151), &little).contains("memory"));
    assert!(why_unknown(&open(13, 13), None, &brief).contains("time limit"));
    assert!(open(500, 500).count_routes(None, &little, |_| {}).is_err());
}

#[test]
fn the_only_route_is_named_and_drawn() {
    for (rows, time) in [("S.\nXD", None), ("SD\n..", Some(3))] {
        let maze: Maze = rows.parse().unwrap();
        for maze in [padded(&maze), maze] {
            let count = maze.count_routes(time, &Budget::default(), |_| {}).unwrap();
            assert!(format!("{count:?}").contains("only_route: Some"));
            assert!(count.scene().to_svg().unwrap().contains("only one route"));
        }
    }
}
