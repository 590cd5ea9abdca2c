//! The fast path: small cases with one row to a line, checked where they lie in the buffer.
//!
//! A header says just what the bytes after it must be: so many cells, a line end, and the same
//! again. So this path hops from header to header and writes down a *template* of the text that
//! they promise. It then compares text and template, 64 bytes at a time:
//!
//! ```text
//! 3 4 5↵S.X.↵..X.↵...D↵2 2 1↵SD↵..↵      the input
//! 3 4 5↵■■■■↵■■■■↵■■■■↵2 2 1↵■■↵■■↵      its template, where ■ is any cell
//! ```
//!
//! Text with other blanks in it, or in lower case, is first copied in a `tidy` form.
//!
//! This path never reports an error. Whatever it does not take goes to the tolerant parser, so its
//! one duty is to take nothing that the tolerant parser would read differently.
//!
//! It uses only the 16-byte vectors that every processor has. Each header must be read before the next
//! can be found, so AVX2 gains under a tenth, which does not pay for choosing code at run time.

mod template;
mod tidy;

use std::array;
use std::marker::PhantomData;

pub(super) use self::template::Ending;
use self::template::matching_bytes;
use self::tidy::Tidied;
use super::Format;
use super::header::Header;
use super::lanes::{LANES, places};
use super::small::{MOST_BYTES, SmallCase, SmallCases};
use super::source::PADDING;

/// One call reads the cases that begin within so many bytes. Their template stays in the nearest cache.
const STRETCH: usize = 4096;

/// What a header, and the end of the row after it, say of their case.
struct Promise {
    header: Header,
    /// Counted from the start of the header.
    first_cell: usize,
    /// How each row ends.
    ending: Ending,
    /// As in [`SmallCase`].
    unique: [u8; 2],
}

/// What the headers in a stretch promise.
struct Plan {
    template: [u8; STRETCH + PADDING],
    cases: [SmallCase; STRETCH / 16],
}

/// How much of the input some whole lines take.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub bytes: usize,
    pub lines: usize,
}

/// Each method adds up to `most` of the cases that open `padded`, which ends in [`PADDING`] zeros.
pub(super) struct FastPath<F> {
    plan: Plan,
    tidied: Tidied,
    /// How much to tidy next. It grows while the input stays untidy.
    tidy_bytes: usize,
    format: PhantomData<fn() -> F>,
}

impl<F: Format> FastPath<F> {
    /// The most bytes of a case's rows. Unique cells are looked for in one word of bits.
    const MOST_BYTES: usize = if F::UNIQUE.is_empty() { MOST_BYTES } else { 64 };

    pub fn new() -> Box<Self> {
        let plan = Plan { template: [0; _], cases: [SmallCase::default(); _] };
        Box::new(Self { plan, tidied: Tidied::EMPTY, tidy_bytes: PADDING, format: PhantomData })
    }

    /// Takes cases whose rows all have the same [`Ending`], and blank lines between them.
    pub fn read(&mut self, padded: &[u8], small: &mut SmallCases, most: usize) -> Extent {
        let extent = Self::take::<false>(padded, &mut self.plan, small, most);
        if extent.bytes > PADDING {
            self.tidy_bytes = PADDING;
        }
        extent
    }

    /// Takes cases that keep the statement's exact format and limits.
    pub fn read_exact(&mut self, padded: &[u8], small: &mut SmallCases, most: usize) -> Extent {
        Self::take::<true>(padded, &mut self.plan, small, most)
    }

    /// Takes cases in either letter case and with any blanks, if a small case's header comes first.
    pub fn read_untidy(&mut self, padded: &[u8], small: &mut SmallCases, most: usize) -> Extent {
        let header = padded.first_chunk().and_then(|&bytes| Header::parse_short::<F>(bytes));
        if !header.is_some_and(|(header, _)| Self::is_small(header, Ending::LF)) {
            return Extent::default();
        }
        let tidy = self.tidied.fill(&padded[..self.tidy_bytes.min(padded.len() - PADDING)]);
        let Extent { bytes, lines } = Self::take::<false>(tidy, &mut self.plan, small, most);
        let bytes = self.tidied.input_bytes(bytes);
        self.tidy_bytes = PADDING + 2 * bytes;
        Extent { bytes, lines }
    }

