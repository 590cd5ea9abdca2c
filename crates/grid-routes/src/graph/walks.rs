//! The lengths of walks that never turn straight back.
//!
//! Every route is such a walk, so a length that no walk has is refuted. A walk may cross itself,
//! which makes its future depend on nothing but its last dart: the lengths from each dart to the
//! door are a small table. In open floor every length occurs. Among streets, shelves and pillars,
//! whole classes are missing, which a search would take exponential time to prove.
//!
//! A set of lengths is one word, in one of two forms: `Remainders` for any time, and `Detours` for
//! the times just past the shortest.

use std::collections::VecDeque;

use super::contracted::Graph;
use super::ids::{Dart, PerDart, Vertex};
use super::lattice::{Distances, Lattice};
use crate::budget::{Claim, Meter, Metered};

/// A table's words, and its queue.
const BYTES_PER_VERTEX: usize = 4 * 8 + 4 + 1;

/// For each dart, the lengths of the walks to the door that begin with it. `prepend` adds a dart's
/// steps to each length of a set, or forbids the dart. The set of the empty walk is 1.
fn tabulate(
    graph: &Graph,
    meter: &mut Meter,
    prepend: impl Fn(Dart, u64) -> u64,
) -> Metered<PerDart<u64>> {
    let (mut sets, mut is_queued) = (graph.per_dart(0), graph.per_vertex(false));
    let mut queue = VecDeque::with_capacity(graph.size());
    queue.push_back(graph.door);
    while let Some(vertex) = queue.pop_front() {
        meter.spend(8)?;
        is_queued[vertex] = false;
        for back in graph.darts_of(vertex) {
            let onward = graph.darts_of(vertex).filter(|&dart| dart != back);
            let rest = onward.fold(u64::from(vertex == graph.door), |set, dart| set | sets[dart]);
            let (dart, tail) = (graph.twin(back), graph.head(back));
            // No walk leaves the door, or passes the start.
            if tail == graph.door {
                continue;
            }
            let set = prepend(dart, rest);
            if std::mem::replace(&mut sets[dart], set) != set
                && tail != graph.start
                && !std::mem::replace(&mut is_queued[tail], true)
            {
                queue.push_back(tail);
            }
        }
    }
    Ok(sets)
}

/// What the steps of a route can leave when divided by a period.
#[derive(Clone, Debug)]
pub struct Remainders {
    /// The divisor.
    pub period: usize,
    set: u64,
    /// The steps of the routes that pass one junction or none, each of which is just one time.
    direct: Vec<usize>,
}

impl Remainders {
    /// The remainders in a lattice that has no dead ends, if they say more than parity does.
    pub fn of_lattice(lattice: &Lattice, meter: &mut Meter) -> Metered<Option<Self>> {
        Self::new(&Graph::new(lattice, meter)?, meter)
    }

    /// A walk can run any corridor between two junctions there and back, so the period is twice
    /// the greatest common divisor of those corridors.
    pub(crate) fn new(graph: &Graph, meter: &mut Meter) -> Metered<Option<Self>> {
        meter.spend(graph.size())?;
        let is_inner = |&dart: &Dart| !graph.is_end(dart.tail()) && !graph.is_end(graph.head(dart));
        let mut units: Vec<usize> = (2..=u64::BITS as usize / 2).collect();
        for dart in graph.edges().filter(is_inner) {
            units.retain(|&unit| graph.weight(dart).is_multiple_of(unit));
            if units.is_empty() {
                return Ok(None);
            }
        }
        let period = match units.last() {
            Some(unit) if graph.edges().any(|dart| is_inner(&dart)) => 2 * unit,
            _ => return Ok(None),
        };
        let _memory = meter.claim(graph.size() * BYTES_PER_VERTEX)?;
        let mut remainders = Self { period, set: 0, direct: Vec::new() };
        for last in graph.darts_of(graph.door).map(|dart| graph.twin(dart)) {
            remainders.add_walks_ending_in(last, graph, meter)?;
        }
        Ok(Some(remainders))
    }

    fn add_walks_ending_in(&mut self, last: Dart, graph: &Graph, meter: &mut Meter) -> Metered {
        let period = self.period;
        let sets = tabulate(graph, meter, |dart, set| {
            let set = if dart == last || graph.head(dart) != graph.door { set } else { 0 };
            let shifted = u128::from(set) << (graph.weight(dart) % period);
            ((shifted | shifted >> period) & ((1 << period) - 1)) as u64
        })?;
        for first in graph.darts_of(graph.start) {
            if first == last {
                self.direct.push(graph.weight(first));
            } else if graph.head(first) == last.tail() {
                // A walk could roam before it came back to this junction, but a route cannot.
                self.direct.push(graph.weight(first) + graph.weight(last));
            } else {
                self.set |= sets[first];
            }
        }
        Ok(())
    }

    pub(crate) fn allow(&self, time: usize) -> bool {
        self.set >> (time % self.period) & 1 == 1 || self.direct.contains(&time)
    }

    /// Every route leaves one of these, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let set = self.direct.iter().fold(self.set, |set, steps| set | 1 << (steps % self.period));
        (0..self.period).filter(move |remainder| set >> remainder & 1 == 1)
    }
}

/// Bit `k` of a set stands for a walk of `2 * k` steps more than the distance to the door.
pub struct Detours {
    sets: PerDart<u64>,
    shortest: usize,
    from_start: u64,
    /// The longest time that the table covers.
    pub highest: usize,
    _memory: Claim,
}

impl Detours {
    /// The most steps past the shortest time that a table can cover.
    pub const MOST_STEPS: usize = 2 * (u64::BITS as usize - 1);

    /// `highest` is within `MOST_STEPS` of the shortest time.
    pub fn new(
        graph: &Graph,
        to_door: &Distances,
        highest: usize,
        meter: &mut Meter,
    ) -> Metered<Self> {
        let memory = meter.claim(graph.size() * BYTES_PER_VERTEX)?;
        let distance = |vertex: Vertex| to_door.of(graph.cell(vertex)) as usize;
        let shortest = distance(graph.start);
        let covered = u64::MAX >> ((Self::MOST_STEPS + shortest - highest) / 2);
        let sets = tabulate(graph, meter, |dart, set| {
            let lost = graph.weight(dart) + distance(graph.head(dart)) - distance(dart.tail());
            set.unbounded_shl((lost / 2) as u32) & covered
        })?;
        let from_start = graph.darts_of(graph.start).fold(0, |set, dart| set | sets[dart]);
        Ok(Self { sets, shortest, from_start, highest, _memory: memory })
    }

    pub fn allow(&self, time: usize) -> bool {
        time > self.highest || self.from_start & self.set_of([time]) != 0
    }

    /// The set of `times`, which the table covers.
    pub fn set_of(&self, times: impl IntoIterator<Item = usize>) -> u64 {
        times.into_iter().fold(0, |set, time| set | 1 << ((time - self.shortest) / 2))
    }

    /// Whether a route that goes on by `dart` could take a `wanted` time. `least` is its time so
    /// far plus the distance to the door.
    #[inline]
    pub fn lead_to(&self, wanted: u64, dart: Dart, least: usize) -> bool {
        self.sets[dart] & wanted.unbounded_shr(((least - self.shortest) / 2) as u32) != 0
    }
}
