//! A change to a text.

use std::ops::Range;

/// Some bytes of a text, and the text that replaces them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub bytes: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn new(bytes: Range<usize>, text: impl Into<String>) -> Self {
        Self { bytes, text: text.into() }
    }

    pub fn insertion(byte: usize, text: impl Into<String>) -> Self {
        Self::new(byte..byte, text)
    }

    pub fn deletion(bytes: Range<usize>) -> Self {
        Self::new(bytes, "")
    }
}

/// `text` with the `splices` made, unless two of them overlap. Insertions at one place keep their order.
pub fn spliced(text: &str, splices: &[Splice]) -> Option<String> {
    let mut in_order: Vec<_> = splices.iter().collect();
    in_order.sort_by_key(|splice| (splice.bytes.start, splice.bytes.end));
    let mut result = String::new();
    let mut done = 0;
    for splice in in_order {
        result += text.get(done..splice.bytes.start)?;
        result += &splice.text;
        done = splice.bytes.end;
    }
    Some(result + text.get(done..)?)
}
