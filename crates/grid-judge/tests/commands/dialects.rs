//! Right programs as people really write them, and the advice where one cannot be built.

use std::fs;

use serde_json::Value;

use crate::{Home, PRINT_SUM, adding, ids, rows};

/// Judges `source`, saved as `name`, on one case whose answer is `YES`.
pub fn judge(name: &str, source: impl AsRef<[u8]>) -> Value {
    let home = Home::with(&[
        ("one.in", b"2 2 1\nSD\n..\n0 0 0\n"),
        ("one.ans", b"YES\r\n"),
        (name, source.as_ref()),
    ]);
    let (_, mut reports) =
        home.json("verify tempter --fixtures .", &[&format!("--solution={name}")]);
    assert_eq!(
        fs::read_dir(home.path("")).unwrap().count(),
        3,
        "something was left in the user's folder"
    );
    reports.remove(0)
}

fn passes(name: &str, source: impl AsRef<[u8]>, warnings: &[&str]) {
    let report = judge(name, source);
    assert!(report["verdict"] == "AC" && ids(&report, "warnings") == warnings, "{report}");
}

#[test]
#[ignore = "needs g++"]
fn old_and_windows_code_builds() {
    let old = b"#include <stdio.h>\nvoid main () { char s[99]; __int64 n; gets(s); // \xd5\x5c\n\
        sprintf(s, \"%I64d\", n = 1); puts(s[0] == '1' ? \"YES\" : \"NO\"); return; }";
    passes("a b'; $(x).cpp", old, &["dialect"]);
    passes("void.c", "#include <stdio.h>\nvoid main(void) { puts(\"YES\"); }", &["dialect"]);
    passes("-o.c", "/* void main() */ main() { puts(\"YES\"); return 0; }", &[]);
    passes(
        "gets.c",
        "int main() { char s[99]; gets(s); for (int i = 4; i < strlen(s); i++) puts(\"YES\"); }",
        &[],
    );
    passes(
        "bits.cpp",
        "#include <bits/stdc++.h>\nmain() { std::vector<int> v; puts(\"YES\"); system(\"pause\"); }",
        &[],
    );
    let studio = r#"#include "stdafx.h"
        #include <conio.h>
        #include <windows.h>
        typedef long long __int64;
        int _tmain(int, _TCHAR *[]) {
            int t; char first, row[9], copy[9];
            scanf_s("%*d %*d %d %c%s", &t, &first, 1, row, 9);
            strcpy_s(copy, 9, row); Sleep(1); getch();
            printf_s(t == 1 && first == 'S' && copy[0] == 'D' ? "YES\n" : "NO\n");
            return 0;
        }"#;
    passes("studio.cpp", studio, &[]);
    passes(
        "old.cpp",
        "#include <iostream.h>\nint count; int main() { cout << \"YES\" << endl; }",
        &[],
    );
}

