//! The standards that a source is tried with, in order.

use std::collections::HashSet;

use crate::languages::bare_code::bare_code;
use crate::pattern;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Standard {
    /// Separated by blanks.
    pub options: &'static str,
    /// Whether it is older than judges now use, so that the user should be told.
    pub is_old: bool,
    /// Whether many programs need it. A source that builds with no standard is tried with these for
    /// the fewest errors.
    pub is_common: bool,
}

pub const C: &[Standard] = &[
    Standard { options: "-std=gnu11", is_old: false, is_common: true },
    Standard { options: "-std=gnu89", is_old: true, is_common: false },
    Standard { options: "-std=gnu2x", is_old: false, is_common: false },
];

pub const CPP: &[Standard] = &[
    Standard { options: "-std=gnu++17", is_old: false, is_common: true },
    Standard { options: "-std=gnu++14", is_old: true, is_common: false },
    // The last that has `gets`.
    Standard { options: "-std=gnu++11", is_old: true, is_common: true },
    Standard { options: "-std=gnu++98", is_old: true, is_common: false },
    Standard { options: "-std=gnu++20", is_old: false, is_common: true },
    Standard { options: "-std=gnu++2b", is_old: false, is_common: false },
    // Old compilers' headers brought in these others.
    Standard {
        options: "-std=gnu++98 -fpermissive -include cstdio -include cstdlib -include cstring -include algorithm",
        is_old: true,
        is_common: false,
    },
];

/// Names that need one of the common standards, and not the usual one.
const TELLTALES: [(&str, &[&str]); 2] = [
    ("-std=gnu++11", &["gets"]),
    (
        "-std=gnu++20",
        &["contains", "starts_with", "ends_with", "ranges", "views", "ssize", "popcount"],
    ),
];

/// The common ones among `standards`, with those first that a name in `text` points to. A compiler
/// skips the code after a syntax error, so its errors may not show what that code needs.
pub fn likeliest_first(standards: &[Standard], text: &str) -> Vec<Standard> {
    let code = bare_code(text);
    let names: HashSet<_> = pattern!(r"\w+").find_iter(&code).map(|name| name.as_str()).collect();
    let is_pointed_to = |standard: &Standard| {
        TELLTALES.iter().any(|(options, telltales)| {
            *options == standard.options && telltales.iter().any(|name| names.contains(name))
        })
    };
    let common = standards.iter().copied().filter(|standard| standard.is_common);
    let (pointed_to, others): (Vec<_>, Vec<_>) = common.partition(is_pointed_to);
    [pointed_to, others].concat()
}

/// Whether a compiler's `messages` say that it does not know the standard that it was asked for.
pub fn is_unknown(messages: &str) -> bool {
    pattern!(r"(unrecognized|invalid value).*-std=").is_match(messages)
}

#[test]
fn a_name_in_the_code_brings_its_standard_forward() {
    for (text, first) in [
        ("n = 0 gets(row);", "-std=gnu++11"),
        ("n = 0 seen.contains(cell);", "-std=gnu++20"),
        ("fgets(row, 9, stdin); // gets a row", "-std=gnu++17"),
    ] {
        let standards = likeliest_first(CPP, text);
        assert_eq!((standards[0].options, standards.len()), (first, 3), "{text}");
    }
}
