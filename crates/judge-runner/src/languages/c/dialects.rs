//! Help for a source that was written for Visual C++ or Dev-C++.
//!
//! None of it may break a valid program. So a source is rewritten, or given a missing function, only
//! once it has been refused as it is. What it needs only at run time comes as a stand-in, which changes
//! none of its text, and is dropped again if the source does not build with it.

use regex::{Captures, Regex};

use crate::error::Result;
use crate::languages::bare_code::bare_code;
use crate::languages::project::Project;
use crate::supervisor::Scratch;
use crate::{files, pattern, text};

macro_rules! shim {
    ($name:literal) => {
        include_str!(concat!("../../../shims/", $name))
    };
}

/// The names and the text of each shim. Shims are looked for last, so a real header wins.
const SHIMS: [(&[&str], &str); 19] = [
    (&["stdafx.h", "pch.h"], shim!("stdafx.h")),
    (&["tchar.h"], shim!("tchar.h")),
    (&["conio.h"], shim!("conio.h")),
    (&["windows.h"], shim!("windows.h")),
    (&["iostream.h", "fstream.h", "iomanip.h"], shim!("iostream.h")),
    (&["SDKDDKVer.h", "targetver.h", "process.h"], ""),
    (&["bits/stdc++.h"], shim!("stdc++.h")),
    (&["no_dialog.c"], shim!("no_dialog.h")),
    (&["tmpfile.c"], shim!("tmpfile.h")),
    (&["checks.c"], shim!("checks.h")),
    (&["console.c"], shim!("console.h")),
    (&["shim/i64_format.h"], shim!("i64_format.h")),
    (&["shim/int64.h"], shim!("int64.h")),
    (&["shim/itoa.h"], shim!("itoa.h")),
    (&["shim/keys.h"], shim!("keys.h")),
    (&["shim/letter_case.h"], shim!("letter_case.h")),
    (&["shim/secure_crt.h"], shim!("secure_crt.h")),
    (&["shim/strrev.h"], shim!("strrev.h")),
    (&[VOID_MAIN], shim!("void_main.h")),
];
const VOID_MAIN: &str = "shim/void_main.h";

/// How much help a source gets. Each level has all that the one before it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Help {
    /// For what builds anywhere, but runs as it was meant to only on Windows.
    ToRun,
    /// For what does not build here.
    ToBuild,
}

/// The help that one program gets. By default it gets none.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Dialect {
    /// The shims that the program needs and does not include.
    pub forced: Vec<&'static str>,
    /// Further options, and sources of ours to link the program with.
    pub linking: Vec<&'static str>,
    /// The paths of the program's files, as they are spelt. `None` if its text is left as it is.
    own_files: Option<Vec<String>>,
}

