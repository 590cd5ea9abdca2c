//! The user's folders, zips and CSV files.

pub mod archive;
pub mod csv_file;
mod folder;
pub mod saving;

pub use folder::Folder;
