//! Folders of tests as teachers keep them, and the ways to compare an output.

use crate::{Home, ids, printing};

/// A checker that accepts any factor of the input but 1. It crashes on an output that is no number, fails
/// on 99, and gives points from 100 on.
const CHECKER: &str = r#"fn main() {
    let read = |at| std::fs::read_to_string(std::env::args().nth(at).unwrap()).unwrap().trim().parse::<u32>().unwrap();
    let (number, factor) = (read(1), read(2));
    eprintln!("it is {factor}");
    if factor >= 100 { eprintln!("partially correct ({}) far off", factor - 100); std::process::exit(factor as i32 - 100) }
    std::process::exit(if factor == 99 { 3 } else { i32::from(factor < 2 || number % factor != 0) })
}"#;

#[test]
fn every_test_is_found_and_reads_the_same_however_it_was_saved() {
    let spell =
        r#"fn main() { print!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap()) }"#;
    let answer = "\"你好，世界\\n\"".as_bytes();
    let home = Home::with(&[
        ("t/Sample1.in", "\u{feff}你好，世界\r\n".as_bytes()),
        ("t/Sample1.out", answer),
        ("t/Sample1.ans", answer),
        ("t/input/input2.txt", b"\xc4\xe3\xba\xc3\xa3\xac\xca\xc0\xbd\xe7\r\n"),
        ("t/output/output2.txt", answer),
        ("t/03", b"\xff\xfea\0\r\0\n\0"),
        ("t/03.a", b"\xff\xfe\"\0a\0\\\0n\0\"\0"),
        ("spell.rs", spell.as_bytes()),
    ]);
    for litter in
        ["._4.in", ".ipynb_checkpoints/4.in", "4.in~", "4.in.bak", "4.out.bak", "a.out", "input.py"]
    {
        home.write(&format!("t/{litter}"), b"\0");
    }
    home.write("t/input/README.txt", b"Notes");
    let (code, text) = home.run("verify t --solution spell.rs", &[]);
    assert!(code == 0 && text.starts_with("t: 3 tests, output compared by lines"), "{text}");
    assert_eq!(home.run("verify t --solution spell.rs --input t/input/input2.txt", &[]).0, 0);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_has_tests_too() {
    let home =
        Home::with(&[("t/1.in", b""), ("t/1.out", b""), ("more/2.in", b""), ("more/2.out", b"2")]);
    std::os::unix::fs::symlink("../more", home.path("t/group")).unwrap();
    std::os::unix::fs::symlink("nowhere", home.path("t/.#1.in")).unwrap();
    assert_eq!(home.json("verify t --command true", &[]).1[0]["tests"][1]["verdict"], "WA");
}

#[test]
fn nothing_is_passed_over_in_silence() {
    for (path, text, cause, has_way_out) in [
        ("2.in", "", "no partner: 2.in", false),
        ("output9.txt", "", "no partner", false),
        ("myInput9.txt", "", "no partner", false),
        ("tests/07", "", "no partner", false),
        ("1.ans", "other", "two answers", false),
        ("interactor.cpp", "", "interactive", false),
        ("grader.cpp", "", "single functions", false),
        ("config.yaml", "filename: sum", "named file", false),
        ("config.yaml", "time: 1s", "settings", true),
        ("spj.cc", "", "--checker", true),
        ("b/problem.yaml", "", "package below", true),
    ] {
        let home = Home::with(&[("1.in", b""), ("1.out", b""), (path, text.as_bytes())]);
        let (code, text) = home.run("verify . --command exit", &[]);
        assert!(code == 2 && text.contains(cause), "{path}: {text}");
        assert_eq!(
            home.run("verify . --command exit --compare lines", &[]).0 == 0,
            has_way_out,
            "{path}"
        );
    }
}

#[test]
fn a_checker_decides_unless_it_fails_or_accepts_anything() {
    let home =
        Home::with(&[("t/1.in", b"12"), ("t/1.out", b"2"), ("t/check.rs", CHECKER.as_bytes())]);
    home.add(&[("spj.rs", CHECKER.replace("read(2)", "read(3)"))]);
    for (checker, output, code, said) in [
        ("t/check.rs", "6", 0, "compared by the checker"),
        ("t/check.rs", "5", 1, "it is 5"),
        ("t/check.rs", "99", 2, "no verdict"),
        ("t/check.rs", "100", 1, "partially correct (0)"),
        ("t/check.rs", "101", 2, "gives points"),
        ("t/check.rs", "six", 2, "no verdict"),
        ("spj.rs", "6", 2, "accepts an empty output"),
    ] {
        let (found, text) =
            home.run("verify t --checker", &[checker, "--command", &format!("echo {output}")]);
        assert!(found == code && text.contains(said), "{output}: {text}");
    }
}

#[test]
fn a_package_from_polygon_has_the_tests_that_it_lists() {
    let xml = r#"<problem><judging><testset name="tests"><input-path-pattern>tests/%d</input-path-pattern>
        <tests><test/><test sample="true"/></tests></testset></judging></problem>"#;
    let home = Home::with(&[("p/problem.xml", xml.as_bytes())]);
    for input in
        ["tests/9", "tests/10", "statements/english/example.01", "files/tests/checker-tests/01"]
    {
        for end in ["", ".a"] {
            home.write(&format!("p/{input}{end}"), b"1");
        }
    }
    home.add(&[("class/a.rs", printing("0"))]);
    let (_, text) = home.run("grade p class --no-sandbox --compare tokens --feedback pages", &[]);
    assert!(text.starts_with("p: 2 tests, output compared by tokens, 1 sample"), "{text}");
    assert!(home.read("pages/a.html").contains("tests/10 (does not count)"));
    home.write("p/problem.xml", xml.replace("<test/>", "<test/><test/>").as_bytes());
    assert!(home.run("verify p class/a.rs --compare tokens", &[]).1.contains("lists 3 tests"));
}

#[test]
fn a_wrong_test_comes_to_light() {
    let home =
        Home::with(&[("t/1.in", b"3"), ("t/1.out", b"6"), ("t/2.in", b"4"), ("t/2.out", b"9")]);
    home.add(&[
        ("class/a.rs", printing("2 * n")),
        ("class/b.rs", printing("n")),
        ("right.rs", printing("2 * n")),
    ]);
    let text = home.run("grade t class --no-sandbox", &[]).1;
    assert!(text.contains("\n\nNobody passes test 2. "), "{text}");
    assert!(text.contains("2 of 2 students fail test 2\n1 of 2 students fail test 1"), "{text}");
    for (words, why) in [
        ("grade t class --no-sandbox --reference right.rs", "gets WA on 2"),
        ("verify t class/b.rs --reference right.rs", "gets WA on 2"),
        ("verify t class/b.rs --tolerance 1e6", "lets 0 pass"),
    ] {
        let (code, text) = home.run(words, &[]);
        assert!(code == 2 && text.contains(why), "{text}");
    }
}

#[test]
fn a_sample_that_counts_is_not_shown() {
    let home = Home::with(&[("t/sample_mean.in", b"4321"), ("t/sample_mean.out", b"1")]);
    home.add(&[("class/a.rs", printing("0"))]);
    for option in [&[][..], &["--show-tests"]] {
        let text = home.run("grade t class --no-sandbox --feedback pages", option).1;
        assert_eq!(text.contains("`--show-tests`"), option.is_empty(), "{text}");
        assert_ne!(home.read("pages/a.html").contains("4321"), option.is_empty());
    }
}

#[test]
fn prompts_are_named_and_may_be_allowed() {
    let home =
        Home::with(&[("t/1.in", b"3"), ("t/1.out", b"6"), ("t/2.in", b"4"), ("t/2.out", b"8")]);
    let prompting = |expression| printing(expression).replace("println!(\"", "println!(\"2 x n?");
    home.add(&[("class/right.rs", prompting("2 * n")), ("class/wrong.rs", prompting("n + 3"))]);
    let grade = "grade t class --no-sandbox";
    assert!(home.run(grade, &[]).1.contains("`--compare ending`"));
    assert!(home.json(grade, &[]).1.iter().all(|report| ids(report, "causes") == ["extra-output"]));
    let reports = home.json(grade, &["--compare", "ending"]).1;
    assert_eq!([&reports[0]["mark"], &reports[1]["mark"]], [100, 50]);
    assert!(ids(&reports[1], "causes").is_empty());
    let text = home.run("verify t --compare ending --solution class/wrong.rs", &[]).1;
    assert!(text.contains("expected: 8") && text.contains("2 x n?7"), "{text}");
}
