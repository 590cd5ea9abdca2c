//! Counts the routes through a small maze without listing them. The engine does the like for any
//! maze, but takes longer to set up than this takes in all.
//!
//! The cells that survive the `cuts` are decided one by one. Partial routes with the same `profile`
//! can be finished in the same ways, so only their number, a *tally*, is kept.
//!
//! A given time fixes how many of the cells a route skips, so a profile then has a tally for each
//! number skipped so far. The colours of its plugs fix whether that number is odd, and so tally `i`
//! is for `2 * i` skips or for `2 * i + 1`.
//!
//! No tally overflows: partial routes of one profile differ by a set of the maze's 2×2 squares, and
//! those are fewer than its 64 cells.

use std::mem;

use super::board::Board;
use super::cuts::Outlook;
use super::fits;
use super::mask::Mask;
use super::profile::{Profile, Square};
use crate::Maze;

/// The routes of `time` steps, or of any. `None` if the maze is too large.
pub(crate) fn count(maze: &Maze, time: Option<u64>) -> Option<u64> {
    if !fits::<u64>(maze) || maze.rows().min(maze.cols()) > Profile::MOST_COLS {
        return None;
    }
    let (board, start) = (Board::new(maze), u64::bit(maze.start as u32));
    if time.is_some_and(|time| !board.colours_allow(start, time)) {
        return Some(0);
    }
    let Some(Outlook { usable, least_steps, most_steps }) =
        board.outlook(start, board.open & !start)
    else {
        return Some(0);
    };
    if time.is_some_and(|time| time < least_steps.into() || time > most_steps.into()) {
        return Some(0);
    }
    let skips = time.map(|time| usable.count() as usize - time as usize);
    Some(sweep(maze, usable | start, skips))
}

/// The routes that keep to `cells`, and leave out `skips` of them if that is given.
fn sweep(maze: &Maze, cells: u64, skips: Option<usize>) -> u64 {
    // A wide maze is transposed, so that the profile is short.
    let (rows, cols) = (maze.rows().max(maze.cols()), maze.rows().min(maze.cols()));
    let is_wide = maze.cols() > maze.rows();
    let cell_at = |row, col| if is_wide { col * rows + row } else { row * cols + col };
    let is_open = |row, col| row < rows && col < cols && cells >> cell_at(row, col) & 1 == 1;

    let mut layers = Layers::new(cols, skips);
    for row in 0..rows {
        for col in (0..cols).filter(|&col| is_open(row, col)) {
            layers.decide(Square {
                col,
                is_end: cell_at(row, col) == maze.start || cell_at(row, col) == maze.door,
                is_open_below: is_open(row + 1, col),
                is_open_right: is_open(row, col + 1),
            });
        }
        for state in &mut layers.current.states {
            state.profile.begin_row();
        }
    }
    // Only the empty profile can be left, and its last tally is for all the skips.
    layers.current.tallies_of(0).last().copied().unwrap_or(0)
}

#[derive(Clone, Copy)]
struct State {
    profile: Profile,
    has_odd_skips: bool,
}

/// The states after some number of cells.
struct Layer {
    states: Vec<State>,
    /// `width` tallies for each state, and then zeros.
    tallies: Vec<u64>,
    width: usize,
}

impl Layer {
    #[inline]
    fn tallies_of(&self, place: usize) -> &[u64] {
        &self.tallies[place * self.width..][..self.width]
    }

    /// Adds `tallies` to those of `state`, from its tally `first` on. `places` is a sparse set: it
    /// holds the place of each profile that is here, and stale numbers for the others.
    #[expect(clippy::inline_always, reason = "this is the inner loop, and has several callers")]
    #[inline(always)]
    fn add(&mut self, places: &mut [u16], state: State, first: usize, tallies: &[u64]) {
        let place = &mut places[state.profile.index()];
        if self.states.get(usize::from(*place)).is_none_or(|known| known.profile != state.profile) {
            *place = self.states.len() as u16;
            self.states.push(state);
        }
        let sums = &mut self.tallies[usize::from(*place) * self.width + first..][..tallies.len()];
        for (sum, tally) in sums.iter_mut().zip(tallies) {
            *sum += tally;
        }
    }
}

struct Layers {
    current: Layer,
    /// Kept for its allocations.
    previous: Layer,
    places: Vec<u16>,
    skips: Option<usize>,
}

impl Layers {
    fn new(cols: usize, skips: Option<usize>) -> Self {
        let width = skips.unwrap_or(0) / 2 + 1;
        let usual_states = 4 << cols;
        let [mut current, previous] = [(); 2].map(|()| Layer {
            states: Vec::with_capacity(usual_states),
            tallies: Vec::with_capacity(usual_states * width),
            width,
        });
        current.states.push(State { profile: Profile::EMPTY, has_odd_skips: false });
        current.tallies.resize(width, 0);
        current.tallies[0] = 1;
        Self { current, previous, places: vec![0; 4 << (2 * cols)], skips }
    }

    fn decide(&mut self, square: Square) {
        let Self { current, previous, places, skips } = self;
        mem::swap(current, previous);
        current.states.clear();
        current.tallies.clear();
        // A state leads to at most two, and an empty layer still reads as one tally of zero.
        current.tallies.resize((2 * previous.states.len() + 1) * current.width, 0);
        for (place, &state) in previous.states.iter().enumerate() {
            let tallies = previous.tallies_of(place);
            state.profile.pass_through(square, |profile| {
                current.add(places, State { profile, ..state }, 0, tallies);
            });
            if !state.profile.can_skip(square) {
                continue;
            }
            let Some(skips) = *skips else {
                current.add(places, state, 0, tallies);
                continue;
            };
            let odd = usize::from(state.has_odd_skips);
            let with_skips_left = &tallies[..(skips + 1 - odd) / 2];
            if with_skips_left.iter().any(|&tally| tally != 0) {
                let skipped = State { has_odd_skips: !state.has_odd_skips, ..state };
                current.add(places, skipped, odd, with_skips_left);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::oracle;

    proptest! {
        #![proptest_config(oracle::config(500))]

        #[test]
        fn every_maze_that_fits_is_counted_as_by_brute_force(rows in oracle::mazes()) {
            let maze: Maze = oracle::text(&rows).parse().unwrap();
            if maze.size() > 64 || maze.rows().min(maze.cols()) > Profile::MOST_COLS {
                prop_assert_eq!(count(&maze, None), None);
                return Ok(());
            }
            let counts = oracle::counts(&rows);
            prop_assert_eq!(count(&maze, None), Some(counts.iter().sum()));
            for (time, routes) in (0..).zip(counts).chain([(u64::MAX, 0)]) {
                prop_assert_eq!(count(&maze, Some(time)), Some(routes), "{} in {:?}", time, maze);
            }
        }
    }
}
