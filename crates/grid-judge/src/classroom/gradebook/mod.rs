//! Fills one column of a platform's own sheet, and leaves every other byte as it is.

mod matching;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use judge_runner::pattern;
use judge_runner::text::{excerpt, inert};

use self::matching::{Matcher, Rows};
use self::sheet::Sheet;
use crate::classroom::Class;

pub struct Gradebook {
    sheet: Sheet,
    /// The column for the marks.
    target: usize,
    rows: Rows,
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
        let told = id_column.map(|name| sheet.column(name)).transpose()?;
        let matcher = Matcher::new(&sheet, class);
        let rows = matcher.rows(target, told)?;

        let misnamed = told.map(|column| matcher.misnamed(column, &rows)).unwrap_or_default();
        let mut warnings: Vec<_> = misnamed
            .iter()
            .map(|student| inert(&format!("the gradebook has another name for {student}")))
            .collect();
        for (place, student) in class.students.iter().enumerate() {
            if !rows.contains_key(&place) {
                warnings.push(inert(&format!(
                    "the gradebook has no one row for {student}, so enter their mark yourself"
                )));
            }
        }
        Ok(Self { sheet, target, rows, warnings })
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

    fn stated_maxima(&self) -> BTreeSet<&str> {
        let Self { sheet, target, .. } = self;
        let in_heading =
            pattern!(r"(?i)(?:Total Pts:(?: up to)?|MaxPoints:|out of|满分)\s*(\d+(?:[.,]\d+)?)");
        if let Some(points) =
            in_heading.captures(&sheet.headings[*target]).and_then(|found| found.get(1))
        {
            return [points.as_str()].into();
        }
        // Canvas indents this row's name in every language.
        let is_of_points = |&row: &usize| {
            sheet.text(row, 0).eq_ignore_ascii_case("points possible")
                || row < 2 && sheet.rows[row][0].text.starts_with("    ") && !self.has_student(row)
        };
        let points = (0..sheet.rows.len()).filter(is_of_points).map(|row| sheet.text(row, *target));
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

    fn has_student(&self, row: usize) -> bool {
        self.rows.values().any(|own| own.contains(&row))
    }

    /// By the first fraction among the maxima, the marks and then the rest. Failing that, Excel puts
    /// semicolons between cells just where it puts commas in numbers.
    fn has_decimal_comma(&self) -> bool {
        let columns = [self.target].into_iter().chain(self.sheet.columns());
        let mut texts =
            self.stated_maxima().into_iter().chain(columns.flat_map(|at| self.sheet.texts(at)));
        let fraction = texts.find(|text| pattern!(r"^\d+[.,](\d\d?|\d{4,5})$").is_match(text));
        fraction.map_or(self.sheet.delimiter == b';', |text| text.contains(','))
    }

    /// `marks` are by the students' places in the class.
    pub fn filled(&self, marks: impl Iterator<Item = (usize, f64)>) -> Vec<u8> {
        let Self { sheet, target, .. } = self;
        let (sign, mut edits) = (if self.has_decimal_comma() { "," } else { "." }, Vec::new());
        for (student, mark) in marks {
            let mut text = mark.to_string().replace('.', sign);
            if text.as_bytes().contains(&sheet.delimiter) {
                text = format!("\"{text}\"");
            }
            for cells in self.rows.get(&student).into_iter().flatten().map(|&row| &sheet.rows[row])
            {
                let end = cells.last().map_or(0, |cell| cell.bytes.end);
                let padding = vec![sheet.delimiter; (target + 1).saturating_sub(cells.len())];
                let place = cells.get(*target).map_or(end..end, |cell| cell.bytes.clone());
                edits.push((place, [padding, text.clone().into()].concat()));
            }
        }
        edits.sort_by_key(|(place, _)| place.start);
        let mut bytes = sheet.bytes.clone();
        for (place, new) in edits.into_iter().rev() {
            bytes.splice(place, new);
        }
        bytes
    }

    /// Whether `bytes` are this sheet, but for the column of marks.
    pub fn is_copied_in(&self, bytes: Vec<u8>) -> bool {
        let Self { sheet, target, .. } = self;
        Sheet::parse(bytes, &sheet.headings[*target]).is_ok_and(|copy| {
            let mut others = sheet.columns().filter(|column| column != target);
            copy.headings == sheet.headings && others.all(|at| copy.texts(at).eq(sheet.texts(at)))
        })
    }
}

/// With either decimal sign.
pub fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())
}
