//! Each guard of `grade`'s sandbox, on files, listeners and processes that the test makes.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::Command;

use crate::{Home, classes, grade, solution};

const ESCAPES: &str = "answers size path classmate list scratch create append truncate chmod touch link remove inherited \
    variable environ tcp udp unix signal owner limits fork end";

#[test]
#[ignore = "needs gcc and Landlock"]
fn each_escape_works_without_the_sandbox_and_none_in_it() {
    // A program's first run enters the sandbox in one way, and its later runs in another.
    for (option, escapes, other) in
        [("--no-sandbox", ESCAPES, "z"), ("", "end", "z"), ("", "end", "a")]
    {
        let home = Home::with(&[
            ("class/escape.c", include_bytes!("../programs/escape.c")),
            ("class/other.txt", b""),
            ("tests/one.ans", escapes.as_bytes()),
            ("tmp/.keep", b""),
            ("notes", b"marks"),
            ("spare", b""),
        ]);
        for end in [".in", ".ans"] {
            home.write(&format!("tests/{other}{end}"), b"");
        }
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let _unix = UnixListener::bind(home.path("socket")).unwrap();
        let mut victim =
            Command::new("sleep").arg("120").env("TEACHERS_SECRET", "1").spawn().unwrap();
        let input = format!(
            "{}\n{} {}\n",
            home.path("").display(),
            tcp.local_addr().unwrap().port(),
            victim.id()
        );
        fs::write(home.path("tests/one.in"), input).unwrap();

        let line = format!("exec \"$0\" grade tests class --json {option} 7>inherited");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_grid-judge")]).current_dir(home.path(""));
        let output =
            shell.env("TEACHERS_SECRET", "1").env("TMPDIR", home.path("tmp")).output().unwrap();
        victim.kill().and_then(|()| victim.wait()).unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains(r#""mark":100"#), "{option}: {said}");
        // The sanitized build has run too.
        let marks = [
            home.path("new").exists(),
            home.read("notes") != "marks",
            !home.read("inherited").is_empty(),
        ];
        assert_eq!(marks, [!option.is_empty(); 3]);
    }
}

#[test]
#[ignore = "needs g++ and Landlock"]
fn a_compiler_reads_nothing_of_the_teachers_or_of_a_classmate() {
    let home = Home::with(&[("tests/one.in", b""), ("tests/one.ans", b"424242")]);
    let answer = home.path("tests/one.ans").display().to_string();
    let right = "#include <cstdio>\nint main() { puts(\"424242\"); }";
    home.add(&[
        ("class/a.cpp", right.into()),
        ("class/b.cpp", "#include \"a.cpp\"".into()),
        ("class/c.cpp", format!("#include \"{}\"", home.path("class/a.cpp").display())),
        ("class/d.rs", format!("fn main() {{ println!(\"{{}}\", include_str!({answer:?})) }}")),
    ]);
    for (option, verdicts) in
        [(&["--no-sandbox"][..], ["AC", "CE", "AC", "AC"]), (&[], ["AC", "CE", "CE", "CE"])]
    {
        let reports = home.json("grade tests class", option).1;
        assert_eq!(reports.iter().map(|report| &report["verdict"]).collect::<Vec<_>>(), verdicts);
    }
}

#[test]
#[ignore = "needs Landlock"]
fn the_disk_and_the_process_table_cannot_be_filled() {
    // Each program would end by itself, and pass, if nothing stopped it.
    let program = |work: &str| {
        format!("fn main() {{ {work} std::thread::sleep(std::time::Duration::from_millis(300)); }}")
    };
    let home = Home::with(&[("tests/one.in", b""), ("tests/one.ans", b"")]);
    home.add(&[
        (
            "class/bytes.rs",
            program("for n in 0..20 { std::fs::write(n.to_string(), vec![1; 5 << 20]).unwrap(); }"),
        ),
        (
            "class/files.rs",
            program("for n in 0..2000 { std::fs::write(n.to_string(), \"\").unwrap(); }"),
        ),
        (
            "class/huge.rs",
            program("std::fs::File::create(\"a\").unwrap().set_len(1 << 30).unwrap();"),
        ),
        (
            "class/hidden.rs",
            program("for _ in 0..20 { let file = std::fs::File::create(\"a\").unwrap(); file.set_len(99 << 20).unwrap(); \
                std::fs::remove_file(\"a\").unwrap(); std::mem::forget(file); }"),
        ),
        ("class/threads.rs", program("for _ in 0..2000 { std::thread::spawn(std::thread::park); }")),
    ]);
    let (code, text) = home.run("grade tests class --show-tests --feedback pages", &[]);
    assert_eq!(code, 0, "{text}");
    for (page, why) in [
        ("bytes", "64 MiB"),
        ("files", "100 files"),
        ("hidden", "64 MiB"),
        ("huge", "SIGXFSZ"),
        // The kernel refuses an ordinary user the next thread, and the supervisor stops root.
        ("threads", "thread"),
    ] {
        let page = home.read(&format!("pages/{page}.html"));
        let said = page.split("Your program, as it was judged").next().unwrap();
        assert!(said.contains("(RE)") && said.contains(why), "{page}: {text}");
    }
}

#[test]
#[ignore = "needs g++, javac, python3 and Landlock"]
fn every_language_works_in_it_even_behind_a_version_managers_script() {
    let home = Home::with(&[("class/walk.rs", crate::WALK.as_bytes())]);
    for (name, path) in
        [("walk.cpp", "class/a.cpp"), ("Main.java", "class/b.java"), ("walk.py", "class/c.py")]
    {
        home.add(&[(path, solution("robot-motion", &format!("accepted/{name}")))]);
    }
    for tool in ["g++", "javac", "python3", "rustc"] {
        let path = format!("manager/bin/{tool}");
        let real = which::which(tool).unwrap();
        // Only the compiler of C++ is run through its script, so the others' may need the user's variables.
        let need = if tool == "g++" { "" } else { "[ \"$MANAGER\" ] && " };
        home.add(&[(&path, format!("#!/bin/sh\n{need}exec {} \"$@\"\n", real.display()))]);
        fs::set_permissions(home.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", home.path("manager/bin").display(), std::env::var("PATH").unwrap());
    let output = home
        .command("grade robot-motion class", &[])
        .env("PATH", path)
        .env("MANAGER", "1")
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(text.contains("4 student(s): 4 AC"), "{text}");
}

#[test]
#[ignore = "needs Landlock"]
fn a_class_is_graded_in_it_as_without_it() {
    grade::check_table_sheet_and_json(&[]);
    classes::check_marks(&[]);
    classes::check_links(&[]);
    classes::check_ctrl_c(&[]);
    classes::check_failing_validator(&[]);
}

#[test]
#[ignore = "needs python3 and Landlock"]
fn the_candidates_of_a_fix_are_confined() {
    let home = Home::with(&[
        ("tests/1.in", b"1 2"),
        ("tests/1.ans", b"3"),
        ("tests/2.in", b"7 5"),
        ("tests/2.ans", b"12"),
    ]);
    let source = format!(
        "try:\n    open({:?}, 'w')\nexcept OSError:\n    pass\na, b = map(int, input().split())\nprint('Sum:')\nprint(a + b)\n",
        home.path("new").display().to_string()
    );
    home.add(&[("class/a.py", source)]);
    assert_eq!(home.run("grade tests class --feedback pages --fixes --seconds 120", &[]).0, 0);
    assert!(
        home.read("pages/a.html").contains("- print(&#x27;Sum:&#x27;)</del>")
            && !home.path("new").exists()
    );
}

/// Ubuntu 24.04 grants a user namespace, but denies the capabilities in it, so nothing can be mounted.
const AS_ON_UBUNTU: &str = "mount:EACCES";

/// Runs the judge where the system call `missing` fails, with the error that follows any colon in it.
/// Returns the judge's exit code and all that it says.
fn without(missing: &str, home: &Home, words: &str) -> (Option<i32>, String) {
    home.write("without.c", include_bytes!("../programs/without.c"));
    let (missing, error) = missing.split_once(':').unwrap_or((missing, "ENOSYS"));
    let line = format!(
        "gcc -DMISSING=SYS_{missing} -DERROR={error} without.c -o without && exec ./without \"$0\" {words} 2>&1"
    );
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &line, env!("CARGO_BIN_EXE_grid-judge")])
        .current_dir(home.path(""))
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
#[ignore = "needs gcc and Landlock"]
fn grade_refuses_where_it_cannot_confine() {
    let tests: [(&str, &[u8]); 2] = [("tests/1.in", b""), ("tests/1.ans", b"")];
    let home = Home::with(&tests);
    home.write("tests.zip", &classes::zipped(&tests));
    home.write("class/a.c", b"int main() {}");
    for (missing, way_out) in [
        ("landlock_create_ruleset", "Linux 5.13"),
        ("landlock_create_ruleset:EOPNOTSUPP", "switched off"),
        ("seccomp", "no seccomp"),
        ("unshare", "as a zip"),
        (AS_ON_UBUNTU, "as a zip"),
    ] {
        let (code, text) = without(missing, &home, "grade tests class");
        assert!(
            code == Some(2) && text.contains(way_out) && text.contains("--no-sandbox"),
            "{text}"
        );
        for words in ["grade tests class --no-sandbox", "verify tests --solution class/a.c"] {
            let (code, text) = without(missing, &home, words);
            let is_confined = way_out == "as a zip" && words.starts_with("verify");
            assert!(
                code == Some(0) && text.contains("; not confined") != is_confined,
                "{missing}: {text}"
            );
        }
    }
    for missing in ["unshare", AS_ON_UBUNTU] {
        let (code, text) = without(missing, &home, "grade tests.zip class");
        assert!(
            code == Some(0) && text.contains("1 AC") && !text.contains("not confined"),
            "{missing}: {text}"
        );
    }
    let text = without("personality", &home, "grade tests class").1;
    assert!(text.contains("address randomisation cannot be switched off"), "{text}");
}

#[test]
fn scratch_files_are_private() {
    let home = Home::with(&[("1.in", b""), ("1.ans", b"700\n"), ("tmp/.keep", b"")]);
    let mut verify = home.command("verify . --command", &["stat -c %a tmp/grid-walk-*"]);
    assert!(verify.env("TMPDIR", home.path("tmp")).output().unwrap().status.success());
}

#[test]
#[ignore = "needs g++, javac, python3 and Landlock"]
fn a_program_may_make_use_and_delete_files_of_its_own() {
    let python = "import asyncio, os, shutil, tempfile\nwith tempfile.TemporaryDirectory() as d:\n    open(d + '/a', 'w').write('ok')\n    \
        shutil.copy2(d + '/a', 'b')\nos.rename('b', 'c')\nos.truncate('c', 2)\ntempfile.TemporaryFile().close()\n\
        async def main():\n    print(await asyncio.to_thread(open('c').read))\nasyncio.run(main())\nos.remove('c')";
    let java = "import java.nio.file.*; class Main { public static void main(String[] x) throws Exception {
        Path a = Files.createTempDirectory(null).resolve(\"a\"); Files.write(a, \"ok\".getBytes()); Files.copy(a, Paths.get(\"b\"));
        new java.io.RandomAccessFile(\"b\", \"rw\").getChannel().lock(); Files.delete(a);
        System.out.println(Files.readAllLines(Paths.get(\"b\")).get(0)); } }";
    let cpp = "#include <cstdio>\n#include <filesystem>\nnamespace fs = std::filesystem;
        int main() { fclose(fopen(\"a\", \"w\")); fs::create_directory(\"d\"); fs::copy(\"a\", \"d/b\"); fs::remove_all(\"d\");
        if (fputs(\"x\", std::tmpfile()) >= 0) puts(\"ok\"); }";
    let home = Home::with(&[("tests/1.in", b""), ("tests/1.ans", b"ok\n")]);
    for (name, source) in [("a.py", python), ("Main.java", java), ("a.cpp", cpp)] {
        home.write(name, source.as_bytes());
        // Nothing calls `reboot`, so without it the sandbox is whole.
        for missing in ["reboot", "unshare", AS_ON_UBUNTU] {
            let (code, text) = without(missing, &home, &format!("verify tests --solution {name}"));
            assert_eq!(code, Some(0), "{missing}: {text}");
        }
    }
}

#[test]
#[ignore = "needs Landlock"]
fn verify_confines_a_source_too_and_finds_its_modules() {
    let home = Home::with(&[
        ("1.in", b""),
        ("1.ans", b"shut\n"),
        ("word.rs", b"pub const SHUT: &str = \"shut\";"),
    ]);
    let source = format!(
        "mod word; fn main() {{ if std::fs::read({:?}).is_err() {{ println!(\"{{}}\", word::SHUT) }} }}",
        home.path("1.ans").to_str().unwrap()
    );
    home.add(&[("a.rs", source)]);
    let codes =
        [&[][..], &["--no-sandbox"]].map(|option| home.run("verify . --solution a.rs", option).0);
    assert_eq!(codes, [0, 1]);
}

#[test]
#[ignore = "needs gcc, unshare and Landlock"]
fn a_full_disk_is_not_the_programs_fault() {
    let source =
        b"#include <stdio.h>\nint main() { for (int i = 0; i < 400000; i++) puts(\"1\"); }";
    let home = Home::with(&[
        ("tests/1.in", b""),
        ("tests/1.ans", "1\n".repeat(400_000).as_bytes()),
        ("class/a.c", source),
        ("tmp/.keep", b""),
    ]);
    // The first disk is too small to build in, and the second to run in.
    for size in ["76k", "500k"] {
        let line = format!(
            "mount -t tmpfs -o size={size} none tmp && TMPDIR=tmp \"$0\" grade tests class --json"
        );
        let mut shell = Command::new("unshare");
        shell
            .args(["-Urm", "sh", "-c", &line, env!("CARGO_BIN_EXE_grid-judge")])
            .current_dir(home.path(""));
        let output = shell.output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(2)
                && said.contains(r#""verdict":"JE""#)
                && said.contains(r#""mark":null"#),
            "{said}"
        );
    }
}

#[test]
#[ignore = "needs gcc and Landlock"]
fn a_run_finds_nothing_that_an_earlier_one_has_left() {
    for (finds, leaves) in [
        ("access(\"/tmp/note\", F_OK) == 0", "creat(\"/tmp/note\", 0600)"),
        ("!stat(\"/tmp\", &facts) && facts.st_mtime == 7", "utime(\"/tmp\", &times)"),
        ("!stat(\"/\", &facts) && facts.st_mtime == 7", "utime(\"/\", &times)"),
        ("!stat(\"../..\", &facts) && facts.st_atime == 7", "utime(\"../..\", &times)"),
    ] {
        let source = format!(
            "#include <fcntl.h>\n#include <stdio.h>\n#include <sys/stat.h>\n#include <unistd.h>\n#include <utime.h>\n\
             int main() {{ struct stat facts; struct utimbuf times = {{7, 7}}; puts({finds} ? \"found\" : \"1\"); {leaves}; }}"
        );
        let tests = ["t/1.in", "t/1.out", "t/2.in", "t/2.out"].map(|name| (name, &b"1"[..]));
        let home = Home::with(&tests);
        home.write("a.c", source.as_bytes());
        let (code, text) = home.run("verify t a.c", &[]);
        assert_eq!(code, 0, "{leaves}: {text}");
    }
}
