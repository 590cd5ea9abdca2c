//! Bounds the longest route through rooms with few doorways, and picks the doorways for it.
//!
//! A *room* is a set of junctions that touch, and a *doorway* a corridor between two rooms. A
//! route crosses each room in stretches from doorway to doorway. Each stretch alternates colours, so
//! the colours at its ends fix how many more black cells it has than white, and that bounds the
//! cells that the stretches can cover together:
//!
//! ```text
//! ─B w B
//!  w B w       from black to white, as many of each: 8 of these 9
//!  B w B
//!    │
//! ```
//!
//! So the insides of the rooms can be forgotten. What is left is which doorways are paired up in
//! each room, and the best choice that makes one route is found along a frontier, a room at a time.
//! Every true route is such a choice, and covers no more than it is credited with.

use crate::budget::{Halt, Meter, Metered};
use crate::frontier::{BestPaths, Layer, Link, Slot};
use crate::graph::{Dart, Graph, UnionFind, Vertex};

/// Past these limits the search is given up: in one room, in one layer, and in all layers.
const MOST_DOORWAYS: usize = 8;
const MOST_STATES: usize = 200_000;
const MOST_STATES_IN_ALL: usize = 2_000_000;
/// With smaller rooms, the bound is no cheaper than the frontier's exact answer.
const LEAST_MEAN_SIZE: usize = 4;
const BYTES_PER_VERTEX: usize = 96;

pub struct Plan {
    /// No route has more steps.
    pub bound: usize,
    pub doorways: Vec<Doorway>,
}

pub struct Doorway {
    pub dart: Dart,
    /// Whether the best choice goes through it.
    pub is_used: bool,
}

#[derive(Clone, Default)]
struct Room {
    /// The white and the black cells.
    cells: [usize; 2],
    /// Each doorway, and the colour of the cell inside it. The start and the door count as two.
    openings: Vec<(usize, usize)>,
}

impl Room {
    /// The most cells that stretches between the openings in `used` can cover.
    fn most_cells(&self, used: usize) -> Option<usize> {
        let mut ends = [0_usize, 0];
        let openings = self.openings.iter().enumerate();
        openings
            .filter(|(bit, _)| used >> bit & 1 == 1)
            .for_each(|(_, &(_, colour))| ends[colour] += 1);
        let [white, black] = [0, 1].map(|colour| ends[colour].saturating_sub(ends[1 - colour]) / 2);
        let pairs = self.cells[0].checked_sub(white)?.min(self.cells[1].checked_sub(black)?);
        Some(if used == 0 { 0 } else { 2 * pairs + white + black })
    }
}

/// `None` unless the maze is of rooms. One that is too wide runs out of memory.
pub fn plan(graph: &Graph, meter: &mut Meter) -> Metered<Option<Plan>> {
    let _memory = meter.claim(graph.size() * BYTES_PER_VERTEX)?;
    meter.spend(10 * graph.size())?;
    let (rooms, doorways) = rooms_of(graph);
    let is_simple = rooms.iter().all(|room| room.openings.len() <= MOST_DOORWAYS);
    if !is_simple || rooms.len() * LEAST_MEAN_SIZE > graph.size() {
        return Ok(None);
    }
    Ok(best_choice(graph, &rooms, &doorways, meter)?.map(|(cells, used)| {
        let mut doorways: Vec<_> =
            doorways.into_iter().map(|dart| Doorway { dart, is_used: false }).collect();
        for (room, used) in rooms.iter().zip(used) {
            for (bit, &(opening, _)) in room.openings.iter().enumerate() {
                if let Some(doorway) = doorways.get_mut(opening) {
                    doorway.is_used = used >> bit & 1 == 1;
                }
            }
        }
        Plan { bound: cells - 1, doorways }
    }))
}

