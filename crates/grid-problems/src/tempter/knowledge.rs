//! The traits of a maze, and the cuts without which a right program is slow.

use grid_core::Direction;
use tempter::plain::{self, Cuts, Event};

use super::maze::{
    beeline, escapes, find, has_one_route, has_parity, lacks_cells, maze, route, shortest,
    spare_cells,
};
use super::mistakes::{self, arrives_early, needs_detour};
use super::models::{ModelSearch, Rules};
use super::{kinds, suites, textbook};
use crate::case::Case;
use crate::knowledge::{Costly, Cut, Knowledge, Measure, Spotted, Trait};
use crate::pattern;

pub const KNOWLEDGE: Knowledge = Knowledge {
    answers_in,
    mistakes: mistakes::all,
    traits: TRAITS,
    measures: MEASURES,
    cuts: CUTS,
    templates: &[
        "search if $1 * $2 - $count(X, walls) > $3",
        "search if ($place(S, start) + $place(D, door) + $3) % 2 == 0",
        "turn back if $depth > $3",
        "turn back if $depth > $3 + 1",
        "turn back if $left < 0",
        "turn back if $found",
        "stay inside $1, $2",
        "repeat until $1 == 0",
    ],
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
    Trait("the door can be reached before T but not at T", arrives_early),
    Trait("the dog needs a detour", needs_detour),
    Trait("a shortest route takes exactly T", |case| shortest(case) == Some(case.number)),
    Trait("the door is walled off", |case| shortest(case).is_none()),
    Trait("even a shortest route takes longer than T", |case| shortest(case) > Some(case.number)),
    Trait("T has the wrong parity", |case| !has_parity(case)),
    Trait("T has the right parity", has_parity),
    Trait("there are too few open cells for T steps", lacks_cells),
    Trait("there is more than one way to the door", |case| {
        shortest(case).is_some() && !has_one_route(case)
    }),
    Trait("T is the distance from S to D with no walls", |case| {
        beeline(case, find(case, b'S'), find(case, b'D')) == case.number
    }),
    Trait("there are more rows than columns", |case| case.rows > case.cols),
    Trait("there are more columns than rows", |case| case.cols > case.rows),
    Trait("the maze is not square", |case| case.rows != case.cols),
    Trait("the door is above S", |case| offset(case).0 < 0),
    Trait("the door is below S", |case| offset(case).0 > 0),
    Trait("the door is left of S", |case| offset(case).1 < 0),
    Trait("the door is right of S", |case| offset(case).1 > 0),
    Trait("the door is above or left of S", |case| offset(case).0 < 0 || offset(case).1 < 0),
    Trait("every route takes a step north", |case| needs_step(case, Direction::North)),
    Trait("every route takes a step east", |case| needs_step(case, Direction::East)),
    Trait("every route takes a step south", |case| needs_step(case, Direction::South)),
    Trait("every route takes a step west", |case| needs_step(case, Direction::West)),
    Trait("every route enters the first row", |case| needs_cells(case, |row, _| row == 0)),
    Trait("every route enters the last row", |case| {
        needs_cells(case, |row, _| row + 1 == case.rows)
    }),
    Trait("every route enters the first column", |case| needs_cells(case, |_, col| col == 0)),
    Trait("every route enters the last column", |case| {
        needs_cells(case, |_, col| col + 1 == case.cols)
    }),
];

const MEASURES: &[Measure] = &[
    Measure("T", |case| Some(case.number)),
    Measure("the number of rows", |case| Some(case.rows)),
    Measure("the number of columns", |case| Some(case.cols)),
    Measure("the number of walls", |case| Some(case.count(b'X'))),
    Measure("the number of open cells that the route leaves unused", |case| {
        spare_cells(case).filter(|_| escapes(case))
    }),
    Measure("the time to spare after a shortest route", |case| {
        case.number.checked_sub(shortest(case)?)
    }),
];

/// The rows and columns from S to D.
fn offset(case: &Case) -> (isize, isize) {
    let [start, door] = [b'S', b'D'].map(|letter| case.pos(find(case, letter)));
    (door.row as isize - start.row as isize, door.col as isize - start.col as isize)
}

/// YES, but not without a move in `direction`.
fn needs_step(case: &Case, direction: Direction) -> bool {
    // A search that tries its opposite twice instead.
    let order = Direction::ALL.map(|way| if way == direction { way.opposite() } else { way });
    escapes(case) && !textbook::escapes_in_order(case, order)
}

/// YES, but not without entering one of the cells that `is_among` accepts.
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

const CUTS: &[Cut] = &[
    Cut {
        id: "no-parity-cut",
        text: "It is too slow for want of the parity cut. Every step changes chessboard colour, so \
            say NO at once if `(T + |Sr - Dr| + |Sc - Dc|) % 2` is 1.",
        applies: |case| !has_parity(case),
        presumes: None,
        cases: || vec![Case::of("S..... ...... ...... ...... ...... .....D", 33); 100],
        visits: |case| visits(case, plain::Cut::Parity),
    },
    Cut {
        id: "no-cell-count-cut",
        text: "It is too slow, as its open-cell cut is missing or too weak. T steps stand on T + 1 cells, \
            so say NO at once if `N * M - walls <= T`; `< T` is not enough. (HDU's own data is weak, and \
            lets some programs without this cut pass.)",
        applies: lacks_cells,
        presumes: None,
        cases: || vec![Case::of("SX.... ...... ...... ...... ...... ....D.", 35); 100],
        visits: |case| visits(case, plain::Cut::Cells),
    },
    Cut {
        id: "no-time-stop",
        text: "Its search goes on after T steps, when no route can work any more. Turn back once T \
            steps are taken, or better, as soon as D is farther than the time left.",
        applies: |case| case.number <= 8,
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
        text: "It is slow on open mazes whose route a textbook search finds at once. Stop at the first \
            route, at every level of the recursion, and turn back where D is farther than the time left.",
        applies: |case| escapes(case) && textbook::steps(case, 10_000).is_some(),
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

/// As `tempter --trace` counts them, with the distance cut alone and then with `cut` too.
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
