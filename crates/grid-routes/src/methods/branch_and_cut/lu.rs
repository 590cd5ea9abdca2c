//! Solves linear systems with the simplex basis `B`, in time that goes with their nonzeros.
//!
//! An `elimination` gives `B = L U`, two triangles whose rows and columns are numbered by its
//! *steps*. A system is solved by substitution through one triangle and then the other.
//!
//! A column is replaced by Forrest and Tomlin's update. Its step is *retired*, and a new last step
//! takes the new column. That step's row must be zero under all the columns that stay, and the
//! combination of rows that is so, `y` with `y U = unit(old step)`, becomes a new row of `L`.

use super::elimination::Elimination;
use super::sparse::{Accumulator, Entry, Lists};

/// The entries of a triangular matrix that are off its diagonal, listed both ways.
#[derive(Clone, Default)]
struct Triangle {
    rows: Lists<Entry>,
    columns: Lists<Entry>,
}

impl Triangle {
    /// Each of the `entries` is a row, a column and a value.
    fn refill(&mut self, size: usize, entries: impl Iterator<Item = (u32, u32, f64)> + Clone) {
        self.rows.refill(size, entries.clone().map(|(row, column, value)| (row, (column, value))));
        self.columns.refill(size, entries.map(|(row, column, value)| (column, (row, value))));
    }
}

#[derive(Clone, Default)]
pub(super) struct Factor {
    elimination: Elimination,
    /// The diagonal of `L` is all ones.
    lower: Triangle,
    upper: Triangle,
    /// For each step, the reciprocal of its diagonal in `U`, or 0 once it is retired.
    reciprocals: Vec<f64>,
    step_of_row: Vec<u32>,
    step_of_column: Vec<u32>,
    column_of_step: Vec<u32>,
    sum: Accumulator,
    /// The last [`Self::solve`] between its two triangles, and the last [`Self::solve_transposed`].
    half_solved: Vec<Entry>,
    half_transposed: Vec<Entry>,
    /// The entries that replacements have added.
    pub added_entries: usize,
    /// The entries that solving has visited. The caller resets it.
    pub work: usize,
}

impl Factor {
    pub fn entries(&self) -> usize {
        self.elimination.lower.len() + self.elimination.upper.len() + self.added_entries
    }

    /// Factorises the matrix with these columns. Returns false if it is singular.
    pub fn factorise<'a>(
        &mut self,
        columns: impl ExactSizeIterator<Item = &'a [Entry]> + Clone,
    ) -> bool {
        let size = columns.len();
        if !self.elimination.run(columns) {
            return false;
        }
        let Self { elimination, step_of_row, step_of_column, .. } = self;
        step_of_row.resize(size, 0);
        step_of_column.resize(size, 0);
        self.column_of_step.clear();
        self.reciprocals.clear();
        for (step, pivot) in (0..).zip(&elimination.pivots) {
            step_of_row[pivot.row as usize] = step;
            step_of_column[pivot.column as usize] = step;
            self.column_of_step.push(pivot.column);
            self.reciprocals.push(pivot.value.recip());
        }
        let (lower, upper) = (elimination.lower.iter(), elimination.upper.iter());
        let lower = lower.map(|&(step, (row, value))| (step_of_row[row as usize], step, value));
        let upper = upper.map(|&(step, (at, value))| (step, step_of_column[at as usize], value));
        self.lower.refill(size, lower);
        self.upper.refill(size, upper);
        self.sum.resize(size);
        self.added_entries = 0;
        true
    }

    /// Solves `B x = b`, for `b` by row and `x` by column.
    pub fn solve(&mut self, b: &[Entry], x: &mut Vec<Entry>) {
        let Self { sum, lower, upper, reciprocals, half_solved, work, .. } = self;
        b.iter().for_each(|&(row, value)| sum.add(self.step_of_row[row as usize], value));
        *work += substitute::<true>(sum, &lower.columns, |_| 1.0, half_solved);
        half_solved.iter().for_each(|&(step, value)| sum.add(step, value));
        *work += substitute::<false>(sum, &upper.columns, |step| reciprocals[step], x);
        x.iter_mut().for_each(|entry| entry.0 = self.column_of_step[entry.0 as usize]);
    }

    /// Solves `y B = c`, for `c` by column and `y` by row.
    pub fn solve_transposed(&mut self, c: &[Entry], y: &mut Vec<Entry>) {
        let Self { sum, lower, upper, reciprocals, half_transposed, work, .. } = self;
        c.iter().for_each(|&(column, value)| sum.add(self.step_of_column[column as usize], value));
        *work += substitute::<true>(sum, &upper.rows, |step| reciprocals[step], half_transposed);
        half_transposed.iter().for_each(|&(step, value)| sum.add(step, value));
        *work += substitute::<false>(sum, &lower.rows, |_| 1.0, y);
        // The steps of replacements have no row of their own.
        y.retain_mut(|(at, _)| {
            self.elimination.pivots.get(*at as usize).map(|pivot| *at = pivot.row).is_some()
        });
    }

    /// Replaces `column` by the `b` of the last [`Self::solve`], whose `x` has `pivot` there. The last
    /// [`Self::solve_transposed`] must have been for the unit vector of `column`.
    pub fn replace(&mut self, column: usize, pivot: f64) {
        let Self { lower, upper, reciprocals, .. } = self;
        let new = reciprocals.len() as u32;
        reciprocals[self.step_of_column[column] as usize] = 0.0;
        self.half_solved.retain(|&(step, _)| reciprocals[step as usize] != 0.0);
        lower.rows.add_list(self.half_transposed.iter().map(|&(step, value)| (step, -value)));
        upper.columns.add_list(self.half_solved.iter().copied());
        for (listed, across) in
            [(&lower.rows, &mut lower.columns), (&upper.columns, &mut upper.rows)]
        {
            across.add_list(std::iter::empty());
            listed.get(new).iter().for_each(|&(step, value)| across.push(step, (new, value)));
            self.added_entries += listed.get(new).len();
        }
        reciprocals.push(pivot.recip());
        self.step_of_column[column] = new;
        self.column_of_step.push(column as u32);
        self.sum.resize(reciprocals.len());
    }
}

