//! The tests of Tempter of the Bone. Most are named for the mistake that they expose.

use super::kinds::{any_time, corners, detour, hard, planted, random, sealed};
use super::maze::{escapes, has_one_route, has_parity, spare_cells};
use super::mistakes::{self, IN_32_BITS, TIMES_ROWS, arrives_early, is_searched, misanswers};
use super::models::{ORDERS, Rules, Slip};
use super::{families, textbook};
use crate::case::Case;
use crate::problem::{Size, Suite};
use crate::random::Rng;
use crate::sampling::sift;

/// The most steps of the textbook search in one generated file: a quarter of Python's time limit.
const MOST_STEPS_PER_FILE: u64 = 300_000;

/// `count` cases that `keep` accepts, each within its share of [`MOST_STEPS_PER_FILE`].
fn fair(count: usize, make: fn(&mut Rng, Size) -> Case, keep: impl Fn(&Case) -> bool) -> Vec<Case> {
    let is_fair = |case: &Case| textbook::steps(case, MOST_STEPS_PER_FILE / count as u64).is_some();
    sift(1, count, 2..=6, make, |case| keep(case) && is_fair(case))
}

/// Cases that show a mistake to any program that makes it, whatever cuts it has or lacks.
fn showing(shows: impl Fn(&Case) -> bool) -> Vec<Case> {
    fair(20, detour, |case| mistakes::is_roomy(case) && shows(case) && textbook::is_light(case))
}

/// Cases that a search by these faulty `rules` gets wrong.
fn against(rules: Rules) -> Vec<Case> {
    showing(|case| is_searched(case) && misanswers(rules)(case))
}

/// Open 6×6 mazes with the start and the door at the given cells.
fn open(ends: &[(usize, usize)], times: &[usize]) -> Vec<Case> {
    let maze = |&(start, door): &(usize, usize)| {
        Case::filled((6, 6), b'.').with_cell(start, b'S').with_cell(door, b'D')
    };
    ends.iter()
        .map(maze)
        .flat_map(|maze| times.iter().map(move |&time| maze.with_number(time)))
        .collect()
}

/// A wall makes the door too far for a short time, in a maze that is otherwise open.
pub fn short_times(count: usize) -> Vec<Case> {
    let first = Case::of("SXD... ...... ...... ...... ...... ......", 2);
    std::iter::successors(Some(first), |case| Some(case.turned())).take(count).collect()
}

