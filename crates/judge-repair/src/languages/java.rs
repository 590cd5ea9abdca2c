//! Java. Each candidate has a package of its own.

use crate::Result;

use super::Builder;
use crate::syntax::{Fit, Grammar, Role, Source, spliced};
use judge_runner::files;
use judge_runner::languages::java::{JAVA_OPTIONS, JAVAC_OPTIONS, class_path, tool};
use judge_runner::languages::tools;
use judge_runner::pattern;
use judge_runner::{Ending, Launch, Scratch};

pub static GRAMMAR: Grammar = Grammar {
    comment_or_literal: || {
        pattern!(r#"//[^\n]*|(?s:/\*.*?\*/)|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')"#)
    },
    is_indented: false,
    keywords: "boolean break byte case catch char class continue default do double else extends false final \
        finally float for if implements import int long new null package private public return short static \
        switch this throw throws true try var void while",
    confusions: &[
        "break continue return",
        "true false",
        "if while",
        "min max",
        "print println",
        "next nextLine",
        "peek poll",
    ],
    terminator: ";",
    truths: ["false", "true"],
    not: "!",
    idioms: &[
        (Fit::Number, "$++"),
        (Fit::Number, "$--"),
        (Fit::Number, "if ($ == 0) break"),
        (Fit::Number, "if ($ < 0) return"),
        (Fit::Number, "if ($ < 0) return false"),
        (Fit::Flag, "if ($) return"),
        (Fit::Array, "for (int[] line : $) java.util.Arrays.fill(line, 0)"),
        (Fit::Array, "for (int[] line : $) java.util.Arrays.fill(line, -1)"),
        (Fit::Array, "for (boolean[] line : $) java.util.Arrays.fill(line, false)"),
        (Fit::Object, "$.clear()"),
        (Fit::Object, "$.flush()"),
        (Fit::Object, "$.nextLine()"),
    ],
};

pub struct Java;

impl Builder for Java {
    fn first_round(&self) -> usize {
        170
    }

    fn build(
        &self,
        candidates: &[&Source],
        _: bool,
        folder: &Scratch,
    ) -> Result<Result<Launch, String>> {
        files::write(
            &folder.path().join("Driver.java"),
            include_str!("../../drivers/Driver.java"),
        )?;
        let (mut names, mut main) = (String::from("Driver.java"), None);
        for (index, source) in candidates.iter().enumerate() {
            let text =
                spliced(&source.text, &source.ticks("driver.Driver.tick();")).unwrap_or_default();
            // A class that is not public may be in a file of any name.
            let text = pattern!(r"(?m)^\s*package\s+[\w.]+;|\bpublic(\s+(?:final\s+)?class\b)")
                .replace_all(&text, "$1");
            files::write(
                &folder.path().join(format!("c{index}.java")),
                format!("package c{index}; {text}"),
            )?;
            names = format!("{names} c{index}.java");
            main = main.or_else(|| main_class(source));
        }
        files::write(&folder.path().join("names"), names)?;
        // Both spellings make it go on to its checks of flow after an error, in old and new releases.
        let more = "-J-XX:+UseSerialGC -J-Xmn200m -XDshouldStopPolicyIfError=FLOW -XDshould-stop.ifError=FLOW \
            -XDrawDiagnostics -Xmaxerrs 99999 -nowarn -proc:none -XDstringConcat=inline -d . @names";
        let run = tools::run(
            folder,
            &tool("javac")?,
            &[&JAVAC_OPTIONS[..], &more.split(' ').collect::<Vec<_>>()].concat(),
        )?;
        let options = ["-XX:TieredStopAtLevel=1", "-Xmx128m", "-cp"];
        let classes = folder.path().to_string_lossy();
        let launch = Launch::of(
            &tool("java")?,
            &[
                &JAVA_OPTIONS[..],
                &options,
                &[
                    &class_path(folder.path(), folder),
                    "driver.Driver",
                    main.unwrap_or("Main"),
                    &classes,
                ],
            ]
            .concat(),
        );
        Ok(if run.measured.ending == Ending::Exit(0) { Ok(launch) } else { Err(run.errors) })
    }
}

fn main_class(source: &Source) -> Option<&str> {
    let is_main = |at| source.word(at) == "main";
    let main = source
        .statements
        .iter()
        .find(|one| one.role == Role::Function && one.head.clone().any(is_main))?;
    let mut head = source.statements[main.parent?].head.clone();
    head.find(|&at| source.before(at) == "class").map(|at| source.word(at))
}
