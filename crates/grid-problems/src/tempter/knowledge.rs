//! The traits of a maze, and the cuts without which a right program is slow.

use grid_core::Direction;
use grid_messages::phrase;
use tempter::plain::{self, Cuts, Event};

use super::maze::{
    beeline, escapes, find, has_one_route, has_parity, lacks_cells, maze, route, shortest,
    spare_cells,
};
use super::mistakes::{self, arrives_early, needs_detour};
use super::models::{ModelSearch, Rules};
use super::{kinds, suites, textbook};
use crate::case::Case;
use crate::knowledge::{Costly, Cut, CutKind, Knowledge, Measure, Spotted, Trait};
use crate::pattern;

pub const KNOWLEDGE: Knowledge = Knowledge {
    answers_in,
    mistakes: mistakes::all,
    traits: TRAITS,
    measures: MEASURES,
    cuts: CUTS,
    costly: Some(Costly { make: kinds::costly, twins }),
};

fn answers_in(output: &str) -> Vec<Spotted> {
    let found = pattern!(r"YES|NO|(?i:\b(?:yes|no)+\b)").find_iter(output);
    let words: Vec<_> = found.map(|word| (word.range(), word.as_str().to_uppercase())).collect();
    if !words.is_empty() {
        return words;
    }
    // A truth value that is printed as it is.
    let truths = pattern!(r"(?im)^(?:(1|true)|0|false)\r?$").captures_iter(output);
    let spotted = |truth: regex_lite::Captures| {
        Some((truth.get(0)?.range(), if truth.get(1).is_some() { "YES" } else { "NO" }.into()))
    };
    truths.filter_map(spotted).collect()
}

const TRAITS: &[Trait] = &[
    Trait(|| phrase!("arrives-early"), arrives_early),
    Trait(|| phrase!("needs-detour"), needs_detour),
    Trait(|| phrase!("shortest-is-time"), |case| shortest(case) == Some(case.number)),
    Trait(|| phrase!("walled-off"), |case| shortest(case).is_none()),
    Trait(|| phrase!("too-far"), |case| shortest(case) > Some(case.number)),
    Trait(|| phrase!("wrong-parity"), |case| !has_parity(case)),
    Trait(|| phrase!("right-parity"), has_parity),
    Trait(|| phrase!("too-few-cells"), lacks_cells),
    Trait(|| phrase!("several-ways"), |case| shortest(case).is_some() && !has_one_route(case)),
    Trait(
        || phrase!("time-is-distance"),
        |case| beeline(case, find(case, b'S'), find(case, b'D')) == case.number,
    ),
    Trait(|| phrase!("tall"), |case| case.rows > case.cols),
    Trait(|| phrase!("wide"), |case| case.cols > case.rows),
    Trait(|| phrase!("maze-not-square"), |case| case.rows != case.cols),
    Trait(|| phrase!("door-above"), |case| offset(case).0 < 0),
    Trait(|| phrase!("door-below"), |case| offset(case).0 > 0),
    Trait(|| phrase!("door-left"), |case| offset(case).1 < 0),
    Trait(|| phrase!("door-right"), |case| offset(case).1 > 0),
    Trait(|| phrase!("door-above-or-left"), |case| offset(case).0 < 0 || offset(case).1 < 0),
    Trait(|| phrase!("steps-north"), |case| needs_step(case, Direction::North)),
    Trait(|| phrase!("steps-east"), |case| needs_step(case, Direction::East)),
    Trait(|| phrase!("steps-south"), |case| needs_step(case, Direction::South)),
    Trait(|| phrase!("steps-west"), |case| needs_step(case, Direction::West)),
    Trait(|| phrase!("enters-first-row"), |case| needs_cells(case, |row, _| row == 0)),
    Trait(|| phrase!("enters-last-row"), |case| needs_cells(case, |row, _| row + 1 == case.rows)),
    Trait(|| phrase!("enters-first-column"), |case| needs_cells(case, |_, col| col == 0)),
    Trait(
        || phrase!("enters-last-column"),
        |case| needs_cells(case, |_, col| col + 1 == case.cols),
    ),
];

const MEASURES: &[Measure] = &[
    Measure(|| phrase!("time"), |case| Some(case.number)),
    Measure(|| phrase!("rows"), |case| Some(case.rows)),
    Measure(|| phrase!("columns"), |case| Some(case.cols)),
    Measure(|| phrase!("walls"), |case| Some(case.count(b'X'))),
    Measure(|| phrase!("spare-cells"), |case| if escapes(case) { spare_cells(case) } else { None }),
    Measure(|| phrase!("spare-time"), |case| case.number.checked_sub(shortest(case)?)),
];

