//! Finds the student who owns each entry at the top of an export.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use judge_runner::{pattern, text};
use serde::Deserialize;

use super::Entry;
use super::contents::Content;
use super::platform::{GRADESCOPE_METADATA, Label, Platform};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    /// The student's name, or their id if the export has no names.
    pub name: String,
    /// The platform's id for the student, or empty.
    pub id: String,
}

/// Each student with their entries, in the order of the export.
pub fn sort(platform: Platform, entries: &[Entry]) -> Result<Vec<(Owner, Vec<&Entry>)>> {
    let listed = match platform {
        Platform::Gradescope => submitters(entries).context(GRADESCOPE_METADATA)?,
        Platform::Blackboard => users(entries),
        _ => BTreeMap::new(),
    };
    let mut roll = Vec::<(Owner, Vec<_>)>::new();
    let mut places = BTreeMap::new();
    for entry in entries.iter().filter(|entry| !platform.adds(&entry.name)) {
        let owners = match platform.label(&entry.name) {
            Some(Label { name, id, .. }) => match listed.get(id) {
                Some(owners) if !owners.is_empty() => owners.clone(),
                _ => vec![Owner::new(name, id)],
            },
            None => vec![Owner::new(&entry.stem(), "")],
        };
        for owner in owners {
            // Brightspace exports every attempt, and a student's name may change between two of
            // them.
            let has_attempts = platform == Platform::Brightspace && !owner.id.is_empty();
            let key = if has_attempts { Owner::new("", &owner.id) } else { owner.clone() };
            let place = *places.entry(key).or_insert(roll.len());
            if place == roll.len() {
                roll.push((owner, Vec::new()));
            }
            roll[place].1.push(entry);
        }
    }
    Ok(roll)
}

impl Owner {
    fn new(name: &str, id: &str) -> Self {
        Self { name: if name.is_empty() { id } else { name }.into(), id: id.into() }
    }
}

/// Gradescope's students, by their submission. A group's submission counts for each member.
fn submitters(entries: &[Entry]) -> Result<BTreeMap<String, Vec<Owner>>> {
    #[derive(Deserialize)]
    struct Listing {
        #[serde(rename = ":submitters", default)]
        submitters: Vec<Submitter>,
    }
    #[derive(Deserialize)]
    struct Submitter {
        #[serde(rename = ":name")]
        name: Option<String>,
        #[serde(rename = ":sid")]
        id: Option<String>,
        #[serde(rename = ":email")]
        email: Option<String>,
    }

    let metadata = entries.iter().find(|entry| entry.name == GRADESCOPE_METADATA);
    let Some(bytes) = metadata.and_then(text_of) else { bail!("it is missing, or too large") };
    let submissions: BTreeMap<String, Listing> = serde_norway::from_slice(bytes)?;
    let owner = |Submitter { name, id, email }| {
        Some(Owner { name: name.or(email)?, id: id.unwrap_or_default() })
    };
    let listed = submissions.into_iter().map(|(entry, submission)| {
        let number = entry.split('.').next().unwrap_or_default();
        (number.into(), submission.submitters.into_iter().filter_map(owner).collect())
    });
    Ok(listed.collect())
}

/// Blackboard's students, by `ASSIGNMENT_USERNAME`. Both parts may hold underscores, so the
/// username is read from the student's receipt. With no receipt, the assignment is taken to be the
/// prefix that all entries share.
fn users(entries: &[Entry]) -> BTreeMap<String, Vec<Owner>> {
    let labels =
        entries.iter().filter_map(|entry| Some((entry, Platform::Blackboard.label(&entry.name)?)));
    let labels: Vec<_> = labels.collect();
    let is_shared = |start: &&str| labels.iter().all(|(_, label)| label.id.starts_with(start));
    let first = labels.first().map_or("", |(_, label)| label.id);
    let mut starts = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let assignment = starts.find(is_shared).unwrap_or_default();

    let mut users = BTreeMap::new();
    for (entry, Label { id: whole, file, .. }) in labels {
        let is_receipt = file.is_empty();
        let receipt = match text_of(entry) {
            Some(bytes) if is_receipt => text::decode(bytes),
            _ => "".into(),
        };
        // A receipt starts with `Name: Ann Lee (alee)`, in any language.
        let signed = pattern!(r"\A[^:\n]+: *(.*?) *\(([^()\n]+)\)").captures(&receipt);
        if let Some(signed) = signed.filter(|signed| whole.ends_with(&signed[2])) {
            users.insert(whole.into(), vec![Owner::new(&signed[1], &signed[2])]);
        }
        users
            .entry(whole.into())
            .or_insert_with(|| vec![Owner::new("", &whole[assignment.len()..])]);
    }
    users
}

fn text_of(entry: &Entry) -> Option<&[u8]> {
    match &entry.items.first()?.1.content {
        Content::Text(bytes) => Some(bytes),
        _ => None,
    }
}
