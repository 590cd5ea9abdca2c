//! Shows a fix as rustc shows a suggestion, or else the lines that are worth a look.

use anstyle::AnsiColor;
use anyhow::Result;
use grid_messages::tr;
use judge_repair::{Change, Fix, Fixer, Move, Repair, Suspect};
use judge_runner::text::{excerpt, inert};
use unicode_width::UnicodeWidthStr;

use crate::console::{self, Console};
use crate::diagnosis::Finding;
use crate::diagnosis::repair::Proof;

/// Shows what has come of trying so many `edits` on the source called `name`.
pub fn show(
    console: Console,
    name: &str,
    fixer: &Fixer,
    Repair { fix, suspects, is_cut_short, .. }: &Repair<Proof>,
    edits: u64,
) -> Result<()> {
    if let Some(fix) = fix {
        return show_fix(console, name, fixer, fix);
    }
    let ending = if *is_cut_short { tr!("no-fix-in-time", edits) } else { tr!("no-fix", edits) };
    console.say(format_args!("\n{ending}"))?;
    if !suspects.is_empty() {
        console.say(tr!("suspects"))?;
    }
    for Suspect { line, why } in suspects {
        let code = excerpt(fixer.line(*line).trim());
        console.say(format_args!("{line:>4} | {code}\n     = {why}"))?;
    }
    Ok(())
}

fn show_fix(
    console: Console,
    name: &str,
    fixer: &Fixer,
    Fix { changes, moved, proof, .. }: &Fix<Proof>,
) -> Result<()> {
    let heading = |line: u32| {
        let place = format!("{name}:{line}");
        let words = if proof.slowness.is_some() {
            tr!("fix-for-answers", place)
        } else {
            tr!("fix", place)
        };
        console.say(format_args!("\n{}", console::painted(AnsiColor::Green, words)))
    };
    if let Some(Move { lines, above }) = moved {
        let show = |line| console.say(format_args!("{line:>4} | {}", excerpt(fixer.line(line))));
        heading(*lines.start())?;
        for line in lines.clone() {
            show(line)?;
        }
        console.say(tr!("move-above", line = above))?;
        show(*above)?;
    } else {
        heading(changes.first().map_or(1, |change| change.line))?;
        show_changes(console, changes)?;
    }
    console.say(console::wrapped(&proof.to_string()))?;
    for Finding { id, text, .. } in proof.slowness.iter().flatten() {
        console.say(console::wrapped(&tr!("still-to-do", id, text)))?;
    }
    Ok(())
}

/// Three or more lines in a row that are only indented alike take one sentence.
fn show_changes(console: Console, changes: &[Change]) -> Result<()> {
    let is_one_block = |one: &Change, next: &Change| {
        one.indents_by().is_some()
            && one.indents_by() == next.indents_by()
            && one.line + 1 == next.line
    };
    for block in changes.chunk_by(is_one_block) {
        if let [first, _, .., last] = block {
            let width = first.indents_by().unwrap_or(0);
            console.say(tr!("indent-lines", first = first.line, last = last.line, width))?;
        } else {
            for change in block {
                console.say(shown(change))?;
            }
        }
    }
    Ok(())
}

/// The line as it is and as it should be, with carets under what differs.
fn shown(Change { line, before, after }: &Change) -> String {
    let [before, after] =
        [before, after].map(|text| text.as_ref().map(|text| inert(&text.replace('\t', "    "))));
    let mut lines = Vec::new();
    if let Some(before) = &before {
        lines.push(format!("{line:>4} {} {before}", console::painted(AnsiColor::Red, "-")));
    }
    if let Some(after) = &after {
        lines.push(format!("{line:>4} {} {after}", console::painted(AnsiColor::Green, "+")));
    }
    if let (Some(before), Some(after)) = (&before, &after) {
        let start = common_bytes(before.chars(), after.chars());
        let same_end = common_bytes(before[start..].chars().rev(), after[start..].chars().rev());
        let width = after[start..after.len() - same_end].width().max(1);
        let carets = console::painted(AnsiColor::Green, "^".repeat(width));
        lines.push(format!("     | {}{carets}", " ".repeat(after[..start].width())));
    }
    lines.join("\n")
}

/// The length of what two texts begin with alike.
fn common_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
}
