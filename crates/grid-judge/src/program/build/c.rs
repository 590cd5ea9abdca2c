//! C and C++, as today's compilers take them, or else as Visual C++ and Dev-C++ did.

use std::fs;

use anyhow::Result;

use super::recipe::{Built, Flavour, Recipe};
use super::tools;
use crate::files;
use crate::finding::{Finding, Id};
use crate::pattern::pattern;
use crate::program::language::Language;
use crate::supervisor::Launch;

macro_rules! shim {
    ($name:literal) => {
        include_str!(concat!("../../../shims/", $name))
    };
}

/// Each header under all its names. They are looked for last, so a real one wins.
const SHIMS: [(&[&str], &str); 9] = [
    (&["stdafx.h", "StdAfx.h", "Stdafx.h", "pch.h"], shim!("stdafx.h")),
    (&["tchar.h"], shim!("tchar.h")),
    (&["conio.h"], shim!("conio.h")),
    (&["windows.h", "Windows.h"], shim!("windows.h")),
    (&["iostream.h", "fstream.h", "iomanip.h"], shim!("iostream.h")),
    (&["SDKDDKVer.h", "targetver.h", "process.h"], ""),
    (&["int64.h"], shim!("int64.h")),
    (&["secure_crt.h"], shim!("secure_crt.h")),
    (&["void_main.h"], shim!("void_main.h")),
];

/// The options of each attempt, and whether they are older than judges now use.
type Standards = &'static [(&'static str, bool)];

const C: Standards = &[("-std=gnu11", false), ("-std=gnu89", true), ("-std=gnu2x", false)];
const CPP: Standards = &[
    ("-std=gnu++17", false),
    ("-std=gnu++11", true),
    ("-std=gnu++98", true),
    ("-std=gnu++20", false),
    // Old compilers' headers brought in these others.
    (
        "-std=gnu++98 -fpermissive -include cstdio -include cstdlib -include cstring -include algorithm",
        true,
    ),
];

pub fn build(recipe: &Recipe, language: Language) -> Result<Built> {
    let (name, compilers, standards) = if language == Language::C {
        ("solution.c", ["gcc", "cc", "clang"], C)
    } else {
        ("solution.cpp", ["g++", "c++", "clang++"], CPP)
    };
    let folder = recipe.scratch.path();
    // No header can reach into a format string.
    fs::write(folder.join(name), recipe.text.replace("%I64", "%ll"))?;
    for (names, text) in SHIMS {
        names.iter().try_for_each(|name| files::write(&folder.join("shims").join(name), text))?;
    }

    let forced = forced_shims(recipe.text);
    let beside = std::path::absolute(recipe.source)?.with_file_name("");
    let (headers, stack) =
        (format!("-iquote{}", beside.display()), format!("-Wl,--stack,{}", recipe.memory));
    let mut common = vec!["-w", "-DONLINE_JUDGE", &headers, "-idirafter", "shims"];
    common.extend(options(recipe.flavour).split(' '));
    common.extend(forced.iter().flat_map(|shim| ["-include", shim]));
    common.extend(cfg!(windows).then_some(stack.as_str()));
    common.extend([name, "-o", "solution", "-lm"]);
    let attempts =
        standards.iter().map(|(options, _)| options.split(' ').chain(common.clone()).collect());
    let (standard, is_old) =
        standards[tools::compile(recipe.scratch, &tools::find(&compilers)?, attempts)?];

    let warning = if forced.contains(&"void_main.h") {
        Some(
            "most judges refuse `void main`. Write `int main`, and end it with `return 0;`.".into(),
        )
    } else {
        is_old.then(|| {
            format!(
                "it builds only with `{standard}`, so a judge with a newer compiler may refuse it. \
             Building it with `{}` shows what to change.",
                standards[0].0
            )
        })
    };
    let warning = warning.map(|text| Finding::new(Id::Dialect, text));
    Ok(Built { warning, ..Launch::of(&folder.join("solution"), &[]).into() })
}

fn options(flavour: Flavour) -> &'static str {
    match flavour {
        Flavour::Judge => "-O2",
        Flavour::Unoptimized => "-O0",
        Flavour::Sanitized => {
            "-O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
        }
    }
}

/// The shims for what the source uses with no `#include`, and does not define itself.
fn forced_shims(text: &str) -> Vec<&'static str> {
    let comments_and_literals =
        pattern!(r#"(?s)//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#);
    let code = comments_and_literals.replace_all(text, " ");
    let uses_int64 = pattern!(r"\b__?int64\b").is_match(&code);
    [
        ("int64.h", uses_int64 && !pattern!(r"\b__?int64\s*[;=]").is_match(&code)),
        ("secure_crt.h", pattern!(r"\b([fs]?scanf|printf|gets|strcpy)_s\b").is_match(&code)),
        ("void_main.h", pattern!(r"\bvoid\s+(_t)?main\s*\(").is_match(&code)),
    ]
    .into_iter()
    .filter_map(|(shim, is_needed)| is_needed.then_some(shim))
    .collect()
}
