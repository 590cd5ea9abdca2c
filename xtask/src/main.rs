//! `cargo xtask`: the workspace's chores, one module each.

mod bench;
mod ci;
mod dist;
mod fixtures;
mod verify;
mod web;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

/// Runs the solvers on this checkout's fixtures, and the workspace's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version)]
#[command(after_help = "To judge a program of your own:\n  cargo run -p grid-judge -- --help")]
enum Command {
    /// Check the solvers against every fixture
    Verify(verify::Verify),
    /// Time the whole programs beside their baselines
    Bench(bench::Bench),
    /// Rewrite the generated fixtures
    Fixtures(fixtures::Fixtures),
    /// Build the page for the browser, as one HTML file
    Web(web::Web),
    /// Build an archive and a Python wheel, for people with no Rust
    Dist(dist::Dist),
    /// Run CI's format check, clippy and tests
    Ci,
}

fn main() -> ExitCode {
    let passed = match Command::parse() {
        Command::Verify(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Fixtures(command) => command.run(),
        Command::Web(command) => command.run(),
        Command::Dist(command) => command.run(),
        Command::Ci => ci::run(),
    };
    passed.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        },
        |passed| ExitCode::from(u8::from(!passed)),
    )
}
