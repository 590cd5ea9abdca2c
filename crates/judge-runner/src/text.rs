//! Other people's bytes and words, made fit to read and to show.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// A regular expression that is compiled once.
#[macro_export]
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("a valid pattern"));
        &*COMPILED
    }};
}

/// Text however it was saved. Where several encodings fit, those that are used in China win.
pub fn decode(bytes: &[u8]) -> String {
    encoding_of(bytes).decode(bytes).0.into_owned()
}

/// The encoding of `bytes`, unless a byte-order mark names another.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"cn"), Utf8Detection::Allow)
}

/// A relative path as text, with `/` on every platform. An archive that was made in China and
/// unpacked elsewhere often keeps its names in GBK.
pub fn portable_name(path: &Path) -> String {
    path.iter().map(|part| decode(part.as_encoded_bytes())).collect::<Vec<_>>().join("/")
}

/// Someone else's text as the name of one file, which every platform takes and which leads nowhere else.
pub fn safe_name(text: &str) -> String {
    const MOST_BYTES: usize = 120;
    let is_barred = |found: char| found == '\u{fffd}' || r#"/\:*?"<>|"#.contains(found);
    let name = inert(text).replace(is_barred, "-");
    // The end of a name has its extension.
    let start =
        (name.len().saturating_sub(MOST_BYTES)..name.len()).find(|&at| name.is_char_boundary(at));
    let name = name[start.unwrap_or(0)..].trim_start_matches(['.', '~', '-', ' ']);
    let name = name.trim_end_matches(['.', ' ']);
    let is_device = pattern!(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)").is_match(name);
    if name.is_empty() || is_device && cfg!(windows) { format!("x{name}") } else { name.into() }
}

/// Someone else's text, with nothing that a terminal would obey.
pub fn inert(text: &str) -> String {
    let is_order = |found: char| {
        found.is_control() || matches!(found, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace('\t', " ").replace(is_order, "\u{fffd}")
}

/// A line of a program's text, inert and cut short.
pub fn excerpt(line: &str) -> String {
    const MOST: usize = 160;
    let kept: String = line.chars().take(MOST).chain(line.chars().nth(MOST).map(|_| '…')).collect();
    inert(&kept)
}

/// A path, inert.
pub fn shown(path: &Path) -> String {
    inert(&path.display().to_string())
}

#[test]
fn a_safe_name_stays_in_its_folder() {
    assert_eq!(["..", "../a\\b:\n.c", "李 四.h"].map(safe_name), ["x", "a-b--.c", "李 四.h"]);
    assert_eq!(safe_name(&("李".repeat(99) + ".c")), "李".repeat(39) + ".c");
}
