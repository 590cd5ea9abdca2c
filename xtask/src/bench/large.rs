//! Large cases, one process each, beside a general solver or our own with a method left out.

use std::path::Path;

use anyhow::Result;
use grid_problems::Generator;

use super::peer::{self, LIMIT, Solver};
use super::race::Run;
use super::{large_cases, plot};
use crate::workspace;

const SIDES: [usize; 6] = [8, 12, 16, 24, 32, 64];

/// Prints each case and a summary for each side. Returns whether the answers agree.
pub fn run(
    [ours, peer]: &[Solver; 2],
    seed: u64,
    scratch: &Path,
    plot_to: Option<&Path>,
) -> Result<bool> {
    let (input, peer_name) = (scratch.join("large.in"), peer.name);
    let (mut generator, mut results, mut agreed) = (Generator::new(seed), Vec::new(), true);
    for side in SIDES {
        for (name, case) in large_cases::of_side(&mut generator, side)? {
            workspace::write(&input, case)?;
            let decided = |run: &Run| run.answer != "UNKNOWN";
            let (our, their) =
                (ours.run(&input)?.filter(decided), peer.run(&input)?.filter(decided));
            let differ =
                our.as_ref().zip(their.as_ref()).is_some_and(|(a, b)| a.answer != b.answer);
            let shown = |run: &Option<Run>| {
                run.as_ref()
                    .map_or("-".into(), |run| format!("{} {:.4} s", run.answer, run.seconds))
            };
            println!(
                "{side:>3} {name:<18}{:>16}{:>16}{}",
                shown(&our),
                shown(&their),
                if differ { "  DIFFER" } else { "" }
            );
            agreed &= !differ;
            results.push((side, [our, their].map(|run| run.map(|run| run.seconds))));
        }
    }

    println!("\nside  cases   ours {peer_name:>8}  speed where both decide (geometric mean)");
    for side in SIDES.iter().map(Some).chain([None]) {
        let times: Vec<_> = results
            .iter()
            .filter(|result| side.is_none_or(|&side| side == result.0))
            .map(|result| result.1)
            .collect();
        let decided = |who: usize| times.iter().filter(|pair| pair[who].is_some()).count();
        let speed = peer::speed(times.iter().filter_map(|&[our, their]| Some([our?, their?])));
        let side = side.map_or("all".into(), usize::to_string);
        println!("{side:>4}{:>7}{:>7}{:>9}  {speed}", times.len(), decided(0), decided(1));
    }
    if let Some(path) = plot_to {
        let curve = |who: usize| results.iter().filter_map(|result| result.1[who]).collect();
        workspace::write(
            path,
            plot::decided_against_time(
                results.len(),
                LIMIT,
                [(ours.name, curve(0)), (peer_name, curve(1))],
            ),
        )?;
    }
    Ok(agreed)
}
