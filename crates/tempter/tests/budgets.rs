//! The limits on time and memory, in mazes that need the engine.

use std::time::Duration;

use tempter::{Budget, Maze, Outcome};

/// Pillars on the odd rows and columns, of which some are missing.
fn pillared(side: usize) -> Maze {
    let cell = |at: usize| match at {
        0 => 'S',
        _ if at == side * side - 1 => 'D',
        _ if at / side % 2 == 1 && at % side % 2 == 1 && at * at % 7 != 1 => 'X',
        _ => '.',
    };
    let row = |row| (0..side).map(|col| cell(row * side + col)).chain(['\n']).collect::<String>();
    (0..side).map(row).collect::<String>().parse().unwrap()
}

#[test]
fn a_huge_maze_gets_the_same_route_twice_or_is_refused() {
    let maze = pillared(301);
    let outcome = maze.solve(40_000);
    assert!(matches!(outcome, Outcome::Yes(_)) && outcome == maze.solve(40_000));
    assert!(maze.solve_within(40_000, &Budget::default().memory_limit(1 << 20), |_| {}).is_err());
}

#[test]
fn a_refusal_names_a_limit_that_works() {
    let (maze, within) = (pillared(31), |bytes| Budget::default().memory_limit(bytes));
    let mut refusals = 0;
    for bytes in (0..100_000).step_by(4000) {
        for time in [60, 61, 62, 400, 960] {
            if let Err(refusal) = maze.explain_within(time, &within(bytes), |_| {}) {
                assert!(maze.explain_within(time, &within(refusal.enough()), |_| {}).is_ok());
                assert!((bytes..100_000).contains(&refusal.enough()));
                refusals += 1;
            }
        }
        let brief = |bytes| within(bytes).time_limit(Duration::ZERO);
        if let Err(refusal) = maze.longest(&brief(bytes), |_| {}) {
            assert!(maze.longest(&brief(refusal.enough()), |_| {}).is_ok());
        }
    }
    assert!(refusals > 20, "{refusals}");
}

#[test]
fn the_time_limit_leaves_times_undecided_and_never_wrong() {
    let (maze, budget) = (pillared(301), Budget::default().time_limit(Duration::ZERO));
    assert!(maze.all_times_within(&budget, |_| {}).unwrap().undecided().contains(&40_000));
    assert_eq!(maze.solve_within(40_000, &budget, |_| {}), Ok(Outcome::Unknown));
}

#[test]
fn a_longest_route_that_is_stopped_has_a_true_bound() {
    let (maze, budget) = (pillared(301), Budget::default().time_limit(Duration::ZERO));
    let longest = maze.longest(&budget, |_| {}).unwrap();
    assert!(
        !longest.is_proved()
            && longest.bound() > Some(40_000)
            && longest.to_string().contains("(at most ")
    );
}
