//! The user's source as it was saved, so that a mended one can be saved in the same way.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use judge_runner::text;

use crate::diff;

pub struct Saved {
    /// With no byte-order mark, and no carriage returns at the ends of its lines.
    pub text: String,
    byte_order_mark: Vec<u8>,
    encoding: &'static Encoding,
    /// The bytes of each line, with its carriage return. A file in UTF-16 is held here in UTF-8.
    lines: Vec<Vec<u8>>,
}

impl Saved {
    pub fn new(bytes: &[u8]) -> Self {
        let (encoding, mark_length) =
            Encoding::for_bom(bytes).unwrap_or((text::encoding_of(bytes), 0));
        let (mark, rest) = bytes.split_at(mark_length);
        let text = text::decode(bytes);
        let narrow = if encoding.is_ascii_compatible() { rest } else { text.as_bytes() };
        let lines = narrow.split(|&byte| byte == b'\n').map(Into::into).collect();
        Self { text: text.replace("\r\n", "\n"), byte_order_mark: mark.into(), encoding, lines }
    }

    /// The file with `text` in it. The lines that are not changed keep their bytes.
    pub fn with_text(&self, text: &str) -> Vec<u8> {
        let written = |line: &str, beside: Option<&Vec<u8>>| {
            let end = if beside.is_some_and(|line| line.ends_with(b"\r")) { "\r" } else { "" };
            self.encoding.encode(&format!("{line}{end}")).0.into_owned()
        };
        let changes = diff::changes(&self.text, text);
        let mut lines = diff::applied(&self.lines, changes.iter(), written);
        // A line that is added at the very end has none beside it to take its ending from.
        if self.is_crlf() {
            for line in lines.iter_mut().rev().skip(1) {
                if !line.ends_with(b"\r") {
                    line.push(b'\r');
                }
            }
        }
        let narrow = lines.join(&b'\n');
        let wide = |bytes: fn(u16) -> [u8; 2]| {
            String::from_utf8_lossy(&narrow).encode_utf16().flat_map(bytes).collect()
        };
        let rest = if self.encoding == UTF_16LE {
            wide(u16::to_le_bytes)
        } else if self.encoding == UTF_16BE {
            wide(u16::to_be_bytes)
        } else {
            narrow
        };
        [self.byte_order_mark.clone(), rest].concat()
    }

    /// Whether the file has line ends, and a carriage return before each.
    fn is_crlf(&self) -> bool {
        self.lines.len() > 1 && self.lines.iter().rev().skip(1).all(|line| line.ends_with(b"\r"))
    }
}

#[test]
fn a_mended_source_is_saved_as_the_users_was() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::GBK.encode(text).0.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let old = "a; // 剪枝\nb;\nc; // 奇偶\n";
    for new in [old, "z; // 剪枝\nb;\nnew;\nc; // 奇偶\n", "b;\nc; // 奇偶\nlast;\n"] {
        for (encode, end) in encodings.iter().flat_map(|encode| [(encode, "\n"), (encode, "\r\n")])
        {
            let [old, wanted] = [old, new].map(|text| encode(&text.replace('\n', end)));
            assert_eq!(Saved::new(&old).with_text(new), wanted);
        }
    }
    // The encoding may be misjudged, so a line that is not changed is not written anew.
    let saved = Saved::new(b"a; // \xe9\nb;\n");
    assert_eq!(saved.with_text(&saved.text.replace('b', "c")), b"a; // \xe9\nc;\n");
}
