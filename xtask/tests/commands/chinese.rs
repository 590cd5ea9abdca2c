//! The commands in Chinese.

use std::fs;

use regex::Regex;

use crate::programs::{command_line, program};
use crate::{root, told};

fn said(words: &str) -> (i32, String) {
    told(&command_line(words).args(["--lang", "zh"]).output().unwrap())
}

#[test]
fn explanations_and_traces_have_no_english_but_the_judges_lines() {
    let english = Regex::new("[A-Za-z]{2,} [a-z]{2,}").unwrap();
    let tempter = [
        "--explain",
        "--trace",
        "--explain --longest",
        "--explain --all-times",
        "--explain --count",
    ];
    let robot = ["--explain", "--trace", "--explain --all-entries"];
    for (name, options) in [("tempter", &tempter[..]), ("robot-motion", &robot)] {
        for options in options {
            let (code, text) = said(&format!("{name} fixtures/{name}/judge/random.in {options}"));
            let prose = text.replace("step(s) to exit", "").replace("step(s) before a loop of", "");
            assert!(code == 0 && !text.is_ascii(), "{name} {options}");
            assert_eq!(english.find(&prose.replace("step(s)", "")), None, "{name} {options}");
        }
        let sample = format!("fixtures/{name}/judge/sample");
        assert_eq!(
            said(&format!("{name} {sample}.in")).1,
            fs::read_to_string(root().join(sample + ".out")).unwrap()
        );
    }
}

#[test]
fn every_option_has_its_help() {
    let judge = ["verify", "stress", "fix", "grade", "gen", "package"]
        .map(|word| format!("grid-judge {word}"));
    for command in ["tempter", "robot-motion", "grid-judge"]
        .into_iter()
        .chain(judge.iter().map(String::as_str))
    {
        let (code, help) = said(&format!("{command} --help"));
        let is_example = |line: &str| line.contains("mine.cpp");
        assert_eq!(code, 0);
        assert_eq!(
            help.lines().find(|line| !line.is_empty() && line.is_ascii() && !is_example(line)),
            None,
            "{help}"
        );
    }
}

#[test]
fn so_has_every_misuse() {
    for (words, said_of_it) in [
        ("tempter --cuts parity", "缺少参数 --trace"),
        ("tempter --explain --json", "不能和 --json 同时使用"),
        ("tempter --time-limit 0", "必须大于 0"),
        ("tempter --map", "地图里没有 T"),
        ("robot-motion --nope", "无法识别参数 --nope"),
        ("grid-judge gen nope", "可用的值有 tempter"),
        ("grid-judge nope", "没有 nope 这个命令"),
    ] {
        let (code, text) = said(words);
        assert!(code == 2 && text.starts_with("错误：") && text.contains(said_of_it), "{text}");
    }
}

#[test]
fn the_variable_language_decides_on_every_system() {
    for (locales, start) in [("zh:en", "错误："), ("en:zh", "error: ")] {
        let output = program("tempter").env("LANGUAGE", locales).arg("nope.in").output().unwrap();
        assert!(told(&output).1.starts_with(start), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_decides_unless_the_option_does() {
    let error = |options: &[&str]| {
        let mut tempter = program("tempter");
        told(
            &tempter
                .env_clear()
                .env("LANG", "zh_TW.UTF-8")
                .arg("nope.in")
                .args(options)
                .output()
                .unwrap(),
        )
        .1
    };
    assert_eq!(error(&[]), "错误：无法读取 nope.in：没有这个文件或文件夹\n");
    assert!(error(&["--lang=en"]).starts_with("error: cannot read nope.in"));
}
