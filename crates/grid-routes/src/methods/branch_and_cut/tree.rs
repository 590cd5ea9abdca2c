//! The search tree: solve a branch's relaxation, then close, tighten or split the branch.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::certificate::Certificate;
use super::model::{Model, Row};
use super::simplex::{Simplex, Status, TOLERANCE};
use super::{connectivity_cuts, face_cuts, rounding};
use crate::budget::{Meter, Metered};
use crate::methods::annealing;
use crate::methods::search::Search;

/// A round of cuts that lowers the objective by less than this is idle.
const PROGRESS: f64 = 0.05;
/// Idle rounds in a row before a branch is split. Cuts are cheap beside the branches that they save.
const PATIENCE: usize = 10;
/// For each vertex: the terms that a round of cuts may add, and the pivots' work between roundings.
const NEW_TERMS: usize = 6;
const WORK_BETWEEN_ROUNDINGS: u64 = 700;

/// The fixings, by depth, that together leave no route of the goal's length.
type Conflict = BTreeSet<usize>;

#[derive(Clone)]
struct Fixing {
    variable: usize,
    value: bool,
    /// Why the other value fails, if that was tried.
    other_conflict: Option<Conflict>,
}

#[derive(Clone)]
pub(super) struct Tree<'a> {
    model: Model<'a>,
    pub simplex: Simplex,
    /// Rounding errors left a branch that can be neither closed nor split, or the goal has fallen.
    pub is_stuck: bool,
    /// The fixings that lead to the current branch.
    path: Vec<Fixing>,
    /// The highest goal so far. What is closed is closed only from there up.
    goal: usize,
    /// Rounds of cuts in a row that have hardly lowered the objective, and its value before them.
    idle_rounds: usize,
    last_objective: f64,
    rows_after_purge: usize,
    /// The pivots' work since a fractional solution was last rounded.
    unrounded: u64,
    rng: Rng,
}

impl<'a> Tree<'a> {
    pub fn new(search: &mut Search<'a, '_>) -> Metered<Self> {
        let route = &search.incumbent;
        let (model, mut rng) = (Model::new(route, search.faces), Rng::with_seed(1010));
        // Tiny nudges break the many ties, in favour of the best route known. The simplex then
        // starts from that route, and strays into cycles only where it gains by them.
        let size = 0.05 / model.gains.len() as f64;
        let nudged = model.gains.iter().enumerate().map(|(variable, &gain)| {
            let is_used = match model.edges.get(variable) {
                Some(&dart) => route.uses(dart),
                None => route.load((variable - model.edges.len()).into()) > 0,
            };
            f64::from(gain) + size * (0.5 + rng.f64()) * if is_used { 1.0 } else { -1.0 }
        });
        let mut simplex = Simplex::new(nudged.collect());
        for (row, price) in model.degree_rows().zip(model.prices(search.meter)?) {
            simplex.add_equation(row, price);
        }
        Ok(Self {
            rows_after_purge: simplex.rows().len(),
            model,
            simplex,
            is_stuck: false,
            path: Vec::new(),
            goal: 0,
            idle_rounds: 0,
            last_objective: f64::INFINITY,
            unrounded: u64::MAX / 2,
            rng,
        })
    }

