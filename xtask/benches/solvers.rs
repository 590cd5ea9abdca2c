//! The libraries' `read_cases` and `solve`, timed apart, on inputs as `grid-judge gen` makes them.

use std::hint::black_box;

use criterion::{Criterion, Throughput};

fn generate(problem: &str, kind: &str, side: Option<usize>, count: usize) -> Vec<u8> {
    let (problem, mut generator) =
        (grid_problems::named(problem).unwrap(), grid_problems::Generator::new(1));
    let cases: Vec<_> = generator.cases(problem, kind, [side; 2]).unwrap().take(count).collect();
    grid_problems::input_of(&cases).into()
}

fn read<'a, I: Iterator>(
    criterion: &mut Criterion,
    name: &str,
    input: &'a [u8],
    read_cases: fn(&'a [u8]) -> I,
) {
    criterion
        .benchmark_group("read_cases")
        .throughput(Throughput::Bytes(input.len() as u64))
        .bench_function(name, |bencher| {
            bencher.iter(|| read_cases(input).for_each(|case| drop(black_box(case))));
        });
}

fn solve<C, A>(criterion: &mut Criterion, name: &str, cases: &[C], answer: impl Fn(&C) -> A) {
    criterion
        .benchmark_group("solve")
        .throughput(Throughput::Elements(cases.len() as u64))
        .bench_function(name, |bencher| {
            bencher.iter(|| cases.iter().for_each(|case| drop(black_box(answer(case)))));
        });
}

fn main() {
    let criterion = &mut Criterion::default().sample_size(20).configure_from_args();
    for (name, kind, side, count) in [
        ("tempter-random", "random", None, 20_000),
        ("tempter-hard-6", "hard", Some(6), 2_000),
        ("tempter-hard-8", "hard", Some(8), 200),
        ("tempter-rooms-64", "rooms", Some(64), 10),
    ] {
        let input = generate("tempter", kind, side, count);
        let cases: Vec<_> = tempter::read_cases(&input[..]).map(Result::unwrap).collect();
        read(criterion, name, &input, tempter::read_cases);
        solve(criterion, name, &cases, |case| case.maze.solve(case.time));
    }
    for (name, kind, side, count) in
        [("robot-random", "random", None, 20_000), ("robot-snake", "snake", Some(1000), 1)]
    {
        let input = generate("robot-motion", kind, side, count);
        let cases: Vec<_> = robot_motion::read_cases(&input[..]).map(Result::unwrap).collect();
        read(criterion, name, &input, robot_motion::read_cases);
        solve(criterion, name, &cases, |case| case.floor.solve(case.entry));
        // The tuned visit tables must pay for themselves against the plain one.
        solve(criterion, &format!("{name}-plain"), &cases, |case| {
            robot_motion::plain::walk(&case.floor, case.entry, |_| {})
        });
    }
    criterion.final_summary();
}
