//! The words and the picture for each outcome.

use grid_core::draw::{Key, Scene, Shade, Stroke};
use grid_core::{Pos, Route};
use grid_messages::{listed, tr};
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
    let mut scene = maze.scene(tr!("headline", outcome, time), shades);
    scene.ask(tr!("question", time));
    match (outcome, diagnosis) {
        (Outcome::Yes(route), _) => escape(&mut scene, route),
        (_, None) => scene.say(tr!("undecided", time)),
        (_, Some(Diagnosis::Unreachable { .. })) => {
            scene.key(Key::Shade(Shade::Tinted), tr!("key-reachable"));
            scene.say(tr!("no-time-reaches"));
        }
        (_, Some(Diagnosis::TooFar { shortest })) => {
            scene.trail(shortest.clone(), Stroke::Path, Some(0));
            scene.key(Key::Stroke(Stroke::Path), tr!("key-shortest"));
            let least = shortest.moves().len() as u64;
            scene.say(tr!("too-far", time, least));
            scene.say(tr!("nearest-time", one = least));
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
                        scene.key(Key::Shade(Shade::Struck), tr!("key-useless"));
                    }
                }
                _ => scene.say(tr!("only-search", time)),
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
    scene.say(tr!("escapes", time));
    scene.say(if time <= MOST_SPELLED { tr!("route", route) } else { tr!("long-route") });
}

fn parity(scene: &mut Scene, time: u64) {
    scene.key(Key::Shade(Shade::Tinted), tr!("key-colour"));
    scene.say(if time % 2 == 1 { tr!("parity-same", time) } else { tr!("parity-different", time) });
}

fn period(time: u64, shortest: u64, remainders: &Remainders) -> String {
    let (period, corridor) = (remainders.period, remainders.period / 2);
    match remainders.iter().collect::<Vec<_>>().split_last() {
        Some((last, others @ [_, ..])) => {
            let (others, own) = (listed(others), time % period as u64);
            tr!("remainders", corridor, period, others, last, time, own)
        }
        _ => tr!("period", corridor, shortest, period, time),
    }
}

fn too_few_cells(scene: &mut Scene, time: u64, count: CellCount) {
    let needed = u128::from(time) + 1;
    let (key, reason) = match count {
        CellCount::Reachable(usable) => {
            (tr!("key-reachable"), tr!("too-few-reachable", time, needed, usable))
        }
        CellCount::Passable(usable) => {
            (tr!("key-passable"), tr!("too-few-passable", time, needed, usable))
        }
        CellCount::Alternating { own, other, usable } => {
            let (shaded, unshaded, odd) = (time / 2 + 1, time.div_ceil(2), time % 2);
            (
                tr!("key-colour"),
                tr!("too-few-by-colour", time, needed, odd, shaded, unshaded, own, other, usable),
            )
        }
    };
    scene.key(Key::Shade(Shade::Tinted), key);
    scene.say(reason);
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
        (Some(below), Some(above), true) => tr!("nearest-times", below, above),
        (Some(below), Some(above), false) => tr!("some-times", below, above),
        (Some(one), None, true) | (None, Some(one), true) => tr!("nearest-time", one),
        (Some(one), None, false) | (None, Some(one), false) => tr!("some-time", one),
        (None, None, _) => return None,
    })
}
