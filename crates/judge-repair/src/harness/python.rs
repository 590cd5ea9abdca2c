//! Python. Each candidate has a file of its own. One that does not compile just fails its jobs.

use super::{Joined, ticks};
use crate::syntax::{Source, spliced};

pub fn joined(candidates: &[&Source]) -> Joined {
    let driver = include_str!("../../drivers/driver.py");
    let mut files = vec![("driver.py".to_owned(), driver.to_owned())];
    for (index, source) in candidates.iter().enumerate() {
        let text = spliced(&source.text, &ticks(source, "driver_tick()")).unwrap_or_default();
        files.push((format!("c{index}.py"), text));
    }
    Joined { files, arguments: Vec::new() }
}
