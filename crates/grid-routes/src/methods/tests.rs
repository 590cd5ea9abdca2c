//! Each method alone, and all together.

use std::cell::RefCell;
use std::collections::BTreeSet;

use grid_core::Route;
use proptest::prelude::*;

use super::branch_and_cut::BranchAndCut;
use super::schedule::METHODS;
use super::*;
use crate::Pool;
use crate::testing::oracle::{self, Rows};
use crate::testing::{cluttered, layout, meter, roomy, samples, streets};

const AMPLE: usize = 1 << 30;

/// The times that were shown to work, and those that were left open.
#[derive(Debug)]
pub struct Found {
    pub working: BTreeSet<usize>,
    open: BTreeSet<usize>,
}

impl Found {
    fn new(Findings { working, undecided, .. }: Findings) -> Self {
        Self { working: working.into_iter().collect(), open: undecided.into_iter().collect() }
    }

    pub fn is_true_of(&self, times: &BTreeSet<usize>) -> bool {
        self.working.is_subset(times) && times.is_subset(&(&self.working | &self.open))
    }

    pub fn bound(&self) -> Option<&usize> {
        self.working.last().max(self.open.last())
    }
}

/// Reduces the maze with every time open, and lets `method` work on what is left.
pub fn searched(rows: &Rows, method: impl FnOnce(&mut Search)) -> Found {
    let (layout, replay) =
        (layout(rows), |route: &Route| oracle::replays(rows, &route.to_string()));
    let mut ledger = Ledger::new(layout.conceivable_times(), &replay);
    prepare(&layout, &mut ledger, &mut meter(AMPLE), |search| {
        method(search);
        Ok(())
    })
    .unwrap();
    Found::new(ledger.close())
}

/// Gives one method turns of doubling work, up to `1 << power`.
fn run_alone(name: &str, search: &mut Search, power: u32) {
    let (entry, mut method) = (METHODS.iter().find(|entry| entry.name == name).unwrap(), None);
    (5..=power).for_each(|power| entry.take_turn(&mut method, search, 1 << power).unwrap());
}

pub fn alone(name: &str, rows: &Rows, power: u32) -> Found {
    searched(rows, |search| run_alone(name, search, power))
}

fn together(rows: &Rows, times: impl IntoIterator<Item = usize>, bytes: usize, work: u64) -> Found {
    let (replay, mut meter) =
        (|route: &Route| oracle::replays(rows, &route.to_string()), meter(bytes));
    meter.limit_work(work);
    Found::new(settle(&layout(rows), Ledger::new(times, &replay), meter).unwrap())
}

pub fn assert_longest_is_proved(rows: &Rows, found: &Found, times: &BTreeSet<usize>) {
    let is_proved = found.working.last() == times.last() && found.bound() == times.last();
    assert!(found.is_true_of(times) && is_proved, "{found:?}\n{}", oracle::text(rows));
}

#[test]
fn remainders_refute_many_times_and_none_that_works() {
    let mut refuted = 0;
    for rows in samples(streets(), 1000) {
        let found = searched(&rows, |search| {
            let longer = (search.meter.standing.bound - search.shortest.length) / 2;
            refuted += longer - search.ledger.open().len();
        });
        assert!(found.is_true_of(&oracle::times(&rows)), "{}", oracle::text(&rows));
    }
    assert!(refuted > 2000, "{refuted}");
}

#[test]
fn gaps_among_streets_take_little_work() {
    let corners = [(0, 0), (60, 60)];
    for (high, wide, [start, door], time) in [
        (2, 2, corners, 122),
        (2, 2, corners, 1122),
        (4, 4, corners, 132),
        (2, 3, corners, 122),
        (4, 5, corners, 134),
        (6, 4, [(32, 16), (33, 16)], 401),
        (4, 4, [(32, 15), (33, 16)], 402),
    ] {
        let cell = |row: usize, col: usize| match (row, col) {
            at if at == start => b'S',
            at if at == door => b'D',
            _ if row.is_multiple_of(high) || col.is_multiple_of(wide) => b'.',
            _ => b'X',
        };
        let rows: Rows = (0..61).map(|row| (0..61).map(|col| cell(row, col)).collect()).collect();
        let found = together(&rows, [time], AMPLE, 1_000_000);
        assert_eq!(found.bound(), None, "{high} {wide} {time}");
    }
}