/// The rows and columns from S to D.
fn offset(case: &Case) -> (isize, isize) {
    let [start, door] = [b'S', b'D'].map(|letter| case.pos(find(case, letter)));
    (door.row as isize - start.row as isize, door.col as isize - start.col as isize)
}

/// Whether the answer is YES, and every route has a move in `direction`.
fn needs_step(case: &Case, direction: Direction) -> bool {
    // This search tries the opposite direction twice, and `direction` never.
    let order = Direction::ALL.map(|way| if way == direction { way.opposite() } else { way });
    escapes(case) && !textbook::escapes_in_order(case, order)
}

/// Whether the answer is YES, and every route enters one of the cells that `is_among` accepts.
fn needs_cells(case: &Case, is_among: impl Fn(usize, usize) -> bool) -> bool {
    let is_among = |cell: usize| is_among(case.pos(cell).row, case.pos(cell).col);
    escapes(case) && (is_among(find(case, b'D')) || !escapes(&walled(case, is_among)))
}

fn walled(case: &Case, is_wall: impl Fn(usize) -> bool) -> Case {
    let cell =
        |(index, &cell): (usize, &u8)| if cell == b'.' && is_wall(index) { b'X' } else { cell };
    Case { cells: case.cells.iter().enumerate().map(cell).collect(), ..*case }
}

/// The case turned and mirrored, which changes how soon a search meets the route, and with all
/// cells off the route walled.
fn twins(case: &Case) -> Vec<Case> {
    let images = std::iter::successors(Some(case.clone()), |image| Some(image.turned()));
    let images =
        images.take(4).flat_map(|image| [image.mirrored(), image]).filter(|image| image != case);
    let route = route(case);
    images.chain([walled(case, |cell| !route.contains(&cell))]).collect()
}

/// Enough for a whole search of any maze within the statement.
const MOST_VISITS: u64 = 1 << 30;

/// With a T up to this, a search that stops at T has next to nothing to do.
const SHORT_TIME: usize = 8;
/// A route that the textbook finds within so many steps is found at once.
const FEW_STEPS: u64 = 10_000;

const CUTS: &[Cut] = &[
    Cut {
        id: "no-parity-cut",
        kind: CutKind::Parity { start: 'S', end: 'D' },
        text: || phrase!("no-parity-cut"),
        applies: |case| !has_parity(case),
        presumes: None,
        cases: || vec![Case::of("S..... ...... ...... ...... ...... .....D", 33); 100],
        visits: |case| visits(case, plain::Cut::Parity),
    },
    Cut {
        id: "no-cell-count-cut",
        kind: CutKind::OpenCells { wall: 'X' },
        text: || phrase!("no-cell-count-cut"),
        applies: lacks_cells,
        presumes: None,
        cases: || vec![Case::of("SX.... ...... ...... ...... ...... ....D.", 35); 100],
        visits: |case| visits(case, plain::Cut::Cells),
    },
    Cut {
        id: "no-time-stop",
        kind: CutKind::TimeStop,
        text: || phrase!("no-time-stop"),
        applies: |case| case.number <= SHORT_TIME,
        presumes: None,
        cases: || suites::short_times(200),
        visits: |case| {
            [false, true].map(|stops_at_time| {
                let rules = Rules { stops_at_time, cuts_distance: false, ..Rules::RIGHT };
                ModelSearch::new(case, rules, MOST_VISITS).steps().unwrap_or(MOST_VISITS)
            })
        },
    },
    Cut {
        id: "no-early-exit",
        kind: CutKind::EarlyExit,
        text: || phrase!("no-early-exit"),
        applies: |case| escapes(case) && textbook::steps(case, FEW_STEPS).is_some(),
        presumes: Some("no-time-stop"),
        cases: || vec![Case::of("S..... ...... ...... ...D.. ...... ......", 26); 300],
        visits: |case| {
            [
                textbook::steps_to_the_end(case, MOST_VISITS),
                textbook::steps_in_order(case, Direction::ALL, MOST_VISITS),
            ]
            .map(|visits| visits.unwrap_or(MOST_VISITS))
        },
    },
];

/// The visits of the plain search as `tempter --trace` counts them, with the distance cut alone and then with `cut` too.
fn visits(case: &Case, cut: plain::Cut) -> [u64; 2] {
    let distance = Cuts::NONE.with(plain::Cut::Distance);
    [distance, distance.with(cut)].map(|cuts| {
        let mut visits = 0;
        let _ = plain::search(&maze(case), case.number as u64, cuts, |step| {
            visits += u64::from(step.event == Event::Visit);
            visits < MOST_VISITS
        });
        visits
    })
}
