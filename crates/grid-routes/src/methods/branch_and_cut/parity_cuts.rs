//! Cuts from parity, known as {0, ½}-cuts.
//!
//! Add up some rows and bounds so that every coefficient is even and the right side is odd. For
//! whole-numbered points the left side is even, so the right side may be rounded down. The sum is
//! done in integers, and any choice of rows gives a valid cut. Choices that cut off the current
//! solution are found by elimination modulo 2. They include the blossoms and combs that are known
//! from the travelling salesman's problem.

use std::collections::BTreeMap;

use super::model::Row;
use super::simplex::TOLERANCE;
use crate::budget::{Meter, Metered};

const MOST_TERMS: usize = 300;
const MOST_COEFFICIENT: i32 = 8;

/// A sum of rows, modulo 2.
struct Sum {
    /// What must still be rounded away, ascending: odd fractional variables, and rows' slacks.
    odd: Vec<u32>,
    rows: Vec<u32>,
    is_odd: bool,
}

pub(super) fn find(rows: &[Row], values: &[f64], meter: &mut Meter) -> Metered<Vec<Row>> {
    // What rounding each variable or slack away costs. A sum cuts if its costs stay under 1.
    let slacks = rows.iter().map(|row| f64::from(row.high) - row.sum(values));
    let costs: Vec<_> = values.iter().map(|&value| value.min(1.0 - value)).chain(slacks).collect();
    let counts = |item: &u32| costs[*item as usize] > TOLERANCE;
    let cuts_off = |sum: &Sum| {
        sum.is_odd && sum.odd.iter().map(|&item| costs[item as usize]).sum::<f64>() < 0.8
    };

    let (mut sums, mut holders) = (Vec::new(), vec![Vec::new(); costs.len()]);
    for (index, row) in rows.iter().enumerate() {
        meter.spend(3 * row.terms.len())?;
        let odd_terms = row.terms.iter().filter(|term| term.1 % 2 != 0).map(|term| term.0);
        let at_one = odd_terms.clone().filter(|&variable| values[variable as usize] > 0.5).count();
        let slack = (values.len() + index) as u32;
        let mut odd: Vec<_> = odd_terms.chain([slack]).filter(counts).collect();
        if costs[slack as usize] < 0.8 && !odd.is_empty() {
            odd.sort_unstable();
            odd.iter().for_each(|&item| holders[item as usize].push(sums.len()));
            sums.push(Some(Sum {
                odd,
                rows: vec![index as u32],
                is_odd: (at_one as i32 + row.high) % 2 != 0,
            }));
        }
    }

    let mut items: Vec<_> =
        (0..costs.len() as u32).filter(|&item| !holders[item as usize].is_empty()).collect();
    items.sort_by_key(|&item| {
        (-((20.0 * costs[item as usize] + 0.5) as i32), holders[item as usize].len())
    });
    let mut cuts = Vec::new();
    for item in items {
        let mut holding = std::mem::take(&mut holders[item as usize]);
        holding.sort_unstable();
        holding.dedup();
        holding.retain(|&index| sums[index].as_ref().is_some_and(|sum| sum.odd.contains(&item)));
        let size =
            |index: &&usize| sums[**index].as_ref().map(|sum| sum.rows.len() + sum.odd.len());
        let Some(pivot) =
            holding.iter().min_by_key(size).copied().and_then(|index| sums[index].take())
        else {
            continue;
        };
        for index in holding {
            let Some(sum) = &mut sums[index] else { continue };
            meter.spend(20 + 2 * (sum.rows.len() + sum.odd.len() + pivot.rows.len()))?;
            sum.odd = either_not_both(&sum.odd, &pivot.odd);
            sum.rows = either_not_both(&sum.rows, &pivot.rows);
            sum.is_odd ^= pivot.is_odd;
            pivot.odd.iter().for_each(|&other| holders[other as usize].push(index));
            if cuts_off(sum) {
                meter.spend(60 * sum.rows.len())?;
                cuts.extend(halved(sum.rows.iter().map(|&row| &rows[row as usize]), values));
                sums[index] = None;
            } else if sum.rows.len() > MOST_TERMS {
                sums[index] = None;
            }
        }
    }
    Ok(cuts)
}

/// Half the sum of `rows`, each odd coefficient evened out by its variable's nearer bound.
fn halved<'a>(rows: impl Iterator<Item = &'a Row>, values: &[f64]) -> Option<Row> {
    let (mut sum, mut high) = (BTreeMap::new(), 0);
    for row in rows {
        high += row.high;
        for &(variable, times) in &row.terms {
            *sum.entry(variable).or_insert(0) += times;
        }
    }
    let mut terms = Vec::new();
    for (variable, times) in sum {
        // Adding `variable ≤ 1` rounds the half up; adding `-variable ≤ 0` rounds it down.
        let up = i32::from(times % 2 != 0 && values[variable as usize] > 0.5);
        high += up;
        terms.push((variable, (times + up).div_euclid(2)));
    }
    terms.retain(|term| term.1 != 0);
    let is_tame =
        terms.len() <= MOST_TERMS && terms.iter().all(|term| term.1.abs() <= MOST_COEFFICIENT);
    is_tame.then(|| Row::at_most(terms, high.div_euclid(2)))
}

/// The symmetric difference of two ascending lists.
fn either_not_both(mut one: &[u32], mut other: &[u32]) -> Vec<u32> {
    let mut merged = Vec::with_capacity(one.len() + other.len());
    while let (Some(&a), Some(&b)) = (one.first(), other.first()) {
        if a != b {
            merged.push(a.min(b));
        }
        (one, other) = (&one[usize::from(a <= b)..], &other[usize::from(b <= a)..]);
    }
    merged.extend(one.iter().chain(other));
    merged
}
