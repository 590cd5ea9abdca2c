//! Which platform an export is from. If two readings give different students, the teacher is asked.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use clap::ValueEnum;
use judge_runner::text::excerpt;

use super::platform::{GRADESCOPE_METADATA, Platform};
use super::{Class, Entry, Student};

/// The platform whose rule all the names fit, or `None` if they are no export.
pub fn platform_of(entries: &[Entry]) -> Result<Option<Platform>> {
    let names: Vec<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
    let mut doubt = None;
    for &platform in Platform::value_variants() {
        let (fitting, others): (Vec<&str>, Vec<_>) =
            names.iter().filter(|name| !platform.adds(name)).partition(|name| platform.fits(name));
        let is_likely = match platform {
            Platform::Gradescope => names.contains(&GRADESCOPE_METADATA),
            // People name their own files like these too.
            Platform::Canvas => fitting.len() >= others.len(),
            Platform::Chaoxing => others.is_empty(),
            _ => true,
        };
        if fitting.is_empty() || !is_likely {
            continue;
        }
        if others.is_empty() {
            return by_numbers(platform, &fitting);
        }
        doubt.get_or_insert_with(|| {
            let [fitting, other] = [fitting[0], others[0]].map(excerpt);
            format!(
                "`{fitting}` is named as in {platform}, but `{other}` is not. {}",
                ask(platform)
            )
        });
    }
    doubt.map_or(Ok(None), |doubt| bail!(doubt))
}

/// Confirms a `platform` whose pattern all `entries` fit. Canvas's and Chaoxing's names are only
/// numbers and words, as a plain class's may be, so their numbers must also behave as ids do.
fn by_numbers(platform: Platform, entries: &[&str]) -> Result<Option<Platform>> {
    if !matches!(platform, Platform::Canvas | Platform::Chaoxing) {
        return Ok(Some(platform));
    }
    let labels: Vec<_> =
        entries.iter().map(|entry| platform.label(entry).unwrap_or_default()).collect();
    let mut by_id = BTreeMap::<_, Vec<_>>::new();
    for (label, &entry) in labels.iter().zip(entries) {
        by_id.entry(label.id).or_default().push((label.name, entry));
    }
    let attachments: Vec<_> =
        labels.iter().map(|label| label.attachment).filter(|number| !number.is_empty()).collect();
    let names: BTreeSet<_> = labels.iter().map(|label| label.name).collect();

    let attachments_differ = BTreeSet::from_iter(&attachments).len() == attachments.len();
    let each_id_has_one_name =
        by_id.values().all(|own| own.iter().all(|(name, _)| *name == own[0].0));
    // A name that all entries share may be the assignment's. An anonymous export has no names.
    let names_are_students = names.len() > 1 || names.contains("") || entries.len() == 1;
    if attachments_differ && each_id_has_one_name && names_are_students {
        return Ok(Some(platform));
    }
    let mut pairs = by_id.values().flat_map(|own| own.windows(2));
    if let Some(pair) = pairs.find(|pair| pair[0].0 == pair[1].0) {
        let [one, other] = [pair[0].1, pair[1].1].map(excerpt);
        bail!("`{one}` and `{other}` may be one student's, or two students'. {}", ask(platform));
    }
    Ok(None)
}

/// Refuses a reading in which students look like whole classes.
pub fn check_students(Class { platform, students }: &Class) -> Result<()> {
    /// Hardly anyone hands in so many programs for one problem.
    const MANY: usize = 5;
    let authors: Vec<_> = students.iter().filter(|student| !student.programs.is_empty()).collect();
    let is_crowd = |student: &&&Student| {
        let count = student.programs.len();
        let paths = student.programs.iter().map(|one| &one.main().path);
        let folders: BTreeSet<_> = paths.filter_map(|path| Some(path.split_once('/')?.0)).collect();
        match platform {
            Platform::Canvas => count > 1 && student.name != student.id,
            Platform::Chaoxing => count > 1 && authors.len() == 1,
            Platform::Plain => {
                count >= MANY || folders.len() > 1 || count > 1 && authors.len() == 1
            }
            _ => false,
        }
    };
    let crowds: Vec<_> = authors.iter().filter(is_crowd).collect();
    let holds_export = |student: &&Student| {
        let parts = student.files.iter().flat_map(|path| path.split('/'));
        let exported = parts.filter(|part| {
            [Platform::Moodle, Platform::Blackboard, Platform::Brightspace]
                .iter()
                .any(|one| one.fits(part))
        });
        *platform == Platform::Plain && exported.collect::<BTreeSet<_>>().len() > 1
    };
    let suspect = if 2 * crowds.len() > authors.len() {
        Some(*crowds[0])
    } else {
        students.iter().find(holds_export)
    };
    if let Some(Student { name, programs, .. }) = suspect {
        bail!(
            "`{}` has {} programs, so it may be one student or several. Give the folder that has the \
             students at its top, or else --platform {} to take it for one",
            excerpt(name),
            programs.len(),
            option_value(*platform)
        );
    }
    Ok(())
}

fn ask(platform: Platform) -> String {
    format!(
        "Give --platform {}, or --platform plain if each entry is a student of its own",
        option_value(platform)
    )
}

fn option_value(platform: Platform) -> String {
    format!("{platform:?}").to_lowercase()
}