impl Dialect {
    /// The `help` that a `project` needs, whose main source has the text `main`.
    pub fn new(project: &Project, main: &str, help: Help) -> Self {
        let parts = project.parts().map(|part| text::decode(&part.bytes));
        let texts: Vec<_> = [main.into()].into_iter().chain(parts).collect();
        let whole = texts.join("\n");
        let code = bare_code(&whole);
        let lacks =
            |names: &Regex| names.find_iter(&code).any(|name| !defines(&code, name.as_str()));
        // MinGW has the real `getch`, which waits.
        let for_keys = if cfg!(windows) { Help::ToRun } else { Help::ToBuild };
        let shims = [
            ("shim/i64_format.h", Help::ToRun, pattern!(r"%[-+ #.*\d]*I64").is_match(&whole)),
            ("shim/int64.h", Help::ToBuild, lacks(pattern!(r"\b__?int64\b"))),
            ("shim/itoa.h", Help::ToBuild, lacks(pattern!(r"\b_?[il]toa\b"))),
            ("shim/keys.h", for_keys, lacks(pattern!(r"\b_?getche?\b"))),
            ("shim/letter_case.h", Help::ToBuild, lacks(pattern!(r"\b_?str(upr|lwr|icmp|cmpi)\b"))),
            (
                "shim/secure_crt.h",
                Help::ToBuild,
                lacks(pattern!(r"\b([fs]?scanf|printf|gets|strcpy)_s\b")),
            ),
            ("shim/strrev.h", Help::ToBuild, lacks(pattern!(r"\b_?strrev\b"))),
            (VOID_MAIN, Help::ToRun, has_void_main(main)),
        ];
        let tends_console = pattern!(r#"\bsystem\s*\(\s*"(?i:pause|cls|color|chcp|title|mode)\b"#);
        let linking = [
            (
                "shims/console.c",
                Help::ToRun,
                tends_console.is_match(&whole) && !defines(&code, "system"),
            ),
            // Before gcc 10, a header could define a variable for all its sources.
            ("-fcommon", Help::ToBuild, texts.len() > 1),
        ];
        let wanted = |rows: &[(&'static str, Help, bool)]| {
            let rows = rows.iter().filter(|&&(_, level, is_needed)| is_needed && level <= help);
            rows.map(|row| row.0).collect()
        };
        let own_files = project.others().map(|file| file.path.clone()).collect();
        let mut dialect =
            Self { forced: wanted(&shims), linking: wanted(&linking), own_files: Some(own_files) };
        if help < Help::ToBuild || texts.iter().all(|text| dialect.mended(text) == *text) {
            dialect.own_files = None;
        }
        dialect
    }

    pub(super) fn has_void_main(&self) -> bool {
        self.forced.contains(&VOID_MAIN)
    }

    /// `text` with the habits rewritten that no header can provide for. Its lines stay where they are.
    pub fn mended(&self, text: &str) -> String {
        let Some(own_files) = &self.own_files else { return text.into() };
        let include = pattern!(r#"(?m)^([ \t]*#[ \t]*include[ \t]*["<])([^">\n]+)"#);
        let text = include.replace_all(text, |found: &Captures| {
            format!("{}{}", &found[1], header_as_spelt(&found[2], own_files))
        });
        // In GBK, Big5 and Shift-JIS, a comment's last character may end in the byte of a backslash.
        let text = pattern!(r"(?m)(//.*[^[:ascii:]])\\(\r?)$").replace_all(&text, "$1$2");
        if pattern!(r"(?m)(\A|[;}]|^\s*#.*\n)\s*main\s*\([^;{}]*\{").is_match(&bare_code(&text)) {
            return pattern!(r"(?m)^([ \t]*main\s*\([^;{}]*\{)").replace(&text, "int $1").into();
        }
        text.into()
    }
}

/// Writes the shims into `scratch`, under `shims`.
pub(super) fn lay_out_shims(scratch: &Scratch) -> Result<()> {
    for (names, text) in SHIMS {
        for name in names {
            files::write(&scratch.path().join("shims").join(name), text)?;
        }
    }
    Ok(())
}

/// The header `name` as its file is spelt. Windows finds one in any letter case, and with backslashes.
fn header_as_spelt(name: &str, own_files: &[String]) -> String {
    let name = pattern!(r"\\+").replace_all(name, "/");
    let below = name.trim_start_matches(['.', '/']);
    let tails = own_files.iter().flat_map(|path| {
        let starts = path.match_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        starts.map(|start| &path[start..])
    });
    let alike = tails.filter(|tail| tail.eq_ignore_ascii_case(below));
    let standard = pattern!(
        r"(?ix)^( (stdio|stdlib|string|math|ctype|time|limits|stdbool|malloc|windows|conio|stdafx|iostream|bits/stdc\+\+)\.h
            | c(stdio|stdlib|string|math)|iostream|iomanip|string|algorithm|vector|queue|stack|map|set )$"
    );
    match alike.max_by_key(|&tail| tail == below) {
        Some(own) => format!("{}{own}", &name[..name.len() - below.len()]),
        None if standard.is_match(&name) => name.to_lowercase(),
        None => name.into(),
    }
}

/// Whether `code` has a function, a macro or a type of its own called `name`.
fn defines(code: &str, name: &str) -> bool {
    let definition = pattern!(
        r"(\w+)\s*\([^;{}()]*\)\s*\{|#\s*define\s+(\w+)|\btypedef\b[^;]*\b(\w+)\s*;|\busing\s+(\w+)\s*="
    );
    definition
        .captures_iter(code)
        .any(|found| found.iter().flatten().any(|part| part.as_str() == name))
}

/// Whether the program's only `main` is `void`. A class may have such a method beside an `int main`.
fn has_void_main(text: &str) -> bool {
    let code = bare_code(text);
    let mains = pattern!(r"\b(void\s+)?(?:_t)?main\s*\([^;{}()]*\)\s*\{").captures_iter(&code);
    let are_void: Vec<_> = mains.map(|main| main.get(1).is_some()).collect();
    are_void == [true]
}

#[test]
fn a_header_is_spelt_as_its_file_is() {
    let own = ["inc/Add.h", "inc/add.h", "Lib/queue.h"].map(String::from);
    for (name, spelt) in [
        ("Add.h", "Add.h"),
        (r"..\\lib\Queue.H", "../Lib/queue.h"),
        (r"Bits\stdc++.h", "bits/stdc++.h"),
        ("Stack.h", "Stack.h"),
        ("Eigen/Dense", "Eigen/Dense"),
    ] {
        assert_eq!(header_as_spelt(name, &own), spelt);
    }
}
