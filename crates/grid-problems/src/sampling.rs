//! What the problems' generators and suites have in common.

use std::ops::RangeInclusive;

use crate::case::Case;
use crate::problem::Size;
use crate::random::Rng;

/// A self-avoiding walk from `start` that hugs the walls and itself, so that it grows long.
pub fn wander(rng: &mut Rng, case: &Case, start: usize, most_cells: usize) -> Vec<usize> {
    let (mut walk, mut visited) = (vec![start], vec![false; case.cells.len()]);
    while let Some(&head) = walk.last().filter(|_| walk.len() < most_cells) {
        visited[head] = true;
        let free = |cell| case.neighbours(cell).filter(|&next| !visited[next]);
        let Some(next) = free(head).min_by_key(|&next| 4 * free(next).count() + rng.below(5))
        else {
            break;
        };
        walk.push(next);
    }
    walk
}

/// The first `count` cases of `make` at sizes in `sides` that `keep` accepts.
pub fn sift(
    seed: u64,
    count: usize,
    sides: RangeInclusive<usize>,
    make: fn(&mut Rng, Size) -> Case,
    keep: impl Fn(&Case) -> bool,
) -> Vec<Case> {
    let mut rng = Rng::new(seed);
    let next = || {
        let size = (rng.within(sides.clone()), rng.within(sides.clone()));
        make(&mut rng, size)
    };
    std::iter::repeat_with(next).filter(keep).take(count).collect()
}
