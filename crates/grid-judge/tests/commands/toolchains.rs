//! What builds and runs in the user's own shell does so in the judge.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::{Home, PRINT_SUM, adding, rows, told};

/// Grades `class` with some `variables`. Returns the exit code, all that is said, and the marks.
fn grade(home: &Home, variables: &[(&str, &str)], more: &[&str]) -> (i32, String, Vec<String>) {
    let _ = fs::remove_file(home.path("marks.csv"));
    let mut command = home.command("grade sums class --marks marks.csv", more);
    let (code, text) = told(command.envs(variables.iter().copied()));
    (code, text, rows(&home.read("marks.csv"), &[0, 3, 4]))
}

fn shell(home: &Home, line: &str) {
    let mut command = std::process::Command::new("sh");
    assert!(command.args(["-c", line]).current_dir(home.path("")).status().unwrap().success());
}

#[test]
#[ignore = "needs gcc, javac, python3 and Landlock"]
fn each_language_has_its_search_paths() {
    let java = "class Main { public static void main(String[] x) { java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println(Course.add(in.nextInt(), in.nextInt()) * (int) new java.util.Scanner(\"1.5\").nextDouble()); } }";
    let home = Home::with_sums(2);
    home.add(&[
        ("include/course/add.h", "#define ADD(a, b) ((a) + (b))\n".into()),
        (
            "Course.java",
            "public class Course { public static int add(int a, int b) { return a + b; } }".into(),
        ),
        ("modules/course.py", "add = sum\n".into()),
        ("installed.py", "read = input\n".into()),
        ("class/c.c", adding("#include <course/add.h>", r#"printf("%d\n", ADD(a, b));"#)),
        ("class/java.java", java.into()),
        (
            "class/python.py",
            "import course, installed\nprint(course.add(map(int, installed.read().split())))"
                .into(),
        ),
    ]);
    shell(&home, "mkdir jars && javac Course.java && jar cf jars/course.jar Course.class");
    shell(
        &home,
        r#"site=$(PYTHONUSERBASE=user python3 -m site --user-site); mkdir -p "$site" && mv installed.py "$site""#,
    );
    let user = home.path("user").display().to_string();
    let variables = [
        ("CPATH", "include"),
        ("CLASSPATH", ".:jars/*"),
        ("PYTHONPATH", "modules:"),
        ("PYTHONUSERBASE", &user),
        // As on a German system.
        ("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE"),
    ];
    for option in [&[][..], &["--no-sandbox"]] {
        let (_, text, marks) = grade(&home, &variables, option);
        assert_eq!(marks, ["c|AC|100", "java|AC|100", "python|AC|100"], "{text}");
        assert!(
            !text.contains("left out") && text.contains("not confined") != option.is_empty(),
            "{text}"
        );
    }
}

#[test]
#[ignore = "needs gcc and Landlock"]
fn a_path_that_shows_a_secret_is_left_out() {
    let home = Home::with_sums(1);
    home.add(&[
        ("home/notes.h", "6".into()),
        ("class/a/six.h", "6".into()),
        ("class/a/a.c", adding("", PRINT_SUM)),
    ]);
    let users_home = home.path("home").display().to_string();
    for (folder, file) in [("sums", "1.out"), ("class/a", "six.h"), ("home", "notes.h")] {
        home.add(&[(
            "class/b.c",
            adding(&format!("int six =\n#include <{file}>\n;"), r#"printf("%d\n", six);"#),
        )]);
        let flag = format!("-I {folder}");
        for (path, more) in [(folder, &[][..]), ("", &["--compiler-flags", &flag])] {
            let variables = [("HOME", &*users_home), ("CPATH", path)];
            let (_, text, marks) = grade(&home, &variables, more);
            let heading = text.lines().next().unwrap();
            assert!(heading.contains("left out") && heading.ends_with(folder), "{text}");
            assert_eq!(marks, ["a|AC|100", "b|CE|0"], "{text}");
            assert_eq!(
                grade(&home, &variables, &[more, &["--no-sandbox"]].concat()).2[1],
                "b|AC|100"
            );
        }
    }
}

#[test]
#[ignore = "needs gcc and Landlock"]
fn marks_are_not_written_where_programs_can_read() {
    let home = Home::with_sums(1);
    home.add(&[("class/a.c", adding("", PRINT_SUM)), ("course/add.h", String::new())]);
    let (code, text) =
        home.run("grade sums class --compiler-flags -Icourse --feedback course/new/pages", &[]);
    assert!(code == 2 && text.contains("they could read"), "{text}");
}

#[test]
#[ignore = "needs gcc and Landlock"]
fn a_toolchain_that_fails_a_right_program_gives_no_mark() {
    let home = Home::with_sums(1);
    let real = which::which("gcc").unwrap();
    home.add(&[
        ("runtime.c", "int runtime;".into()),
        (
            "own/bin/gcc",
            format!("#!/bin/sh\nexec {} \"$@\" -Wl,--no-as-needed -lruntime\n", real.display()),
        ),
        ("class/a.c", adding("", PRINT_SUM)),
    ]);
    shell(&home, "mkdir runtime && gcc -shared -fPIC runtime.c -o runtime/libruntime.so");
    fs::set_permissions(home.path("own/bin/gcc"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", home.path("own/bin").display(), std::env::var("PATH").unwrap());
    let variables = [("PATH", &*path), ("LIBRARY_PATH", "runtime"), ("LD_LIBRARY_PATH", "runtime")];
    assert_eq!(grade(&home, &variables, &[]).2, ["a|AC|100"]);

    let (code, text, marks) = grade(&home, &variables[..2], &[]);
    assert!(code == 2 && marks == ["a|JE|"] && text.contains("libruntime.so"), "{text}");
    let (code, text) =
        told(home.command("verify sums class/a.c", &[]).envs(variables[..2].to_vec()));
    assert!(code == 2 && text.contains("fails even on a right program"), "{text}");
    let (code, text, marks) =
        grade(&home, &[], &["--compiler-flags", "-Wno-such-thing -fno-such-thing"]);
    assert!(
        code == 2 && marks == ["a|JE|"] && text.contains("with these compiler flags"),
        "{text}"
    );
}

#[test]
#[ignore = "needs g++ and Landlock"]
fn a_courses_flags_decide_what_builds() {
    let home = Home::with_sums(1);
    let unset = "int unset; if (a > 0) unset = a; getchar(); printf(\"%d\\n\", unset + b);";
    home.add(&[
        ("class/comment.c", adding("// not C89", PRINT_SUM)),
        ("class/implicit.c", adding("", r#"printf("%d\n", abs(a) + b);"#)),
        (
            "class/optimised.c",
            adding(
                "#ifdef __OPTIMIZE__\n#define printf(format, sum) puts(format)\n#endif",
                PRINT_SUM,
            ),
        ),
        ("class/unset.c", adding("", &format!("{{ {unset} }}"))),
        ("class/unused.c", adding("static int unused;", PRINT_SUM)),
    ]);
    let verdicts = |flags| {
        let (_, text, marks) = grade(&home, &[], &["--compiler-flags", flags]);
        let verdicts: Vec<_> = marks.iter().map(|row| row.split('|').nth(1).unwrap()).collect();
        (verdicts.join(" "), text)
    };
    for (flags, wanted) in [
        ("", "AC AC WA AC AC"),
        ("-Wall -Wextra -Werror -ansi -pedantic", "CE CE WA AC CE"),
        ("-O0 -std=c99 -Werror", "AC CE AC AC AC"),
    ] {
        let (found, text) = verdicts(flags);
        assert_eq!(found, wanted, "{flags}: {text}");
        assert_eq!(text.contains("`--compiler-flags -O0`"), !flags.contains("-O0"), "{text}");
    }

    home.add(&[
        ("my course/add.h", "int add(int, int);".into()),
        ("my course/add.c", "int add(int a, int b) { return a + b; }".into()),
        ("a.cpp", adding("#include <add.h>", r#"printf("sum %d\n", add(a, b));"#)),
    ]);
    let flags = "-I 'my course' 'my course/add.c' -std=c99 -Werror -DX=$(false);";
    let (code, text) = home.run("fix sums a.cpp --seconds 240 --compiler-flags", &[flags]);
    assert!(
        code == 0 && text.contains(r#"+ printf("%d\n""#) && text.contains("--compiler-flags="),
        "{text}"
    );
}
