//! What the problems' generators and suites have in common.

use std::ops::RangeInclusive;

use crate::case::Case;
use crate::problem::Size;
use crate::random::Rng;

/// A self-avoiding walk from `start` that hugs the walls and itself, so that it grows long.
///
/// It prefers the neighbour with the fewest free neighbours of its own, which is Warnsdorff's rule.
pub fn wander(rng: &mut Rng, case: &Case, start: usize, most_cells: usize) -> Vec<usize> {
    /// What each free neighbour adds to a step's cost.
    const WEIGHT: usize = 4;
    /// The random part of a cost is below this. It breaks ties, and can just offset one neighbour.
    const NOISE: usize = WEIGHT + 1;
    let mut walk = vec![start];
    let mut visited = vec![false; case.cells.len()];
    while walk.len() < most_cells {
        let head = walk[walk.len() - 1];
        visited[head] = true;
        let free = |cell| case.neighbours(cell).filter(|&next| !visited[next]);
        let Some(next) =
            free(head).min_by_key(|&next| WEIGHT * free(next).count() + rng.below(NOISE))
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
