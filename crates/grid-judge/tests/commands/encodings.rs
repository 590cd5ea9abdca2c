//! Sources and tests that are not in UTF-8. Only on Linux does a variable set the locale.
#![cfg(target_os = "linux")]

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use crate::{Home, rows, told};

/// The mark of a program that prints `printed` where `word` is right, and all that is said.
fn graded(
    locale: &str,
    [source, test]: [&'static Encoding; 2],
    word: &str,
    printed: &str,
) -> (String, String) {
    let program = format!("fn main() {{ println!(\"{printed} 3\"); }}");
    let home = Home::with(&[
        ("t/1.in", b""),
        ("t/1.out", &test.encode(&format!("{word} 3\n")).0),
        ("class/a.rs", &source.encode(&program).0),
    ]);
    let text =
        told(home.command("grade t class --no-sandbox --marks m.csv", &[]).env("LANGUAGE", locale))
            .1;
    (rows(&home.read("m.csv"), &[4]).remove(0), text)
}

#[test]
fn the_guess_follows_the_users_language() {
    for (locale, encoding, word) in [
        ("en", WINDOWS_1252, "Média:"),
        ("en", GBK, "总和为"),
        ("zh_CN", GBK, "是"),
        ("zh_TW", BIG5, "總和為"),
        ("ja_JP", SHIFT_JIS, "合計"),
        ("ko_KR", EUC_KR, "합계"),
    ] {
        let (mark, text) = graded(locale, [encoding, UTF_8], word, word);
        assert_eq!(mark, "100", "{locale}: {text}");
    }
}

#[test]
fn a_wrong_guess_is_named_and_costs_no_mark() {
    for (locale, encodings, word, said) in [
        ("zh_CN", [WINDOWS_1252, UTF_8], "Média:", "windows-1252"),
        ("en", [BIG5, UTF_8], "總和為", "Big5"),
        (
            "en",
            [UTF_8, GBK],
            "你好",
            "A test is not in UTF-8, and was taken for EUC-KR; taken for GBK",
        ),
    ] {
        let (mark, text) = graded(locale, encodings, word, word);
        assert!(mark.is_empty() && text.contains(said), "{text}");
    }
    assert_eq!(graded("zh_CN", [GBK, GBK], "是", "否").0, "0");
}

#[test]
#[ignore = "needs python3"]
fn a_module_that_declares_its_encoding_keeps_it() {
    let home = Home::with(&[
        ("t/1.in", b""),
        ("t/1.out", "是\n".as_bytes()),
        ("a.py", b"from words import YES\nprint(YES)"),
        ("words.py", &GBK.encode("# -*- coding: gbk -*-\nYES = '是'\n").0),
    ]);
    let (code, text) = home.run("verify t a.py", &[]);
    assert_eq!(code, 0, "{text}");
}
