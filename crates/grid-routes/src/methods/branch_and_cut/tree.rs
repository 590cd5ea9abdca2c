//! The search tree: solve a branch's relaxation, then close, tighten or split the branch.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::certificate::Certificate;
use super::model::{Model, Row};
use super::simplex::{Simplex, Status, TOLERANCE};
use super::{connectivity_cuts, face_cuts, rounding};
use crate::budget::{Meter, Metered};
use crate::methods::search::Search;
use crate::methods::{annealing, long_routes};

/// A round of cuts that lowers the objective by less than this is idle.
const PROGRESS: f64 = 0.05;
/// Idle rounds in a row before a branch is split. Cuts are cheap beside the branches that they save.
const PATIENCE: usize = 10;
/// For each vertex: the terms that a round of cuts may add, the work between roundings, and the work
/// of rewiring what was rounded.
const NEW_TERMS: usize = 6;
const WORK_BETWEEN_ROUNDINGS: u64 = 700;
const REWIRING_WORK: u64 = 200;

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
    /// An area or a rounding error left a branch that can be neither closed nor split, or the goal
    /// has fallen.
    pub is_stuck: bool,
    /// The fixings that lead to the current branch.
    path: Vec<Fixing>,
    /// The highest goal so far. What is closed is closed only from there up.
    goal: usize,
    /// Rounds of cuts in a row that have hardly lowered the objective, and its value before them.
    idle_rounds: usize,
    last_objective: f64,
    rows_after_purge: usize,
    /// The work since a fractional solution was last rounded.
    unrounded: u64,
    rng: Rng,
}

