//! Parsing and solving, timed apart, on inputs from `cargo xtask gen`.

use std::hint::black_box;
use std::process::Command;

use criterion::{Criterion, Throughput};
use grid_core::input::{Format, Reader};

fn generate(arguments: &str) -> Vec<u8> {
    let made = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .arg("gen")
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(made.status.success());
    made.stdout
}

fn parse<F: Format>(criterion: &mut Criterion, name: &str, input: &[u8]) {
    criterion
        .benchmark_group("parse")
        .throughput(Throughput::Bytes(input.len() as u64))
        .bench_function(name, |bencher| {
            bencher.iter(|| {
                let mut reader = Reader::<_, F>::new(input);
                while let Some(record) = reader.read().unwrap() {
                    black_box(record.cells());
                }
            });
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
    for (name, arguments) in [
        ("tempter-random", "tempter --count 20000"),
        ("tempter-hard-6", "tempter --kind hard --side 6 --count 2000"),
        ("tempter-hard-8", "tempter --kind hard --side 8 --count 200"),
        ("tempter-rooms-64", "tempter --kind rooms --side 64 --count 10"),
    ] {
        let input = generate(arguments);
        let cases: Vec<_> = tempter::read_cases(&input[..]).map(Result::unwrap).collect();
        parse::<tempter::JudgeFormat>(criterion, name, &input);
        solve(criterion, name, &cases, |case| case.maze.solve(case.time));
    }
    for (name, arguments) in [
        ("robot-random", "robot-motion --count 20000"),
        ("robot-snake", "robot-motion --kind snake --side 1000 --count 1"),
    ] {
        let input = generate(arguments);
        let cases: Vec<_> = robot_motion::read_cases(&input[..]).map(Result::unwrap).collect();
        parse::<robot_motion::JudgeFormat>(criterion, name, &input);
        solve(criterion, name, &cases, |case| case.floor.solve(case.entry));
    }
    criterion.final_summary();
}
