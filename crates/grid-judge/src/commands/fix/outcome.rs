//! Shows a fix as rustc shows a suggestion, or else the lines that are worth a look.

use anstyle::AnsiColor;
use anyhow::Result;
use grid_messages::tr;
use judge_repair::{Change, Fix, Fixer, Move, Repair};
use judge_runner::text::{excerpt, inert};
use unicode_width::UnicodeWidthStr;

use crate::console::{self, Console};
use crate::diagnosis::Finding;
use crate::diagnosis::repair::Proof;

pub fn show(
    console: Console,
    name: &str,
    fixer: &Fixer,
    Repair { fix, suspects, is_cut_short }: &Repair<Proof>,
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
    suspects.iter().try_for_each(|suspect| {
        let (line, code) = (suspect.line, excerpt(fixer.line(suspect.line).trim()));
        console.say(format_args!("{line:>4} | {code}\n     = {}", suspect.why))
    })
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
        lines.clone().try_for_each(show)?;
        console.say(tr!("move-above", line = above))?;
        show(*above)?;
    } else {
        heading(changes.first().map_or(1, |change| change.line))?;
        let is_one_block = |one: &Change, next: &Change| {
            one.indents_by().is_some()
                && one.indents_by() == next.indents_by()
                && one.line + 1 == next.line
        };
        for block in changes.chunk_by(is_one_block) {
            match block {
                [first, _, .., last] => {
                    let (width, first, last) = (first.indents_by(), first.line, last.line);
                    console.say(tr!("indent-lines", first, last, width = width.unwrap_or(0)))?;
                }
                _ => block.iter().try_for_each(|change| console.say(shown(change)))?,
            }
        }
    }
    console.say(console::wrapped(&proof.to_string()))?;
    let mut missing_cuts = proof.slowness.iter().flatten();
    missing_cuts.try_for_each(|Finding { id, text, .. }| {
        console.say(console::wrapped(&tr!("still-to-do", id, text)))
    })
}

/// The line as it is and as it should be, with carets under what differs.
fn shown(Change { line, before, after }: &Change) -> String {
    let [before, after] =
        [before, after].map(|text| text.as_ref().map(|text| inert(&text.replace('\t', "    "))));
    let signed = |sign, colour, text: &String| {
        format!("{line:>4} {} {text}", console::painted(colour, sign))
    };
    let carets = before.as_ref().zip(after.as_ref()).map(|(before, after)| {
        let same =
            |one: &mut dyn Iterator<Item = char>, other: &mut dyn Iterator<Item = char>| -> usize {
                one.zip(other)
                    .take_while(|(one, other)| one == other)
                    .map(|(one, _)| one.len_utf8())
                    .sum()
            };
        let start = same(&mut before.chars(), &mut after.chars());
        let end = after.len()
            - same(&mut before[start..].chars().rev(), &mut after[start..].chars().rev());
        let carets =
            console::painted(AnsiColor::Green, "^".repeat(after[start..end].width().max(1)));
        format!("     | {}{carets}", " ".repeat(after[..start].width()))
    });
    let lines = [
        before.map(|text| signed('-', AnsiColor::Red, &text)),
        after.map(|text| signed('+', AnsiColor::Green, &text)),
        carets,
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}
