//! From a learning platform's export to the class's marks and feedback.
//!
//! | Module | Job |
//! | --- | --- |
//! | `export` | the students and their programs; a new platform goes there |
//! | `marking`, `mark` | judge one program, and the rule for its mark |
//! | `rerun`, `steadiness` | share the machine among programs, and see whether a program's results vary |
//! | `failure` | what is kept of a failure until the class is done |
//! | `row` | the program that counts for a student |
//! | `outputs` | the files that are asked for, written by `spreadsheets`, `gradebook` and `pages` |
//! | `revision` | what a second run changes in such a file |
//! | `feedback` | one student's page |

mod export;
mod failure;
mod feedback;
mod gradebook;
mod mark;
mod marking;
mod outputs;
mod pages;
mod rerun;
mod revision;
mod row;
mod spreadsheets;
mod steadiness;

pub use export::{Class, Platform, Student};
pub use mark::{Credit, Scale};
pub use marking::{Graded, Marker, NoMark};
pub use outputs::{OutputArgs, is_output};
pub use row::Row;
pub use steadiness::Variation;
