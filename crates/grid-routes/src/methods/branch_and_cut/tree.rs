//! The search tree: solve a branch's relaxation, then close, tighten or split the branch.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::certificate::Certificate;
use super::model::{Model, Row};
use super::simplex::{Simplex, Status, TOLERANCE};
use super::{connectivity_cuts, parity_cuts, rounding};
use crate::budget::{Meter, Metered};
use crate::graph::Cover;

/// A round of cuts that lowers the objective by less than this is idle.
const PROGRESS: f64 = 0.05;
/// For each vertex: the terms that a round of cuts may add, and the work between two roundings.
const NEW_TERMS: usize = 6;
const WORK_BETWEEN_ROUNDINGS: u64 = 2000;
/// Conflicts before the first restart.
const FIRST_RESTART: u64 = 20;

pub(super) enum Step<'a> {
    Going,
    /// No route has more steps than this, or at least none that reaches the goal.
    Bound(usize),
    /// A route plus cycles that is worth making a route of.
    Cover(Cover<'a>),
    /// Rounding errors left a branch that can be neither closed nor split, or the goal has fallen.
    Stuck,
}

/// The fixings, by depth, that together leave no route of the goal's length.
type Conflict = BTreeSet<usize>;

struct Fixing {
    variable: usize,
    value: bool,
    /// Why the other value fails, if that was tried.
    other_conflict: Option<Conflict>,
}

pub(super) struct Tree<'a> {
    model: Model<'a>,
    pub simplex: Simplex,
    /// The fixings that lead to the current branch.
    path: Vec<Fixing>,
    /// The highest goal so far. What is closed is closed only from there up.
    goal: usize,
    /// Rounds of cuts in a row that have hardly lowered the objective, and its value before them.
    idle_rounds: usize,
    last_objective: f64,
    rows_after_purge: usize,
    /// The meter's reading at which the next fractional solution is rounded.
    round_at: u64,
    conflicts: u64,
    restart_at: u64,
    /// How often each variable has been in a conflict.
    activity: Vec<f64>,
    rng: Rng,
}

impl<'a> Tree<'a> {
    pub fn new(route: &Cover<'a>) -> Self {
        let (model, mut rng) = (Model::new(route.graph), Rng::with_seed(1010));
        // Tiny nudges break the many ties, in favour of the best route known. The simplex then
        // starts from that route, and strays into cycles only where it gains by them.
        let size = 0.05 / model.gains.len() as f64;
        let nudged = model.gains.iter().enumerate().map(|(variable, &gain)| {
            let is_used = model.edges.get(variable).is_none_or(|&dart| route.uses(dart));
            f64::from(gain) + size * (0.5 + rng.f64()) * if is_used { 1.0 } else { -1.0 }
        });
        let mut simplex = Simplex::new(nudged.collect());
        model.degree_rows().for_each(|row| simplex.add_row(row));
        Self {
            activity: vec![0.0; model.gains.len()],
            rows_after_purge: simplex.rows().len(),
            model,
            simplex,
            path: Vec::new(),
            goal: 0,
            idle_rounds: 0,
            last_objective: f64::INFINITY,
            round_at: 0,
            conflicts: 0,
            restart_at: FIRST_RESTART,
            rng,
        }
    }

