//! The letters and words that an edit may use. They come from a problem's inputs and answers.

use std::collections::{BTreeMap, BTreeSet};

use judge_runner::pattern;

#[derive(Default)]
pub struct Vocabulary {
    /// The characters of the inputs, but for digits and blanks, and how often each occurs.
    pub letters: BTreeMap<char, usize>,
    /// The answers, each as the phrases around its numbers.
    pub answers: BTreeSet<Vec<String>>,
}

impl Vocabulary {
    pub fn learn(&mut self, input: &str, output: &str) {
        let is_letter = |found: &char| found.is_ascii_graphic() && !found.is_ascii_digit();
        for letter in input.chars().filter(is_letter) {
            *self.letters.entry(letter).or_default() += 1;
        }
        let phrases = |line| pattern!(r"-?\d+").split(line).map(Into::into).collect();
        self.answers.extend(output.lines().map(phrases));
    }

    /// In a maze, this is the floor.
    pub fn commonest_letter(&self) -> Option<char> {
        self.letters.iter().max_by_key(|&(_, count)| count).map(|(&letter, _)| letter)
    }
}
