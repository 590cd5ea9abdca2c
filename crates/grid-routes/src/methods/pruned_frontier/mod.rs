//! Finds the longest route along a frontier, dropping each state whose `reduced_costs` show that it
//! cannot reach the goal. Near the top of the range, that is most of them.

mod reduced_costs;

use super::annealing;
use super::search::{Method, Search};
use crate::budget::{Halt, Meter, Metered};
use crate::frontier::{BestPaths, EdgeSweep, Score};
use crate::graph::{Cover, Graph, Vertex};
use reduced_costs::ReducedCosts;

#[derive(Default)]
pub struct PrunedFrontier<'a> {
    costs: Option<ReducedCosts<'a>>,
    /// Whether the longest route is settled, or has proved too much for the memory.
    is_done: bool,
}

impl<'a> Method<'a> for PrunedFrontier<'a> {
    fn run(&mut self, search: &mut Search<'a, '_>, work: u64) -> Metered {
        let Some(goal) = search.goal().filter(|_| !self.is_done) else { return Ok(()) };
        let order = search.take_order()?;
        let (graph, order) = (search.graph, search.order.insert(order));
        // At best about one state in twenty is left, and each costs about twenty units of work.
        if order.states > work as f64 {
            return Ok(());
        }
        let costs = match &mut self.costs {
            Some(costs) => costs,
            none => none.insert(ReducedCosts::new(graph, search.meter)?),
        };
        let found =
            search.meter.within(work, |meter| longest(graph, &order.vertices, costs, goal, meter));
        self.is_done = !matches!(found, Err(Halt::Work));
        if self.is_done {
            let route = found?;
            search.bound((goal - 1).max(route.as_ref().map_or(0, |route| route.length)));
            route.map_or(Ok(()), |route| annealing::polish(route, search))?;
        }
        Ok(())
    }
}

/// A route, which is the longest if any has at least `goal` steps.
fn longest<'a>(
    graph: &'a Graph,
    order: &[Vertex],
    costs: &ReducedCosts,
    goal: usize,
    meter: &mut Meter,
) -> Metered<Option<Cover<'a>>> {
    const LEAVE: usize = 0;
    const TAKE: usize = 1;
    let mut sweep = EdgeSweep::new(graph, order, BestPaths::BYTES_PER_STATE + 4, meter);
    let (mut paths, mut darts) = (BestPaths::new(2, meter), Vec::new());
    while let Some(edge) = sweep.next_edge()? {
        meter.spend(6 * sweep.width())?;
        let [leaving, taking] = costs.of_edge(edge.dart);
        let skipping = |state| sweep.skipped(edge, state).map(|end| costs.of_skipping(end)).sum();
        let skipping: Vec<i64> = (0..sweep.width()).map(skipping).collect();
        // Of two ways to one state, the longer is always the cheaper, so keeping it loses nothing.
        sweep.decide(edge, meter, |state, children| {
            let gain = graph.weight(edge.dart) as u32;
            paths.extend(state, TAKE, children.taken, Score { gain, cost: taking });
            let cost = leaving + skipping[state];
            paths.extend(state, LEAVE, children.left_out, Score { gain: 0, cost });
        })?;
        paths.advance(&mut sweep.layer, costs.most_for(goal))?;
        darts.push(edge.dart);
    }
    Ok(paths.best().map(|(_, choices)| {
        let taken = darts.into_iter().zip(choices).filter(|&(_, choice)| choice == TAKE);
        Cover::new(graph, taken.map(|(dart, _)| dart))
    }))
}
