use std::fmt::Display;

use serde::Serialize;

use crate::draw::Scene;

/// An answer with its reasons. It is displayed as the plain output, less the last line end, and
/// serialized as the fields of its JSON object.
pub trait Answer: Display + Serialize {
    /// The picture and the words that `--explain` and `--svg` show.
    fn scene(&self) -> Scene<'_>;
}
