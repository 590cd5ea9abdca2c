//! From a learning platform's export to the class's marks and feedback.
//!
//! | Module | Job |
//! | --- | --- |
//! | `export` | the students and their programs; a new platform goes there |
//! | `marking`, `mark` | judge one program, and the rule for its mark |
//! | `rerun` | runs a near miss of the time limit again, alone |
//! | `row` | the program that counts for a student |
//! | `outputs` | the files that are asked for, written by `spreadsheets`, `gradebook` and `feedback` |

mod export;
mod feedback;
mod gradebook;
mod mark;
mod marking;
mod outputs;
mod rerun;
mod row;
mod spreadsheets;

pub use export::{Class, Platform, Student};
pub use mark::{Credit, Scale};
pub use marking::{Graded, Marker, NoMark};
pub use outputs::OutputArgs;
pub use row::Row;
