//! Finds each student's row. A column is used only if no other column, and no name, says otherwise.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use judge_runner::pattern;
use judge_runner::text::excerpt;
use unicode_normalization::UnicodeNormalization;

use super::sheet::{Sheet, participant_number};
use crate::classroom::export::{Class, Platform, Student};
use crate::storage::csv_file::plain_id;

const ASK: &str = "Name the column that has the students' ids, names or groups with --id-column";

/// A number below this may equal a score or a row's number by chance.
const LEAST_SURE_ID: u32 = 1000;

/// For each student's index in the class, their rows in the sheet. In the end only a group has
/// several.
pub type Rows = BTreeMap<usize, BTreeSet<usize>>;

/// Where one column of ids, names or groups puts the students.
struct Lookup {
    column: usize,
    rows: Rows,
    is_of_groups: bool,
}

pub struct Matcher<'a> {
    sheet: &'a Sheet,
    class: &'a Class,
    /// For each row, the [`key`] of every name that one cell, or two neighbouring cells, could
    /// spell.
    names: Vec<BTreeSet<String>>,
}

impl<'a> Matcher<'a> {
    pub fn new(sheet: &'a Sheet, class: &'a Class) -> Self {
        let mut matcher = Self { sheet, class, names: Vec::new() };
        let spans = || sheet.columns().flat_map(|column| [column..=column, column..=column + 1]);
        matcher.names = (0..sheet.rows.len())
            .map(|row| spans().flat_map(|span| matcher.spellings(row, span)).collect())
            .collect();
        matcher
    }

    /// Finds the students' rows, for marks that go in the column `target`. If the teacher has
    /// `told` which column identifies the students, that column is taken on trust.
    pub fn rows(&self, target: usize, told: Option<usize>) -> Result<Rows> {
        // The marks must not overwrite the column that identifies the students.
        let names = self.by_name(target..=target);
        let ids = self.by_id(target);
        let chosen = told.map_or_else(|| self.search(target), |column| self.in_column(column));
        let is_key = told == Some(target)
            || self.has_most(&names)
            || self.has_most(&ids)
                && chosen.as_ref().ok().is_none_or(|chosen| chosen.rows == ids.rows);
        ensure!(
            !is_key,
            "its column `{}` has the students' ids or names; give the column for the marks with --column",
            self.heading(target)
        );

        // A student is left out if another claims the same row, or if they have several and are no
        // group.
        let Lookup { mut rows, is_of_groups, .. } = chosen?;
        let mut claims = BTreeMap::<usize, usize>::new();
        for &row in rows.values().flatten() {
            *claims.entry(row).or_default() += 1;
        }
        rows.retain(|_, own| {
            (is_of_groups || own.len() == 1) && own.iter().all(|row| claims[row] == 1)
        });
        Ok(rows)
    }

