//! The solvers' command lines.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::programs::program;
use crate::{assert_kept, root, told};

fn start(name: &str, arguments: &[&str]) -> Child {
    let pipe = Stdio::piped;
    program(name).args(arguments).stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap()
}

fn run(name: &str, arguments: &[&str], input: &str) -> (i32, String) {
    let mut child = start(name, arguments);
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        told(&child.wait_with_output().unwrap())
    })
}

#[test]
fn answers_before_bad_input_are_printed_and_cases_count_through_files() {
    let told = run(
        "tempter",
        &["fixtures/tempter/judge/largest-twice.in", "-"],
        "1 2 1\nSD\n1 3 2\nS#D\n",
    );
    let message =
        "error: <stdin>:4:2: case 4: `#` is not a cell; did you mean `X`?\n 4 | S#D\n   |  ^\n";
    assert_eq!(told, (1, format!("YES\nYES\nYES\n{message}")));
}

/// A pipe hands over its text in other pieces than a file, so its cases fall into other batches.
#[test]
fn a_file_gives_what_a_pipe_gives_wherever_it_is_damaged() {
    let (mut rng, path) = (fastrand::Rng::with_seed(1), root().join("target/damaged.in"));
    fs::create_dir_all(root().join("target")).unwrap();
    for problem in grid_problems::ALL {
        let cases: Vec<_> = grid_problems::CaseStream::new(problem, 1).take(8000).collect();
        for round in 0..40 {
            let gap = if round % 4 == 3 { "\n" } else { "" };
            let text: String =
                cases.iter().flat_map(|case| [case.to_string(), gap.into()]).collect();
            let mut text = text.replace('\n', ["\n", "\r\n"][round % 2]);
            assert!(text.len() > 3 << 16);
            // Half of the damage is done about where a buffer ends.
            let place = [rng.usize(..text.len()), (rng.usize(1..3) << 16) - 8 + rng.usize(..16)];
            let damage = ["", " ", "\n", "S", "1", "?", "n", "\n0 0 0\n", "\u{feff}", "\n\n"];
            let place = place[rng.usize(..2)];
            if round >= 4 {
                text.replace_range(place..place + rng.usize(..2), damage[round % damage.len()]);
            }
            fs::write(&path, &text).unwrap();
            let from_file = program(problem.name).stdin(fs::File::open(&path).unwrap()).output();
            let (from_file, from_pipe) = (told(&from_file.unwrap()), run(problem.name, &[], &text));
            assert!(from_file == from_pipe, "{} in round {round}", problem.name);
            assert!(round >= 4 || from_file == (0, problem.answers(&cases)));
        }
    }
}