/// The rooms in reading order, and a dart of each doorway.
fn rooms_of(graph: &Graph) -> (Vec<Room>, Vec<Dart>) {
    let colour = |vertex| usize::from(graph.lattice.is_black(graph.cell(vertex)));
    let mut touching = UnionFind::new(graph.size());
    for dart in graph.edges().filter(|&dart| graph.weight(dart) == 1) {
        touching.unite(dart.tail().into(), graph.head(dart).into());
    }
    let (mut rooms, mut room_of) = (Vec::<Room>::new(), graph.per_vertex(0));
    for vertex in graph.vertices() {
        let first = Vertex::from(touching.root(vertex.into()));
        if first == vertex {
            room_of[vertex] = rooms.len();
            rooms.push(Room::default());
        }
        room_of[vertex] = room_of[first];
        rooms[room_of[vertex]].cells[colour(vertex)] += 1;
    }
    let mut doorways = Vec::new();
    for dart in graph.corridors() {
        let (ends, inside) = ([dart.tail(), graph.head(dart)], graph.weight(dart) - 1);
        if room_of[ends[0]] == room_of[ends[1]] {
            let cells = &mut rooms[room_of[ends[0]]].cells;
            cells[colour(ends[0])] += inside / 2;
            cells[1 - colour(ends[0])] += inside.div_ceil(2);
        } else {
            ends.into_iter()
                .for_each(|end| rooms[room_of[end]].openings.push((doorways.len(), colour(end))));
            doorways.push(dart);
        }
    }
    for (number, end) in (doorways.len()..).zip([graph.start, graph.door]) {
        rooms[room_of[end]].openings.push((number, colour(end)));
    }
    (rooms, doorways)
}

/// The most cells that any choice is credited with, and the openings that it uses in each room.
fn best_choice(
    graph: &Graph,
    rooms: &[Room],
    doorways: &[Dart],
    meter: &mut Meter,
) -> Metered<Option<(usize, Vec<usize>)>> {
    let mut layer = Layer::new(MOST_STATES, BestPaths::BYTES_PER_STATE, meter);
    let mut paths = BestPaths::new(1 << MOST_DOORWAYS, meter);
    let (mut slot_of, mut states_in_all) = (vec![None; doorways.len() + 2], 0);
    for room in rooms {
        // A doorway has a slot from its first room to its second, and its cells count in the first.
        let (mut slots, mut leaving, mut corridors) = (Vec::new(), Vec::new(), Vec::new());
        for &(opening, _) in &room.openings {
            let (is_new, doorway) = (slot_of[opening].is_none(), doorways.get(opening));
            let slot = slot_of[opening].map_or_else(|| layer.enter(doorway.is_none()), Ok)?;
            slot_of[opening] = Some(slot);
            slots.push((slots.len(), slot));
            leaving.push((!is_new || doorway.is_none()).then_some(slot));
            corridors.push(doorway.filter(|_| is_new).map_or(0, |&dart| graph.weight(dart) - 1));
        }
        let (pairings, mut choices, mut gains) = (pairings(&slots), Vec::new(), Vec::new());
        for (used, links) in &pairings {
            if let Some(inside) = room.most_cells(*used) {
                let between = (0..slots.len()).map(|bit| (used >> bit & 1) * corridors[bit]);
                choices.push(&links[..]);
                gains.push((*used, (inside + between.sum::<usize>()) as u32));
            }
        }
        layer.advance(&choices, &leaving, meter, |state, choice, child| {
            paths.extend(state, gains[choice].0, child, gains[choice].1);
        })?;
        paths.advance()?;
        states_in_all += layer.states().len();
        if states_in_all > MOST_STATES_IN_ALL {
            return Err(Halt::Memory);
        }
    }
    Ok(paths.best())
}

/// Every way to pair up some of the `openings`, each a bit and a slot: the bits used, and the slots.
fn pairings(openings: &[(usize, Slot)]) -> Vec<(usize, Vec<Link>)> {
    let Some((&(bit, slot), rest)) = openings.split_first() else { return vec![(0, Vec::new())] };
    let mut all = pairings(rest);
    for (index, &(other_bit, other_slot)) in rest.iter().enumerate() {
        for (used, mut pairs) in pairings(&[&rest[..index], &rest[index + 1..]].concat()) {
            pairs.push([slot, other_slot]);
            all.push((used | 1 << bit | 1 << other_bit, pairs));
        }
    }
    all
}
