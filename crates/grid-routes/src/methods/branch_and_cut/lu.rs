//! Solves linear systems with the simplex basis: a sparse LU factorisation, followed by one
//! elementary matrix for each column that has been replaced since.

/// Entries smaller than this are rounding noise.
pub(super) const NOISE: f64 = 1e-11;

pub(super) type Entry = (u32, f64);

/// Sparse vectors, end to end.
#[derive(Clone, Default)]
struct Lists {
    entries: Vec<Entry>,
    ends: Vec<u32>,
}

impl Lists {
    fn clear(&mut self) {
        self.entries.clear();
        self.ends.clear();
    }

    fn close(&mut self) {
        self.ends.push(self.entries.len() as u32);
    }

    #[inline]
    fn get(&self, index: usize) -> &[Entry] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[index] as usize]
    }
}

/// Rows and columns are numbered as the caller has them, and *steps* in the order of elimination.
#[derive(Clone, Default)]
pub(super) struct Factor {
    /// For each step: its row, its column, and its pivot's reciprocal.
    pivots: Vec<(u32, u32, f64)>,
    /// Each elimination that touched other rows: its row, and their multipliers.
    lower_rows: Vec<u32>,
    lower: Lists,
    /// For each step, the rest of its row, by column.
    upper: Lists,
    /// For each column, its entries in earlier steps, by row.
    upper_by_column: Vec<Vec<Entry>>,
    /// Each replacement: its column, its pivot's reciprocal, and the rest of it.
    replaced: Vec<(u32, f64)>,
    replacements: Lists,
    /// The part of the matrix that is not yet eliminated, kept for its allocations.
    rows: Vec<Vec<Entry>>,
    columns: Vec<Vec<u32>>,
}

impl Factor {
    /// The entries that a solve may have to visit.
    pub fn weight(&self) -> usize {
        self.lower.entries.len() + self.replacements.entries.len()
    }

    pub fn entries(&self) -> usize {
        self.weight() + self.upper.entries.len()
    }

    pub fn replaced_entries(&self) -> usize {
        self.replacements.entries.len()
    }

    pub fn replacement_count(&self) -> usize {
        self.replaced.len()
    }

