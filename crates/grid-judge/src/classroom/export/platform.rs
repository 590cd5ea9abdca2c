//! The names that each learning platform gives to students' files, and takes feedback back under.

use std::fmt;

use judge_runner::{pattern, text};
use regex::Regex;

/// Gradescope names its folders by number, and keeps the students in this file beside them.
pub const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

/// The source of an export. If names fit several platforms, the first in this list counts, since a
/// student's own file name may look like the pattern of a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Canvas,
    Chaoxing,
    /// Each folder, archive or file at the top is a student
    Plain,
}

/// What the name of an entry at the top of an export says. A part that it lacks is empty.
#[derive(Clone, Copy, Default)]
pub struct Label<'a> {
    pub name: &'a str,
    pub id: &'a str,
    /// The student's own name for the file.
    pub file: &'a str,
    /// Canvas's number for the file.
    pub attachment: &'a str,
    /// When the entry was handed in, where an export has several attempts.
    pub time: &'a str,
}

impl Platform {
    fn patterns(self) -> Vec<&'static Regex> {
        match self {
            // A group's export has the group's name and number, and the default group no number.
            Self::Moodle => vec![pattern!(
                r"(?s)^(?<name>.*?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?(?<file>.*)$"
            )],
            // The id starts with the assignment's name, and the word "attempt" is translated. The entry
            // with no file is a receipt.
            Self::Blackboard => vec![pattern!(
                r"(?s)^(?<id>.+?_.+?)_[^_\d]+_(?<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?<file>.+))$"
            )],
            Self::Brightspace => vec![pattern!(
                r"(?s)^(?<id>\d+)-\d+ - (?<name>.+?) - (?<time>[^/]*?\d{4}[^/]*?)(?: - (?<file>.+))?$"
            )],
            Self::Gradescope => vec![pattern!(r"^(?<id>submission_\d+)(?:\.\w+)?$")],
            Self::Canvas => vec![
                pattern!(
                    r"(?s)^(?:(?i:late)_)?(?<id>anon_[[:alnum:]]{5})_(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$"
                ),
                pattern!(
                    r"(?s)^(?<name>.*?)_(?:(?i:late)_)?(?<id>\d+)_(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$"
                ),
            ],
            Self::Chaoxing => {
                vec![pattern!(r"(?is)^(?<id>[a-z]*\d{4,})-(?<name>.+)\.(zip|docx?|rar)$")]
            }
            Self::Plain => Vec::new(),
        }
    }

    pub fn label(self, entry: &str) -> Option<Label<'_>> {
        let found = self.patterns().into_iter().find_map(|pattern| pattern.captures(entry))?;
        let [name, id, file, attachment, time] = ["name", "id", "file", "attachment", "time"]
            .map(|part| found.name(part).map_or("", |part| part.as_str()));
        Some(Label { name, id, file, attachment, time })
    }

    pub fn fits(self, entry: &str) -> bool {
        self.label(entry).is_some()
    }

    /// Whether the platform itself puts this entry beside the students'.
    pub fn adds(self, entry: &str) -> bool {
        matches!(
            (self, entry),
            (Self::Gradescope, GRADESCOPE_METADATA) | (Self::Brightspace, "index.html")
        )
    }

    /// A file name for a student's page, under which the platform can import it. `entry` is the
    /// name of one of the student's entries.
    pub fn page_name(self, name: &str, id: &str, entry: &str) -> String {
        let Label { attachment, file, .. } = self.label(entry).unwrap_or_default();
        let has_id = !id.is_empty();
        let name = text::safe_name(name);
        let id = text::safe_name(id);
        // Moodle and Canvas find the student by the numbers between underscores.
        let word = name.replace('_', " ");
        match self {
            Self::Moodle if has_id => format!("{word}_{id}_assignsubmission_file_feedback.html"),
            Self::Canvas if !attachment.is_empty() && id == name => {
                format!("{id}_{attachment}_feedback.html")
            }
            Self::Canvas if !attachment.is_empty() => {
                let word = if word.parse::<u64>().is_ok() { "student" } else { &word };
                format!("{word}_{id}_{attachment}_feedback.html")
            }
            Self::Brightspace if has_id => {
                let start = entry.strip_suffix(file).unwrap_or(entry).trim_end_matches([' ', '-']);
                format!("{} - feedback.html", text::safe_name(start))
            }
            _ if has_id && id != name => format!("{}-{name}.html", id.replace('_', "-")),
            _ => format!("{name}.html"),
        }
    }
}

impl Label<'_> {
    /// The time as a key that sorts attempts. `None` if the time is in a form that is not known
    /// here.
    pub fn moment(&self) -> Option<Vec<u32>> {
        const MONTHS: [&str; 12] =
            ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
        if let Ok(parts) = self.time.split('-').map(str::parse).collect() {
            return Some(parts);
        }
        // `Mar 4, 2026 1115 PM` or `4 March 2026 2315`.
        let time = self.time.to_lowercase();
        let found = pattern!(
            r"^(?:(?<early>\d\d?) )?(?<month>[a-z]{3})[a-z]*\.?(?: (?<late>\d\d?))?,? (?<year>\d{4}) (?<hour>\d\d?)[:_]?(?<minute>\d\d)(?:\s?(?<half>[ap])\.?m\.?)?$"
        )
        .captures(&time)?;
        let number = |name| found.name(name)?.as_str().parse::<u32>().ok();
        let month = MONTHS.iter().position(|month| *month == &found["month"])? as u32;
        let hour = match found.name("half") {
            Some(half) => number("hour")? % 12 + if half.as_str() == "p" { 12 } else { 0 },
            None => number("hour")?,
        };
        Some(vec![
            number("year")?,
            month,
            number("early").or(number("late"))?,
            hour,
            number("minute")?,
        ])
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain => f.write_str(
                "a plain class, with a student for each folder, archive or file at its top",
            ),
            platform => write!(f, "a {platform:?} export"),
        }
    }
}
