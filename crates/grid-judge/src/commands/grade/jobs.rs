//! Grades a class's programs on several threads, and shows the results in the class's order.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::Result;
use judge_runner::interrupt;

use crate::classroom::{Graded, Marker, Row, Student};
use crate::console;

/// Where a program is in the class.
#[derive(Clone, Copy)]
struct Place {
    student: usize,
    /// The index among that student's programs.
    program: usize,
}

/// Grades the programs of the `students`, `jobs` at once, and calls `show` on each result in order.
/// After Ctrl-C, the rows hold only the results that were complete.
pub fn grade_all<'a>(
    marker: &Marker,
    students: &'a [Student],
    jobs: usize,
    show: impl Fn(&Student, &Graded) -> Result<()>,
) -> Result<Vec<Row<'a>>> {
    let mut places = Vec::new();
    for (student, Student { programs, .. }) in students.iter().enumerate() {
        places.extend((0..programs.len()).map(|program| Place { student, program }));
    }
    let next = AtomicUsize::new(0);
    let work = |results: Sender<(Place, Graded)>| {
        while !interrupt::has_come() {
            let Some(&place) = places.get(next.fetch_add(1, Ordering::Relaxed)) else { break };
            let graded = marker.grade(&students[place.student].programs[place.program]);
            // A result that Ctrl-C has cut into cannot be trusted.
            if interrupt::has_come() || results.send((place, graded)).is_err() {
                break;
            }
        }
    };

    let mut rows: Vec<_> = students.iter().map(Row::new).collect();
    let mut shown = 0;
    let progress = console::progress("[{bar:30}] {pos} of {len} graded", places.len() as u64)?;
    progress.tick();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; jobs] {
            scope.spawn(move || work(sender));
        }
        for (place, graded) in results {
            progress.inc(1);
            rows[place.student].all[place.program] = Some(graded);
            while let Some(due) = places.get(shown)
                && let Some(graded) = &rows[due.student].all[due.program]
            {
                progress.suspend(|| show(&students[due.student], graded))?;
                shown += 1;
            }
        }
        anyhow::Ok(())
    })?;
    drop(progress);
    // Ctrl-C may have left a gap, and results after it.
    for place in &places[shown..] {
        if let Some(graded) = &rows[place.student].all[place.program] {
            show(&students[place.student], graded)?;
        }
    }
    Ok(rows)
}
