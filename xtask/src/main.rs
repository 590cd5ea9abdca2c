//! `cargo xtask`: the workspace's chores, one module each, and the judge's commands.

mod bench;
mod ci;
mod dist;
mod fixtures;
mod web;
mod workspace;

use std::process::ExitCode;

use clap::Parser;
use grid_judge::Host;

/// Runs the judge on this checkout's fixtures, and the workspace's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version)]
enum Command {
    #[command(flatten)]
    Judge(Box<grid_judge::Command>),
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
        Command::Judge(command) => {
            return command.run(&Host::checkout(workspace::root().into(), workspace::solver));
        }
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
