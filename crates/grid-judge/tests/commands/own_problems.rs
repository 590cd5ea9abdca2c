//! A folder of tests or an ICPC package in place of a built-in problem.

use crate::{Home, WALK, ids, printing, solution, wrong_walk};

/// An output validator that accepts any factor of the input but 1. Its flag is its word for a wrong one.
const VALIDATOR: &str = r#"fn main() {
    let words: Vec<_> = std::env::args().collect();
    let number: u32 = std::fs::read_to_string(&words[1]).unwrap().trim().parse().unwrap();
    let factor: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap_or(0);
    std::fs::write(format!("{}judgemessage.txt", words[3]), &words[4]).unwrap();
    std::process::exit(if factor > {{least}} && number % factor == 0 { 42 } else { 43 })
}"#;

#[test]
fn our_own_package_is_judged_from_its_zip() {
    let home = Home::with(&[("right.rs", WALK.as_bytes()), ("wrong.rs", wrong_walk().as_bytes())]);
    home.add(&[("loud.rs", WALK.replace("exit", "EXIT"))]);
    for format in ["legacy", "2025-09"] {
        assert_eq!(home.run("package robot-motion --out . --zip --format", &[format]).0, 0);
        let (code, text) = home.run("verify robotmotion.zip --solution right.rs", &[]);
        assert!(
            code == 0 && text.contains("limits 1 s and 32 MiB") && text.contains("20 passed"),
            "{text}"
        );
        for wrong in ["wrong.rs", "loud.rs"] {
            assert_eq!(home.json("verify robotmotion --solution", &[wrong]).1[0]["verdict"], "WA");
        }
    }
    std::fs::write(home.path("robotmotion.zip"), "mine").unwrap();
    assert_eq!(home.run("package robot-motion --out . --zip", &[]).0, 2);
}

#[test]
fn a_packages_own_validator_decides_and_its_time_limit_is_derived() {
    let layouts = [
        ("output_validators/factor/check.rs", "validation: custom\nvalidator_flags: unfit\n"),
        ("output_validator/check.rs", "problem_format_version: 2025-09\n"),
    ];
    for (validator, settings) in layouts {
        let home = Home::with(&[
            ("p/data/secret/test_group.yaml", b"output_validator_args: [unfit]"),
            ("p/data/secret/g/1.in", b"12"),
            ("p/data/secret/g/1.ans", b"2"),
            ("p/data/invalid_input/1.in", b"x"),
        ]);
        home.add(&[
            (
                "p/problem.yaml",
                format!("{settings}limits: {{memory: 77}}\nconstants: {{least: 1}}"),
            ),
            (&format!("p/{validator}"), VALIDATOR.into()),
            ("p/submissions/accepted/a.rs", printing("n")),
            ("half.rs", printing("n / 2")),
            ("five.rs", printing("5")),
        ]);
        let (code, text) = home.run("verify p --solution half.rs", &[]);
        assert!(code == 0 && text.contains("limits 1 s and 77 MiB"), "{text}");
        let (code, text) = home.run("verify p --time-limit 3 --solution five.rs", &[]);
        assert!(code == 1 && text.contains("limits 3 s") && text.contains("unfit"), "{text}");

        home.add(&[(&format!("p/{validator}"), "fn main() {}".into())]);
        let (code, text) = home.run("verify p --time-limit 1 --solution half.rs", &[]);
        assert!(code == 2 && text.contains("neither 42 nor 43"), "{text}");
    }
}