    /// Works on routes of at least `goal` steps. The goal may rise from call to call, since what
    /// is closed for a lower one stays closed. A bound at the root is reported only if it is
    /// under `known_bound`.
    pub fn step(
        &mut self,
        goal: usize,
        known_bound: usize,
        meter: &mut Meter,
        until: u64,
    ) -> Metered<Step<'a>> {
        if goal < self.goal {
            return Ok(Step::Stuck);
        }
        self.goal = goal;
        let cells = goal as i128 + 1;
        let status = self.simplex.solve(cells as f64 - 0.1, meter, until)?;
        meter.spend(self.simplex.rows().len())?;
        if status == Status::Paused {
            return Ok(Step::Going);
        } else if status == Status::Infeasible {
            let certificate = self.simplex.certify_infeasible();
            return Ok(if certificate.bound() < 0 {
                self.close(certificate, 0, goal)
            } else {
                Step::Stuck
            });
        }
        if self.path.is_empty() || self.simplex.objective() < cells as f64 + 0.1 {
            let certificate = self.simplex.certify(&self.model.gains);
            meter.spend(6 * self.simplex.rows().len())?;
            if certificate.bound() < cells {
                return Ok(self.close(certificate, cells, goal));
            } else if status == Status::Below {
                return Ok(Step::Stuck);
            } else if self.path.is_empty() && certificate.bound() <= known_bound as i128 {
                return Ok(Step::Bound(certificate.bound() as usize - 1));
            }
        }
        self.refine(goal, meter)
    }

    /// Cuts off or splits the optimal solution of a branch that stays open.
    fn refine(&mut self, goal: usize, meter: &mut Meter) -> Metered<Step<'a>> {
        let values = self.simplex.values();
        let is_whole = values.iter().all(|&value| value.min(1.0 - value) < TOLERANCE);
        let mut cover = None;
        if is_whole || meter.work() >= self.round_at {
            self.round_at = meter.work() + WORK_BETWEEN_ROUNDINGS * self.model.graph.size() as u64;
            cover = rounding::round(&self.model, values, &mut self.rng, meter)?;
        }
        self.idle_rounds += 1;
        if self.simplex.objective() < self.last_objective - PROGRESS {
            (self.idle_rounds, self.last_objective) = (0, self.simplex.objective());
        }
        let patience = if self.path.is_empty() { 3 } else { 1 };
        let is_cut = (is_whole || self.idle_rounds < patience) && self.cut(meter)?;
        let is_route = is_whole && cover.as_ref().is_some_and(|cover| cover.length >= goal);
        if !is_cut && !is_route && !self.split() {
            return Ok(Step::Stuck);
        }
        Ok(cover.map_or(Step::Going, Step::Cover))
    }

    /// Adds rows that the solution breaks, the shortest first, and says whether there were any.
    fn cut(&mut self, meter: &mut Meter) -> Metered<bool> {
        let (model, values) = (&self.model, self.simplex.values());
        let mut cuts = connectivity_cuts::edge_cuts(model, values);
        cuts.extend(connectivity_cuts::cycle_cuts(model, values, &mut self.rng, meter)?);
        cuts.extend(parity_cuts::find(self.simplex.rows(), values, meter)?);
        cuts.retain(|cut: &Row| cut.sum(values) > f64::from(cut.high) + 0.01);
        cuts.sort_unstable_by(|a, b| (a.terms.len(), a).cmp(&(b.terms.len(), b)));
        cuts.dedup();
        if self.simplex.rows().len() > self.rows_after_purge + 20 + model.graph.size() / 4 {
            self.simplex.drop_slack_rows();
            self.rows_after_purge = self.simplex.rows().len();
        }
        let mut terms = 0;
        for cut in cuts {
            if terms < NEW_TERMS * model.graph.size() {
                terms += cut.terms.len();
                self.simplex.add_row(cut);
            }
        }
        Ok(terms > 0)
    }

    /// Fixes a fractional variable that stands for many cells or has often mattered, if any.
    fn split(&mut self) -> bool {
        let values = self.simplex.values();
        let doubts = values.iter().map(|&value| value.min(1.0 - value)).enumerate();
        let scores = doubts.filter(|&(_, doubt)| doubt >= TOLERANCE).map(|(variable, doubt)| {
            let stake = 0.1 + f64::from(self.model.gains[variable]);
            (variable, doubt * stake * (1.0 + self.activity[variable]) * (5.0 + self.rng.f64()))
        });
        let Some((variable, _)) = scores.max_by(|a, b| a.1.total_cmp(&b.1)) else { return false };
        self.descend(Fixing { variable, value: values[variable] > 0.45, other_conflict: None });
        true
    }

    fn descend(&mut self, fixing: Fixing) {
        self.simplex.fix(fixing.variable, Some(fixing.value));
        self.path.push(fixing);
        self.idle_rounds = 0;
    }

    /// Leaves a branch whose `certificate` is under `limit`, and backs out of every fixing that
    /// the proof does not need: its other value would fail for the same reason.
    fn close(&mut self, mut certificate: Certificate, limit: i128, goal: usize) -> Step<'a> {
        let needed = |&depth: &usize| !certificate.waive(self.path[depth].variable, limit);
        let mut conflict: Conflict = (0..self.path.len()).rev().filter(needed).collect();
        conflict.iter().for_each(|&depth| self.activity[self.path[depth].variable] += 1.0);
        (self.conflicts, self.last_objective) = (self.conflicts + 1, f64::INFINITY);

        while let Some(Fixing { variable, value, other_conflict }) = self.path.pop() {
            self.simplex.fix(variable, None);
            if !conflict.remove(&self.path.len()) {
                continue;
            }
            if let Some(other) = other_conflict {
                conflict.extend(other);
                continue;
            }
            self.descend(Fixing { variable, value: !value, other_conflict: Some(conflict) });
            // The first fixings were chosen before any conflict was known. Restarts, each
            // rarer than the last, choose them again and keep the cuts.
            if self.conflicts >= self.restart_at {
                self.restart_at *= 4;
                self.path.drain(..).for_each(|fixing| self.simplex.fix(fixing.variable, None));
            }
            return Step::Going;
        }
        Step::Bound(goal - 1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::graph::{Graph, Vertex};
    use crate::methods::branch_and_cut::BranchAndCut;
    use crate::methods::search::Method;
    use crate::methods::tests::{alone, assert_longest_is_proved, searched};
    use crate::testing::{cluttered, oracle, samples};

    /// Checks `rows` against routes that go on from `walked`, until `left` have been seen.
    fn check(model: &Model, rows: &[Row], vertex: Vertex, walked: &mut [f64], left: &mut u32) {
        let graph: &Graph = model.graph;
        walked[model.vertex(vertex) as usize] = 1.0;
        *left -= 1;
        if vertex == graph.door {
            for row in rows {
                assert!(
                    (f64::from(row.low)..=f64::from(row.high)).contains(&row.sum(walked)),
                    "{row:?}"
                );
            }
        }
        for dart in graph.darts_of(vertex).filter(|_| vertex != graph.door) {
            if *left > 0 && walked[model.vertex(graph.head(dart)) as usize] < 0.5 {
                walked[model.edge(dart) as usize] = 1.0;
                check(model, rows, graph.head(dart), walked, left);
                walked[model.edge(dart) as usize] = 0.0;
            }
        }
        walked[model.vertex(vertex) as usize] = 0.0;
    }

    #[test]
    fn branching_agrees_with_the_frontier() {
        let mut branched = 0;
        for rows in samples(cluttered(9..14), 500) {
            let found = searched(&rows, |search| {
                let mut method = BranchAndCut::new(search);
                method.run(search, u64::MAX).unwrap();
                // Only a conflict that needed a fixing raises an activity.
                let mut activity = method.tree.into_iter().flat_map(|tree| tree.activity);
                branched += usize::from(activity.any(|conflicts| conflicts > 0.0));
            });
            assert_longest_is_proved(&rows, &found, &alone("frontier", &rows, 30).working);
        }
        assert!(branched >= 10, "{branched}");
    }

    proptest! {
        #![proptest_config(oracle::config(300))]

        #[test]
        fn a_goal_that_falls_proves_nothing(rows in cluttered(7..8)) {
            searched(&rows, |search| {
                let (mut tree, shortest) = (Tree::new(&search.shortest), search.shortest.length);
                assert!(matches!(tree.step(99, 0, search.meter, u64::MAX), Ok(Step::Bound(98))));
                assert!(matches!(tree.step(shortest, 0, search.meter, u64::MAX), Ok(Step::Stuck)));
            });
        }

        #[test]
        fn no_cut_excludes_a_route(rows in cluttered(7..10)) {
            searched(&rows, |search| {
                let mut tree = Tree::new(&search.shortest);
                for _ in 0..30 {
                    tree.step(search.shortest.length, 0, search.meter, u64::MAX).unwrap();
                }
                let walked = &mut vec![0.0; tree.model.gains.len()];
                check(&tree.model, tree.simplex.rows(), search.graph.start, walked, &mut 50_000);
            });
        }
    }
}
