//! The public answers against the naive oracle.

mod oracle;

use std::collections::BTreeSet;

use grid_core::draw::TextStyle;
use oracle::{Rows, replays};
use proptest::prelude::*;
use tempter::plain::{self, Cuts, Event};
use tempter::{Answer, Direction, Maze, Outcome, Pos, Reason, Route};

fn check_every_time(rows: &Rows, times: &BTreeSet<usize>) {
    let maze: Maze = oracle::text(rows).parse().unwrap();
    let budget = tempter::Budget::default();
    for time in 0..=rows.len() * rows[0].len() + 1 {
        let has_route = maze.has_route_within(time as u64, &budget, |_| {}).unwrap();
        assert_eq!(has_route, Some(times.contains(&time)), "{time} in {maze:?}");
        match maze.solve(time as u64) {
            Outcome::Yes(route) => {
                let route = route.to_string();
                assert!(route.len() == time && replays(rows, &route), "{route} in {maze:?}");
            }
            Outcome::No => assert!(!times.contains(&time), "NO at {time} in {maze:?}"),
            Outcome::Unknown => panic!("UNKNOWN at {time} in {maze:?}"),
        }
    }
    assert_eq!(maze.shortest(), times.first().map(|&time| time as u64));
    let all = maze.all_times();
    assert!(all.working().iter().map(|&time| time as usize).eq(times.iter().copied()), "{maze:?}");
    assert!(all.undecided().is_empty());
    let longest = maze.longest(&budget, |_| {}).unwrap();
    assert!(longest.is_proved() && longest.steps() == all.working().last().copied(), "{maze:?}");
}

/// The plain search under each of the sixteen sets of cuts.
fn check_plain(rows: &Rows, times: &BTreeSet<usize>, time: usize) {
    let maze: Maze = oracle::text(rows).parse().unwrap();
    let mut uncut = None;
    for set in 0..16 {
        let chosen = Cuts::ALL.each().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
        let (cuts, mut visits) = (chosen.fold(Cuts::NONE, |cuts, (_, cut)| cuts.with(cut)), 0);
        let outcome = plain::search(&maze, time as u64, cuts, |step| {
            assert_eq!(u64::from(step.visited.count_ones()), step.time + 1);
            visits += u32::from(step.event == Event::Visit);
            true
        });
        let outcome = outcome.unwrap();
        match &outcome {
            Outcome::Yes(route) => {
                assert!(route.moves().len() == time && replays(rows, &route.to_string()));
            }
            other => assert!(
                *other == Outcome::No && !times.contains(&time),
                "{cuts} at {time} in {maze:?}"
            ),
        }
        // A cut drops only branches that fail, so the same route is found, and no later.
        let (first_outcome, most_visits) = uncut.get_or_insert((outcome.clone(), visits));
        assert!(outcome == *first_outcome && visits <= *most_visits);
    }
}

proptest! {
    #![proptest_config(oracle::config(300))]

    #[test]
    fn the_plain_search_under_every_set_of_cuts(rows in oracle::mazes(), pick: prop::sample::Index) {
        prop_assume!(rows.concat().len() <= 128);
        let times = oracle::times(&rows);
        let time = pick.index(times.last().unwrap_or(&4) + 4);
        (time..time + 2).for_each(|time| check_plain(&rows, &times, time));
    }
}

#[test]
fn a_far_door_in_a_small_maze() {
    let rows = ["S.......", "XXXXXXX.", "........", ".XXXXXXX", "........", "XXXX....", "D......."];
    let rows = rows.map(|row| row.as_bytes().to_vec()).to_vec();
    check_every_time(&rows, &oracle::times(&rows));
}