#[test]
fn only_a_submission_that_is_accepted_sets_the_time_limit() {
    let home = Home::with(&[
        ("p/problem.yaml", b""),
        ("p/data/secret/1.in", b"12"),
        ("p/data/secret/1.ans", b"12"),
        ("p/submissions/accepted/a.rs", br#"fn main() { println!("12"); std::process::exit(3) }"#),
    ]);
    home.add(&[("a.rs", printing("n"))]);
    let (code, text) = home.run("verify p a.rs", &[]);
    assert!(code == 2 && text.contains("no accepted solution that runs here"), "{text}");

    home.add(&[
        ("p/problem.yaml", "problem_format_version: 2025-09".into()),
        ("p/submissions/accepted/a.rs", printing("n")),
        ("p/output_validator/check.rs", "fn main() {}".into()),
    ]);
    let (code, text) = home.run("verify p a.rs", &[]);
    assert!(code == 2 && text.contains("neither 42 nor 43"), "{text}");
}

#[test]
fn a_package_is_read_as_the_format_says() {
    let busy = "(0..2_000_000_000).fold(n, |n, _| std::hint::black_box(n)) + 1";
    let home = Home::with(&[
        ("p/problem.yaml", b"problem_format_version: 2025-09\nconstants: {least: 1}\nlimits: {time_multipliers: {ac_to_time_limit: 100}, time_resolution: 20}"),
        ("p/data/secret/test_group.yaml", b"output_validator_args: [for-judges]"),
        ("p/data/secret/1.in", b"12"),
        ("p/data/secret/1.ans", b"2"),
        ("p/data/secret/1 (old).in", b"7"),
        ("p/data/secret/1 (old).ans", b"7"),
        ("p/output_validator/check.rs", VALIDATOR.as_bytes()),
    ]);
    home.add(&[
        ("p/submissions/accepted/a.rs", printing("n")),
        ("p/submissions/wrong_answer/slow.rs", printing(busy)),
        ("class/a.rs", printing("n - 7")),
    ]);
    let text = home.run("verify p class/a.rs", &[]).1;
    assert!(text.starts_with("p: 1 test,") && text.contains("1 (old).ans"), "{text}");
    assert!(text.contains("for-judges") && !text.contains("limits 20 s"), "{text}");
    home.write(
        "p/submissions/submissions.yaml",
        b"wrong_answer/slow*: {use_for_time_limit: false}",
    );
    let text = home.run("grade p class --no-sandbox --show-tests --feedback pages", &[]).1;
    assert!(text.contains("the limit is 20 s"), "{text}");
    let page = home.read("pages/a.html");
    assert!(page.contains("validator rejects") && !page.contains("for-judges"), "{page}");
}

#[test]
fn a_zip_may_hold_links() {
    use std::io::Write;

    let verify = |target: &str| {
        let home = Home::with(&[]);
        let options = zip::write::SimpleFileOptions::default();
        let mut zip = zip::ZipWriter::new(std::fs::File::create(home.path("p.zip")).unwrap());
        zip.add_symlink("p/again", "first", options).unwrap();
        zip.add_symlink("p/first/1.out", target, options).unwrap();
        zip.start_file("p/first/1.in", options).and_then(|()| Ok(zip.write_all(b"7")?)).unwrap();
        zip.finish().unwrap();
        home.run("verify p.zip --command", &["echo 7"]).1
    };
    assert!(verify("../first/1.in").contains("2 passed, 0 failed"));
    assert!(verify("../../1.in").contains("which the zip does not hold"));
}

#[test]
fn a_package_needs_secret_tests_and_keeps_their_bytes() {
    let copy =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    let home = Home::with(&[
        ("p/problem.yaml", b"validator_flags: space_change_sensitive\nlimits: {time_limit: 1}"),
        ("p/data/sample/1.in", b"1"),
        ("p/data/sample/1.ans", b"1"),
        ("copy.rs", copy.as_bytes()),
    ]);
    let (code, text) = home.run("verify p --solution copy.rs", &[]);
    assert!(code == 2 && text.contains("data/secret has no tests"), "{text}");
    home.write("p/data/secret/1.in", b"\xef\xbb\xbfcaf\xe9\r\n");
    for (answer, code) in
        [(&b"\xef\xbb\xbfcaf\xe9\r\n"[..], 0), (b"\xef\xbb\xbfcaf\xe8\r\n", 1), (b"caf\xe9\r\n", 1)]
    {
        home.write("p/data/secret/1.ans", answer);
        assert_eq!(home.run("verify p --solution copy.rs", &[]).0, code);
    }
}

#[cfg(unix)]
#[test]
fn a_validator_may_bring_its_own_scripts() {
    let home = Home::with(&[
        ("p/problem.yaml", b"problem_format_version: 2025-09\nlimits: {time_limit: 1}"),
        ("p/data/secret/1.in", b""),
        ("p/data/secret/1.ans", b""),
        ("p/output_validator/build", b"#!/bin/sh\ncp check run"),
        ("p/output_validator/check", b"#!/bin/sh\ngrep -q good && exit 42\nexit 43"),
    ]);
    assert_eq!(
        ["echo good", "echo bad"].map(|line| home.run("verify p --command", &[line]).0),
        [0, 1]
    );
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (path, text, name) in [
        ("problem.yaml", "type: [pass-fail, interactive]", "interactive problems"),
        ("problem.yaml", "validation: custom interactive", "interactive problems"),
        ("problem.yaml", "type: scoring", "scoring problems"),
        ("problem.yaml", "problem_format_version: 2031-01", "2031-01"),
        ("problem.yaml", "validation: custom", "no output validator"),
        ("problem.yaml", "validator_flags: loose", "`loose`"),
        ("problem.yaml", "validator_flags: float_tolerance 1", "lets 0 pass"),
        ("problem.yaml", "name: [", "problem.yaml"),
        ("problem.yaml", "", "give --time-limit"),
        ("data/secret/1.yaml", "args: [a]", "`args`"),
        ("data/secret/1.files/a", "", "`.files`"),
        ("include/cpp/a.h", "", "`include`"),
        ("output_validators/a/a.py", "", "would be ignored"),
        ("data/secret/testdata.yaml", "grader_flags: always_accept", "`always_accept`"),
        ("data/secret/testdata.yaml", "output_validator_flags: {flags: loose}", "`loose`"),
        ("data/secret/testdata.yaml", "output_validator_flags: {a: b}", "testdata.yaml"),
        ("data/secret/2.ans", "", "no partner"),
        ("data/secret/2.IN", "", "no partner"),
        ("data/extra/2.in", "", "no partner"),
    ] {
        let home = Home::with(&[
            ("problem.yaml", b""),
            ("data/secret/1.in", b""),
            ("data/secret/1.ans", b""),
            ("include/.gitkeep", b""),
            ("output_validators/README", b""),
            (path, text.as_bytes()),
        ]);
        let (code, text) = home.run("verify . --command true", &[]);
        assert!(code == 2 && text.contains(name), "{name}: {text}");
    }
}

#[test]
fn stress_keeps_the_smallest_failure_and_trusts_no_wrong_reference() {
    let generator = "fn main() { let seed: u32 = std::env::args().nth(1).unwrap().parse().unwrap(); \
        println!(\"{}\", [7000, 70, 5, 700][seed as usize % 4]); }";
    let home = Home::with(&[
        ("twice/1.in", b"3\n"),
        ("twice/1.out", b"6\n"),
        ("make.rs", generator.as_bytes()),
    ]);
    home.add(&[
        ("right.rs", printing("2 * n")),
        ("wrong.rs", printing("2 * n % 200")),
        ("same.rs", printing("n")),
        ("fixed.rs", "fn main() { println!(\"4\") }".into()),
        ("free.rs", "fn main() { println!(\"{}\", std::process::id()) }".into()),
    ]);
    // The time must do for a dozen runs, and outside Linux each run needs a new supervisor.
    let seconds = if cfg!(target_os = "linux") { 2 } else { 10 };
    let stress = &format!(
        "stress twice --seconds {seconds} --generator make.rs --solution wrong.rs --reference"
    );
    let (code, reports) = home.json(stress, &["right.rs"]);
    assert!(code == 1 && reports[0]["input"] == "700\n", "{reports:?}");
    let (code, text) = home.run("verify twice --input twice-failure.in --solution wrong.rs", &[]);
    assert!(code == 1 && text.contains("expected: 1400"), "{text}");

    let with = |generator| {
        format!(
            "stress twice --seconds {seconds} --solution right.rs --reference right.rs --generator {generator}"
        )
    };
    let (code, text) = home.run(&with("make.rs"), &[]);
    assert!(
        code == 0 && text.contains("No failure in 5 cases") && text.contains("5 were distinct"),
        "{text}"
    );

    for (words, why) in [
        (with("fixed.rs"), "ignores its seed"),
        (with("free.rs"), "does not follow its seed"),
        ("verify tempter --tolerance 1 --solution wrong.rs".into(), "a problem of your own"),
        (format!("{stress} same.rs"), "same.rs gets WA on 1"),
        ("stress twice --solution wrong.rs".into(), "needs --generator"),
        ("stress twice --generator make.rs --solution wrong.rs".into(), "--reference"),
        ("stress tempter --generator make.rs --solution wrong.rs".into(), "its own generator"),
        ("stress thrice --solution wrong.rs".into(), "no such problem"),
    ] {
        let (code, text) = home.run(&words, &[]);
        assert!(code == 2 && text.contains(why), "{text}");
    }
}

#[test]
#[ignore = "needs g++, python3 and Landlock"]
fn causes_that_need_no_knowledge_say_nothing_of_grids() {
    let home = Home::with(&[
        ("t/1.in", b"9\n"),
        ("t/1.ans", b"Odd\n9\n"),
        ("t/2.in", b"10\n"),
        ("t/2.ans", b"Even\n10\n"),
    ]);
    let programs = [
        ("endless.py", "while True: print('Odd' * 99)"),
        ("exception.py", "print([1][int(input())])"),
        ("exit-code.py", "n = int(input())\nprint(['Even', 'Odd'][n % 2], n, sep='\\n')\nexit(1)"),
        ("extra-output.py", "n = int(input('n? '))\nprint(['Even', 'Odd'][n % 2], n, sep='\\n')"),
        ("flaky.py", "import random\nprint(random.random())"),
        ("no-output.py", "input()"),
        ("stops-early.py", "print(['Even', 'Odd'][int(input()) % 2])"),
        (
            "undefined-behaviour.cpp",
            "#include <cstdio>\nint a[4];\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", a[n]); }",
        ),
        ("wording.py", "n = int(input())\nprint(['even', 'odd'][n % 2], n)"),
    ];
    for (name, source) in programs {
        home.write(&format!("class/{name}"), source.as_bytes());
    }
    let reports = home.json("grade t class", &[]).1;
    assert_eq!(reports.len(), programs.len());
    for report in reports {
        assert_eq!(ids(&report, "causes"), [report["student"].as_str().unwrap()], "{report}");
        assert!(
            ["cell", "grid", "row", "0 0 0"]
                .iter()
                .all(|word| !report["causes"].to_string().contains(word)),
            "{report}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs gcc"]
fn the_common_causes_follow_the_same_rules_as_in_a_built_in_problem() {
    use crate::{PRINT_SUM, adding};

    let home = Home::with_sums(2);
    let on_stack = "volatile char table[300 << 20]; table[a] = 1;";
    let crashes_once = format!(
        r#"if (!fopen({log:?}, "r")) {{ fclose(fopen({log:?}, "w")); return 3; }}"#,
        log = home.path("log").display().to_string()
    );
    home.add(&[
        ("class/a.c", adding("", &format!("{on_stack} {PRINT_SUM}"))),
        ("class/b.c", adding("#include <time.h>", r#"printf("%ld\n", (long)time(0));"#)),
        ("class/c.c", adding("", &format!("{crashes_once} {PRINT_SUM}"))),
    ]);
    let (_, reports) = home.json("grade sums class --no-sandbox", &[]);
    let causes: Vec<_> = reports.iter().map(|report| ids(report, "causes")).collect();
    assert_eq!(causes, [["big-table"], ["flaky"], ["flaky"]], "{reports:?}");
}

#[test]
#[ignore = "needs gcc, javac, python3 and Landlock"]
fn what_a_student_is_told_fits_their_program() {
    let java = |body: &str| {
        format!(
            "import java.util.*;\npublic class Sum {{ public static void main(String[] x) {{ {body} }} }}"
        )
    };
    let c = |body: &str| format!("#include <stdio.h>\nint main(void) {{ {body} }}");
    let next = "new Scanner(System.in).nextInt()";
    let home = Home::with(&[("t/1.in", b"1\n2\n"), ("t/1.ans", b"3\n")]);
    for (name, source, said, unsaid) in [
        ("a.java", java("System.out.print(3);"), "AC", "HDU"),
        (
            "b.java",
            java(&format!("System.out.print({next} + {next});")),
            "Make one `Scanner`",
            "statement",
        ),
        ("c.java", java("new LinkedList<Long>().remove();"), "NoSuchElement", "input holds"),
        ("d.java", java("int a = b;"), "d.java:2: error", "Sum.java"),
        ("e.c", c("prinft(\"3\");"), "e.c: undefined reference to `prinft'", "ld returned"),
        (
            "f.c",
            c("volatile char a[1500000000]; a[0] = 1; return a[0];"),
            "undefined-behaviour",
            "recursion",
        ),
        ("h.py", "print(1 +)".into(), "\\\"h.py\\\", line 1", "solution"),
        ("i.py", "import math\nmath.sqrt(-1)".into(), "ValueError", "input holds"),
    ] {
        home.write(&format!("{name}s/{name}"), source.as_bytes());
        let report = home.json("grade t", &[&format!("{name}s")]).1[0].to_string();
        assert!(report.contains(said) && !report.contains(unsaid), "{report}");
    }
}

#[test]
#[ignore = "needs g++"]
fn a_fix_says_what_it_was_checked_against() {
    let right = solution("robot-motion", "accepted/walk.cpp");
    let [misworded, wrong] = [("to exit", "to leave"), ("row >= 0", "row > 0")]
        .map(|(line, slip)| crate::spoiled(&right, line, slip));
    let home = Home::with(&[("a.cpp", misworded.as_bytes()), ("c.cpp", wrong.as_bytes())]);
    assert_eq!(home.run("package robot-motion --out .", &[]).0, 0);
    let (code, text) =
        home.run("fix robotmotion --seconds 240 --solution a.cpp --write b.cpp", &[]);
    assert!(
        code == 0 && text.contains("all 20 tests") && text.contains("these tests alone"),
        "{text}"
    );
    assert_eq!(home.read("b.cpp"), right);
    let (code, text) = home.run("fix robotmotion --seconds 240 --solution c.cpp", &[]);
    assert!(code == 1 && text.contains("give --generator and --reference"), "{text}");
}
