//! The dual simplex method with steepest-edge pricing, maximising over bounded variables.
//!
//! Each row has a variable of its own for its sum, so the constraints read `A x - s = 0`. Every
//! variable has both bounds, so any basis is made dual feasible by putting the others at the
//! bound that they gain by. Rows and bounds can therefore change at any time, and solving goes on
//! from where it was. Nothing here is trusted: see [`Certificate`].

use super::certificate::Certificate;
use super::lu::Factor;
use super::model::Row;
use super::sparse::{Accumulator, Entry, dot, scatter};
use crate::budget::{Meter, Metered};

pub(super) const TOLERANCE: f64 = 1e-6;
const SMALLEST_PIVOT: f64 = 1e-6;
const COST_TOLERANCE: f64 = 1e-10;
/// For each row: the pivots' work, and the entries that they add, before the basis is factorised anew.
const MOST_STALE_WORK: usize = 300;
const MOST_ADDED_ENTRIES: usize = 3;
const NOT_BASIC: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Optimal,
    /// The optimum is under the floor.
    Below,
    Infeasible,
    /// The work ran out.
    Paused,
}

#[derive(Clone, Copy)]
struct Variable {
    low: f64,
    high: f64,
    /// What a unit more of it would gain, while it is not basic.
    reduced_gain: f64,
    /// Its place in the basis.
    place: u32,
}

/// A basic variable. Its bounds are repeated here, where pricing reads them in one pass.
#[derive(Clone, Copy)]
struct Basic {
    variable: u32,
    value: f64,
    low: f64,
    high: f64,
    /// The squared length of its row of the basis's inverse.
    weight: f64,
    is_suspect: bool,
}

impl Basic {
    fn new(variable: usize, Variable { low, high, .. }: Variable) -> Self {
        Self { variable: variable as u32, value: 0.0, low, high, weight: 1.0, is_suspect: true }
    }

    /// How far it is out of bounds, if that is positive.
    #[inline]
    fn excess(&self) -> f64 {
        let (under, over) = (self.low - self.value, self.value - self.high);
        if under > over { under } else { over }
    }

