//! Sparse Gaussian elimination, which factorises a matrix into a lower and an upper triangle.
//!
//! Each *step* picks a pivot, and subtracts the pivot's row from the others in its column. Pivots are
//! picked to cause little *fill*, the entries that were zero before.

use super::sparse::{Entry, Lists, NOISE};

/// A pivot must be this large beside the largest entry of its column, or errors would grow.
const STABLE: f64 = 0.2;

#[derive(Clone, Copy)]
pub(super) struct Pivot {
    pub row: u32,
    pub column: u32,
    pub value: f64,
}

#[derive(Clone, Default)]
pub(super) struct Elimination {
    /// The pivot of each step.
    pub pivots: Vec<Pivot>,
    /// A step, and the multiple of its row that was subtracted from another row.
    pub lower: Vec<(u32, Entry)>,
    /// A step, and an entry of its row in another column.
    pub upper: Vec<(u32, Entry)>,
    /// The part of the matrix that is not yet eliminated.
    rows: Lists<Entry>,
    columns: Lists<u32>,
    /// The rows that have come down to one entry, and the columns to one or to two.
    lone_rows: Vec<u32>,
    short_columns: [Vec<u32>; 2],
}

impl Elimination {
    /// Eliminates the matrix with these columns. Returns false if it is singular.
    pub fn run<'a>(&mut self, columns: impl ExactSizeIterator<Item = &'a [Entry]> + Clone) -> bool {
        let size = columns.len();
        let entries = (0..).zip(columns).flat_map(|(column, entries)| {
            entries.iter().map(move |&(row, value)| (row, (column, value)))
        });
        self.rows.refill(size, entries.clone());
        self.columns.refill(size, entries.map(|(row, (column, _))| (column, row)));
        self.pivots.clear();
        self.lower.clear();
        self.upper.clear();
        self.lone_rows.clear();
        self.short_columns.iter_mut().for_each(Vec::clear);
        let mut left: Vec<_> = (0..size as u32).collect();
        for &index in &left {
            self.note_row(index);
            self.note_column(index);
        }
        while self.pivots.len() < size {
            let Some((row, column)) = self.next_pivot(&mut left) else { return false };
            self.eliminate(row, column);
        }
        true
    }

    fn note_row(&mut self, row: u32) {
        if self.rows.get(row).len() == 1 {
            self.lone_rows.push(row);
        }
    }

    fn note_column(&mut self, column: u32) {
        if let length @ 1..=2 = self.columns.get(column).len() {
            self.short_columns[length - 1].push(column);
        }
    }

    fn value(&self, row: u32, column: u32) -> f64 {
        self.rows.get(row).iter().find(|entry| entry.0 == column).map_or(0.0, |entry| entry.1)
    }

    /// A lone entry in its column or row causes no fill, and most of a basis is such. Failing that,
    /// it is the shortest stable row of a shortest column among those `left`.
    fn next_pivot(&mut self, left: &mut Vec<u32>) -> Option<(u32, u32)> {
        while let Some(column) = self.short_columns[0].pop() {
            if let &[row] = self.columns.get(column) {
                return Some((row, column));
            }
        }
        while let Some(row) = self.lone_rows.pop() {
            if let &[(column, _)] = self.rows.get(row) {
                return Some((row, column));
            }
        }
        let length = |column: u32| self.columns.get(column).len();
        let mut pairs = std::iter::from_fn(|| self.short_columns[1].pop());
        let column = pairs.find(|&column| length(column) == 2).or_else(|| {
            left.retain(|&column| length(column) > 0);
            left.iter().copied().min_by_key(|&column| length(column))
        })?;
        let rows = self.columns.get(column).iter().copied();
        let largest = rows.clone().map(|row| self.value(row, column).abs()).fold(0.0, f64::max);
        let stable = rows.filter(|&row| self.value(row, column).abs() >= STABLE * largest);
        Some((stable.min_by_key(|&row| self.rows.get(row).len())?, column))
    }

    fn eliminate(&mut self, row: u32, column: u32) {
        let (step, pivot) = (self.pivots.len() as u32, self.value(row, column));
        self.pivots.push(Pivot { row, column, value: pivot });
        let first = self.upper.len();
        while let Some((other, value)) = self.rows.remove(row, |_| true) {
            self.columns.remove(other, |&member| member == row);
            if other != column {
                self.upper.push((step, (other, value)));
            }
        }
        while let Some(below) = self.columns.remove(column, |_| true) {
            let entry = self.rows.remove(below, |entry| entry.0 == column);
            let multiplier = entry.map_or(0.0, |entry| entry.1 / pivot);
            self.lower.push((step, (below, multiplier)));
            for &(_, (other, value)) in &self.upper[first..] {
                let is_other = |entry: &&mut Entry| entry.0 == other;
                if let Some(entry) = self.rows.get_mut(below).iter_mut().find(is_other) {
                    entry.1 -= multiplier * value;
                    if entry.1.abs() < NOISE {
                        self.rows.remove(below, |entry| entry.0 == other);
                        self.columns.remove(other, |&member| member == below);
                    }
                } else {
                    self.rows.push(below, (other, -multiplier * value));
                    self.columns.push(other, below);
                }
            }
            self.note_row(below);
        }
        for index in first..self.upper.len() {
            let (_, (other, _)) = self.upper[index];
            self.note_column(other);
        }
    }
}