#[test]
fn options_combine_or_are_refused() {
    let mazes = "1 2 1\nSD\n2 2 2\nSD\n..\n";
    for (arguments, code, words) in [
        (
            "--case 2 --json",
            0,
            r#"{"case":2,"rows":2,"cols":2,"time":2,"answer":"NO","reason":"parity"}"#,
        ),
        ("--case 2 --json --all-times", 0, r#"{"case":2,"rows":2,"cols":2,"times":[1,3]}"#),
        ("--all-times", 0, "1\n1 3\n"),
        ("--case 3", 1, "the input has 2 cases"),
        ("--validate", 1, "<stdin>:1:1: case 1: the number of rows is 1, outside 2 to 6"),
        ("no-such-file", 1, "cannot read no-such-file"),
        ("--svg Cargo.toml/x", 1, "cannot write"),
        ("--json --explain", 2, "cannot be used with"),
        ("--validate --all-times", 2, "cannot be used with"),
        ("--case 2 --trace --json", 0, r#""cuts":["cells","parity","distance"],"visits":1,"#),
        (
            "--case 2 --trace --cuts none --max-visits 2",
            0,
            "stopped after 2 visits. The tuned solver says NO",
        ),
        (
            "--case 2 --trace --cuts none --max-steps 3",
            0,
            "first 3 steps are shown.\nNO after 4 visit",
        ),
        ("--trace --cuts parity,luck", 2, "is not a cut"),
        ("--blank", 2, "--svg"),
        ("--longest", 0, "1\n3\n"),
        ("--longest --json --case 2", 0, r#""longest":3,"bound":3,"route":"SEN"}"#),
        ("--count", 0, "1\n0\n"),
        ("--count-all --json --case 2", 0, r#""routes":"2""#),
        ("--count --longest", 2, "cannot be used with"),
        ("--jobs 0", 2, "invalid value"),
        ("--time-limit nan", 2, "invalid value"),
        ("--help", 0, "Example:"),
    ] {
        let told = run("tempter", &arguments.split(' ').collect::<Vec<_>>(), mazes);
        assert!(told.0 == code && told.1.contains(words), "{arguments}: {told:?}");
    }
    let entries = r#""entries":[{"entry":1,"outcome":"exit","steps":1},{"entry":2,"outcome":"exit","steps":2}]"#;
    assert!(run("robot-motion", &["--all-entries", "--json"], "1 2 1 NW").1.contains(entries));
}

#[test]
fn every_json_object_opens_with_its_case_and_size() {
    let maze = ["--time=1", "--all-times", "--longest", "--count", "--count-all", "--trace"];
    let robot = ["--entry=1", "--all-entries", "--trace"];
    for (name, input, questions) in
        [("tempter", "1 2 1 SD", &maze[..]), ("robot-motion", "1 2 1 NW", &robot)]
    {
        for question in questions {
            let (_, object) = run(name, &[question, "--json"], input);
            assert!(object.starts_with(r#"{"case":1,"rows":1,"cols":2,"#), "{question}: {object}");
        }
    }
}

#[test]
fn an_entry_option_holds_whatever_a_header_says() {
    for text in ["1 2 9 WE", "1 2 0\nWE\n", "1 2 1\nWE\n"] {
        let told = run("robot-motion", &["--entry", "2", "--json"], text);
        assert!(told.0 == 0 && told.1.contains(r#""entry":2,"outcome":"exit""#), "{told:?}");
        assert_eq!(run("robot-motion", &["--all-entries"], text).0, 0);
    }
    assert_eq!(run("robot-motion", &[], "1 2 9 WE").0, 1);
}

#[test]
fn a_maze_too_large_for_the_mask_is_not_traced() {
    let (code, text) = run("tempter", &["--trace"], &format!("1 129 1 SD{}", ".".repeat(127)));
    assert!(code == 1 && text.contains("128 bits, and this maze has 129 cells"), "{text}");
}

#[test]
fn a_blank_picture_is_the_same_whatever_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["--blank", "--svg", folder.path().to_str().unwrap()];
    assert_eq!(run("tempter", &arguments, "2 2 3 SD .. 2 2 2 SD .."), (0, "YES\nNO\n".into()));
    let [yes, no] = [1, 2]
        .map(|case| fs::read_to_string(folder.path().join(format!("case-{case}.svg"))).unwrap());
    assert_eq!(yes.replace("Case 1", "Case 2").replace("3 steps", "2 steps"), no);
    assert!(no.contains("twice"), "{no}");
}

#[test]
fn every_number_of_jobs_gives_the_same_output() {
    let made = |arguments: &str| {
        told(&program("grid-judge").args(arguments.split(' ')).output().unwrap())
            .1
            .replace("0 0 0\n", "")
    };
    let input = made("gen tempter --count 9000")
        + &made("gen tempter --kind hard --side 11 --count 30").repeat(2);
    let alone = run("tempter", &["--json", "--jobs", "1"], &input);
    assert_eq!((alone.0, alone.1.lines().count()), (0, 9060));
    assert!(run("tempter", &["--json", "--jobs", "8"], &input) == alone);
}

#[test]
fn a_case_is_answered_before_the_next_and_a_closed_pipe_is_quiet() {
    let mut child = start("robot-motion", &[]);
    let (mut stdin, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for text in ["1 1 1\nN\n", "1 1 1\rn\r1 1", " 1\r\nE \r\n"] {
        stdin.write_all(text.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "1 step(s) to exit");
    }
    drop(lines);
    while stdin.write_all(b"1 1 1\nN\n").is_ok() {}
    assert_eq!(told(&child.wait_with_output().unwrap()), (0, String::new()));
}

#[test]
fn the_words_and_the_pictures_are_as_they_were() {
    let folder = root().join("xtask/tests/snapshots");
    for (name, all) in [("tempter", "--all-times"), ("robot-motion", "--all-entries")] {
        let input = fs::read_to_string(folder.join(format!("{name}.in"))).unwrap();
        for (label, options) in [("one", &[][..]), ("all", &[all, "--case", "1"])] {
            let pictures = tempfile::tempdir().unwrap();
            let arguments =
                [&["--explain", "--svg", pictures.path().to_str().unwrap()], options].concat();
            let (code, text) = run(name, &arguments, &input);
            assert_eq!(code, 0);
            let kept = folder.join(format!("{name}-{label}"));
            assert_kept(text, &kept.join("explain.txt"));
            // A name from either side, so that a picture that is no longer drawn is missed.
            for entry in
                [pictures.path(), &kept].into_iter().flat_map(|side| fs::read_dir(side).unwrap())
            {
                let name = entry.unwrap().file_name();
                if name != "explain.txt" {
                    assert_kept(
                        fs::read_to_string(pictures.path().join(&name)).unwrap(),
                        &kept.join(name),
                    );
                }
            }
        }
    }
}

#[test]
fn a_refusal_for_memory_names_a_limit_that_works() {
    let floor = ".".repeat(199);
    let maze = format!("200 200 20000\nS{floor}\n{}{floor}D\n", format!(".{floor}\n").repeat(198));
    let within = |limit: &str| run("tempter", &["--memory-limit", limit], &maze);
    let (code, refusal) = within("6");
    let enough = refusal.split(" is enough").next().unwrap().rsplit(' ').next().unwrap();
    assert!(code == 1 && enough.parse::<u32>().unwrap() < 12, "{refusal}");
    assert_eq!(within(enough), (0, "YES\n".into()));
}

#[test]
fn a_period_comes_with_the_remainders_that_routes_leave() {
    let blocks = ".XXX.XXX.\n".repeat(3);
    let maze = format!("9 9 19\n.S.......\n{blocks}.........\n{blocks}........D\n");
    let told = |option| run("tempter", &[option], &maze).1;
    assert_eq!(told("--all-times"), "15 17 23 25 31 33\n");
    assert!(told("--json").contains(r#""reason":"no-route","period":8,"remainders":[1,7]}"#));
    assert!(told("--explain").replace('\n', " ").contains("leave 1 or 7, and 19 leaves 3."));
}
