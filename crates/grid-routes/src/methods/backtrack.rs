//! Tries every route, turning back where the door is too far for the highest open time.
//!
//! The *guided* search takes only the times just past the shortest, and also turns back where no
//! walk has a wanted length. Both are sound because they skip only routes of no open time.

use super::search::{Method, Search};
use crate::budget::Metered;
use crate::graph::{Dart, Detours, PerVertex, Vertex};

pub struct Backtrack {
    /// Only the open times up to this are sought.
    ceiling: usize,
    detours: Option<Detours>,
    visited: PerVertex<bool>,
    /// The route so far: each dart, and the darts of its tail that have not been tried.
    path: Vec<(Dart, u8)>,
    steps: usize,
    head: Vertex,
    untried: u8,
}

const ALL_DARTS: u8 = 0b1111;

impl Backtrack {
    pub fn plain(Search { graph, .. }: &Search) -> Self {
        let (mut visited, head) = (graph.per_vertex(false), graph.start);
        visited[head] = true;
        let (ceiling, untried) = (usize::MAX, ALL_DARTS);
        Self { ceiling, detours: None, visited, path: Vec::new(), steps: 0, head, untried }
    }

    /// Refutes the short times that no walk takes, and seeks those that are left.
    pub fn guided(search: &mut Search) -> Metered<Self> {
        let short = ..=search.shortest.length + Detours::MOST_STEPS;
        let Some(&ceiling) = search.ledger.open().range(short).next_back() else {
            return Ok(Self { ceiling: 0, ..Self::plain(search) });
        };
        let detours = Detours::new(search.graph, search.to_door, ceiling, search.meter)?;
        search.ledger.refute_unless(|time| detours.allow(time));
        Ok(Self { ceiling, detours: Some(detours), ..Self::plain(search) })
    }

    /// Goes on until a route is found or the meter reads `until`. Returns whether all are tried.
    fn go_on(&mut self, search: &mut Search, until: u64) -> Metered<bool> {
        let Search { graph, to_door, ledger, meter, .. } = search;
        let distance = |vertex| to_door.of(graph.cell(vertex)) as usize;
        let sought = ledger.open().range(..=self.ceiling).copied();
        let Some(highest) = sought.clone().next_back() else { return Ok(true) };
        let guide = self.detours.as_ref().map(|detours| (detours, detours.set_of(sought)));
        while meter.work() < until {
            meter.spend(2)?;
            let Some(dart) = self.head.first_dart(self.untried) else {
                let Some((last, untried)) = self.path.pop() else { return Ok(true) };
                self.visited[self.head] = false;
                self.steps -= graph.weight(last);
                (self.head, self.untried) = (last.tail(), untried);
                continue;
            };
            self.untried ^= dart.bit();
            let least = self.steps + distance(self.head);
            if !graph.has(dart)
                || guide.is_some_and(|(table, wanted)| !table.lead_to(wanted, dart, least))
            {
                continue;
            }
            let (next, time) = (graph.head(dart), self.steps + graph.weight(dart));
            if next == graph.door {
                if ledger.wants(time) {
                    ledger.record(graph.route(self.path.iter().map(|step| step.0).chain([dart])));
                    break;
                }
            } else if !self.visited[next] && time + distance(next) <= highest {
                self.visited[next] = true;
                self.path.push((dart, self.untried));
                (self.head, self.steps, self.untried) = (next, time, ALL_DARTS);
            }
        }
        Ok(false)
    }
}

impl Method<'_> for Backtrack {
    fn run(&mut self, search: &mut Search, work: u64) -> Metered {
        let until = search.meter.work().saturating_add(work);
        while search.meter.work() < until {
            if self.go_on(search, until)? {
                search.ledger.refute_unless(|time| time > self.ceiling);
                self.detours = None;
                break;
            }
        }
        Ok(())
    }
}
