//! Java. Each candidate has a package of its own.

use judge_runner::{SourceFile, pattern, text};

use super::{Joined, ticks};
use crate::syntax::{Source, spliced};

/// The `units` are the program's other classes. They may name the candidate's, so each package gets
/// its own copy of them.
pub fn joined(candidates: &[&Source], units: &[SourceFile]) -> Joined {
    let driver = include_str!("../../drivers/Driver.java");
    let mut files = vec![("driver/Driver.java".to_owned(), driver.to_owned())];
    let read =
        |unit: &SourceFile| Source::new(candidates[0].grammar, text::decode(&unit.bytes).into());
    let units: Vec<_> = units.iter().map(|unit| portable(&read(unit))).collect();
    for (index, source) in candidates.iter().enumerate() {
        files.push((format!("c{index}.java"), format!("package c{index}; {}", portable(source))));
        for (number, unit) in units.iter().enumerate() {
            files.push((format!("c{index}.{number}.java"), format!("package c{index}; {unit}")));
        }
    }
    let main = candidates.iter().find_map(|source| main_class(source));
    Joined { files, arguments: vec![main.unwrap_or("Main").into()] }
}

/// A source that takes fuel, and may be put into any package and a file of any name.
fn portable(source: &Source) -> String {
    let text = spliced(&source.text, &ticks(source, "driver.Driver.tick();")).unwrap_or_default();
    let package_or_public = pattern!(
        r"(?m)^\s*package\s+[\w.]+;|\bpublic(\s+(?:(?:final|abstract)\s+)?(?:class|enum|interface|record)\b)"
    );
    package_or_public.replace_all(&text, "$1").into()
}

fn main_class(source: &Source) -> Option<&str> {
    let class = source.function_named_any(&["main"])?.parent()?;
    Some(class.head().tokens().find(|name| name.previous().is("class"))?.text())
}
