//! What to tell a user whose program has crashed, in words that fit the problem.

use crate::problem::Problem;

pub struct Advice {
    /// For an index that a runtime has refused.
    pub index: &'static str,
    /// For memory that a sanitizer has refused.
    pub overrun: &'static str,
    pub recursion: &'static str,
    pub misreading: &'static str,
}

pub const FOR_GRIDS: Advice = Advice {
    index: "Check all four bounds before you look at a cell, and make each table large enough.",
    overrun: "Check all four bounds before you look at a cell, and leave room in each row for its `\\0`.",
    recursion: "A recursion does not end: mark each cell before you go on from it.",
    misreading: "It reads something other than what the input holds: three numbers, then one word for each row.",
};

pub const FOR_ANY_PROBLEM: Advice = Advice {
    index: "Check each index before you use it, and make each array large enough.",
    overrun: "Check each index and pointer before you use it, and make each array large enough.",
    recursion: "A recursion goes too deep: check that every call comes nearer to a base case.",
    misreading: "It may read more than the input holds, or something else: compare its reading with this input.",
};

impl Advice {
    pub fn of(problem: &Problem) -> &'static Self {
        if problem.grid.is_some() { &FOR_GRIDS } else { &FOR_ANY_PROBLEM }
    }
}
