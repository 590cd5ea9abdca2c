//! Other people's bytes and words, made fit to read and to show.

use std::ops::RangeInclusive;
use std::path::Path;
use std::string::FromUtf8Error;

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

/// The same, with a line feed for each line end.
pub fn decode_lines(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// The last 128 characters of private use stand for the bytes that are not UTF-8.
const ESCAPES: RangeInclusive<char> = '\u{10ff80}'..='\u{10ffff}';

/// `bytes` as text from which [`bytes_of`] gets them back, so that two texts are equal only if their
/// bytes are.
pub fn verbatim(bytes: Vec<u8>) -> String {
    /// It starts the UTF-8 of every escape.
    const LEAD: u8 = 0xf4;
    let escape = |&byte: &u8| char::from_u32(0x10_ff00 + u32::from(byte));
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if !text.as_bytes().contains(&LEAD) => return text,
        other => other.map_or_else(FromUtf8Error::into_bytes, String::into_bytes),
    };
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for found in chunk.valid().chars() {
            if ESCAPES.contains(&found) {
                text.extend(found.to_string().as_bytes().iter().filter_map(escape));
            } else {
                text.push(found);
            }
        }
        text.extend(chunk.invalid().iter().filter_map(escape));
    }
    text
}

/// Undoes [`verbatim`].
pub fn bytes_of(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for part in text.split_inclusive(|found| ESCAPES.contains(&found)) {
        let escape = part.chars().next_back().filter(|last| ESCAPES.contains(last));
        bytes.extend_from_slice(&part.as_bytes()[..part.len() - escape.map_or(0, char::len_utf8)]);
        bytes.extend(escape.map(|last| last as u8));
    }
    bytes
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
        found.is_control()
            || ESCAPES.contains(&found)
            || matches!(found, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

#[test]
fn verbatim_text_keeps_every_byte() {
    for bytes in [
        &b"a\r\n"[..],
        b"\xef\xbb\xbfcaf\xe9 \xff",
        "李\u{10ff80}\u{10fffd}".as_bytes(),
        b"\xf4\x8f",
    ] {
        assert_eq!(bytes_of(&verbatim(bytes.into())), bytes);
    }
    assert_ne!(verbatim(b"\xe9".into()), verbatim(b"\xe8".into()));
    assert_eq!(inert(&verbatim(b"a\xe9".into())), "a\u{fffd}");
}
