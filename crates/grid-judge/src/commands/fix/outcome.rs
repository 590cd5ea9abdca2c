//! Shows a fix as rustc shows a suggestion, or else the lines that are worth a look.

use crate::commands::show;
use crate::console;
use crate::console::Console;
use crate::diagnosis::repair::Proof;
use anstyle::AnsiColor;
use anyhow::Result;
use judge_repair::{Change, Fix, Fixer, Move, Repair};
use judge_runner::text::{excerpt, inert};
use unicode_width::UnicodeWidthStr;

pub fn show(
    console: Console,
    name: &str,
    fixer: &Fixer,
    Repair { fix, suspects, is_cut_short }: &Repair<Proof>,
    edits_tried: u64,
) -> Result<()> {
    if let Some(fix) = fix {
        return show_fix(console, name, fixer, fix);
    }
    let time = if *is_cut_short { ", before the time was up" } else { "" };
    console.say(format_args!("\nNo fix was found among {edits_tried} small edits{time}."))?;
    console.say(if suspects.is_empty() {
        "There is no sign of which line is at fault."
    } else {
        "These lines are worth a look, though any of them may be right:"
    })?;
    suspects.iter().try_for_each(|suspect| {
        let (line, code) = (suspect.line, excerpt(fixer.line(suspect.line).trim()));
        console.say(format_args!("\n{line:>4} | {code}\n     = {}", suspect.why))
    })
}

fn show_fix(
    console: Console,
    name: &str,
    fixer: &Fixer,
    Fix { changes, moved, proof, .. }: &Fix<Proof>,
) -> Result<()> {
    let slowness = &proof.slowness;
    let heading = if slowness.is_some() { "Fix for the wrong answers:" } else { "Fix:" };
    let heading = console::painted(AnsiColor::Green, heading);
    if let Some(Move { lines, above }) = moved {
        let show = |line| console.say(format_args!("{line:>4} | {}", excerpt(fixer.line(line))));
        console.say(format_args!("\n{heading} move this\n    --> {name}:{}", lines.start()))?;
        lines.clone().try_for_each(show)?;
        console.say(format_args!("to just above line {above}"))?;
        show(*above)?;
    } else {
        console.say(format_args!("\n{heading} {} line(s) to change", changes.len()))?;
        for (index, change) in changes.iter().enumerate() {
            if index == 0 || changes[index - 1].line + 1 < change.line {
                console.say(format_args!("    --> {name}:{}", change.line))?;
            }
            console.say(shown(change))?;
        }
    }
    console
        .say(format_args!("\n{}", console::wrapped(&proof.to_string()).replace("\n  ", "\n")))?;
    show::findings(console, "Still to do", slowness.as_deref().unwrap_or_default())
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
