//! `grade`, from a platform's export to its marks and feedback.

use std::io::{Cursor, Write};

use crate::{Home, rows, solution, spoiled};

const SUMS: [(&str, &[u8]); 8] = [
    ("sums/sample.in", b"1 2\n"),
    ("sums/sample.ans", b"Sum 3\n"),
    ("sums/a.in", b"5 7\n"),
    ("sums/a.ans", b"Sum 12\n"),
    ("sums/b.in", b"0 4\n"),
    ("sums/b.ans", b"Sum 4\n"),
    ("sums/c.in", b"90 9\n"),
    ("sums/c.ans", b"Sum 99\n"),
];

/// A program that runs `body` with its two numbers, `a` and `b`.
fn with_numbers(body: &str) -> Vec<u8> {
    let read = "let text = std::io::read_to_string(std::io::stdin()).unwrap(); \
        let [a, b] = [0, 1].map(|at| text.split_whitespace().nth(at).unwrap().parse::<u32>().unwrap());";
    format!("fn main() {{\n{read}\n{body}\n}}\n").into()
}

fn right() -> Vec<u8> {
    with_numbers("println!(\"Sum {}\", a + b);")
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn one_command_turns_a_moodle_zip_into_what_moodle_takes_back() {
    let typed = format!(
        "<p>Hello</p><pre>{}</pre>",
        html_escape::encode_text(str::from_utf8(&right()).unwrap())
    );
    let marked_up = with_numbers("println!(\"Sum {}\", a.max(b)); // </pre><script>");
    let main = [&b"mod sum;\n"[..], &with_numbers("println!(\"Sum {}\", sum::of(a, b));")].concat();
    let parts = zipped(&[
        ("p/main.rs", &main),
        ("p/sum.rs", b"pub fn of(a: u32, b: u32) -> u32 { a + b }"),
    ]);
    let export = zipped(&[
        ("<b>A_1_assignsubmission_file/a.rs", &marked_up),
        ("B_2_assignsubmission_file/hw.zip", &parts),
        ("C_3_assignsubmission_file/draft.rs", b"fn main() {}"),
        ("C_3_assignsubmission_onlinetext/onlinetext.html", typed.as_bytes()),
        ("D_4_assignsubmission_file/report.pdf", b"%PDF"),
        ("E_5_assignsubmission_file/code.txt", &right()),
    ]);
    let sheet = "\u{feff}标识符,姓名,成绩\r\n参与者1,<b>A,\r\n参与者2,B,\r\n参与者3,C,\r\n参与者4,D,\r\n参与者6,F,\"7\"\r\n";
    let home = Home::with(
        &[&SUMS[..], &[("export.zip", &export), ("sheet.csv", sheet.as_bytes())]].concat(),
    );
    let (code, text) = home.run(
        "grade sums export.zip --no-sandbox --gradebook sheet.csv --column 成绩 --show-tests --out-of 10 --marks out.csv --feedback out.zip",
        &[],
    );
    assert!(
        code == 0
            && text.contains("no one row for E 5")
            && text.contains("best of 2: onlinetext.html"),
        "{text}"
    );
    let filled = sheet.replace("A,", "A,3.3").replace("B,", "B,10").replace("C,", "C,10");
    assert_eq!(home.read("out.csv"), filled, "{text}");

    let mut pages =
        zip::ZipArchive::new(std::fs::File::open(home.path("out.zip")).unwrap()).unwrap();
    assert_eq!(pages.len(), 5);
    let mut page = |name| {
        std::io::read_to_string(
            pages.by_name(&format!("{name}_assignsubmission_file_feedback.html")).unwrap(),
        )
        .unwrap()
    };
    let wrong = page("b-A_1");
    assert!(
        wrong.contains("(WA): 3.3 of 10")
            && wrong.contains("passes 1 of 3")
            && wrong.contains("<pre>5 7</pre>"),
        "{wrong}"
    );
    assert!(
        !wrong.contains("<script")
            && !wrong.contains("<b>A")
            && page("D_4").contains("no program was found")
    );
}

#[test]
fn each_export_gives_each_student_one_row() {
    let mut gbk = zipped(&[
        ("2021001-XXXX.zip", &zipped(&[("a.rs", &right())])),
        ("2021002-b.zip", &zipped(&[])),
    ]);
    while let Some(at) = gbk.windows(4).position(|name| name == b"XXXX") {
        gbk[at..at + 4].copy_from_slice(&encoding_rs::GBK.encode("李四").0);
    }
    let metadata = "---\nsubmission_5:\n  :submitters:\n  - :name: A\n    :sid: '01'\n  - :name: =B\n    :sid: 2\n";
    let exports = [
        (gbk, vec!["李四|2021001|AC|100", "b|2021002|none|"]),
        (
            zipped(&[
                ("export/submission_5/a.rs", &right()),
                ("export/submission_metadata.yml", metadata.as_bytes()),
            ]),
            vec!["A|01|AC|100", "'=B|2|AC|100"],
        ),
        (
            zipped(&[
                ("ab_LATE_7_80_a-1.rs", &right()),
                ("ab_LATE_7_81_a.pdf", b""),
                ("c\x1bd_8_link.html", b"<a>"),
            ]),
            vec!["ab|7|AC|100", "c\u{fffd}d|8|none|"],
        ),
    ];
    for (export, wanted) in exports {
        let home = Home::with(&[&SUMS[..], &[("export.zip", &export)]].concat());
        let (code, text) = home.run("grade sums export.zip --no-sandbox --marks marks.csv", &[]);
        assert_eq!(
            (code, rows(&home.read("marks.csv"), &[0, 1, 3, 4])),
            (0, wanted.iter().map(|&row| row.into()).collect()),
            "{text}"
        );
    }
}

#[test]
fn an_archive_past_a_limit_costs_only_its_own_row() {
    let deep = (0..4).fold(zipped(&[("a.rs", &right())]), |inner, _| zipped(&[("in.zip", &inner)]));
    let names: Vec<_> = (0..10_001).map(|number| format!("{number}.png")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let tools: Vec<_> = names.iter().map(|name| format!(".venv/{name}")).collect();
    let right = right();
    let mut with_tools: Vec<_> = tools.iter().map(|name| (name.as_str(), &b""[..])).collect();
    with_tools.push(("a.rs", &right));
    let class: [(&str, &[u8]); 7] = [
        ("class/broken.zip", b"PK"),
        ("class/deep.zip", &deep),
        ("class/escapes.zip", &zipped(&[("../../../a.rs", &right), ("../../../b.h", b"")])),
        ("class/large.zip", &zipped(&[("a.rs", &vec![b' '; 2 << 20])])),
        ("class/many.zip", &zipped(&many)),
        ("class/other.rar", b"Rar!"),
        ("class/tools.zip", &zipped(&with_tools)),
    ];
    let home = Home::with(&[&SUMS[..], &class].concat());
    // The second run must not take the first one's files for a student.
    for _ in 0..2 {
        let words =
            "grade sums class --no-sandbox --marks class/marks.csv --feedback class/out/pages";
        assert_eq!(home.run(words, &[]).0, 0);
    }
    let rows = rows(&home.read("class/marks.csv"), &[0, 3, 5]);
    let wanted = [
        "damaged",
        "only 4 deep",
        "escapes|AC",
        "over 1 MiB",
        "10000 files",
        "only zip",
        "tools|AC",
    ];
    assert!(
        rows.len() == 7 && rows.iter().zip(wanted).all(|(row, words)| row.contains(words)),
        "{rows:?}"
    );
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_a_student_but_a_students_link_leads_nowhere() {
    check_links(&["--no-sandbox"]);
}

#[cfg(unix)]
pub fn check_links(options: &[&str]) {
    let home = Home::with(
        &[&SUMS[..], &[("elsewhere/a.rs", &right()), ("class/b/notes.pdf", b"")]].concat(),
    );
    for (target, link) in
        [("elsewhere", "class/a"), ("elsewhere/a.rs", "class/b/a.rs"), ("class/b", "class/b/again")]
    {
        std::os::unix::fs::symlink(home.path(target), home.path(link)).unwrap();
    }
    assert_eq!(home.run("grade sums class --marks marks.csv", options).0, 0);
    let sheet = home.read("marks.csv");
    assert!(rows(&sheet, &[0, 3]) == ["a|AC", "b|none"] && sheet.contains("leads out"), "{sheet}");
}

#[test]
fn marks_follow_the_rule_in_a_problem_of_ones_own() {
    check_marks(&["--no-sandbox"]);
}

pub fn check_marks(options: &[&str]) {
    let home = Home::with(&SUMS);
    let bodies = [
        ("constant", "println!(\"Sum 12\");", "WA|33"),
        ("endless", "while a != 5 && a != 0 {} println!(\"Sum {}\", a + b);", "TLE|66"),
        (
            "hoarder",
            "std::hint::black_box(vec![1_u8; 99 << 20]); println!(\"Sum {}\", a + b);",
            "MLE|0",
        ),
        ("misworded", "println!(\"Numbers? sum {}\", a + b);", "WA|0"),
        ("slow", "while a > 50 {} println!(\"Sum {}\", a + b);", "TLE|66"),
        ("wrong", "println!(\"Sum {}\", (a + b) % 50);", "WA|66"),
    ];
    for (name, body, _) in &bodies {
        home.write(&format!("class/{name}.rs"), &with_numbers(body));
    }
    let (_, text) =
        home.run("grade sums class --marks marks.csv --time-limit 0.5 --memory-limit 32", options);
    assert_eq!(rows(&home.read("marks.csv"), &[3, 4]), bodies.map(|body| body.2), "{text}");
    assert!(text.contains("1 × extra-output"), "{text}");
}

#[test]
#[ignore = "needs g++, python3 and Landlock"]
fn marks_follow_the_rule_in_every_language() {
    let cpp = solution("tempter", "accepted/search.cpp");
    let python = solution("tempter", "accepted/search.py");
    let home = Home::with(&[]);
    home.add(&[
        ("class/a.cpp", spoiled(&cpp, "\"YES\"", "\"Yes\"")),
        ("class/b.py", spoiled(&python, "\"YES\"", "\"Yes\"")),
        ("class/c.cpp", spoiled(&cpp, "\"YES\" : \"NO\"", "\"1\" : \"0\"")),
        ("class/d.cpp", spoiled(&cpp, "\"YES\"", "\"NO\"")),
        ("class/e.cpp", solution("tempter", "time_limit_exceeded/no-open-cell-cut.cpp")),
        ("class/f.cpp", solution("tempter", "wrong_answer/breadth-first.cpp")),
        (
            "class/g.cpp",
            spoiled(&solution("tempter", "wrong_answer/breadth-first.cpp"), "\"YES\"", "\"Yes\""),
        ),
        ("class/h.cpp", spoiled(&cpp, "\"YES\" : \"NO\"", "\"0\" : \"1\"")),
    ]);
    let (_, text) = home.run("grade tempter class --marks marks.csv --feedback pages", &[]);
    let marks: Vec<u32> =
        rows(&home.read("marks.csv"), &[4]).iter().map(|mark| mark.parse().unwrap()).collect();
    // A test whose answers are all NO is passed in full.
    assert!(marks[..3].iter().all(|mark| (90..96).contains(mark)) && marks[3] == 0, "{text}");
    assert!(
        (90..=96).contains(&marks[4]) && (1..=marks[5]).contains(&marks[6]) && marks[7] == 0,
        "{text}"
    );
    let page = home.read("pages/f.html");
    assert!(
        page.contains("<svg") && page.contains("shortest-only") && !page.contains("href"),
        "{page}"
    );
}

#[test]
#[ignore = "needs g++, javac, python3 and Landlock"]
fn a_program_may_be_in_several_files() {
    let home = Home::with(&SUMS);
    let java_sum = "public class Sum { static int of(int a, int b) { return a + b; } public static void main(String[] x) {} }";
    let files = [
        (
            "class/a/src/main.cpp",
            "#include \"sum.h\"\n#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << \"Sum \" << sum(a, b); }",
        ),
        ("class/a/src/solution.cpp", "int sum(int a, int b) { return a + b; }"),
        ("class/a/include/sum.h", "int sum(int, int);"),
        (
            "class/b/Main.java",
            "public class Main { public static void main(String[] x) { java.util.Scanner in = new java.util.Scanner(System.in); System.out.println(\"Sum \" + Sum.of(in.nextInt(), in.nextInt())); } }",
        ),
        ("class/b/Sum.java", java_sum),
        (
            "class/c/main.py",
            "from solution import total\nif __name__ == '__main__':\n    print('Sum', total(input()))",
        ),
        ("class/c/solution.py", "def total(line):\n    return sum(map(int, line.split()))"),
        (
            "class/d/main.c",
            "#include <stdio.h>\nint main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"Sum %d\", a + b); }",
        ),
        ("class/d/scrap.c", "for (;;"),
    ];
    home.add(&files.map(|(path, text)| (path, text.into())));
    let (_, text) = home.run("grade sums class --marks marks.csv", &[]);
    let wanted = ["a/src/main.cpp|AC", "b/Main.java|AC", "c/main.py|AC", "d/main.c|AC"];
    assert_eq!(rows(&home.read("marks.csv"), &[2, 3]), wanted, "{text}");
    for source in ["class/b/Main.java", "class/c/main.py"] {
        let (code, text) = home.run("verify sums --solution", &[source]);
        assert_eq!(code, 0, "{text}");
    }
}

#[test]
#[ignore = "needs g++ and Landlock"]
fn headers_that_are_compiled_once_change_no_result() {
    const ALL: &str = "#include <bits/stdc++.h>\n";
    let main = "int main() { long a, b; std::cin >> a >> b; std::vector<long> v{a + b}; std::cout << \"Sum \" << v[0] << '\\n'; }";
    let odd = [
        format!("{ALL}{ALL}{main}"),
        format!("#define _GLIBCXX_DEBUG\n{ALL}__gnu_debug::vector<int> known;\n{main}"),
        format!("{ALL}using namespace std;\nint data;\nint get() {{ return data; }}\n{main}"),
        format!("{ALL}{}", main.replace("v[0]", "v[0] + 0 * v[a + b]")),
        format!("{ALL}{}", main.replace("v[0]", "v")),
    ];
    let results = |others: usize| {
        let home = Home::with(&SUMS);
        let sources = odd.iter().cloned().chain(vec![format!("{ALL}{main}"); others]);
        for (index, source) in sources.enumerate() {
            home.write(&format!("class/{index:03}.cpp"), source.as_bytes());
        }
        let reports = home.json("grade sums class --jobs 2", &[]).1;
        let told = |report: &serde_json::Value| {
            ["verdict", "warnings", "error"].map(|key| report[key].clone())
        };
        reports.iter().take(odd.len()).map(told).collect::<Vec<_>>()
    };
    let alone = results(0);
    assert!(
        alone[3][1].to_string().contains("undefined-behaviour") && alone[4][0] == "CE",
        "{alone:?}"
    );
    assert_eq!(results(4), alone);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_rows_that_are_done_and_any_earlier_result() {
    check_ctrl_c(&["--no-sandbox"]);
}

#[cfg(unix)]
pub fn check_ctrl_c(options: &[&str]) {
    use std::io::BufRead;
    let class: [(&str, &[u8]); 2] =
        [("class/a.rs", &right()), ("class/b.rs", b"fn main() { loop {} }")];
    let home = Home::with(&[&SUMS[..], &class].concat());
    for (marks, pages) in [("marks.csv", "pages"), ("marks.partial.csv", "pages.partial")] {
        let mut command = home.command(
            "grade sums class --json --time-limit 60 --marks marks.csv --feedback pages",
            options,
        );
        let mut grade = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        std::io::BufReader::new(grade.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        std::process::Command::new("kill")
            .args(["-INT", &grade.id().to_string()])
            .status()
            .unwrap();
        assert_eq!(grade.wait().unwrap().code(), Some(130));
        assert_eq!(rows(&home.read(marks), &[0, 4]), ["a|100"]);
        assert!(
            home.path(pages).join("a.html").exists() && !home.path(pages).join("b.html").exists()
        );
        home.add(&[("marks.csv", home.read("marks.csv") + "b,,b.rs,AC,100,\r\n")]);
    }
    assert_eq!(rows(&home.read("marks.csv"), &[0]), ["a", "b", "b"]);
}

#[test]
fn no_output_replaces_an_input_another_output_or_a_strangers_file() {
    let files: [(&str, &[u8]); 7] = [
        ("class/a.rs", &right()),
        ("class/b.html", b"<p>Hello</p>"),
        ("sums/empty.txt", b""),
        ("sheet.csv", b"Name,Lab\na,\nb,7\n"),
        ("other.csv", b"Name,Lab\na,1\nc,2\n"),
        ("other.zip", &zipped(&[("a.html", b"mine")])),
        ("lone.ans", b"mine"),
    ];
    let home = Home::with(&[&SUMS[..], &files].concat());
    let fill = "grade sums class --no-sandbox --gradebook sheet.csv --column Lab --marks";
    home.write("make.rs", br#"fn main() { println!("1 {}", std::env::args().nth(1).unwrap()) }"#);
    let stress =
        "stress sums --solution class/a.rs --generator make.rs --reference class/a.rs --save";
    for (words, why) in [
        ("grade sums class --marks sheet.csv", "something else"),
        ("grade sums class --csv class/a.rs", "a part of the class"),
        ("grade sums class --marks sums/empty.txt", "a part of the problem"),
        ("grade sums class --feedback class", "a part of the class"),
        ("grade sums class --feedback other.zip", "something else"),
        ("grade sums class --marks new.csv --csv ./new.csv", "--marks writes it too"),
        ("grade sums class --marks new/a.html --feedback new", "--marks writes it too"),
        (&format!("{fill} other.csv"), "something else"),
        (&format!("{fill} new.csv --csv sheet.csv"), "it is the gradebook"),
        (&format!("{stress} sums/a.in"), "a part of the problem"),
        (&format!("{stress} lone.in"), "lone.ans: it would be lost"),
        (&format!("{stress} new.ans"), "its answer goes there"),
        ("stress tempter --solution class/a.rs --save class/a.rs", "your program"),
    ] {
        let (code, text) = home.run(words, &[]);
        assert!(code == 2 && text.contains(why), "{words}: {text}");
    }
    assert!(files.iter().all(|(name, bytes)| std::fs::read(home.path(name)).unwrap() == *bytes));
    assert_eq!(home.run(fill, &["sheet.csv", "--out-of", "7.5"]).0, 0);
    assert_eq!(home.read("sheet.csv"), "Name,Lab\na,7.5\nb,7\n");
}

#[test]
fn a_page_shows_nothing_of_a_secret_test_unless_asked() {
    let home = Home::with(
        &[&SUMS[..], &[("sums/4321.in", b"4321 1"), ("sums/4321.ans", b"Sum 4322")]].concat(),
    );
    let spills = ["println!(\"Got {a} too\")", "panic!(\"{a}\")", "print!(\"{a}\"); return"];
    for (name, spill) in spills.iter().enumerate() {
        let body = format!("if a > 999 {{ {spill}; }} println!(\"Sum {{}}\", a + b);");
        home.write(&format!("class/{name}.rs"), &with_numbers(&body));
    }
    for option in [&[][..], &["--show-tests"]] {
        assert_eq!(home.run("grade sums class --no-sandbox --feedback pages", option).0, 0);
        for name in 0..spills.len() {
            let page = home.read(&format!("pages/{name}.html"));
            assert!(
                page.contains("75 of 100") && page.contains("432") != option.is_empty(),
                "{page}"
            );
        }
    }
}

#[test]
fn a_validator_that_fails_gives_no_mark_and_no_word_to_the_student() {
    check_failing_validator(&["--no-sandbox"]);
}

pub fn check_failing_validator(options: &[&str]) {
    let home = Home::with(&[
        ("p/problem.yaml", b"validation: custom\nlimits: {time_limit: 1}"),
        (
            "p/output_validators/v.rs",
            b"fn main() { eprintln!(\"wanted 4321\"); std::process::abort() }",
        ),
        ("p/data/secret/1.in", b"1 2"),
        ("p/data/secret/1.ans", b"4321"),
        ("class/a.rs", &right()),
        ("sheet.csv", b"Name,Lab\na,8\n"),
    ]);
    let (code, reports) = home.json(
        "grade p class --gradebook sheet.csv --column Lab --marks sheet.csv --feedback pages",
        options,
    );
    assert!(
        code == 2 && reports[0]["verdict"] == "JE" && reports[0]["mark"].is_null(),
        "{reports:?}"
    );
    assert!(
        home.read("sheet.csv") == "Name,Lab\na,8\n" && !home.read("pages/a.html").contains("4321")
    );
}