#[test]
fn every_time_in_an_open_maze_takes_work_in_step_with_its_cells() {
    const SIDE: usize = 150;
    for seed in 0..20 {
        let (mut rng, mut cells) = (fastrand::Rng::with_seed(seed), vec![b'.'; SIDE * SIDE]);
        cells[..4].copy_from_slice(b"SDXX");
        rng.shuffle(&mut cells);
        let rows: Rows = cells.chunks(SIDE).map(<[u8]>::to_vec).collect();
        let found =
            together(&rows, layout(&rows).conceivable_times(), AMPLE, 250 * cells.len() as u64);
        assert!(found.open.is_empty(), "{seed}: {:?}", found.open);
    }
}

#[test]
fn shrinking_finds_most_times_under_the_incumbent_and_no_false_one() {
    let [mut gaps, mut left] = [0, 0];
    for rows in samples(cluttered(10..13), 100) {
        let times = alone("frontier", &rows, 30).working;
        let found = searched(&rows, |search| {
            // The incumbent is grown on a ledger of its own, so all the times under it stay open.
            let Search { shortest, faces, to_door, .. } = *search;
            let mut ledger = Ledger::new([search.ledger.highest()], &|_| true);
            let meter = &mut meter(AMPLE);
            let mut aside = Search::new(shortest, faces, to_door, &mut ledger, meter);
            annealing::grow_incumbent(&mut aside).unwrap();
            let route = aside.incumbent.route();
            search.offer(&Cover::new(search.graph, search.graph.darts_along(&route)));
            let count = |search: &Search| {
                times
                    .range(..search.incumbent.length)
                    .filter(|&&time| search.ledger.wants(time))
                    .count()
            };
            gaps += count(search);
            annealing::shrink(u64::MAX, &mut fastrand::Rng::with_seed(1), search).unwrap();
            left += count(search);
        });
        assert!(found.is_true_of(&times), "{}", oracle::text(&rows));
    }
    assert!(gaps > 1000 && left < gaps / 3, "{left} of {gaps}");
}

#[test]
fn the_bound_on_rooms_is_sound_and_mostly_exact() {
    let [mut loose, mut exact] = [0, 0];
    for rows in samples(roomy(), 600) {
        let (times, mut plan) = (alone("frontier", &rows, 30).working, None);
        let found = searched(&rows, |search| {
            plan = long_routes::rooms::plan(search.graph, search.meter).unwrap();
            run_alone("long-routes", search, 16);
        });
        assert!(found.is_true_of(&times), "{}", oracle::text(&rows));
        if plan.is_some() {
            *if found.bound() == times.last() { &mut exact } else { &mut loose } += 1;
        }
    }
    assert!(exact > 100 && exact > loose, "{exact} and {loose}");
}

/// The routes that a number of threads find, in order, and the work that was counted.
fn on_threads(rows: &Rows, seeks_longest: bool, threads: usize) -> (Vec<String>, u64) {
    let (layout, routes) = (layout(rows), RefCell::new(Vec::new()));
    let replay = |route: &Route| {
        routes.borrow_mut().push(route.to_string());
        oracle::replays(rows, &route.to_string())
    };
    let ledger = Ledger::new(layout.conceivable_times(), &replay);
    let mut ledger = if seeks_longest { ledger.longest_only() } else { ledger };
    let mut meter = Meter::new(Pool::new(AMPLE, threads), None, |_, _| {});
    let _ = prepare(&layout, &mut ledger, &mut meter, schedule::take_turns);
    assert!(ledger.close().undecided.is_empty());
    (routes.take(), meter.work())
}

