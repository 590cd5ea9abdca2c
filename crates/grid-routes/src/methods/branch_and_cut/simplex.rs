//! The dual simplex method with steepest-edge pricing, maximising over bounded variables.
//!
//! Each row has a variable of its own for its sum, so the constraints read `A x - s = 0`. Every
//! variable has both bounds, so any basis is made dual feasible by putting the others at the
//! bound that they gain by. Rows and bounds can therefore change at any time, and solving goes on
//! from where it was. Nothing here is trusted: see [`Certificate`].

use super::certificate::Certificate;
use super::lu::{Entry, Factor, NOISE, dot, gather, subtract};
use super::model::Row;
use crate::budget::{Meter, Metered};

pub(super) const TOLERANCE: f64 = 1e-6;
const SMALLEST_PIVOT: f64 = 1e-6;
const COST_TOLERANCE: f64 = 1e-10;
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
    objective: f64,
    /// The last row of the basis's inverse that was worked out.
    inverse_row: Vec<Entry>,
    scratch: Scratch,
}

#[derive(Clone, Default)]
struct Scratch {
    /// All zero between uses.
    zeros: Vec<f64>,
    dense: Vec<f64>,
    /// The pivot row; also all zero between uses.
    across: Vec<f64>,
    touched: Vec<u32>,
    pivot_row: Vec<Entry>,
    pivot_column: Vec<Entry>,
}

impl Simplex {
    /// Variables from 0 to 1 with these gains, and no rows yet.
    pub fn new(gains: Vec<f64>) -> Self {
        let variable =
            |&reduced_gain: &f64| Variable { low: 0.0, high: 1.0, reduced_gain, place: NOT_BASIC };
        let variables = gains.iter().map(variable).collect();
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
        let mut fresh = Self::new(std::mem::take(&mut self.gains));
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

    /// Fixes a variable, or frees it.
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
            if self.factor.replacement_count() > 40 + 2 * size.isqrt()
                || self.factor.replaced_entries() > 8 * size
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
    pub fn certify(&mut self, gains: &[i32]) -> Certificate {
        self.find_duals();
        Certificate::new(gains.iter().copied(), &self.rows, &self.scratch.dense, self.ranges())
    }

    /// After [`Status::Infeasible`]: the bound that the row which showed it proves for 0. If that
    /// is negative, no point is left.
    pub fn certify_infeasible(&self) -> Certificate {
        let [one, other] = [1e3, -1e3].map(|scale| {
            let mut multipliers = vec![0.0; self.rows.len()];
            subtract(&mut multipliers, &self.inverse_row, scale);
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

    /// Leaves the rows' multipliers in `scratch.dense`.
    fn find_duals(&mut self) {
        for (place, basic) in self.basis.iter().enumerate() {
            self.scratch.zeros[place] = self.gain(basic.variable as usize);
        }
        self.factor.solve_transposed(&mut self.scratch.zeros, &mut self.scratch.dense);
    }

    /// Works out the gains and values afresh, which also sheds the rounding errors of pivoting.
    fn refresh(&mut self, meter: &mut Meter) -> Metered {
        let size = self.basis.len();
        self.scratch.zeros.resize(size, 0.0);
        self.scratch.dense.resize(size, 0.0);
        self.scratch.across.resize(self.variables.len(), 0.0);
        while !self.is_factorised {
            let columns = self.basis.iter().map(|basic| &self.columns[basic.variable as usize][..]);
            self.is_factorised = self.factor.factorise(columns);
            meter.spend(15 * size + 8 * self.factor.entries())?;
            if !self.is_factorised {
                self.start_over();
            }
        }
        self.find_duals();
        let mut visited = 0;
        for (index, column) in self.columns.iter().enumerate() {
            let (gain, variable) = (self.gain(index), &mut self.variables[index]);
            if variable.place == NOT_BASIC {
                visited += 2 + column.len();
                variable.reduced_gain = gain - dot(&self.scratch.dense, column);
                let stays_high = self.values[index] >= variable.high
                    && variable.reduced_gain > -10.0 * COST_TOLERANCE;
                let is_high = stays_high || variable.reduced_gain > 10.0 * COST_TOLERANCE;
                self.values[index] = if is_high { variable.high } else { variable.low };
                subtract(&mut self.scratch.zeros, column, self.values[index]);
            }
        }
        self.factor.solve(&mut self.scratch.zeros, &mut self.scratch.dense);
        for (basic, &value) in self.basis.iter_mut().zip(&self.scratch.dense) {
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
        meter.spend(visited + 4 * size)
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
        let work = self.find_pivot_row(place);
        meter.spend(work + self.basis.len() + self.factor.weight() / 2)?;
        let Some((entering, pivot)) = self.ratio_test(excess.signum()) else { return Ok(false) };

        let Scratch { zeros, dense, pivot_row, pivot_column, .. } = &mut self.scratch;
        subtract(zeros, &self.columns[entering], -1.0);
        self.factor.solve(zeros, dense);
        if (dense[place] - pivot).abs() > 1e-6 * pivot.abs() && self.factor.replacement_count() > 0
        {
            self.is_factorised = false;
            return Ok(true);
        }
        gather(dense, pivot_column);
        meter.spend(4 * pivot_column.len())?;

        let gain_step = self.variables[entering].reduced_gain / pivot;
        for &(variable, entry) in &*pivot_row {
            self.variables[variable as usize].reduced_gain -= gain_step * entry;
        }
        // Forrest and Goldfarb's update of the weights.
        let weight: f64 = self.inverse_row.iter().map(|entry| entry.1 * entry.1).sum();
        subtract(zeros, &self.inverse_row, -1.0);
        self.factor.solve(zeros, dense);
        let step = excess / pivot;
        for &(at, entry) in &*pivot_column {
            let (basic, ratio) = (&mut self.basis[at as usize], entry / pivot);
            basic.value -= step * entry;
            basic.weight =
                (basic.weight + ratio * (ratio * weight - 2.0 * dense[at as usize])).max(1e-3);
            basic.watch(at, &mut self.suspects);
        }
        self.objective += gain_step * excess;
        self.factor.replace(place, pivot_column);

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
        let Scratch { zeros, dense, across, touched, pivot_row, .. } = &mut self.scratch;
        zeros[place] = 1.0;
        self.factor.solve_transposed(zeros, dense);
        gather(dense, &mut self.inverse_row);
        touched.clear();
        for (index, entry) in self.inverse_row.iter().map(|&(index, entry)| (index as usize, entry))
        {
            let own = ((self.gains.len() + index) as u32, -1);
            for &(variable, times) in self.rows[index].terms.iter().chain([&own]) {
                across[variable as usize] += entry * f64::from(times);
                touched.push(variable);
            }
        }
        pivot_row.clear();
        for &index in &*touched {
            let entry = std::mem::take(&mut across[index as usize]);
            if entry.abs() > NOISE {
                let variable = &self.variables[index as usize];
                if variable.place == NOT_BASIC && variable.low < variable.high {
                    pivot_row.push((index, entry));
                }
            }
        }
        2 * touched.len()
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
