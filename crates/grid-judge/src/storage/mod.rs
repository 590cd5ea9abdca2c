//! The user's folders and zips.

pub mod archive;
mod folder;
pub mod saving;

pub use folder::Folder;
