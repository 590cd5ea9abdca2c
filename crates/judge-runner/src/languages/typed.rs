//! A source that was saved as text, or typed into the platform's page.

use super::project::has_main;
use super::{Language, SourceFile};
use crate::{pattern, text};

/// The source in a text file or a page, which its author calls `path`. `None` if there is none.
pub fn typed_source(name: String, path: &str, bytes: &[u8]) -> Option<SourceFile> {
    // Windows hides the `.txt` that Notepad adds.
    if let Some(bare) = path.strip_suffix(".txt").filter(|bare| SourceFile::is_named(bare)) {
        return Some(SourceFile::new(name, bare.into(), bytes.into()));
    }
    if pattern!(r"(?i)\.(csv|yml)$").is_match(path) {
        return None;
    }
    let mut text = text::decode(bytes);
    if pattern!(r"(?i)\.html?$").is_match(path) {
        text = text_of_page(&text).into();
    }
    if text.contains('\0') {
        return None;
    }
    let language = guess(&text)?;
    let bytes = without_prose(&text, language).into();
    Some(SourceFile { name, path: path.into(), language: Some(language), bytes })
}

/// Whether a file with the name of a source is a notebook, a document or a compiled program.
pub fn is_document(bytes: &[u8]) -> bool {
    const SIGNATURES: [&[u8]; 8] = [
        b"PK\x03\x04",
        b"%PDF",
        b"{\\rtf",
        b"\xd0\xcf\x11\xe0",
        b"Rar!",
        b"\x7fELF",
        b"MZ\x90",
        b"\xca\xfe\xba\xbe",
    ];
    let marked_up =
        pattern!(r#"\A\s*(\{\s*"(cells|metadata|nbformat)"\s*:|<(?i:!doctype|html|\?xml))"#);
    SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
        || marked_up.is_match(&text::decode(bytes))
}

/// The code in an HTML `page`, or else all its text. A learning platform has escaped what the
/// student typed, so every `<` opens a tag.
fn text_of_page(page: &str) -> String {
    let plain = |html: &str| {
        let lines =
            pattern!(r"(?i)<br[^>]*>(\r?\n)?|</(p|div|li|tr|h\d)>(\r?\n)?").replace_all(html, "\n");
        let text = pattern!(r"<[^>]*>").replace_all(&lines, "");
        html_escape::decode_html_entities(&text).replace('\u{a0}', " ")
    };
    let blocks = pattern!(r"(?is)<pre[\s>].*?</pre>").find_iter(page);
    let blocks: Vec<_> = blocks.map(|block| plain(block.as_str())).collect();
    // Some editors make a block of each line, and some students add a block of output.
    let whole = blocks.iter().find(|block| block.lines().count() > 2 && guess(block).is_some());
    let joined = Some(blocks.join("\n")).filter(|text| guess(text).is_some());
    let frame = pattern!(r"(?is)<head[\s>].*?</head>|<h1[\s>].*?</h1>|<style[\s>].*?</style>");
    whole.cloned().or(joined).unwrap_or_else(|| plain(&frame.replace_all(page, "")))
}

/// The language that `text` seems to be in. C is taken for C++, whose compiler accepts nearly all
/// of it.
fn guess(text: &str) -> Option<Language> {
    let is_python =
        pattern!(r"(?m)^\s*(import \w+[\w, ]*|from \w+ import .*|def \w+\(.*:)\s*$|\binput\(")
            .is_match(text)
            && pattern!(r"\bprint\(|stdout").is_match(text);
    if pattern!(r"\bfn\s+main\s*\(").is_match(text) {
        Some(Language::Rust)
    } else if pattern!(r"\bstatic\s+(public\s+)?void\s+main\s*\(\s*(final\s+)?String")
        .is_match(text)
    {
        Some(Language::Java)
    } else if pattern!(r"(?m)^\s*#\s*include\b").is_match(text) || has_main(text) && !is_python {
        Some(Language::Cpp)
    } else {
        is_python.then_some(Language::Python)
    }
}

/// Drops a greeting or a name before the code, and any words after it.
fn without_prose(text: &str, language: Language) -> String {
    let is_code = |line: &&str| {
        pattern!(r#"[;{}=]|\w\(|\*/|^\s*(#|//|/\*|"""|'''|(import|from|while|for|try|class|public|struct|template|int|void)\b)"#)
            .is_match(line)
    };
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("```")).collect();
    let first = lines.iter().position(is_code).unwrap_or(0);
    let goes_on = |line: &&str| {
        is_code(line) || language == Language::Python && line.starts_with([' ', '\t'])
    };
    let end = lines.iter().rposition(goes_on).map_or(lines.len(), |last| last + 1);
    let code = lines[first..end].join("\n") + "\n";
    // A platform's own indentation may stand before the first line.
    if lines[first..end].iter().skip(1).any(|line| line.starts_with(char::is_alphabetic)) {
        code.trim_start().into()
    } else {
        textwrap::dedent(&code)
    }
}

#[test]
fn code_is_found_in_text_and_in_pages() {
    let read = |path, text: &str| {
        let source = typed_source(String::new(), path, text.as_bytes())?;
        Some((source.language?, String::from_utf8(source.bytes).unwrap()))
    };
    let cpp = "#include <cstdio>\nint main() {\n  return 1 & 0;\n}\n";
    let escaped = html_escape::encode_text(cpp);
    let paragraphs = escaped.replace("  ", "&nbsp;&nbsp;").replace('\n', "</p>\r\n<p>");
    for (path, text) in [
        ("code.txt", format!("Name: Li\r\n\r\n{cpp}Thank you\n")),
        ("a.cpp.txt", cpp.into()),
        ("a.md", format!("Here:\n```cpp\n{cpp}```\n")),
        (
            "a.html",
            format!(
                "<p>See (below);</p><pre class=\"c\"><code>{escaped}</code></pre><pre>YES</pre>"
            ),
        ),
        (
            "a.html",
            format!(
                "<head><title>a=1</title></head><h1>HW(1): Li</h1>\n<div>\n  <p>{paragraphs}</p></div>"
            ),
        ),
        ("a.html", escaped.lines().flat_map(|line| ["<pre>", line, "</pre>"]).collect()),
    ] {
        assert_eq!(read(path, &text), Some((Language::Cpp, cpp.into())), "{text}");
    }
    let python = "n = input()\nif n:\n    print(n)\n    pass\n";
    let page = format!("<div>\n  <p>{}</p></div>", python.replace('\n', "<br />"));
    assert_eq!(read("a.html", &page), Some((Language::Python, python.into())));
    assert_eq!(read("README.txt", "Run main.cpp; it prints (at most) one line."), None);
}