/// Solves a triangular system for the right side in `sum`, and returns the work done. Each unknown is
/// its entry times its `reciprocal`, and is then subtracted along its line from those still to come.
#[inline]
fn substitute<const ASCENDING: bool>(
    sum: &mut Accumulator,
    lines: &Lists<Entry>,
    reciprocal: impl Fn(usize) -> f64,
    solution: &mut Vec<Entry>,
) -> usize {
    let mut work = 0;
    solution.clear();
    sum.drain::<ASCENDING>(|sum, (step, value)| {
        let value = value * reciprocal(step as usize);
        if value != 0.0 {
            solution.push((step, value));
            let line = lines.get(step);
            line.iter().for_each(|&(other, entry)| sum.add(other, -value * entry));
            work += 3 + line.len();
        }
    });
    work
}

#[cfg(test)]
mod tests {
    use super::super::sparse::{dot, scatter};
    use super::*;

    const SIZE: usize = 90;

    /// A few small entries, beside one at `row` that outweighs them and keeps the matrix regular.
    fn column(row: u32, rng: &mut fastrand::Rng) -> Vec<Entry> {
        let others = (0..SIZE as u32).filter(|&other| other != row && rng.u8(..30) == 0);
        let mut entries: Vec<_> = others.map(|other| (other, 1.0)).collect();
        entries.push((row, -1.0 - entries.len() as f64));
        entries
    }

    #[test]
    fn both_systems_are_solved_after_any_replacements() {
        let (mut rng, mut factor) = (fastrand::Rng::with_seed(1), Factor::default());
        let (mut x, mut y) = (Vec::new(), Vec::new());
        for _ in 0..20 {
            let mut columns: Vec<_> = (0..SIZE as u32).map(|row| column(row, &mut rng)).collect();
            assert!(factor.factorise(columns.iter().map(Vec::as_slice)));
            for _ in 0..50 {
                let place = rng.usize(..SIZE);
                let new = column(place as u32, &mut rng);
                factor.solve_transposed(&[(place as u32, 1.0)], &mut y);
                factor.solve(&new, &mut x);
                let [mut dense_y, mut residue] = [[0.0; SIZE]; 2];
                scatter(&mut dense_y, &y);
                scatter(&mut residue, &new);
                for (at, column) in columns.iter().enumerate() {
                    assert!((dot(&dense_y, column) - f64::from(at == place)).abs() < 1e-8);
                }
                for &(at, times) in &x {
                    columns[at as usize]
                        .iter()
                        .for_each(|&(row, value)| residue[row as usize] -= times * value);
                }
                assert!(residue.iter().all(|left| left.abs() < 1e-8));
                factor.replace(place, dot(&dense_y, &new));
                columns[place] = new;
            }
            columns[1] = columns[0].clone();
            assert!(!factor.factorise(columns.iter().map(Vec::as_slice)));
        }
    }
}