#[test]
fn every_maze_up_to_3x4() {
    let shapes = (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows * cols, cols)));
    for (size, cols) in shapes.filter(|&(size, _)| (2..=12).contains(&size)) {
        let ends = (0..size).flat_map(|start| (0..size).map(move |door| (start, door)));
        for (start, door) in ends.filter(|(start, door)| start != door) {
            for walls in (0..1_u32 << size).filter(|walls| walls & (1 << start | 1 << door) == 0) {
                let mut cells: Vec<_> =
                    (0..size).map(|at| b".X"[walls as usize >> at & 1]).collect();
                (cells[start], cells[door]) = (b'S', b'D');
                let rows = cells.chunks(cols).map(<[u8]>::to_vec).collect();
                check_every_time(&rows, &oracle::times(&rows));
            }
        }
    }
}

proptest! {
    #![proptest_config(oracle::config(400))]

    #[test]
    fn larger_mazes_turned_and_mirrored(mut rows in oracle::mazes()) {
        let times = oracle::times(&rows);
        for _ in 0..4 {
            rows.reverse();
            check_every_time(&rows, &times);
            rows = (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col]).collect()).collect();
            check_every_time(&rows, &times);
        }
    }

    #[test]
    fn every_reason_is_the_first_true_one(rows in oracle::mazes()) {
        let maze: Maze = oracle::text(&rows).parse().unwrap();
        let times: BTreeSet<_> = oracle::times(&rows).into_iter().map(|time| time as u64).collect();
        let open = rows.concat().iter().filter(|&&cell| cell != b'X').count() as u64;
        for time in (0..open.min(60) + 2).filter(|time| !times.contains(time)) {
            let explanation = maze.explain(time);
            let reason = explanation.reason().unwrap();
            match (times.first(), times.last()) {
                (Some(&shortest), _) if time < shortest => {
                    prop_assert_eq!(reason, Reason::TooFar { shortest });
                }
                (Some(shortest), _) if (time + shortest) % 2 == 1 => {
                    prop_assert_eq!(reason, Reason::Parity);
                }
                (_, Some(&longest)) => match reason {
                    Reason::TooFewCells { usable } => prop_assert!(longest < usable && usable <= time),
                    _ => prop_assert!(reason == Reason::NoRoute && time < open),
                },
                _ => prop_assert_eq!(reason, Reason::Unreachable),
            }
            if time % 7 == 0 && !times.is_empty() {
                let text = explanation.scene().to_text(TextStyle::new(100, false));
                let words = text.lines().last().unwrap().split([' ', '.']);
                let named: Vec<u64> = words.filter_map(|word| word.parse().ok()).collect();
                let nearest = times.range(..time).next_back().into_iter().chain(times.range(time..).next());
                prop_assert_eq!(named, nearest.copied().collect::<Vec<_>>(), "{}", text);
            }
        }
    }

    #[test]
    fn the_replay_agrees_on_any_moves(
        rows in oracle::mazes(),
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize), 0..3),
    ) {
        let maze: Maze = oracle::text(&rows).parse().unwrap();
        let longest = maze.all_times().working().last().map(|&time| maze.solve(time));
        if let Some(Outcome::Yes(route)) = longest {
            let mut moves = route.moves().to_vec();
            for (place, direction) in changes {
                *place.get_mut(&mut moves) = Direction::ALL[direction];
            }
            let changed = Route::new(route.start(), moves);
            prop_assert_eq!(maze.allows(&changed), replays(&rows, &changed.to_string()));
        }
    }
}

#[test]
fn the_replay_refuses_a_wrong_start_and_a_second_visit() {
    let maze: Maze = ".SD".parse().unwrap();
    let route = |col, moves: &str| {
        Route::new(Pos::new(0, col), moves.chars().filter_map(Direction::from_letter).collect())
    };
    assert!(maze.allows(&route(1, "E")));
    for (col, moves) in [(0, "EE"), (1, "WEE"), (1, "EE"), (1, "EN"), (2, ""), (usize::MAX, "")] {
        assert!(!maze.allows(&route(col, moves)), "{moves} from {col}");
    }
}

#[test]
fn a_long_route_does_not_overflow_the_stack() {
    let maze: Maze = format!("S{}D", ".".repeat(999_998)).parse().unwrap();
    assert!(matches!(maze.solve(999_999), Outcome::Yes(_)));
    assert_eq!(maze.solve(u64::MAX), Outcome::No);
}