    /// Plans a stretch, compares it with its template, and adds the cases that match.
    fn take<const EXACT: bool>(
        padded: &[u8],
        plan: &mut Plan,
        small: &mut SmallCases,
        most: usize,
    ) -> Extent {
        let base = small.text.len();
        let (mut count, mut extent) = Self::hop::<EXACT>(padded, base, plan, most);
        let matching =
            matching_bytes::<F>(&padded[..extent.bytes.next_multiple_of(64)], &plan.template);
        if matching < extent.bytes {
            // A header's promise is broken, so only the cases before it stand.
            count = plan.cases[..count].partition_point(|case| case.end() - base <= matching);
            let bytes = plan.cases[..count].last().map_or(0, |case| case.end() - base);
            let lines_lost: usize = plan.template[bytes..extent.bytes]
                .iter()
                .map(|&byte| usize::from(byte == b'\n'))
                .sum();
            extent = Extent { bytes, lines: extent.lines - lines_lost };
        }
        small.cases.extend_from_slice(&plan.cases[..count]);
        small.text.extend_from_slice(&padded[..extent.bytes]);
        extent
    }

    /// Writes down what the headers promise, and returns how many cases that is and what they take.
    /// The cases' places count from `base`.
    #[inline(never)]
    fn hop<const EXACT: bool>(
        padded: &[u8],
        base: usize,
        plan: &mut Plan,
        most: usize,
    ) -> (usize, Extent) {
        let last_start = (padded.len() - PADDING).min(STRETCH);
        let (mut count, mut at, mut lines) = (0, 0, 0);
        while count < most.min(plan.cases.len())
            && at <= last_start
            && let Some(window) = padded[at..].first_chunk()
        {
            // A header or a blank line is checked here and now, so it is its own template.
            let template = &mut plan.template[at..at + PADDING];
            template[..LANES].copy_from_slice(&window[..LANES]);
            if let Some(Promise { header, first_cell, ending, unique }) =
                Self::promise::<EXACT>(window)
            {
                template[first_cell..][..Self::MOST_BYTES]
                    .copy_from_slice(&ending.templates[header.cols][..Self::MOST_BYTES]);
                let stride = header.cols + ending.length;
                plan.cases[count] = SmallCase::new(base + at + first_cell, header, stride, unique);
                count += 1;
                at += first_cell + header.rows * stride;
                lines += 1 + header.rows;
            } else if !EXACT && let Some(blank_line) = Ending::of(window) {
                at += blank_line.length;
                lines += 1;
            } else {
                break;
            }
        }
        (count, Extent { bytes: at, lines })
    }

    /// The small case that opens `window`, if its rows turn out to match their template.
    #[expect(clippy::inline_always, reason = "a call would pass the promise through memory")]
    #[inline(always)]
    fn promise<const EXACT: bool>(window: &[u8; PADDING]) -> Option<Promise> {
        let (header, digits_end) = Header::parse_short::<F>(array::from_fn(|at| window[at]))?;
        let first_cell = digits_end + Ending::of(&window[digits_end..])?.length;
        if header.cols >= LANES {
            return None;
        }
        let ending = Ending::of(&window[first_cell + header.cols..])?;
        let is_exact = || {
            header.is_promised::<F>()
                && first_cell == header.short_length() + 1
                && ending.length == 1
        };
        if !Self::is_small(header, ending) || EXACT && !is_exact() {
            return None;
        }
        let (rows, bytes) =
            (window[first_cell..].first_chunk()?, header.rows * (header.cols + ending.length));
        let mut unique = [0; 2];
        for (index, &letter) in F::UNIQUE.iter().enumerate() {
            let places = places(rows, bytes, letter);
            if !places.is_power_of_two() {
                return None;
            }
            if let Some(place) = unique.get_mut(index) {
                *place = places.trailing_zeros() as u8;
            }
        }
        Some(Promise { header, first_cell, ending, unique })
    }

    /// Whether a row fits a vector, and the rows a template.
    #[inline]
    fn is_small(header: Header, ending: Ending) -> bool {
        let stride = header.cols + ending.length;
        stride <= LANES && header.rows * stride <= Self::MOST_BYTES
    }
}
