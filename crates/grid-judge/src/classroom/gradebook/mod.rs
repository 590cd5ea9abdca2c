//! Fills one column of a platform's own sheet, and leaves every other byte as it is.

mod matching;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail, ensure};
use judge_runner::pattern;
use judge_runner::text::{excerpt, inert};

use self::matching::{Matcher, Rows};
use self::sheet::Sheet;
use super::revision::Revision;
use crate::classroom::export::{Class, Platform};
use crate::storage::csv_file::number;

pub struct Gradebook {
    sheet: Sheet,
    /// The column for the marks.
    target: usize,
    rows: Rows,
    platform: Platform,
    /// The students' names, in the order of the class.
    names: Vec<String>,
    /// What the teacher should know of how the students were found.
    pub warnings: Vec<String>,
}

impl Gradebook {
    pub fn new(
        bytes: Vec<u8>,
        column: &str,
        id_column: Option<&str>,
        class: &Class,
    ) -> Result<Self> {
        let sheet = Sheet::parse(bytes, column)?;
        let target = sheet.column(column)?;
        ensure!(
            !has_scale(&sheet, target),
            "the assignment is graded on a scale, so Moodle would skip every number. Set its grade type to \
             \"Point\", and download the worksheet again"
        );
        let told = id_column.map(|name| sheet.column(name)).transpose()?;
        let matcher = Matcher::new(&sheet, class);
        let rows = matcher.rows(target, told)?;

        let misnamed = told.map(|column| matcher.misnamed(column, &rows)).unwrap_or_default();
        let mut warnings: Vec<_> = misnamed
            .iter()
            .map(|student| inert(&format!("it has another name for {student}")))
            .collect();
        for (place, student) in class.students.iter().enumerate() {
            if !rows.contains_key(&place) {
                warnings.push(inert(&format!(
                    "it has no one row for {student}, so enter their mark yourself"
                )));
            }
        }
        let names = class.students.iter().map(|student| student.name.clone()).collect();
        Ok(Self { sheet, target, rows, platform: class.platform, names, warnings })
    }

