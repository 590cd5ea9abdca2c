//! The edits that know grids: tables of cells that a program walks over or searches through.
//!
//! | Module | Mends |
//! | --- | --- |
//! | `bounds` | a cell that is read before it is known to be inside the grid |
//! | `moves` | a step that starts from the wrong cell |
//! | `marks` | a mark of a visit that is set or cleared wrongly |
//! | `lost_marks` | a mark that is missing, by guessing |
//! | `templates` | what only a problem can say is missing, such as a cut |
//!
//! `cell_tests` finds the tests that read a cell. `header`, `scans` and `holes` find the program's
//! own names for what a template needs.

pub mod bounds;
mod cell_tests;
mod header;
mod holes;
pub mod lost_marks;
pub mod marks;
pub mod moves;
mod scans;
pub mod templates;
