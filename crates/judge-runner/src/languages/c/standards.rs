//! The standards that a source is tried with, in order.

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

/// Whether a compiler's `messages` say that it does not know the standard that it was asked for.
pub fn is_unknown(messages: &str) -> bool {
    pattern!(r"(unrecognized|invalid value).*-std=").is_match(messages)
}
