//! Other people's bytes and words, made fit to read and to show.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::Path;
use std::string::FromUtf8Error;
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use grid_messages::Language;

/// A regular expression that is compiled once.
#[macro_export]
macro_rules! pattern {
    ($text:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("a valid pattern"));
        &*COMPILED
    }};
}

/// Decodes text in whatever encoding it was saved. Where several encodings fit, those of the user's
/// language win.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

/// Like [`decode`], and turns each line end into a line feed. A test may be large, so UTF-8 is not
/// copied.
pub fn decode_lines(bytes: Vec<u8>) -> String {
    let mut bytes = match decode(&bytes) {
        Cow::Borrowed(text) if text.len() == bytes.len() => bytes,
        text => text.into_owned().into_bytes(),
    };
    if bytes.contains(&b'\r') {
        let mut previous = 0;
        bytes.retain_mut(|byte| {
            let ends_pair = previous == b'\r' && *byte == b'\n';
            previous = *byte;
            if *byte == b'\r' {
                *byte = b'\n';
            }
            !ends_pair
        });
    }
    String::from_utf8(bytes).unwrap_or_default()
}

/// The last 128 code points, in Unicode's private use area. In [`verbatim`] text they stand for the
/// bytes 0x80 to 0xff where those are not UTF-8.
const ESCAPES: RangeInclusive<char> = '\u{10ff80}'..='\u{10ffff}';

/// `bytes` as text from which [`bytes_of`] gets them back, so that two texts are equal only if their
/// bytes are.
pub fn verbatim(bytes: Vec<u8>) -> String {
    /// The first byte of every escape in UTF-8. Valid text without it needs no escaping.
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
    guess(bytes, home_region())
}

/// The encoding that `bytes` are taken to be in, or `None` if they are UTF-8 or have a byte-order
/// mark.
pub fn guessed_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let guess = encoding_of(bytes);
    (guess != UTF_8 && Encoding::for_bom(bytes).is_none()).then_some(guess)
}

/// The double-byte code page of the user's language, if that is not GBK. Short texts in such a code
/// page are easily taken for GBK.
pub fn rival_of_gbk() -> Option<&'static Encoding> {
    match home_region()? {
        "tw" => Some(encoding_rs::BIG5),
        "jp" => Some(encoding_rs::SHIFT_JIS),
        "kr" => Some(encoding_rs::EUC_KR),
        _ => None,
    }
}

fn guess(bytes: &[u8], region: Option<&str>) -> &'static Encoding {
    /// How many bytes the detector sees after any leading ASCII. It is slow on all but ASCII.
    const ENOUGH: usize = 1 << 20;
    let seen = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + ENOUGH);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..seen], seen == bytes.len());
    detector.guess(region.map(str::as_bytes), Utf8Detection::Allow)
}

/// The user's region as a country's top-level domain, which the detector takes as a hint.
fn home_region() -> Option<&'static str> {
    static REGION: LazyLock<Option<String>> = LazyLock::new(|| {
        let locale = sys_locale::get_locale().unwrap_or_default();
        // A user who has asked for Chinese on a system in another language has Chinese files.
        let has_chosen_chinese = Language::current() == Language::Chinese
            && Language::of_locale(&locale) != Language::Chinese;
        region_of(if has_chosen_chinese { "zh" } else { &locale })
    });
    REGION.as_deref()
}

fn region_of(locale: &str) -> Option<String> {
    let locale = locale.to_ascii_lowercase();
    let parts: Vec<_> = locale.split('-').collect();
    let is_traditional = parts.iter().any(|part| ["hant", "tw", "hk", "mo"].contains(part));
    let is_region =
        |part: &&&str| part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_lowercase());
    let region = match parts[0] {
        "zh" if is_traditional && !parts.contains(&"hans") => "tw",
        "zh" => "cn",
        "ja" => "jp",
        "ko" => "kr",
        // Systems all over the world are set to English, so it says nothing of the region.
        "en" => return None,
        _ => parts[1..].iter().find(is_region)?,
    };
    Some(region.into())
}

/// A relative path as text, with `/` on every platform. An archive that was made in China and
/// unpacked elsewhere often keeps its names in GBK, and a name is too short to show that by itself.
pub fn portable_name(path: &Path) -> String {
    let region = if rival_of_gbk().is_some() { home_region() } else { Some("cn") };
    let parts = path.iter().map(OsStr::as_encoded_bytes);
    parts.map(|part| guess(part, region).decode(part).0).collect::<Vec<_>>().join("/")
}

/// Someone else's text as the name of one file, which every platform takes and which leads nowhere else.
pub fn safe_name(text: &str) -> String {
    /// File systems allow 255 bytes, and a caller may join two such names.
    const MOST_BYTES: usize = 120;
    let is_barred = |found: char| found == '\u{fffd}' || r#"/\:*?"<>|"#.contains(found);
    let name = inert(text).replace(is_barred, "-");
    // A long name loses its start, so that it keeps its extension.
    let start =
        (name.len().saturating_sub(MOST_BYTES)..name.len()).find(|&at| name.is_char_boundary(at));
    let name = name[start.unwrap_or(0)..].trim_start_matches(['.', '~', '-', ' ']);
    let name = name.trim_end_matches(['.', ' ']);
    let is_device = pattern!(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)").is_match(name);
    if name.is_empty() || is_device && cfg!(windows) { format!("x{name}") } else { name.into() }
}

/// Someone else's text, made safe to print: control characters, marks that change the direction of
/// writing, and bytes that are not UTF-8 are replaced.
pub fn inert(text: &str) -> String {
    let is_order = |found: char| {
        found.is_control()
            || ESCAPES.contains(&found)
            || matches!(found, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace('\t', " ").replace(is_order, "\u{fffd}")
}

/// A line of a program's text, made [`inert`] and cut short.
pub fn excerpt(line: &str) -> String {
    /// Two lines of a terminal.
    const MOST_CHARACTERS: usize = 160;
    let mut kept: String = line.chars().take(MOST_CHARACTERS).collect();
    if kept.len() < line.len() {
        kept.push('…');
    }
    inert(&kept)
}

/// A path as text, made [`inert`].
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

#[test]
fn a_short_text_is_read_in_the_code_page_of_the_users_language() {
    for (locale, encoding, word) in [
        ("zh-CN", encoding_rs::GBK, "是"),
        ("zh-Hans-HK", encoding_rs::GBK, "你好"),
        ("zh-TW", encoding_rs::BIG5, "總和為"),
        ("ja", encoding_rs::SHIFT_JIS, "合計"),
        ("ko-KR", encoding_rs::EUC_KR, "합계"),
        ("cs-CZ", encoding_rs::WINDOWS_1250, "Součet"),
        ("pt-BR", encoding_rs::WINDOWS_1252, "Média:"),
        ("en-US", encoding_rs::WINDOWS_1252, "Média:"),
        ("C", encoding_rs::GBK, "奇偶剪枝"),
    ] {
        assert_eq!(
            guess(&encoding.encode(word).0, region_of(locale).as_deref()),
            encoding,
            "{locale}"
        );
    }
}

#[test]
fn every_line_end_becomes_a_line_feed() {
    assert_eq!(decode_lines("\u{feff}a\r\n\r\nb\r\r\n李\n\n".into()), "a\n\nb\n\n李\n\n");
}