#[test]
fn any_number_of_threads_finds_the_same_routes() {
    let mut hard = 0;
    for (rows, seeks_longest) in samples((cluttered(46..52), any::<bool>()), 10) {
        let (routes, work) = on_threads(&rows, seeks_longest, 1);
        hard += usize::from(work > 2 * schedule::EASY_WORK);
        for threads in [2, 5] {
            assert!(
                on_threads(&rows, seeks_longest, threads).0 == routes,
                "{}",
                oracle::text(&rows)
            );
        }
    }
    assert!(hard >= 3, "{hard}");
}

proptest! {
    #![proptest_config(oracle::config(500))]

    #[test]
    fn reducing_refutes_no_working_time(rows in oracle::mazes()) {
        let (found, times) = (searched(&rows, |_| {}), oracle::times(&rows));
        prop_assert!(found.is_true_of(&times) && found.working.first() == times.first());
    }

    #[test]
    fn each_complete_method_alone(rows in prop_oneof![oracle::mazes(), streets()]) {
        let times = oracle::times(&rows);
        let short = times.first().map_or(0, |shortest| shortest + crate::graph::Detours::MOST_STEPS);
        for (name, reach) in [("backtrack", usize::MAX), ("frontier", usize::MAX), ("detours", short)] {
            let found = alone(name, &rows, 30);
            prop_assert!(found.is_true_of(&times) && found.open.range(..=reach).next().is_none(), "{name}");
        }
    }

    #[test]
    fn local_search_alone_finds_routes_and_refutes_nothing(rows in oracle::mazes()) {
        let (found, before) = (alone("local-search", &rows, 15), searched(&rows, |_| {}));
        prop_assert_eq!(&found.working | &found.open, &before.working | &before.open);
        prop_assert!(2 * found.working.len() >= oracle::times(&rows).len());
    }

    #[test]
    fn branch_and_cut_alone(rows in oracle::mazes()) {
        let found = searched(&rows, |search| {
            let mut method = BranchAndCut::new(search);
            (5..=30).for_each(|power| method.run(search, 1 << power).unwrap());
        });
        assert_longest_is_proved(&rows, &found, &oracle::times(&rows));
    }

    #[test]
    fn the_long_routes_alone(rows in oracle::mazes()) {
        prop_assert!(alone("long-routes", &rows, 16).is_true_of(&oracle::times(&rows)));
    }

    #[test]
    fn the_longest_route_agrees_with_the_frontier(rows in prop_oneof![cluttered(12..14), roomy()]) {
        let (layout, replay) = (layout(&rows), |route: &Route| oracle::replays(&rows, &route.to_string()));
        let ledger = Ledger::new(layout.conceivable_times(), &replay).longest_only();
        let findings = settle(&layout, ledger, meter(AMPLE)).unwrap();
        prop_assert!(findings.undecided.is_empty());
        prop_assert_eq!(findings.working.last().copied(), alone("frontier", &rows, 30).working.pop_last());
    }

    #[test]
    fn stopping_early_loses_no_time(rows in cluttered(12..13), work in 0..400_000_u64) {
        let found = together(&rows, layout(&rows).conceivable_times(), AMPLE, work);
        prop_assert!(found.is_true_of(&alone("frontier", &rows, 30).working));
    }

    #[test]
    fn all_together_at_each_time_and_in_the_least_memory(rows in oracle::mazes(), is_tight: bool) {
        let (layout, times) = (layout(&rows), oracle::times(&rows));
        let bytes = if is_tight { Pool::limit_for(most_memory(&layout)) } else { AMPLE };
        for time in layout.conceivable_times() {
            let found = together(&rows, [time], bytes, u64::MAX);
            prop_assert!(found.open.is_empty() && found.working.contains(&time) == times.contains(&time));
        }
    }
}