    /// The students whose rows lack their names, though other columns than `column` hold names.
    pub fn misnamed(&self, column: usize, rows: &Rows) -> Vec<&'a Student> {
        if !self.both_have_names(column) {
            return Vec::new();
        }
        let students = rows.iter().map(|(&place, own)| (&self.class.students[place], own));
        let misnamed =
            students.filter(|(student, own)| !own.iter().all(|&row| self.fits(student, row)));
        misnamed.map(|(student, _)| student).collect()
    }

    /// Reads `column` as ids, as names, or as halves of names, whichever finds the most students.
    fn in_column(&self, column: usize) -> Result<Lookup> {
        let spans = [column.saturating_sub(1)..=column, column..=column + 1, column..=column];
        let lookups = spans.map(|span| self.by_name(span)).into_iter().chain([self.by_id(column)]);
        match lookups.max_by_key(|lookup| lookup.rows.len()) {
            Some(lookup) if !lookup.rows.is_empty() => Ok(lookup),
            _ => {
                let cell =
                    self.sheet.texts(column).find(|text| !text.is_empty()).unwrap_or_default();
                let student =
                    self.class.students.first().map(ToString::to_string).unwrap_or_default();
                bail!(
                    "its column `{}` has none of the students: it has `{}`, and the class has `{}`",
                    self.heading(column),
                    excerpt(cell),
                    excerpt(&student)
                )
            }
        }
    }

    /// Tries every column but `target`. The lookup with the most rows wins, if all others agree
    /// with it.
    fn search(&self, target: usize) -> Result<Lookup> {
        // Brightspace's ids are in none of its own sheets.
        let has_ids = self.class.platform != Platform::Brightspace
            && self.class.students.iter().any(|student| !student.id.is_empty());
        let mut lookups = Vec::new();
        let mut doubt = None;
        for column in self.sheet.columns().filter(|&column| column != target) {
            let ids = self.by_id(column);
            let names = self.by_name(column..=column);
            match self.misnamed(column, &ids.rows).first() {
                None if self.is_sure(&ids) => lookups.push(ids),
                Some(Student { name, id, .. }) if self.has_most(&ids) => {
                    let [name, id, heading] =
                        [name, id, &self.sheet.headings[column]].map(|text| excerpt(text));
                    doubt = Some(format!(
                        "the row with {id} under `{heading}` does not have the name {name}"
                    ));
                }
                _ => {}
            }
            if !has_ids {
                for lookup in [names, self.by_name(column..=column + 1)] {
                    if self.is_sure(&lookup) {
                        lookups.push(lookup);
                    }
                }
            } else if names.is_of_groups && self.is_sure(&names) {
                lookups.push(names);
            }
        }

        lookups.sort_by_key(|lookup| lookup.rows.values().flatten().count());
        let Some(fullest) = lookups.pop() else {
            bail!("{}. {ASK}", doubt.as_deref().unwrap_or("no column has most of the students"));
        };
        let agrees = |(student, rows): (&usize, &BTreeSet<usize>)| {
            fullest.rows.get(student).is_some_and(|all| rows.is_subset(all))
        };
        if let Some(other) = lookups.iter().find(|other| !other.rows.iter().all(agrees)) {
            let [one, other] = [other.column, fullest.column].map(|column| self.heading(column));
            bail!("its columns `{one}` and `{other}` put the students in different rows. {ASK}");
        }
        Ok(fullest)
    }

    fn by_id(&self, column: usize) -> Lookup {
        let in_row = |row| {
            let text = self.sheet.text(row, column);
            if self.class.platform == Platform::Moodle
                && let Some(number) = participant_number(text)
            {
                return vec![key(number)];
            }
            vec![key(text)]
        };
        Lookup { column, rows: self.look_up(in_row, |student| &student.id), is_of_groups: false }
    }

    fn by_name(&self, span: RangeInclusive<usize>) -> Lookup {
        let column = *span.start();
        let says_group =
            pattern!(r"(?i)^(gr[ou]+p|team|équipe|групп)|^(小|分)?[组組]|グループ|그룹");
        // Moodle's worksheet may be in any language. The students' own names are in its second
        // column, so a match in a later column is a group's name.
        let is_of_groups = column == *span.end()
            && (says_group.is_match(&self.sheet.headings[column])
                || column > 1
                    && self.class.platform == Platform::Moodle
                    && self.sheet.is_worksheet());
        let rows = self.look_up(|row| self.spellings(row, span.clone()), |student| &student.name);
        Lookup { column, rows, is_of_groups }
    }

    /// For each student, the rows whose keys, as `in_row` gives them, include that of their `word`.
    fn look_up(
        &self,
        in_row: impl Fn(usize) -> Vec<String>,
        word: fn(&Student) -> &String,
    ) -> Rows {
        let mut index = BTreeMap::<_, BTreeSet<_>>::new();
        for row in 0..self.sheet.rows.len() {
            for found in in_row(row).into_iter().filter(|found| !found.is_empty()) {
                index.entry(found).or_default().insert(row);
            }
        }
        let students = self.class.students.iter().enumerate();
        students
            .filter_map(|(place, one)| Some((place, index.get(&key(word(one)))?.clone())))
            .collect()
    }

    /// Whether `lookup` finds at least half of the students that the sheet could hold.
    fn has_most(&self, lookup: &Lookup) -> bool {
        !lookup.rows.is_empty() && 2 * lookup.rows.len() >= self.possible()
    }

    /// Whether `lookup` is too good to be chance. Short ids can match by chance, so unless names
    /// confirm them, they must match for every student that the sheet could hold.
    fn is_sure(&self, lookup: &Lookup) -> bool {
        let is_short = |student: &Student| {
            let word = if student.id.is_empty() { &student.name } else { &student.id };
            word.parse::<u32>().is_ok_and(|number| number < LEAST_SURE_ID)
        };
        let is_weak = lookup.rows.keys().any(|&place| is_short(&self.class.students[place]))
            && !lookup.is_of_groups
            && !self.both_have_names(lookup.column);
        self.has_most(lookup) && (!is_weak || lookup.rows.len() >= self.possible())
    }

    /// How many students the sheet could hold. One section's sheet has fewer rows than the class.
    fn possible(&self) -> usize {
        self.class.students.len().min(self.sheet.rows.len())
    }

    /// Whether both the class and the sheet have names, by which the ids in `column` can be
    /// checked.
    fn both_have_names(&self, column: usize) -> bool {
        let students = &self.class.students;
        let named = students.iter().filter(|one| !one.id.is_empty() && one.name != one.id);
        let names: BTreeSet<_> = named.map(|student| key(&student.name)).collect();
        // Under blind marking everyone is "Participant".
        let class_has_names = names.len() >= students.len().min(2);
        class_has_names
            && (self.names.iter().any(|row| !row.is_disjoint(&names))
                || self.sheet.columns().any(|other| other != column && self.holds_names(other)))
    }

    /// Whether `column` holds names: its heading says so, or over three quarters of the rows have
    /// distinct words in it.
    fn holds_names(&self, column: usize) -> bool {
        let is_words =
            |text: &&str| text.contains(char::is_alphabetic) && !pattern!(r"[\d@]").is_match(text);
        let distinct = self.sheet.texts(column).filter(is_words).collect::<BTreeSet<_>>().len();
        let says_name = pattern!(r"(?i)^((full|first|last) )?name$|姓名")
            .is_match(&self.sheet.headings[column]);
        says_name && distinct > 0 || distinct > 1 && 4 * distinct > 3 * self.sheet.rows.len()
    }

    /// Whether `row` has the student's name, or the student has no name to check.
    fn fits(&self, student: &Student, row: usize) -> bool {
        // Before version 4.1, Moodle put the group before a member's name.
        let tails = student.name.match_indices('-').map(|(dash, _)| &student.name[dash..]);
        let is_moodle = self.class.platform == Platform::Moodle;
        student.name == student.id
            || self.names[row].contains(&key(&student.name))
            || is_moodle && tails.into_iter().any(|tail| self.names[row].contains(&key(tail)))
    }

    /// The keys of the name in a `span` of cells. There is one for each rotation of its words,
    /// since either the given name or the surname may come first.
    fn spellings(&self, row: usize, span: RangeInclusive<usize>) -> Vec<String> {
        /// A text with more words than this is no name.
        const MOST_WORDS: usize = 10;
        let cells: Vec<_> = span.map(|column| self.sheet.text(row, column)).collect();
        let words: Vec<_> = cells.iter().flat_map(|text| text.split([' ', ','])).collect();
        if cells.contains(&"") || words.len() > MOST_WORDS {
            return Vec::new();
        }
        let from = |first| key(&[&words[first..], &words[..first]].concat().join(" "));
        if cells.concat().contains(char::is_alphabetic) {
            (0..words.len()).map(from).collect()
        } else {
            vec![key(&cells.join(" "))]
        }
    }

    fn heading(&self, column: usize) -> String {
        excerpt(&self.sheet.headings[column])
    }
}

/// A form of a name or id that ignores letter case, punctuation and how Unicode composes it.
fn key(text: &str) -> String {
    if text.contains(char::is_alphabetic) {
        return text
            .nfkc()
            .filter(|found| found.is_alphanumeric())
            .flat_map(char::to_lowercase)
            .collect();
    }
    plain_id(text).into()
}
