//! Whose file each is, by the names that each learning platform gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::{Context, Result};
use regex::Regex;
use serde_norway::Value;

use super::contents::{Content, Item};
use crate::files;
use crate::pattern::pattern;

/// Gradescope names its folders by number, and keeps the students in this file beside them.
const METADATA: &str = "submission_metadata.yml";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Moodle,
    Canvas,
    Gradescope,
    Chaoxing,
    /// Each folder, archive or file at the top is a student.
    Plain,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    pub id: String,
}

#[derive(Clone)]
pub struct Upload {
    pub item: Item,
    /// As the student named it.
    pub path: String,
    /// Canvas's number for the file.
    pub attachment: Option<String>,
}

/// Each student, with their uploads.
pub type Roll = Vec<(Owner, Vec<Upload>)>;

impl Platform {
    /// What a student's entry at the top is called. It may give their `name` and `id`, and the name of
    /// their `file`, which is lost where it is the entry's only content.
    fn pattern(self) -> Option<&'static Regex> {
        Some(match self {
            Self::Moodle => {
                pattern!(r"(?s)^(?<name>.*?)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<file>.*)$")
            }
            Self::Canvas => pattern!(
                r"(?s)^(?<name>.*?)_(?:(?i:late)_)?(?<id>\d+)_(?:(?<attachment>\d+)_(?<file>.+)|(?:text|link)\.html)$"
            ),
            Self::Chaoxing => pattern!(r"(?is)^(?<id>[a-z]*\d{4,})-(?<name>.+)\.(zip|docx?|rar)$"),
            Self::Gradescope | Self::Plain => return None,
        })
    }

    /// The one whose names most of `tops` have.
    fn of(tops: &BTreeSet<&str>) -> Self {
        let fits = |platform: &Self| {
            let named =
                tops.iter().filter(|top| platform.pattern().is_some_and(|name| name.is_match(top)));
            2 * named.count() > tops.len()
        };
        let other = if tops.contains(METADATA) { Self::Gradescope } else { Self::Plain };
        [Self::Moodle, Self::Canvas, Self::Chaoxing].into_iter().find(fits).unwrap_or(other)
    }

    /// Moodle and Canvas find the student by the numbers between underscores.
    pub(super) fn feedback_name(
        self,
        Owner { name, id }: &Owner,
        attachment: Option<&str>,
    ) -> String {
        let (name, id) = (files::safe_name(name), files::safe_name(id).replace('_', "-"));
        let word = name.replace('_', " ");
        match (self, attachment) {
            (Self::Moodle, _) if is_number(&id) => {
                format!("{word}_{id}_assignsubmission_file_feedback.html")
            }
            (Self::Canvas, Some(file)) if is_number(&word) => {
                format!("student_{id}_{file}_feedback.html")
            }
            (Self::Canvas, Some(file)) => format!("{word}_{id}_{file}_feedback.html"),
            _ if id.contains(|found: char| found.is_ascii_digit()) => format!("{id}-{name}.html"),
            _ => format!("{name}.html"),
        }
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

/// Finds the platform, and gives each item to its student.
pub fn sort(items: Vec<Item>, is_zip: bool) -> Result<(Platform, Roll)> {
    let (platform, wrapper) = find_top(&items, is_zip);
    let is_metadata = |item: &Item| {
        platform == Platform::Gradescope && item.path.get(wrapper..) == Some(METADATA)
    };
    let metadata = match items.iter().find(|item| is_metadata(item)).map(|item| &item.content) {
        Some(Content::Text(bytes)) => serde_norway::from_slice(bytes).context(METADATA)?,
        Some(_) => anyhow::bail!("{METADATA} cannot be read"),
        None => Value::Null,
    };
    let (mut roll, mut places) = (Roll::new(), BTreeMap::new());
    for item in items.into_iter().filter(|item| !is_metadata(item)) {
        let Some(below) = item.path.get(wrapper..) else { continue };
        let (top, rest) = below.split_once('/').unwrap_or((below, ""));
        let named = platform.pattern().and_then(|pattern| pattern.captures(top));
        let part = |name| Some(named.as_ref()?.name(name)?.as_str().to_owned());
        let mut owners = submitters(&metadata[top]);
        owners.extend(part("name").zip(part("id")).map(|(name, id)| Owner { name, id }));
        if owners.is_empty() {
            let is_folder =
                (!rest.is_empty() || matches!(item.content, Content::Folder)) && !is_zip_name(top);
            let name =
                if is_folder { top.into() } else { pattern!(r"\.[^.]*(\.txt)?$").replace(top, "") };
            owners.push(Owner { name: name.into(), id: String::new() });
        }
        let parts = [part("file").unwrap_or_default(), rest.into()]
            .into_iter()
            .filter(|part| !part.is_empty());
        let path =
            parts.reduce(|file, rest| format!("{file}/{rest}")).unwrap_or_else(|| top.into());
        let upload = Upload { path, attachment: part("attachment"), item: item.clone() };
        for owner in owners {
            let place = *places.entry(owner.clone()).or_insert(roll.len());
            roll.extend((place == roll.len()).then_some((owner, Vec::new())));
            roll[place].1.push(upload.clone());
        }
    }
    Ok((platform, roll))
}

/// The platform, and the length of the folders around the whole class. In a zip those are passed over.
/// On a disk, a lone folder is a student unless an export lies in it.
fn find_top(items: &[Item], is_zip: bool) -> (Platform, usize) {
    let (mut wrapper, mut plain) = (0, 0);
    loop {
        let below = || items.iter().filter_map(|item| item.path.get(wrapper..));
        let tops: BTreeSet<_> = below().filter_map(|path| path.split('/').next()).collect();
        let platform = Platform::of(&tops);
        match tops.first() {
            _ if platform != Platform::Plain => return (platform, wrapper),
            Some(top) if tops.len() == 1 && below().any(|path| path.contains('/')) => {
                wrapper += top.len() + 1;
            }
            _ => return (platform, plain),
        }
        plain = if is_zip && plain == 0 { wrapper } else { plain };
    }
}

/// A group's submission counts for each of its members.
fn submitters(submission: &Value) -> Vec<Owner> {
    let text =
        |value: &Value| value.as_str().map(Into::into).or(value.as_u64().map(|id| id.to_string()));
    let owner = |one: &Value| {
        Some(Owner {
            name: text(&one[":name"]).or(text(&one[":email"]))?,
            id: text(&one[":sid"]).unwrap_or_default(),
        })
    };
    submission[":submitters"].as_sequence().into_iter().flatten().filter_map(owner).collect()
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_zip_name(name: &str) -> bool {
    pattern!(r"(?i)\.zip$").is_match(name)
}

#[test]
fn each_platform_names_its_students() {
    let roll = |paths: &str, is_zip| {
        let item = |path: &str| Item { path: path.into(), content: Content::Other };
        let (platform, roll) = sort(paths.split(", ").map(item).collect(), is_zip).unwrap();
        let row = |(owner, uploads): (Owner, Vec<Upload>)| {
            let paths: Vec<_> = uploads.iter().map(|upload| upload.path.as_str()).collect();
            format!(
                "{}: {}",
                platform.feedback_name(&owner, uploads[0].attachment.as_deref()),
                paths.join(" ")
            )
        };
        roll.into_iter().map(row).collect::<Vec<_>>()
    };
    assert_eq!(
        roll(
            "w/A B_7_assignsubmission_file_/a.c, w/A B_7_assignsubmission_onlinetext/onlinetext.html, \
            w/C_8_assignsubmission_file_A B_7_assignsubmission_file_x.zip/b.c",
            false
        ),
        [
            "A B_7_assignsubmission_file_feedback.html: a.c onlinetext.html",
            "C_8_assignsubmission_file_feedback.html: A B_7_assignsubmission_file_x.zip/b.c"
        ]
    );
    assert_eq!(
        roll("ab_LATE_7_80_hw_1_2_a.c, c_8_text.html, notes.txt", true),
        ["ab_7_80_feedback.html: hw_1_2_a.c", "8-c.html: c_8_text.html", "notes.html: notes.txt"]
    );
    assert_eq!(roll("2021001-李四.zip/a.c", true), ["2021001-李四.html: a.c"]);
    assert_eq!(roll("w/a.b/c.c, w/d.c, w/d.zip/e.c", true), ["a.b.html: c.c", "d.html: d.c e.c"]);
    assert_eq!(roll("w/a.c, w/b.c", false), ["w.html: a.c b.c"]);
}