    #[inline]
    fn watch(&mut self, place: u32, suspects: &mut Vec<u32>) {
        if !self.is_suspect && self.excess() > TOLERANCE {
            self.is_suspect = true;
            suspects.push(place);
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Simplex {
    gains: Vec<f64>,
    /// The multiplier of each equation while its own variable is basic.
    prices: Vec<f64>,
    rows: Vec<Row>,
    /// These three list the model's variables, and then one for each row.
    variables: Vec<Variable>,
    columns: Vec<Vec<Entry>>,
    values: Vec<f64>,
    basis: Vec<Basic>,
    /// Every place whose variable is out of bounds, and maybe others.
    suspects: Vec<u32>,
    factor: Factor,
    is_factorised: bool,
    is_current: bool,
    /// The work of the pivots since the basis was factorised.
    stale_work: usize,
    objective: f64,
    /// The last row of the basis's inverse that was worked out.
    inverse_row: Vec<Entry>,
    scratch: Scratch,
}

#[derive(Clone, Default)]
struct Scratch {
    sum: Accumulator,
    /// A place for each row; all zero between uses.
    zeros: Vec<f64>,
    solution: Vec<Entry>,
    pivot_row: Vec<Entry>,
    pivot_column: Vec<Entry>,
}

impl Simplex {
    /// Variables with these gains, each from 0 to its own `most`, and no rows yet.
    pub fn new(gains: Vec<f64>, most: impl Iterator<Item = f64>) -> Self {
        let variable =
            |(&reduced_gain, high)| Variable { low: 0.0, high, reduced_gain, place: NOT_BASIC };
        let variables = gains.iter().zip(most).map(variable).collect();
        Self {
            variables,
            columns: vec![Vec::new(); gains.len()],
            values: vec![0.0; gains.len()],
            gains,
            ..Self::default()
        }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn values(&self) -> &[f64] {
        &self.values[..self.gains.len()]
    }

    /// For each variable, whether moving it off its bound would lower the objective by more than a nudge.
    pub fn firm(&self) -> Vec<bool> {
        let is_firm =
            |variable: &Variable| variable.place == NOT_BASIC && variable.reduced_gain.abs() > 0.01;
        self.variables[..self.gains.len()].iter().map(is_firm).collect()
    }

    pub fn objective(&self) -> f64 {
        self.objective
    }

    /// About how many numbers are stored.
    pub fn entries(&self) -> usize {
        self.factor.entries() + self.rows.iter().map(|row| row.terms.len()).sum::<usize>()
    }

    /// Adds an equation, before any other row. A `price` near its optimal multiplier saves pivots.
    pub fn add_equation(&mut self, row: Row, price: f64) {
        self.prices.push(price);
        self.add_row(row);
    }

    pub fn add_row(&mut self, row: Row) {
        let (index, (low, high)) = (self.rows.len() as u32, (row.low.into(), row.high.into()));
        for &(variable, times) in &row.terms {
            self.columns[variable as usize].push((index, times.into()));
        }
        let variable = self.variables.len();
        self.variables.push(Variable {
            low,
            high,
            reduced_gain: 0.0,
            place: self.basis.len() as u32,
        });
        self.basis.push(Basic::new(variable, self.variables[variable]));
        self.columns.push(vec![(index, -1.0)]);
        self.values.push(0.0);
        self.rows.push(row);
        self.is_factorised = false;
    }

    /// Removes the inequalities that the solution has room in.
    pub fn drop_slack_rows(&mut self) {
        let first = self.gains.len();
        let is_slack = |variable: usize| {
            let Variable { low, high, place, .. } = self.variables[variable];
            variable >= first
                && place != NOT_BASIC
                && low < high
                && self.values[variable] < high - 0.01
        };
        let kept: Vec<_> =
            (0..self.variables.len()).filter(|&variable| !is_slack(variable)).collect();
        let mut fresh = Self::new(
            std::mem::take(&mut self.gains),
            self.variables.iter().map(|variable| variable.high),
        );
        for &variable in &kept[first..] {
            let row = &mut self.rows[variable - first];
            fresh.add_row(Row { terms: std::mem::take(&mut row.terms), ..*row });
        }
        fresh.basis.clear();
        for (new, &old) in kept.iter().enumerate() {
            (fresh.variables[new], fresh.values[new]) = (self.variables[old], self.values[old]);
            if let Some(&basic) = self.basis.get(self.variables[old].place as usize) {
                fresh.variables[new].place = fresh.basis.len() as u32;
                fresh.basis.push(Basic { variable: new as u32, ..basic });
            }
        }
        *self = Self {
            factor: std::mem::take(&mut self.factor),
            prices: std::mem::take(&mut self.prices),
            ..fresh
        };
    }

    /// Fixes a variable that runs from 0 to 1, or frees it.
    pub fn fix(&mut self, variable: usize, value: Option<bool>) {
        let entry = &mut self.variables[variable];
        (entry.low, entry.high) = value.map_or((0.0, 1.0), |value| (value.into(), value.into()));
        if let Some(basic) = self.basis.get_mut(entry.place as usize) {
            (basic.low, basic.high) = (entry.low, entry.high);
            basic.watch(entry.place, &mut self.suspects);
        } else {
            self.is_current = false;
        }
    }

    /// Pivots until the solution is optimal or its objective, which only falls, is under `floor`.
    pub fn solve(&mut self, floor: f64, meter: &mut Meter, until: u64) -> Metered<Status> {
        let status = loop {
            let size = self.basis.len();
            if self.stale_work > MOST_STALE_WORK * size
                || self.factor.added_entries > MOST_ADDED_ENTRIES * size
            {
                self.is_factorised = false;
            }
            if !(self.is_factorised && self.is_current) {
                self.refresh(meter)?;
            }
            if self.objective < floor {
                break Status::Below;
            }
            let Some(place) = self.most_infeasible() else { break Status::Optimal };
            if meter.work() > until {
                break Status::Paused;
            }
            if !self.pivot(place, meter)? {
                break Status::Infeasible;
            }
        };
        for basic in &self.basis {
            self.values[basic.variable as usize] = basic.value;
        }
        Ok(status)
    }

    /// The bound that the current multipliers prove for `Σ gain · variable`.
    pub fn certify(&mut self, gains: impl Iterator<Item = i32>) -> Certificate {
        let duals = self.duals();
        Certificate::new(gains, &self.rows, &duals, self.ranges())
    }

    /// After [`Status::Infeasible`]: the bound that the row which showed it proves for 0. If that
    /// is negative, no point is left.
    pub fn certify_infeasible(&self) -> Certificate {
        let [one, other] = [1e3, -1e3].map(|scale| {
            let mut multipliers = vec![0.0; self.rows.len()];
            for &(row, entry) in &self.inverse_row {
                multipliers[row as usize] = scale * entry;
            }
            Certificate::new(self.gains.iter().map(|_| 0), &self.rows, &multipliers, self.ranges())
        });
        std::cmp::min_by_key(one, other, Certificate::bound)
    }

    fn ranges(&self) -> impl Iterator<Item = (i32, i32)> {
        self.variables.iter().map(|variable| (variable.low as i32, variable.high as i32))
    }

    fn gain(&self, variable: usize) -> f64 {
        match variable.checked_sub(self.gains.len()) {
            Some(row) => self.prices.get(row).map_or(0.0, |price| -price),
            None => self.gains[variable],
        }
    }

    /// The rows' multipliers.
    fn duals(&mut self) -> Vec<f64> {
        let gains = self.basis.iter().map(|basic| self.gain(basic.variable as usize));
        let (gains, mut duals): (Vec<_>, _) =
            ((0..).zip(gains).collect(), vec![0.0; self.rows.len()]);
        self.factor.solve_transposed(&gains, &mut self.scratch.solution);
        scatter(&mut duals, &self.scratch.solution);
        duals
    }

    /// Works out the gains and values afresh, which also sheds the rounding errors of pivoting.
    fn refresh(&mut self, meter: &mut Meter) -> Metered {
        let size = self.basis.len();
        self.scratch.zeros.resize(size, 0.0);
        self.scratch.sum.resize(self.variables.len());
        while !self.is_factorised {
            let columns = self.basis.iter().map(|basic| &self.columns[basic.variable as usize][..]);
            self.is_factorised = self.factor.factorise(columns);
            self.stale_work = 0;
            meter.spend(15 * size + 8 * self.factor.entries())?;
            if !self.is_factorised {
                self.start_over();
            }
        }
        let (duals, mut visited) = (self.duals(), 0);
        let mut right_side: Vec<_> = (0..size as u32).map(|row| (row, 0.0)).collect();
        for (index, column) in self.columns.iter().enumerate() {
            let (gain, variable) = (self.gain(index), &mut self.variables[index]);
            if variable.place == NOT_BASIC {
                visited += 2 + column.len();
                variable.reduced_gain = gain - dot(&duals, column);
                let stays_high = self.values[index] >= variable.high
                    && variable.reduced_gain > -10.0 * COST_TOLERANCE;
                let is_high = stays_high || variable.reduced_gain > 10.0 * COST_TOLERANCE;
                self.values[index] = if is_high { variable.high } else { variable.low };
                for &(row, times) in column {
                    right_side[row as usize].1 -= times * self.values[index];
                }
            }
        }
        self.factor.solve(&right_side, &mut self.scratch.solution);
        scatter(&mut self.scratch.zeros, &self.scratch.solution);
        for (basic, value) in self.basis.iter_mut().zip(&mut self.scratch.zeros) {
            let value = std::mem::take(value);
            (basic.value, self.values[basic.variable as usize]) = (value, value);
            basic.is_suspect = true;
        }
        self.suspects.clear();
        self.suspects.extend(0..size as u32);
        let earned = |index: usize| self.gain(index) * self.values[index];
        let owed =
            self.prices.iter().zip(&self.rows).map(|(price, row)| price * f64::from(row.low));
        self.objective = (0..self.gains.len() + self.prices.len()).map(earned).chain(owed).sum();
        self.is_current = true;
        meter.spend(visited + 4 * size + std::mem::take(&mut self.factor.work))
    }

    /// Rounding has made the basis singular. The rows' own variables are always a sound one.
    fn start_over(&mut self) {
        let first = self.gains.len();
        self.basis.clear();
        for (index, variable) in self.variables.iter_mut().enumerate() {
            variable.place = index.checked_sub(first).map_or(NOT_BASIC, |row| row as u32);
            if index >= first {
                self.basis.push(Basic::new(index, *variable));
            }
        }
    }

    fn most_infeasible(&mut self) -> Option<usize> {
        let (mut best, mut steepest) = (None, 0.0);
        self.suspects.retain(|&place| {
            let basic = &mut self.basis[place as usize];
            let excess = basic.excess();
            basic.is_suspect = excess > TOLERANCE;
            if basic.is_suspect && excess * excess > steepest * basic.weight {
                (best, steepest) = (Some(place as usize), excess * excess / basic.weight);
            }
            basic.is_suspect
        });
        best
    }

    /// Moves the variable at `place` out of the basis, to the bound that it breaks. Returns false
    /// if no variable can take its place.
    fn pivot(&mut self, place: usize, meter: &mut Meter) -> Metered<bool> {
        let leaving = self.basis[place];
        let bound = leaving.value.clamp(leaving.low, leaving.high);
        let excess = leaving.value - bound;
        let work = self.find_pivot_row(place) + self.suspects.len() + self.basis.len() / 16;
        let Some((entering, pivot)) = self.ratio_test(excess.signum()) else { return Ok(false) };

        let Scratch { zeros, solution, pivot_row, pivot_column, .. } = &mut self.scratch;
        self.factor.solve(&self.inverse_row, solution);
        self.factor.solve(&self.columns[entering], pivot_column);
        let work = work + std::mem::take(&mut self.factor.work) + 2 * pivot_column.len();
        meter.spend(work)?;
        // The pivot has now been worked out twice, and the two differ if errors have piled up.
        let is_pivot = |&(at, entry): &Entry| {
            at as usize == place && (entry - pivot).abs() <= 1e-6 * pivot.abs()
        };
        if !pivot_column.iter().any(is_pivot) && self.stale_work > 0 {
            self.is_factorised = false;
            return Ok(true);
        }
        self.stale_work += work;

        let gain_step = self.variables[entering].reduced_gain / pivot;
        for &(variable, entry) in &*pivot_row {
            self.variables[variable as usize].reduced_gain -= gain_step * entry;
        }
        // Forrest and Goldfarb's update of the weights.
        let weight: f64 = self.inverse_row.iter().map(|entry| entry.1 * entry.1).sum();
        scatter(zeros, solution);
        let step = excess / pivot;
        for &(at, entry) in &*pivot_column {
            let (basic, ratio) = (&mut self.basis[at as usize], entry / pivot);
            basic.value -= step * entry;
            basic.weight =
                (basic.weight + ratio * (ratio * weight - 2.0 * zeros[at as usize])).max(1e-3);
            basic.watch(at, &mut self.suspects);
        }
        solution.iter().for_each(|&(at, _)| zeros[at as usize] = 0.0);
        self.objective += gain_step * excess;
        self.factor.replace(place, pivot);

        let left = &mut self.variables[leaving.variable as usize];
        (left.place, left.reduced_gain, self.values[leaving.variable as usize]) =
            (NOT_BASIC, -gain_step, bound);
        self.variables[entering].place = place as u32;
        let (value, weight) = (self.values[entering] + step, weight / (pivot * pivot));
        self.basis[place] =
            Basic { value, weight, ..Basic::new(entering, self.variables[entering]) };
        Ok(true)
    }

    /// Works out how the variable at `place` depends on the free variables outside the basis, and
    /// returns the work done.
    fn find_pivot_row(&mut self, place: usize) -> usize {
        let Scratch { sum, pivot_row, .. } = &mut self.scratch;
        self.factor.solve_transposed(&[(place as u32, 1.0)], &mut self.inverse_row);
        let mut work = 0;
        for &(row, entry) in &self.inverse_row {
            let terms = &self.rows[row as usize].terms;
            terms.iter().for_each(|&(variable, times)| sum.add(variable, entry * f64::from(times)));
            sum.add(self.gains.len() as u32 + row, -entry);
            work += 4 + 2 * terms.len();
        }
        pivot_row.clear();
        sum.drain::<true>(|_, (index, entry)| {
            let variable = &self.variables[index as usize];
            if variable.place == NOT_BASIC && variable.low < variable.high {
                pivot_row.push((index, entry));
            }
        });
        work
    }

    /// Harris's test: of the variables whose reduced gain reaches zero about first, the one with
    /// the largest entry.
    fn ratio_test(&self, sign: f64) -> Option<(usize, f64)> {
        let candidates = self.scratch.pivot_row.iter().filter_map(|&(index, entry)| {
            let variable = &self.variables[index as usize];
            let freedom = if self.values[index as usize] > variable.low { -1.0 } else { 1.0 };
            let room = (-freedom * variable.reduced_gain).max(0.0);
            (sign * freedom * entry > SMALLEST_PIVOT).then_some((index as usize, entry, room))
        });
        let reach = candidates
            .clone()
            .map(|(_, entry, room)| (room + COST_TOLERANCE) / entry.abs())
            .reduce(f64::min)?;
        let near = candidates.filter(|&(_, entry, room)| room <= reach * entry.abs());
        near.map(|(index, entry, _)| (index, entry)).max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
    }
}
