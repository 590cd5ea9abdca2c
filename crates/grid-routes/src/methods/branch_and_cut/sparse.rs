//! Sparse vectors and matrices. A pivot in a large maze touches few of its rows, so nothing here
//! takes time in step with the zeros.

use std::mem;

/// Entries smaller than this are rounding noise.
pub(super) const NOISE: f64 = 1e-11;

/// An index and its value.
pub(super) type Entry = (u32, f64);

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
    capacity: u32,
}

/// Many short lists in one allocation. A list that outgrows its place moves to the end.
#[derive(Clone, Default)]
pub(super) struct Lists<T> {
    spans: Vec<Span>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Makes `count` lists of the `items`, each of which names its list.
    pub fn refill(&mut self, count: usize, items: impl Iterator<Item = (u32, T)> + Clone) {
        self.spans.clear();
        self.spans.resize(count, Span::default());
        items.clone().for_each(|(list, _)| self.spans[list as usize].capacity += 1);
        let mut end = 0;
        for span in &mut self.spans {
            span.start = end;
            end += span.capacity;
        }
        self.items.resize(end as usize, T::default());
        items.for_each(|(list, item)| self.push(list, item));
    }

    pub fn add_list(&mut self, items: impl Iterator<Item = T>) {
        let start = self.items.len() as u32;
        self.items.extend(items);
        let len = self.items.len() as u32 - start;
        self.spans.push(Span { start, len, capacity: len });
    }

    #[inline]
    pub fn get(&self, list: u32) -> &[T] {
        let Span { start, len, .. } = self.spans[list as usize];
        &self.items[start as usize..][..len as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, list: u32) -> &mut [T] {
        let Span { start, len, .. } = self.spans[list as usize];
        &mut self.items[start as usize..][..len as usize]
    }

    #[inline]
    pub fn push(&mut self, list: u32, item: T) {
        let span = &mut self.spans[list as usize];
        if span.len == span.capacity {
            let (old, new) = (span.start as usize, self.items.len());
            (span.start, span.capacity) = (new as u32, 2 * span.len + 1);
            self.items.extend_from_within(old..old + span.len as usize);
            self.items.resize(new + span.capacity as usize, T::default());
        }
        self.items[(span.start + span.len) as usize] = item;
        span.len += 1;
    }

    /// Takes the first item that `is_it` out of a list, and puts the last in its place.
    #[inline]
    pub fn remove(&mut self, list: u32, is_it: impl Fn(&T) -> bool) -> Option<T> {
        let items = self.get_mut(list);
        let (place, last) = (items.iter().position(is_it)?, *items.last()?);
        let item = mem::replace(&mut items[place], last);
        self.spans[list as usize].len -= 1;
        Some(item)
    }
}

/// A vector that is being added up. A bit marks each place that may not be zero, so those can be
/// taken out in order. It is all zero between uses.
#[derive(Clone, Default)]
pub(super) struct Accumulator {
    values: Vec<f64>,
    marks: Vec<u64>,
}

impl Accumulator {
    pub fn resize(&mut self, size: usize) {
        self.values.resize(size, 0.0);
        self.marks.resize(size.div_ceil(64), 0);
    }

    #[inline]
    pub fn add(&mut self, at: u32, value: f64) {
        self.values[at as usize] += value;
        self.marks[at as usize / 64] |= 1 << (at % 64);
    }

    /// Takes out each nonzero entry, from the first if `ASCENDING` and else from the last. `visit`
    /// may add to the entries that are still to come.
    #[inline]
    pub fn drain<const ASCENDING: bool>(&mut self, mut visit: impl FnMut(&mut Self, Entry)) {
        let words = self.marks.len();
        for word in (0..words).map(|word| if ASCENDING { word } else { words - 1 - word }) {
            while let marks @ 1.. = self.marks[word] {
                let bit = if ASCENDING { marks.trailing_zeros() } else { marks.ilog2() };
                self.marks[word] = marks ^ 1 << bit;
                let at = 64 * word as u32 + bit;
                let value = mem::take(&mut self.values[at as usize]);
                if value.abs() > NOISE {
                    visit(self, (at, value));
                }
            }
        }
    }
}

#[inline]
pub(super) fn dot(dense: &[f64], sparse: &[Entry]) -> f64 {
    sparse.iter().map(|&(at, value)| dense[at as usize] * value).sum()
}

/// Writes the entries of `sparse` into `dense`.
pub(super) fn scatter(dense: &mut [f64], sparse: &[Entry]) {
    for &(at, value) in sparse {
        dense[at as usize] = value;
    }
}