    /// Factorises the matrix with these columns. Returns false if it is singular.
    pub fn factorise<'a>(&mut self, columns: impl ExactSizeIterator<Item = &'a [Entry]>) -> bool {
        let size = columns.len();
        self.reset(size);
        for (column, entries) in columns.enumerate() {
            for &(row, value) in entries {
                self.rows[row as usize].push((column as u32, value));
                self.columns[column].push(row);
            }
        }
        let mut left: Vec<_> = (0..size as u32).collect();
        let mut lone_columns: Vec<_> = left
            .iter()
            .copied()
            .filter(|&column| self.columns[column as usize].len() == 1)
            .collect();
        let mut lone_rows: Vec<_> =
            left.iter().copied().filter(|&row| self.rows[row as usize].len() == 1).collect();
        while self.pivots.len() < size {
            // A lone entry in its column or row causes no fill, and most of a basis is such.
            let pivot = if let Some(column) = lone_columns.pop() {
                self.columns[column as usize].first().map(|&row| (row, column))
            } else if let Some(row) = lone_rows.pop() {
                self.rows[row as usize].first().map(|&(column, _)| (row, column))
            } else {
                let Some(pivot) = self.sparsest_pivot(&mut left) else { return false };
                Some(pivot)
            };
            if let Some((row, column)) = pivot {
                self.eliminate(row, column, &mut lone_rows, &mut lone_columns);
            }
        }
        true
    }

    fn reset(&mut self, size: usize) {
        fn empty<T: Clone>(lists: &mut Vec<Vec<T>>, size: usize) {
            lists.resize(size, Vec::new());
            lists.iter_mut().for_each(Vec::clear);
        }
        empty(&mut self.rows, size);
        empty(&mut self.columns, size);
        empty(&mut self.upper_by_column, size);
        self.pivots.clear();
        self.lower_rows.clear();
        self.replaced.clear();
        self.lower.clear();
        self.upper.clear();
        self.replacements.clear();
    }

    fn value(&self, row: u32, column: u32) -> f64 {
        self.rows[row as usize].iter().find(|entry| entry.0 == column).map_or(0.0, |entry| entry.1)
    }

    /// In a shortest column, the shortest row whose entry is large enough to be stable.
    fn sparsest_pivot(&self, left: &mut Vec<u32>) -> Option<(u32, u32)> {
        let (mut best, mut at) = (None, 0);
        while let Some(&column) = left.get(at) {
            let length = self.columns[column as usize].len();
            if length == 0 {
                left.swap_remove(at);
                continue;
            }
            if best.is_none_or(|(shortest, _)| length < shortest) {
                best = Some((length, column));
            }
            at = if length <= 2 { left.len() } else { at + 1 };
        }
        let (_, column) = best?;
        let rows = self.columns[column as usize].iter().copied();
        let largest = rows.clone().map(|row| self.value(row, column).abs()).fold(0.0, f64::max);
        let stable = rows.filter(|&row| self.value(row, column).abs() >= 0.2 * largest);
        Some((stable.min_by_key(|&row| self.rows[row as usize].len())?, column))
    }

    fn eliminate(
        &mut self,
        row: u32,
        column: u32,
        lone_rows: &mut Vec<u32>,
        lone_columns: &mut Vec<u32>,
    ) {
        fn remove<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool) -> Option<T> {
            list.iter().position(is_it).map(|at| list.swap_remove(at))
        }
        let pivot = self.value(row, column);
        self.pivots.push((row, column, pivot.recip()));
        for (other, value) in self.rows[row as usize].drain(..) {
            remove(&mut self.columns[other as usize], |&member| member == row);
            if other != column {
                self.upper.entries.push((other, value));
                self.upper_by_column[other as usize].push((row, value));
            }
        }
        self.upper.close();
        let rest = self.upper.get(self.pivots.len() - 1);

        let touches_others = !self.columns[column as usize].is_empty();
        while let Some(below) = self.columns[column as usize].pop() {
            let entries = &mut self.rows[below as usize];
            let multiplier =
                remove(entries, |entry| entry.0 == column).map_or(0.0, |entry| entry.1 / pivot);
            self.lower.entries.push((below, multiplier));
            for &(other, value) in rest {
                if let Some(at) = entries.iter().position(|entry| entry.0 == other) {
                    entries[at].1 -= multiplier * value;
                    if entries[at].1.abs() < NOISE {
                        entries.swap_remove(at);
                        remove(&mut self.columns[other as usize], |&member| member == below);
                    }
                } else {
                    entries.push((other, -multiplier * value));
                    self.columns[other as usize].push(below);
                }
            }
            if entries.len() == 1 {
                lone_rows.push(below);
            }
        }
        if touches_others {
            self.lower_rows.push(row);
            self.lower.close();
        }
        lone_columns.extend(
            rest.iter()
                .map(|entry| entry.0)
                .filter(|&other| self.columns[other as usize].len() == 1),
        );
    }

    /// Replaces `column` by the vector whose solution has the nonzero entries `solved`.
    pub fn replace(&mut self, column: usize, solved: &[Entry]) {
        for &(at, value) in solved {
            if at as usize == column {
                self.replaced.push((at, value.recip()));
            } else {
                self.replacements.entries.push((at, value));
            }
        }
        self.replacements.close();
    }

    /// Solves `B x = b`. It takes `b` by row and leaves it zero, and writes all of `x`, by column.
    pub fn solve(&self, b: &mut [f64], x: &mut [f64]) {
        for (index, &row) in self.lower_rows.iter().enumerate() {
            let value = b[row as usize];
            if value != 0.0 {
                subtract(b, self.lower.get(index), value);
            }
        }
        x.fill(0.0);
        for &(row, column, reciprocal) in self.pivots.iter().rev() {
            if b[row as usize] != 0.0 {
                let value = std::mem::take(&mut b[row as usize]) * reciprocal;
                if value.abs() > NOISE {
                    x[column as usize] = value;
                    subtract(b, &self.upper_by_column[column as usize], value);
                }
            }
        }
        for (index, &(column, reciprocal)) in self.replaced.iter().enumerate() {
            let value = x[column as usize] * reciprocal;
            x[column as usize] = value;
            if value.abs() > NOISE {
                subtract(x, self.replacements.get(index), value);
            }
        }
    }

    /// Solves `y B = c`. It takes `c` by column and leaves it zero, and writes all of `y`, by row.
    pub fn solve_transposed(&self, c: &mut [f64], y: &mut [f64]) {
        for (index, &(column, reciprocal)) in self.replaced.iter().enumerate().rev() {
            c[column as usize] =
                (c[column as usize] - dot(c, self.replacements.get(index))) * reciprocal;
        }
        y.fill(0.0);
        for (step, &(row, column, reciprocal)) in self.pivots.iter().enumerate() {
            if c[column as usize] != 0.0 {
                let value = std::mem::take(&mut c[column as usize]) * reciprocal;
                if value.abs() > NOISE {
                    y[row as usize] = value;
                    subtract(c, self.upper.get(step), value);
                }
            }
        }
        for (index, &row) in self.lower_rows.iter().enumerate().rev() {
            y[row as usize] -= dot(y, self.lower.get(index));
        }
    }
}

#[inline]
pub(super) fn subtract(dense: &mut [f64], sparse: &[Entry], times: f64) {
    for &(at, value) in sparse {
        dense[at as usize] -= times * value;
    }
}

#[inline]
pub(super) fn dot(dense: &[f64], sparse: &[Entry]) -> f64 {
    sparse.iter().map(|&(at, value)| dense[at as usize] * value).sum()
}

/// Lists the nonzero entries. Most are zero, and those are passed over a vector at a time.
pub(super) fn gather(dense: &[f64], sparse: &mut Vec<Entry>) {
    const RUN: usize = 8;
    sparse.clear();
    for (run, values) in dense.chunks(RUN).enumerate() {
        let is_blank = |values: &[f64; RUN]| {
            values.iter().fold(0, |bits, value| bits | value.to_bits()) << 1 == 0
        };
        if !values.try_into().is_ok_and(is_blank) {
            let entries = ((run * RUN) as u32..).zip(values.iter().copied());
            sparse.extend(entries.filter(|entry| entry.1.abs() > NOISE));
        }
    }
}
