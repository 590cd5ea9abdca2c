//! One program gets one mark, on every run, under any load and with any `--jobs`.
#![cfg(target_os = "linux")]

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::{Home, PRINT_SUM, adding, rows};

/// A class in which each program is right or wrong by something that could differ between runs.
fn awkward_class() -> Home {
    let c = |body: &str| adding("#include <pthread.h>\n#include <time.h>", body);
    let churn = r#"for (int i = 0; i < 500; i++) { char name[9]; sprintf(name, "%d", i % 250);
        if (i < 250) fclose(fopen(name, "w")); else remove(name); }"#;
    let spin = "static void *spin(void *none) { struct timespec t;
        do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t); while (t.tv_nsec < 350000000); return none; }";
    let two_threads = "pthread_t other; if (a == 1) { pthread_create(&other, 0, spin, 0); spin(0); pthread_join(other, 0); }";
    let leftovers = r#"const char *places[] = {"log", "../log", "../../log", "../../../log", "/tmp/log"};
        for (int i = 0; i < 5; i++) { b += fopen(places[i], "r") != 0; fopen(places[i], "w"); }"#;
    let rust = r#"fn main() { use std::hash::BuildHasher; let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let sum: u64 = text.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum();
        println!("{}", sum + std::hash::RandomState::new().hash_one(sum) % 2); }"#;
    let home = Home::with_sums(12);
    home.add(&[
        ("class/address.c", c(r#"printf("%ld\n", a + b + ((long)&a >> (12 + a) & 1));"#)),
        ("class/files.c", c(&format!("{churn} {PRINT_SUM}"))),
        (
            "class/hash.py",
            "line = input()\nprint(sum(map(int, line.split())) + hash(line) % 2)".into(),
        ),
        ("class/leftovers.c", c(&format!("{leftovers} {PRINT_SUM}"))),
        ("class/table.rs", rust.into()),
        (
            "class/threads.c",
            adding(
                &format!("#include <pthread.h>\n#include <time.h>\n{spin}"),
                &format!("{two_threads} {PRINT_SUM}"),
            ),
        ),
    ]);
    home
}

#[test]
#[ignore = "needs gcc, python3 and Landlock"]
fn an_awkward_class_gets_the_same_marks_every_time() {
    let home = awkward_class();
    let marks = |jobs| {
        let (code, text) =
            home.run("grade sums class --time-limit 0.5 --marks marks.csv --jobs", &[jobs]);
        assert!(code == 0 && !text.contains("vary") && !text.contains("becomes"), "{text}");
        rows(&home.read("marks.csv"), &[0, 3, 4])
    };
    let first = marks("1");
    assert_eq!(
        [&first[1], &first[3], &first[5]],
        ["files|AC|100", "leftovers|AC|100", "threads|TLE|91"]
    );
    assert_eq!(marks("2"), first);

    let is_over = AtomicBool::new(false);
    let under_load = thread::scope(|scope| {
        for _ in 0..2 * thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let result = scope.spawn(|| marks("8")).join();
        is_over.store(true, Ordering::Relaxed);
        result
    });
    assert_eq!(under_load.unwrap(), first);
}

#[test]
#[ignore = "needs gcc"]
fn a_program_that_still_varies_is_listed_first() {
    let home = Home::with_sums(3);
    home.add(&[
        ("class/a.c", adding("", r#"printf("%d\n", a);"#)),
        ("class/b.rar", String::new()),
        ("class/clock.c", adding("#include <time.h>", r#"printf("%ld\n", (long)time(0));"#)),
    ]);
    let text = home.run("grade sums class --no-sandbox", &[]).1;
    assert!(
        text.contains("mark\nclock ") && text.contains("1 student(s) have results that vary"),
        "{text}"
    );
    let reports = home.json("grade sums class --no-sandbox", &[]).1;
    assert!(reports[0]["varies"].is_null() && reports[1]["varies"] == "output", "{reports:?}");
}

#[test]
#[ignore = "needs gcc and Landlock"]
fn the_judges_own_memory_is_not_the_programs() {
    let home = Home::with_sums(6);
    home.add(&[
        ("small.c", adding("", PRINT_SUM)),
        (
            "large.c",
            adding(
                "volatile char table[5 << 20];",
                &format!("for (long i = 0; i < 5 << 20; i++) table[i] = 1; {PRINT_SUM}"),
            ),
        ),
    ]);
    for option in [&[][..], &["--no-sandbox"]] {
        for (source, said) in [("small.c", "6 passed"), ("large.c", "6 failed")] {
            let text = home.run(&format!("verify sums {source} --memory-limit 5"), option).1;
            assert!(text.contains(said), "{text}");
        }
    }
}

/// The peak memory of `grade` itself in MiB, as its programs read it from `/proc` while they run.
fn peak_of_grade(home: &Home, body: &str) -> u64 {
    let log = home.path("peak").display().to_string();
    let look = format!(
        r#"char line[200]; sprintf(line, "grep VmHWM /proc/$(cut -d' ' -f4 /proc/%d/stat)/status >> {log}", getppid()); system(line);"#
    );
    for name in ["a", "b", "c", "d"] {
        home.add(&[(
            &format!("class/{name}.c"),
            adding("#include <stdlib.h>\n#include <unistd.h>", &format!("{look} {body}")),
        )]);
    }
    assert_eq!(
        home.run("grade sums class --no-sandbox --jobs 2 --show-tests --feedback pages", &[]).0,
        0
    );
    let kib = |line: &str| line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap();
    home.read("peak").lines().map(kib).max().unwrap() >> 10
}

#[test]
#[ignore = "needs gcc"]
fn grade_keeps_no_output_and_one_copy_of_a_test() {
    let peak =
        peak_of_grade(&Home::with_sums(40), r#"for (int i = 0; i < 600000; i++) puts("hello");"#);
    assert!(peak < 70, "{peak} MiB");
    let home = Home::with_sums(1);
    home.write("sums/1.in", "1 5\r\n".repeat(12 << 20).as_bytes());
    let peak = peak_of_grade(&home, r#"puts("0");"#);
    assert!((60..110).contains(&peak), "{peak} MiB");
}