impl<'a> Tree<'a> {
    /// A tree on the model whose areas keep a `margin` from the walls.
    pub fn new(search: &mut Search<'a, '_>, margin: u32) -> Metered<Self> {
        let (model, equations) = Model::new(&search.incumbent, search.faces, margin, search.meter)?;
        // Tiny nudges break the many ties, in favour of the best route known. The simplex then
        // starts from that route, and strays into cycles only where it gains by them.
        let (size, mut rng) = (0.05 / model.variables.len() as f64, Rng::with_seed(1010));
        let nudged = model.variables.iter().map(|variable| {
            let sign = variable.is_used.map_or(0.0, |is_used| if is_used { 1.0 } else { -1.0 });
            f64::from(variable.gain) + size * (0.5 + rng.f64()) * sign
        });
        let mut simplex = Simplex::new(
            nudged.collect(),
            model.variables.iter().map(|variable| variable.most.into()),
        );
        for (row, price) in equations {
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
        self.is_stuck |= goal < self.goal.max(self.model.route.length);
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
            Status::Optimal | Status::Below => (
                self.simplex.certify(self.model.variables.iter().map(|variable| variable.gain)),
                cells,
            ),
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
        let is_whole = self.doubts().next().is_none();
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
        let began = search.meter.work();
        let is_cut = (is_whole || self.idle_rounds < patience) && self.cut(search.meter)?;
        self.unrounded += search.meter.work() - began;
        let is_changed = is_cut || self.split();
        match cover {
            // Annealing seldom brings two unused cells together across an open area.
            Some(cover) if self.has_areas() => {
                let work = if is_changed { REWIRING_WORK } else { 3 * REWIRING_WORK };
                long_routes::rewire(cover, work * self.model.graph.size() as u64, search)?;
            }
            Some(cover) => annealing::polish(cover, search)?,
            None => {}
        }
        self.is_stuck = !is_changed && search.incumbent.length < self.goal;
        Ok(())
    }

    /// Each variable that can be fixed and is fractional, and how far it is from a whole number.
    fn doubts(&self) -> impl Iterator<Item = (usize, f64)> {
        let doubts = self.simplex.values().iter().map(|&value| value.min(1.0 - value)).enumerate();
        doubts.filter(|&(variable, doubt)| {
            doubt >= TOLERANCE && self.model.variables[variable].most == 1
        })
    }

    /// Whether the model leaves out the inside of any area.
    pub fn has_areas(&self) -> bool {
        !self.model.areas.is_empty()
    }

    /// Adds rows that the solution breaks, the shortest first, and says whether there were any.
    fn cut(&mut self, meter: &mut Meter) -> Metered<bool> {
        let (model, values) = (&self.model, self.simplex.values());
        let mut cuts = connectivity_cuts::find(model, values, &mut self.rng, meter)?;
        cuts.extend(face_cuts::find(model, values, &self.simplex.firm(), &mut self.rng, meter)?);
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
        let doubts: Vec<_> = self.doubts().collect();
        let scores = doubts.into_iter().map(|(variable, doubt)| {
            let stake = 0.1 + f64::from(self.model.variables[variable].gain);
            (variable, doubt * stake * (5.0 + self.rng.f64()))
        });
        let Some((variable, _)) = scores.max_by(|a, b| a.1.total_cmp(&b.1)) else { return false };
        let value = self.simplex.values()[variable] > 0.45;
        self.descend(Fixing { variable, value, other_conflict: None });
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
    use crate::testing::{cluttered, courtyards, oracle, samples};

    /// Checks `rows` against routes that go on from `walked`, until `left` have been seen.
    fn check(model: &Model, rows: &[Row], vertex: Vertex, walked: &mut [f64], left: &mut u32) {
        let graph: &Graph = model.graph;
        let of_vertex = |vertex| model.vertex(vertex).unwrap() as usize;
        walked[of_vertex(vertex)] = 1.0;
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
            if *left > 0 && walked[of_vertex(graph.head(dart))] < 0.5 {
                walked[model.edge(dart).unwrap() as usize] = 1.0;
                check(model, rows, graph.head(dart), walked, left);
                walked[model.edge(dart).unwrap() as usize] = 0.0;
            }
        }
        walked[of_vertex(vertex)] = 0.0;
    }

    #[test]
    fn branching_agrees_with_the_frontier() {
        let mut branched = 0;
        for rows in samples(cluttered(12..16), 400) {
            let found = searched(&rows, |search| {
                let (mut tree, mut depth) = (Tree::new(search, 1).unwrap(), 0);
                while let Some(goal) = search.goal().filter(|_| !tree.is_stuck) {
                    tree.step(goal, search, u64::MAX).unwrap();
                    depth = depth.max(tree.path.len());
                }
                branched += usize::from(depth > 0);
            });
            assert_longest_is_proved(&rows, &found, &alone("frontier", &rows, 30).working);
        }
        assert!(branched >= 5, "{branched}");
    }

    /// The greedy incumbent is often short of the longest route, which a wrong bound would refute.
    #[test]
    fn a_model_with_areas_refutes_no_route() {
        const NO_AREAS: u32 = 9;
        let [mut lengthened, mut proved] = [0, 0];
        for (number, rows) in samples(courtyards(), 200).enumerate() {
            let [coarse, exact] = [1, NO_AREAS].map(|margin| {
                searched(&rows, |search| {
                    annealing::grow_incumbent(search).unwrap();
                    let mut tree = Tree::new(search, margin).unwrap();
                    while let Some(goal) = search.goal().filter(|_| !tree.is_stuck) {
                        tree.step(goal, search, u64::MAX).unwrap();
                    }
                    if tree.has_areas() {
                        lengthened +=
                            usize::from(search.incumbent.length > tree.model.route.length);
                        proved += usize::from(search.goal().is_none());
                    }
                })
            });
            assert!(coarse.bound() >= exact.working.last(), "{}", oracle::text(&rows));
            // The frontier shares nothing with the model, but is slow at this width.
            assert!(number >= 2 || coarse.is_true_of(&alone("frontier", &rows, 40).working));
        }
        assert!(lengthened >= 30 && proved >= 30, "{lengthened} and {proved}");
    }

    proptest! {
        #![proptest_config(oracle::config(300))]

        #[test]
        fn a_goal_that_falls_proves_nothing(rows in cluttered(7..8)) {
            searched(&rows, |search| {
                let mut tree = Tree::new(search, 1).unwrap();
                for goal in [99, search.shortest.length] {
                    tree.step(goal, search, u64::MAX).unwrap();
                    assert_eq!(tree.is_stuck, goal < 99);
                }
            });
        }

        #[test]
        fn face_cuts_hold_for_every_route_whatever_the_values(rows in oracle::mazes(), seed: u64) {
            searched(&rows, |search| {
                let (model, _) = Model::new(search.shortest, search.faces, 1, search.meter).unwrap();
                let mut rng = fastrand::Rng::with_seed(seed);
                let is_firm: Vec<_> = model.variables.iter().map(|_| rng.bool()).collect();
                let values: Vec<_> = model.variables.iter().map(|_| f64::from(rng.u8(..2)) * 0.8 + 0.1).collect();
                let cuts = face_cuts::find(&model, &values, &is_firm, &mut rng, search.meter).unwrap();
                assert!(cuts.iter().all(|cut| cut.sum(&values) > f64::from(cut.high)));
                check(&model, &cuts, search.graph.start, &mut vec![0.0; values.len()], &mut { u32::MAX });
            });
        }

        #[test]
        fn no_cut_excludes_a_route(rows in cluttered(7..10)) {
            searched(&rows, |search| {
                let mut tree = Tree::new(search, 1).unwrap();
                for _ in 0..30 {
                    tree.step(search.shortest.length, search, u64::MAX).unwrap();
                }
                let walked = &mut vec![0.0; tree.model.variables.len()];
                check(&tree.model, tree.simplex.rows(), search.graph.start, walked, &mut 50_000);
            });
        }
    }
}