    /// The points for full marks, if the sheet states them.
    pub fn maximum(&self) -> Result<Option<f64>> {
        let stated = self.stated_maxima();
        match stated.iter().copied().collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [only] if number(only) > Some(0.0) => Ok(number(only)),
            ref all => {
                bail!("it gives `{}` as the most points; give --out-of", excerpt(&all.join("`, `")))
            }
        }
    }

    /// Every maximum that the sheet gives for the marks: in their heading, or else in Canvas's row
    /// of points and in a column of maxima.
    fn stated_maxima(&self) -> BTreeSet<&str> {
        let Self { sheet, target, .. } = self;
        let in_heading =
            pattern!(r"(?i)(?:Total Pts:(?: up to)?|MaxPoints:|out of|满分)\s*(\d+(?:[.,]\d+)?)");
        if let Some(points) =
            in_heading.captures(&sheet.headings[*target]).and_then(|found| found.get(1))
        {
            return [points.as_str()].into();
        }
        let points = (0..sheet.rows.len()).filter(|&row| self.is_of_points(row));
        let points = points.map(|row| sheet.text(row, *target));
        let mut stated: BTreeSet<_> = points.collect();

        let rows = || self.rows.values().flatten();
        let is_of_maxima = |&column: &usize| {
            let heading = &sheet.headings[column];
            let says_most = pattern!(r"(?i)\bm[aá]x|满分|最高").is_match(heading);
            let has_numbers = rows().all(|&row| number(sheet.text(row, column)).is_some());
            heading.eq_ignore_ascii_case("maximum grade")
                || column == target + 1 && (says_most || sheet.is_worksheet() && has_numbers)
        };
        if let Some(column) = sheet.columns().find(is_of_maxima) {
            stated.extend(rows().map(|&row| sheet.text(row, column)));
        }
        stated.remove("");
        stated
    }

    /// Whether `row` is Canvas's "Points Possible". In other languages it is known by its indent.
    fn is_of_points(&self, row: usize) -> bool {
        self.sheet.text(row, 0).eq_ignore_ascii_case("points possible")
            || row < 2 && self.sheet.rows[row][0].text.starts_with("    ") && !self.has_student(row)
    }

    fn has_student(&self, row: usize) -> bool {
        self.rows.values().any(|own| own.contains(&row))
    }

    /// Whether the sheet writes `4,5` for 4.5. The first fraction decides, among the maxima, the
    /// marks and then the other columns of points. With no fraction, semicolons between cells
    /// decide, since Excel uses them in the locales that have a decimal comma.
    fn has_decimal_comma(&self) -> bool {
        // Only columns that hold nothing but points count, since in others `1,2` may be a list.
        let is_of_points = |&column: &usize| {
            self.sheet
                .texts(column)
                .all(|text| pattern!(r"^(\d+(\.\d+|,\d\d|,\d{4,5})?|-?)$").is_match(text))
        };
        let columns = [self.target].into_iter().chain(self.sheet.columns().filter(is_of_points));
        let mut texts =
            self.stated_maxima().into_iter().chain(columns.flat_map(|at| self.sheet.texts(at)));
        let fraction = texts.find(|text| pattern!(r"^\d+[.,](\d\d?|\d{4,5})$").is_match(text));
        fraction.map_or(self.sheet.delimiter == b';', |text| text.contains(','))
    }

    /// The sheet with the `marks` filled in, each given with its student's index in the class. If
    /// `earlier` is a copy of the sheet, the other rows keep the marks that they have in that copy.
    pub fn filled(
        &self,
        marks: impl Iterator<Item = (usize, f64)>,
        earlier: Vec<u8>,
        revision: &mut Revision,
    ) -> Vec<u8> {
        let Self { sheet, target, .. } = self;
        let mut cells = BTreeMap::new();
        if let Some(copy) = self.copy_in(earlier) {
            for (row, text) in copy.texts(*target).enumerate() {
                if !text.is_empty() && text != sheet.text(row, *target) {
                    cells.insert(row, text.to_owned());
                }
            }
        }
        let sign = if self.has_decimal_comma() { "," } else { "." };
        for (student, mark) in marks {
            let new = mark.to_string();
            for &row in self.rows.get(&student).into_iter().flatten() {
                let old = cells.get(&row).map_or(sheet.text(row, *target), String::as_str);
                revision.replaces(&self.names[student], old, &new);
                cells.insert(row, new.replace('.', sign));
            }
        }
        if let Some(note) = self.on_empty_rows(&cells) {
            revision.notes.push(note);
        }
        sheet.with_cells(*target, &cells)
    }

    /// A note that names the rows with no work in the export, and no mark in the sheet or in its
    /// new `cells`.
    fn on_empty_rows(&self, cells: &BTreeMap<usize, String>) -> Option<String> {
        const MOST_NAMED: usize = 10;
        let sheet = &self.sheet;
        let is_left = |&row: &usize| {
            ["", "-"].contains(&sheet.text(row, self.target))
                && !sheet.text(row, 0).is_empty()
                && !(cells.contains_key(&row) || self.has_student(row) || self.is_of_points(row))
        };
        let label =
            |row| excerpt(format!("{} {}", sheet.text(row, 0), sheet.text(row, 1)).trim_end());
        let mut labels: Vec<_> = (0..sheet.rows.len()).filter(is_left).map(label).collect();
        let count = labels.len();
        if count == 0 {
            return None;
        }
        if count > MOST_NAMED {
            labels.truncate(MOST_NAMED);
            labels.push("…".into());
        }
        let on_groups = match self.platform {
            Platform::Canvas => {
                ". Canvas exports a group's work under one member, so copy that mark to the others"
            }
            _ => "",
        };
        Some(format!(
            "{count} row(s) of the gradebook have no work in this export, and stay empty: {}{on_groups}",
            labels.join("; ")
        ))
    }

    /// Whether `bytes` are this sheet, but for the column of marks.
    pub fn is_copied_in(&self, bytes: Vec<u8>) -> bool {
        self.copy_in(bytes).is_some()
    }

    fn copy_in(&self, bytes: Vec<u8>) -> Option<Sheet> {
        let Self { sheet, target, .. } = self;
        Sheet::parse(bytes, &sheet.headings[*target]).ok().filter(|copy| {
            let mut others = sheet.columns().filter(|column| column != target);
            copy.headings == sheet.headings && others.all(|at| copy.texts(at).eq(sheet.texts(at)))
        })
    }
}

/// Whether `sheet` is a Moodle worksheet that is graded on a scale, and not in points. In place of
/// the maximum, each of its rows has the scale's steps, one to a line.
fn has_scale(sheet: &Sheet, target: usize) -> bool {
    let steps: BTreeSet<_> = sheet.texts(target + 1).filter(|text| !text.is_empty()).collect();
    let says_scale =
        sheet.headings.get(target + 1).is_some_and(|heading| heading.eq_ignore_ascii_case("scale"));
    let has_steps = steps.len() == 1 && sheet.texts(target + 1).all(|text| text.contains('\n'));
    sheet.is_worksheet() && (says_scale || has_steps)
}
