//! The words and the picture for each outcome.

use grid_core::draw::{Key, Scene, Shade, Stroke};
use grid_core::{Pos, Route};
use grid_routes::Remainders;

use super::diagnosis::{CellCount, Diagnosis, has_start_colour};
use crate::{Budget, Maze, Outcome};

pub(super) fn scene<'a>(
    maze: &'a Maze,
    time: u64,
    outcome: &Outcome,
    diagnosis: Option<&'a Diagnosis>,
) -> Scene<'a> {
    let shades = move |pos| shade(maze, diagnosis, pos);
    let mut scene = maze.scene(format!("{outcome} for T = {time}"), shades);
    scene.ask(format!("Is there a route from S to D of exactly {}?", steps(time)));
    match (outcome, diagnosis) {
        (Outcome::Yes(route), _) => escape(&mut scene, route),
        (_, None) => scene.say(format!(
            "The time limit came before either a route of {} or a proof that there is none.",
            steps(time)
        )),
        (_, Some(Diagnosis::Unreachable { .. })) => {
            scene.key(Key::Shade(Shade::Tinted), "the cells that the dog can reach");
            scene.say("The door is walled off: no route leads from S to D, so no time works.");
        }
        (_, Some(Diagnosis::TooFar { shortest })) => {
            scene.trail(shortest.clone(), Stroke::Path, Some(0));
            scene.key(Key::Stroke(Stroke::Path), "a shortest route");
            let least = shortest.moves().len() as u64;
            scene.say(format!(
                "The door is too far. It opens at second {time}, but the shortest route takes {}.",
                steps(least)
            ));
            scene.say(format!("The nearest time that works is {least}."));
        }
        (_, Some(diagnosis)) => {
            match diagnosis {
                Diagnosis::Parity => parity(&mut scene, time),
                Diagnosis::Period { shortest, remainders } => {
                    scene.say(period(time, *shortest, remainders));
                }
                Diagnosis::TooFewCells { count, counted } => {
                    too_few_cells(&mut scene, time, *count);
                    if (0..maze.size()).any(|cell| !counted[cell] && !maze.is_wall(cell)) {
                        let meaning = "of no use: no route from S to D passes through";
                        scene.key(Key::Shade(Shade::Struck), meaning);
                    }
                }
                _ => scene.say(format!(
                    "No route takes exactly {}. The door is near enough, the parity fits and \
                     the cells are not plainly too few, so only a complete search shows it.",
                    steps(time)
                )),
            }
            if let Some(sentence) = nearby_times(maze, time) {
                scene.say(sentence);
            }
        }
    }
    scene
}

fn shade(maze: &Maze, diagnosis: Option<&Diagnosis>, pos: Pos) -> Shade {
    let tinted = match diagnosis {
        Some(Diagnosis::Unreachable { reached }) => reached[maze.index(pos)],
        Some(Diagnosis::TooFewCells { counted, .. }) if !counted[maze.index(pos)] => {
            return Shade::Struck;
        }
        Some(
            Diagnosis::Parity | Diagnosis::TooFewCells { count: CellCount::Alternating { .. }, .. },
        ) => has_start_colour(maze, maze.index(pos)),
        Some(Diagnosis::TooFewCells { .. }) => true,
        _ => false,
    };
    if tinted { Shade::Tinted } else { Shade::Plain }
}

fn escape(scene: &mut Scene, route: &Route) {
    const MOST_SPELLED: usize = 40;
    let time = route.moves().len();
    scene.trail(route.clone(), Stroke::Path, Some(0));
    scene.say(format!(
        "The dog reaches the door in exactly {} and enters no cell twice.",
        steps(time as u64)
    ));
    scene.say(if time <= MOST_SPELLED {
        format!("Route, checked by replay: {route}")
    } else {
        "The route was checked by replay; --json spells it out.".into()
    });
}

fn parity(scene: &mut Scene, time: u64) {
    let (colours, lengths, asked) = if time % 2 == 1 {
        ("the same colour", "even", "odd")
    } else {
        ("different colours", "odd", "even")
    };
    scene.key(Key::Shade(Shade::Tinted), "the chessboard colour of S");
    scene.say(format!(
        "Colour the maze like a chessboard: every step changes colour. S and D stand on {colours}, \
         so every route from S to D has an {lengths} length, and {time} is {asked}."
    ));
}

fn period(time: u64, shortest: u64, remainders: &Remainders) -> String {
    let period = remainders.period;
    let cause = format!(
        "Apart from dead ends and those at S and D, each corridor takes a multiple of {} steps",
        period / 2
    );
    let listed: Vec<_> = remainders.iter().map(|remainder| remainder.to_string()).collect();
    match listed.split_last() {
        Some((last, others @ [_, ..])) => format!(
            "{cause}. Divided by {period}, the steps of every route here leave {} or {last}, and \
             {time} leaves {}.",
            others.join(", "),
            time % period as u64
        ),
        _ => format!(
            "{cause}. Every route here is {} plus a multiple of {period}, and {time} is not.",
            steps(shortest)
        ),
    }
}

fn too_few_cells(scene: &mut Scene, time: u64, count: CellCount) {
    let needs = format!("A route of {} stands on {} cells", steps(time), u128::from(time) + 1);
    match count {
        CellCount::Reachable(usable) => {
            scene.key(Key::Shade(Shade::Tinted), "the cells that the dog can reach");
            scene.say(format!("{needs}, but only {usable} cells can be used, S and D included."));
        }
        CellCount::Passable(usable) => {
            scene.key(Key::Shade(Shade::Tinted), "the cells that a route can use");
            scene.say(format!(
                "{needs}, but only {usable} cells can be used, S and D included. The dog cannot \
                 reach the others, or could not go on from them without entering a cell twice."
            ));
        }
        CellCount::Alternating { own, other, usable } => {
            let ends = if time % 2 == 1 { "an unshaded D" } else { "a shaded D" };
            scene.key(Key::Shade(Shade::Tinted), "the chessboard colour of S");
            scene.say(format!(
                "{needs}. Every step changes chessboard colour, so from the shaded S to {ends} it \
                 needs {} shaded cells and {} unshaded. There are {own} and {other} to pass \
                 through, so only {usable} cells can be used.",
                time / 2 + 1,
                time.div_ceil(2)
            ));
        }
    }
}

/// Names the working times on either side of `time`, as far as a moment's search finds them.
fn nearby_times(maze: &Maze, time: u64) -> Option<String> {
    const MOST_WORK: u64 = 4_000_000;
    let mut meter = Budget::default().memory_limit(4 << 20).silent_meter(None);
    meter.limit_work(MOST_WORK);
    let times = maze.all_times_by(meter).ok()?;
    let (below, above) = times.working().split_at(times.working().partition_point(|&t| t < time));
    let span = below.last().copied().unwrap_or(0)..above.first().copied().unwrap_or(u64::MAX);
    let sure = !times.undecided().iter().any(|t| *t != time && span.contains(t));
    Some(match (below.last(), above.first(), sure) {
        (Some(below), Some(above), true) => {
            format!("The nearest times that work are {below} and {above}.")
        }
        (Some(below), Some(above), false) => {
            format!("Times that do work include {below} and {above}.")
        }
        (Some(one), None, true) | (None, Some(one), true) => {
            format!("The nearest time that works is {one}.")
        }
        (Some(one), None, false) | (None, Some(one), false) => {
            format!("One time that does work is {one}.")
        }
        (None, None, _) => return None,
    })
}

fn steps(count: u64) -> String {
    if count == 1 { "1 step".into() } else { format!("{count} steps") }
}
