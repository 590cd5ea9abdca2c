//! What the programs say, in the user's language.
//!
//! A crate keeps its sentences in `locales/en.ftl` and `locales/zh.ftl`, in
//! [Fluent](https://projectfluent.org)'s syntax. It calls [`catalogue!`] once, at its root, and
//! [`tr!`] wherever it speaks. A message is a whole sentence or a whole label, since the pieces of a
//! sentence do not keep their order in another language.

mod catalogue;
#[cfg(feature = "cli")]
pub mod cli;
mod language;
mod prose;

use std::io;

pub use catalogue::Catalogue;
pub use language::Language;
pub use prose::{joined, listed, padded, wrapping};

/// Declares the crate's `CATALOGUE`, from its `locales` folder.
#[macro_export]
macro_rules! catalogue {
    () => {
        static CATALOGUE: $crate::Catalogue = $crate::Catalogue::new(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en.ftl")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/zh.ftl")),
        );
    };
}

/// A message of the calling crate, in the current language: `tr!("too-short", time, least = 5)`.
///
/// The id is a literal, so that a test can hold every call to the catalogues.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "each crate has its own catalogue")]
macro_rules! tr {
    ($id:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        crate::CATALOGUE.message($id, &[$((stringify!($name), &$crate::argument!($name $($value)?))),*])
    };
}

/// The value of an argument, which is the variable of its name unless another is given.
#[doc(hidden)]
#[macro_export]
macro_rules! argument {
    ($name:ident) => {
        $name
    };
    ($name:ident $value:expr) => {
        $value
    };
}

/// Like [`tr!`], for a message of one line with no arguments, which is borrowed.
#[macro_export]
#[expect(clippy::crate_in_macro_def, reason = "each crate has its own catalogue")]
macro_rules! phrase {
    ($id:literal) => {
        crate::CATALOGUE.phrase($id)
    };
}

/// The system's words, or ours for the errors that users meet most.
pub fn of_io_error(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => tr!("no-such-file"),
        io::ErrorKind::PermissionDenied => tr!("permission-denied"),
        io::ErrorKind::IsADirectory => tr!("is-a-folder"),
        _ => error.to_string(),
    }
}

catalogue!();