pub fn judge() -> Suite {
    let small = Case::of("SX XD", 2);
    let full = Case::of("S..... ...... ...... ...... ...... .....D", 12);
    // The tests of a cut need so many mazes that a search without it takes over ten times the
    // limit.
    let colour = |cell: usize| (cell / 6 + cell % 6) % 2;
    let ends = [0, 5, 30, 35].into_iter().flat_map(|door| (0..36).map(move |start| (start, door)));
    let same_colour: Vec<_> =
        ends.filter(|&(start, door)| start != door && colour(start) == colour(door)).collect();
    let every_2x2 = (0..256_usize).map(|code| Case {
        cells: [0, 2, 4, 6].map(|shift| b"SDX."[code >> shift & 3]).into(),
        ..small
    });
    let every_2x2 = every_2x2.filter(|case| case.count(b'S') == 1 && case.count(b'D') == 1);
    vec![
        ("sample", vec![Case::of("S.X. ..X. ..XD ....", 5), Case::of("S.X. ..X. ...D", 5)]),
        (
            "three-by-four",
            vec![
                Case::of("S..X .X.. ...D", 7),
                Case::of("S... .... ...D", 7),
                Case::of("S.X. ..X. X..D", 4),
            ],
        ),
        ("early-arrival", showing(|case| arrives_early(case) && !has_parity(case))),
        ("cell-entered-twice", showing(|case| arrives_early(case) && has_parity(case))),
        (
            "door-in-the-way",
            showing(|case| arrives_early(case) && has_parity(case) && !textbook::has_walk(case)),
        ),
        ("no-way-back", against(Rules::with(Slip::RemembersOneCell))),
        ("detour", showing(mistakes::needs_detour)),
        ("revisit-start", against(Rules::with(Slip::StartMarkedLate))),
        ("through-door", against(Rules::with(Slip::ThroughDoor))),
        ("rows-cols-swapped", showing(mistakes::leaves_square)),
        ("wrong-bit-index", against(TIMES_ROWS)),
        ("narrow-mask", against(IN_32_BITS)),
        ("moves-add-up", against(Rules::with(Slip::MovesAddUp))),
        (
            "never-unmarks",
            showing(|case| mistakes::losing_orders(case, Slip::NEVER_UNMARKS) == ORDERS),
        ),
        (
            "dead-ends",
            showing(|case| {
                has_one_route(case) && mistakes::losing_orders(case, Slip::NeverTurnsBack) > 0
            }),
        ),
        (
            "every-open-cell",
            fair(20, planted, |case| spare_cells(case) == Some(0) && escapes(case)),
        ),
        (
            "state-leak",
            vec![
                Case::of("SD XX", 1),
                small.clone(),
                Case::of("SXXX XXXX XXXD", 5),
                Case::of("D. .S", 2),
            ],
        ),
        (
            "small-after-large",
            vec![
                full.clone(),
                Case::of("SXD .X.", 6),
                full.clone(),
                Case::of("SX..D .X...", 6),
                full.clone(),
                small.clone(),
            ],
        ),
        ("largest-twice", vec![full.clone(), full]),
        (
            "every-2x2",
            every_2x2.flat_map(|case| (1..=5).map(move |time| case.with_number(time))).collect(),
        ),
        ("every-corner", fair(200, corners, |_| true)),
        ("walled-off-door", fair(100, sealed, |_| true)),
        ("long-routes", fair(20, planted, |case| case.number >= 20)),
        ("all-36-cells", fair(2, planted, |case| case.number == 35 && escapes(case))),
        ("times-up-to-49", fair(300, any_time, |_| true)),
        ("random", fair(500, random, |_| true)),
        // In any order of directions, the slower of these two takes 650,000 to 800,000 steps.
        ("long-search-1", vec![Case::of("...DX. ...XS. ...... ...... ...... ......", 32)]),
        ("long-search-2", vec![Case::of("S.DX.. ..XX.. ...... ...... ...... ......", 30)]),
        ("no-parity-cut", open(&same_colour, &[35, 33, 31, 29, 27])),
        ("no-time-stop", short_times(320)),
        ("no-open-cell-cut", open(&same_colour, &[48, 46, 42, 38, 36])),
    ]
}

/// In any order of directions, the slowest of these cases takes 3 to 6 million steps.
pub fn compiled() -> Suite {
    vec![
        ("longer-search-1", vec![Case::of("...... ...... ...... ...... X..... D...S.", 34)]),
        ("longer-search-2", vec![Case::of("...... ...... ...... ...... .....X .S...D", 34)]),
        ("longer-search-3", vec![Case::of("D..... X....S ...... ...... ...... ......", 34)]),
    ]
}

#[test]
fn every_order_of_directions_meets_a_long_search() {
    for (suite, least, most) in [(judge(), 650_000, 800_000), (compiled(), 3_000_000, 6_000_000)] {
        let long =
            suite.iter().filter(|(name, _)| name.contains("-search-")).map(|(_, cases)| &cases[0]);
        assert!(long.clone().all(escapes));
        for order in super::models::orders() {
            let steps =
                long.clone().map(|case| textbook::steps_in_order(case, order, most).unwrap());
            assert!(steps.max() >= Some(least), "{order:?}");
        }
    }
}

pub fn extended() -> Suite {
    let sealed_door = (24..=32)
        .step_by(2)
        .map(|time| Case::of(".....S ...... ...... ...... X..... DX....", time));
    let corridor = format!("S{}D", ".".repeat(4998));
    let large = [families::scattered::<20>, families::braided, families::rooms, families::open];
    vec![
        (
            "large-families",
            large.into_iter().flat_map(|make| sift(1, 2, 30..=40, make, |_| true)).collect(),
        ),
        ("sealed-door", sealed_door.collect()),
        ("longest-and-beyond", sift(1, 60, 6..=8, hard, |_| true)),
        (
            "past-the-statement",
            vec![
                Case::of("SD", 0),
                Case::of("SD", 1),
                Case::of("D . S", 2),
                Case::of("S. .D", 1_000_000_000),
            ],
        ),
        ("long-corridor", vec![Case::of(&corridor, 4999), Case::of(&corridor, 4997)]),
    ]
}
