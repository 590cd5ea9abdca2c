//! The means to experiment on a program.

use std::cell::RefCell;
use std::collections::HashSet;
use std::slice;
use std::time::Duration;

use anyhow::Result;

use super::reading::{self, Reading};
use crate::case::Case;
use crate::program::{Trial, Verdict};
use crate::random::Rng;
use crate::stress::{Failure, Stream, Subject};

/// How many generated cases join those of the suite.
const GENERATED: usize = 3000;
/// A test of up to this many cases aims at one mistake, which is rare among the others.
const AIMED: usize = 60;

pub struct Lab<'a> {
    pub subject: Subject<'a>,
    /// Cases that cost next to nothing, however a program searches. The aimed ones come first.
    pub light: Vec<Case>,
    /// Cases that are as cheap only with the textbook's cuts.
    pub cut_short: Vec<Case>,
    /// What a run on no cases takes.
    pub start_up: Duration,
    /// The first run that ended in an exception.
    exception: RefCell<Option<Failure>>,
}

impl<'a> Lab<'a> {
    pub fn new(subject: Subject<'a>, suite: &[Vec<Case>]) -> Result<Self> {
        let (problem, mut rng) = (subject.problem, Rng::new(1));
        let (aimed, broad): (Vec<_>, Vec<_>) = suite.iter().partition(|test| test.len() <= AIMED);
        let mut aimed: Vec<_> = aimed.into_iter().flatten().cloned().collect();
        let mut broad: Vec<_> = broad.into_iter().flatten().cloned().collect();
        broad.extend(Stream::new(problem, u64::MAX).take_plain(GENERATED));
        rng.shuffle(&mut aimed);
        rng.shuffle(&mut broad);

        let mut seen = HashSet::new();
        let cases = aimed.into_iter().chain(broad).filter(|case| seen.insert(case.clone()));
        let cases = cases.filter(|case| problem.is_legal(slice::from_ref(case)));
        let (light, mut cut_short): (Vec<_>, Vec<_>) = cases.partition(problem.is_light);
        cut_short.retain(|case| (problem.textbook_steps)(case, 1000).is_some());
        Ok(Self {
            subject,
            light,
            cut_short,
            start_up: subject.start_up()?,
            exception: None.into(),
        })
    }

    /// Runs `cases` with one `part` of the time limit, beyond the time to start.
    pub fn run(&self, cases: &[Case], part: u32) -> Result<Trial> {
        let limit = self.subject.program.time_limit();
        let trial =
            self.subject.judge_within(cases, (2 * self.start_up + limit / part).min(limit))?;
        if trial.exception.is_some() && matches!(trial.verdict, Verdict::RuntimeError(_)) {
            self.exception
                .borrow_mut()
                .get_or_insert_with(|| Failure { cases: cases.into(), trial: trial.clone() });
        }
        Ok(trial)
    }

    /// The answers in a run of `cases`, if it came to its end and has one for each.
    pub fn read(&self, cases: &[Case], trial: &Trial) -> Option<Reading> {
        trial.has_ended().then(|| reading::read(self.subject.problem, cases, &trial.output))?
    }

    /// The answer to `case` in a run of its own, or an empty line.
    pub fn answer_alone(&self, case: &Case) -> Result<String> {
        let part = if (self.subject.problem.is_light)(case) { 50 } else { 2 };
        let cases = slice::from_ref(case);
        let reading = self.read(cases, &self.run(cases, part)?);
        Ok(reading.and_then(|mut reading| reading.answers.pop()).unwrap_or_default())
    }

    pub fn passes_alone(&self, case: &Case) -> Result<bool> {
        Ok(self.answer_alone(case)? == (self.subject.problem.answer)(case))
    }

    /// Whether `cases` take only a small part of the time limit.
    pub fn is_quick(&self, cases: &[Case]) -> Result<bool> {
        Ok(self.run(cases, 5)?.verdict != Verdict::TimeLimit)
    }

    /// The first few light cases.
    pub fn some(&self, count: usize) -> &[Case] {
        &self.light[..count.min(self.light.len())]
    }

    /// `count` copies of the smallest case.
    pub fn smallest(&self, count: usize) -> Vec<Case> {
        let smallest = self.light.iter().min_by_key(|case| self.subject.problem.weigh(case));
        smallest.into_iter().cycle().take(count).cloned().collect()
    }

    pub fn take_exception(&self) -> Option<Failure> {
        self.exception.take()
    }
}
