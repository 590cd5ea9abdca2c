//! Names that go in pairs, such as `nx` and `ny`. One is easily written for the other.

/// The parts in which twin names differ.
const PAIRS: [[&str; 2]; 9] = [
    ["x", "y"],
    ["i", "j"],
    ["n", "m"],
    ["r", "c"],
    ["a", "b"],
    ["h", "w"],
    ["row", "col"],
    ["u", "v"],
    ["p", "q"],
];

/// Each name that differs from `name` in one such part, with the letter case kept.
fn twins_of(name: &str) -> Vec<String> {
    let lower = name.to_ascii_lowercase();
    let mut twins = Vec::new();
    for (old, new) in PAIRS.into_iter().flat_map(|[one, other]| [(one, other), (other, one)]) {
        for (at, _) in lower.match_indices(old) {
            let in_same_case = |(new, old): (char, char)| {
                if old.is_uppercase() { new.to_ascii_uppercase() } else { new }
            };
            let part: String = new.chars().zip(name[at..].chars()).map(in_same_case).collect();
            twins.push(format!("{}{part}{}", &name[..at], &name[at + old.len()..]));
        }
    }
    twins
}

pub fn are_twins(one: &str, other: &str) -> bool {
    twins_of(one).iter().any(|twin| twin == other)
}

#[test]
fn twins_differ_in_one_axis() {
    assert!(are_twins("nx", "ny") && are_twins("startRow", "startCol") && are_twins("N", "M"));
    assert!(!are_twins("nx", "nx") && !are_twins("nx", "sy") && !are_twins("x", "Y"));
}