/// Each of the `files` lies in the folder of a student, all of whom must get full marks.
fn all_pass(files: &[(&str, String)]) {
    let home = Home::with_sums(1);
    for (path, text) in files {
        home.write(&format!("class/{path}"), text.as_bytes());
    }
    for option in [&[][..], &["--no-sandbox"]] {
        let (code, text) = home.run("grade sums class --marks marks.csv", option);
        assert!(
            code == 0 && rows(&home.read("marks.csv"), &[4]).iter().all(|mark| mark == "100"),
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs g++, javac and Landlock"]
fn what_builds_on_a_students_own_machine_builds_here() {
    let java = "package hw;\npublic class Main { public static void main(String[] x) { System.out.println(Sum.of(1, 5)); } }";
    let generic = r#"auto add = [](auto x, auto y) { return x + y; }; size[0] = add(a, b); printf("%d\n", size[0]);"#;
    let windows = r#"char text[20], word[] = "cBa"; getch();
        if (!stricmp(strupr(strrev(word)), "abc") && word[0] == 'A' && itoa(-255, text, 16)[7] == '1') puts(itoa(a + b, text, 10));"#;
    let wide = r#"char text[30]; long long sum; sprintf(text, "%20I64d", (a + 0LL + b) << 40); sscanf(text, "%I64d", &sum);
        printf("%I64d\n", sum >> 40);"#;
    all_pass(&[
        (
            "pause/a.c",
            adding(
                "#include <stdlib.h>",
                &format!(r#"system("cls"); {PRINT_SUM} return system("pause > nul");"#),
            ),
        ),
        ("cpp14/a.cpp", adding("#include <vector>\nusing namespace std;\nint size[9];", generic)),
        (
            "cpp23/a.cpp",
            adding(
                "#include <string>",
                &format!(r#"if (std::string("a").contains('a')) {PRINT_SUM}"#),
            ),
        ),
        ("common/main.c", adding("#include \"g.h\"", r#"total = a; printf("%d\n", add(b));"#)),
        ("common/g.h", "int total;\nint add(int b);\n".into()),
        ("common/g.c", "#include \"g.h\"\nint add(int b) { return total + b; }\n".into()),
        (
            "headers/src/a.cpp",
            adding(
                "#include <bits\\stdc++.h>\n#include <Math.h>\n#include \"..\\Inc\\Add.h\"",
                PRINT_SUM,
            ),
        ),
        ("headers/inc/add.h", String::new()),
        ("strings/a.c", adding("#include <string.h>", windows)),
        (
            "wide/a.cpp",
            adding("#include <cstdio>", &wide.replace("printf(\"%I", "std::printf(\"%I")),
        ),
        ("junit/main/hw/Main.java", java.into()),
        (
            "junit/main/hw/Sum.java",
            "package hw;\nclass Sum { static int of(int a, int b) { return a + b; } }".into(),
        ),
        (
            "junit/test/hw/SumTest.java",
            "package hw;\nimport org.junit.Test;\nclass SumTest { Sum sum; }".into(),
        ),
    ]);
}

#[test]
#[ignore = "needs g++ and Landlock"]
fn no_help_for_a_dialect_breaks_a_valid_program() {
    let only_if = |test: &str| format!("if ({test}) {PRINT_SUM}");
    all_pass(&[
        (
            "format/a.c",
            adding(
                "#include <string.h>",
                &only_if(r#"strlen("%I64d") == 5 && snprintf(0, 0, "%%I64d") == 5"#),
            ),
        ),
        (
            "member/a.cpp",
            adding("struct Game { void main() {} };", &format!("Game().main(); {PRINT_SUM}")),
        ),
        (
            "raw/a.cpp",
            adding("const char text[] = R\"(;\nmain() {)\";", &only_if("sizeof text == 11")),
        ),
        (
            "own/a.c",
            adding(
                "int itoa(int n) { return n; }\nint getch(void);",
                &only_if("itoa(getch()) == 7"),
            ),
        ),
        ("own/keys.c", "int getch(void) { return 7; }".into()),
        (
            "secure/a.c",
            adding(
                "int (*printf_s)(const char *, ...) = printf;",
                &PRINT_SUM.replace("printf", "printf_s"),
            ),
        ),
        (
            "system/a.cpp",
            adding(
                "struct Os { int system(const char *) { return 7; } };",
                &only_if(r#"Os().system("pause") == 7"#),
            ),
        ),
        ("typed/a.cpp", "#include <cstdio>\nint // the entry\nmain() { puts(\"6\"); }".into()),
    ]);
}

#[test]
#[ignore = "needs g++ and python3"]
fn what_cannot_be_built_gets_its_cause_and_cure() {
    for (name, source, advice) in [
        ("a.cpp", "int main() { for (int i = 0; i < 2; i++) {} return i; }", "Declare `i` before"),
        ("a.cpp", "#include <math.h>\nint y1; int main() {}", "`my_y1`"),
        ("a.cpp", "#include <string.h>\nint index[4][4]; int main() {}", "`my_index`"),
        ("a.c", "#include <time.h>\nint time; int main() {}", "`my_time`"),
        ("a.cpp", "int main() { int n = 0\n for (int i = 0; i < 2; i++) n += i; }", "says:"),
        ("a.py", "print 'YES'", "Python 2"),
        ("a.pas", "begin end.", "Pascal"),
        ("a.cpp", "#error \x1b[2J\n", "[2J"),
    ] {
        let report = judge(name, source);
        let error = report["error"].as_str().unwrap();
        assert!(
            report["verdict"] == "CE"
                && error.contains(advice)
                && error.contains("Visual C++") == advice.starts_with("Declare")
                && !error.contains('\x1b'),
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs javac"]
fn java_has_all_of_its_memory_and_no_more() {
    let java = |class: &str, body: &str| {
        format!("{class} {{ static int[] held; static int deep(int n) {{ return n == 0 ? 0 : 1 + deep(n - 1); }}
            public static void main(String[] x) {{ {body} System.out.println(\"YES\"); }} }}")
    };
    passes(
        "1010.java",
        java("package a.b; // public class Old\npublic final class Dog", ""),
        &["java-main"],
    );
    for body in [
        "held = new int[60 << 18];",
        "deep(400000);",
        "for (int i = 0; i < 99; i++) held = new int[1 << 20];",
    ] {
        passes("Main.java", java("class Main", body), &[]);
    }
    assert_eq!(
        judge("Main.java", java("class Main", "held = new int[70 << 18];"))["verdict"],
        "MLE"
    );
}

#[test]
fn the_stack_is_as_large_as_the_memory() {
    let deep = "fn main() { let mut pad = [1_u8; 20 << 20]; std::hint::black_box(&mut pad); println!(\"YES\"); }";
    passes("my dog.rs", deep, &[]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs g++"]
fn pages_that_children_share_count_once() {
    let forks = "#include <cstdio>\n#include <cstring>\n#include <unistd.h>\nchar table[20 << 20];
        int main() { memset(table, 1, sizeof table); bool is_child = !fork() || !fork(); usleep(200000);
        if (!is_child) puts(table[getpid() % 9] ? \"YES\" : \"NO\"); }";
    let home = Home::with(&[("one.in", b"2 2 1 SD .."), ("forks.cpp", forks.as_bytes())]);
    let (code, text) =
        home.run("verify tempter --no-sandbox --input one.in --solution forks.cpp", &[]);
    assert_eq!(code, 0, "{text}");
}

#[test]
fn layout_that_real_judges_refuse_is_a_warning() {
    for output in ["YES \\n", "YES"] {
        passes("a.rs", format!("fn main() {{ print!(\"{output}\"); }}"), &["presentation"]);
    }
}

#[test]
#[ignore = "needs javac and python3"]
fn an_exception_is_placed_in_the_users_source() {
    let java = "class Main { public static void main(String[] x) {\n new java.util.Scanner(\"\").next(); } }";
    for (name, source, words) in
        [("Main.java", java, "line 2: NoSuchElement"), ("a.py", "\n[][0]", "line 2: IndexError")]
    {
        let home = Home::with(&[(name, source.as_bytes()), ("one.in", b"2 2 1 SD ..")]);
        let mut verify = home.command("verify tempter --input one.in --solution", &[name]);
        let text =
            String::from_utf8(verify.env("FORCE_COLOR", "1").output().unwrap().stdout).unwrap();
        assert!(text.contains(words), "{text}");
    }
}

#[test]
#[ignore = "needs javac"]
fn a_main_with_no_arguments_runs_where_java_allows_it() {
    let version = std::process::Command::new("javac").arg("-version").output().unwrap().stdout;
    let is_allowed = String::from_utf8(version).unwrap().as_str() >= "javac 25";
    let report = judge("Main.java", "class Main { void main() { System.out.println(\"YES\"); } }");
    assert_eq!(report["verdict"], if is_allowed { "AC" } else { "CE" });
}

#[test]
#[ignore = "needs python3"]
fn advice_on_line_ends_is_in_the_programs_language() {
    let script = "import io, sys\nsys.stdin = io.StringIO(sys.stdin.buffer.read().decode().replace('\\r', '?'))\n";
    let source = script.to_owned() + &crate::solution("robot-motion", "accepted/walk.py");
    let home = Home::with(&[("a.py", source.as_bytes())]);
    let (_, text) = home.run("verify robot-motion --solution a.py", &[]);
    assert!(
        text.contains("(crlf)") && text.contains("strip()") && !text.contains("scanf"),
        "{text}"
    );
}