    /// A copy that makes other choices from here on.
    pub fn rival(&self, seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), ..self.clone() }
    }

    /// Works on routes of at least `goal` steps. The goal may rise from call to call, since what
    /// is closed for a lower one stays closed.
    pub fn step<'s>(&mut self, goal: usize, search: &mut Search<'s, '_>, until: u64) -> Metered
    where
        'a: 's,
    {
        self.is_stuck |= goal < self.goal;
        if self.is_stuck {
            return Ok(());
        }
        self.goal = goal;
        let (cells, began) = (goal as i128 + 1, search.meter.work());
        let status = self.simplex.solve(cells as f64 - 0.1, search.meter, until)?;
        self.unrounded += search.meter.work() - began;
        search.meter.spend(7 * self.simplex.rows().len())?;
        let (certificate, limit) = match status {
            Status::Paused => return Ok(()),
            Status::Infeasible => (self.simplex.certify_infeasible(), 0),
            Status::Optimal | Status::Below => (self.simplex.certify(&self.model.gains), cells),
        };
        if certificate.bound() < limit {
            self.close(certificate, limit, search);
        } else if status == Status::Optimal {
            if self.path.is_empty() {
                search.bound(certificate.bound() as usize - 1);
            }
            self.refine(search)?;
        } else {
            self.is_stuck = true;
        }
        Ok(())
    }

    /// Cuts off or splits the optimal solution of a branch that stays open.
    fn refine<'s>(&mut self, search: &mut Search<'s, '_>) -> Metered
    where
        'a: 's,
    {
        let values = self.simplex.values();
        let is_whole = values.iter().all(|&value| value.min(1.0 - value) < TOLERANCE);
        let mut cover = None;
        if is_whole || self.unrounded >= WORK_BETWEEN_ROUNDINGS * self.model.graph.size() as u64 {
            self.unrounded = 0;
            cover = rounding::round(&self.model, values, &mut self.rng, search.meter)?;
        }
        self.idle_rounds += 1;
        if self.simplex.objective() < self.last_objective - PROGRESS {
            (self.idle_rounds, self.last_objective) = (0, self.simplex.objective());
        }
        let patience = if self.path.is_empty() { 3 * PATIENCE } else { PATIENCE };
        let is_cut = (is_whole || self.idle_rounds < patience) && self.cut(search.meter)?;
        let is_route = is_whole && cover.as_ref().is_some_and(|cover| cover.length >= self.goal);
        self.is_stuck = !is_cut && !is_route && !self.split();
        cover.map_or(Ok(()), |cover| annealing::polish(cover, search))
    }

    /// Adds rows that the solution breaks, the shortest first, and says whether there were any.
    fn cut(&mut self, meter: &mut Meter) -> Metered<bool> {
        let (model, values) = (&self.model, self.simplex.values());
        let mut cuts = connectivity_cuts::find(model, values, &mut self.rng, meter)?;
        cuts.extend(face_cuts::find(model, values, &mut self.rng, meter)?);
        cuts.retain(|cut: &Row| cut.sum(values) > f64::from(cut.high) + 0.01);
        cuts.sort_unstable_by(|a, b| (a.terms.len(), a).cmp(&(b.terms.len(), b)));
        cuts.dedup();
        if self.simplex.rows().len() > self.rows_after_purge + 20 + model.graph.size() / 16 {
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

    /// Fixes a fractional variable that stands for many cells, if there is one.
    fn split(&mut self) -> bool {
        let values = self.simplex.values();
        let doubts = values.iter().map(|&value| value.min(1.0 - value)).enumerate();
        let scores = doubts.filter(|&(_, doubt)| doubt >= TOLERANCE).map(|(variable, doubt)| {
            let stake = 0.1 + f64::from(self.model.gains[variable]);
            (variable, doubt * stake * (5.0 + self.rng.f64()))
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
    fn close(&mut self, mut certificate: Certificate, limit: i128, search: &mut Search) {
        let needed = |&depth: &usize| !certificate.waive(self.path[depth].variable, limit);
        let mut conflict: Conflict = (0..self.path.len()).rev().filter(needed).collect();
        self.last_objective = f64::INFINITY;

        while let Some(Fixing { variable, value, other_conflict }) = self.path.pop() {
            self.simplex.fix(variable, None);
            if !conflict.remove(&self.path.len()) {
                continue;
            }
            if let Some(other) = other_conflict {
                conflict.extend(other);
                continue;
            }
            return self.descend(Fixing {
                variable,
                value: !value,
                other_conflict: Some(conflict),
            });
        }
        search.bound(self.goal - 1);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::graph::{Graph, Vertex};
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
        for rows in samples(cluttered(12..16), 400) {
            let found = searched(&rows, |search| {
                let (mut tree, mut depth) = (Tree::new(search).unwrap(), 0);
                while let Some(goal) = search.goal().filter(|_| !tree.is_stuck) {
                    tree.step(goal, search, u64::MAX).unwrap();
                    depth = depth.max(tree.path.len());
                }
                branched += usize::from(depth > 0);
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
                let mut tree = Tree::new(search).unwrap();
                for goal in [99, search.shortest.length] {
                    tree.step(goal, search, u64::MAX).unwrap();
                    assert_eq!(tree.is_stuck, goal < 99);
                }
            });
        }

        #[test]
        fn face_cuts_hold_for_every_route_whatever_the_values(rows in oracle::mazes(), seed: u64) {
            searched(&rows, |search| {
                let (model, mut rng) = (Model::new(search.shortest, search.faces), fastrand::Rng::with_seed(seed));
                let values: Vec<_> = model.gains.iter().map(|_| f64::from(rng.u8(..2)) * 0.8 + 0.1).collect();
                let cuts = face_cuts::find(&model, &values, &mut rng, search.meter).unwrap();
                assert!(cuts.iter().all(|cut| cut.sum(&values) > f64::from(cut.high)));
                check(&model, &cuts, search.graph.start, &mut vec![0.0; values.len()], &mut { u32::MAX });
            });
        }

        #[test]
        fn no_cut_excludes_a_route(rows in cluttered(7..10)) {
            searched(&rows, |search| {
                let mut tree = Tree::new(search).unwrap();
                for _ in 0..30 {
                    tree.step(search.shortest.length, search, u64::MAX).unwrap();
                }
                let walked = &mut vec![0.0; tree.model.gains.len()];
                check(&tree.model, tree.simplex.rows(), search.graph.start, walked, &mut 50_000);
            });
        }
    }
}
