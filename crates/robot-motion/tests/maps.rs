//! Maps, through the library and through the command.

use robot_motion::read_map;

#[test]
fn every_alphabet_reads_alike() {
    for text in [
        "ES\nNW",
        ">v\r\n^<\r\n",
        "\u{feff}→ ↓\n\n↑ ←",
        "rd \rul",
        "E,S\nN,W",
        "[[\">\", \"v\"], [\"^\", \"<\"]]",
        "Puzzle one\nES\nNW",
        "2 2\nES\nNW",
        "```\nES\nNW\n```",
    ] {
        assert_eq!(read_map(text.as_bytes()).unwrap().to_string(), "ES\nNW\n");
    }
}

#[test]
fn a_fault_has_its_place_and_cause() {
    for (text, expected) in [
        ("→↓\n↑.", "2:2: case 1: `.` is no"),
        (">v\n^", "2:2: case 1: row 2"),
        ("EEES\nSWWW\nEEEE # the way out", "3:6: case 1: text stands beside"),
        ("EEES <- top\nSWWW", "1:7: case 1: text stands beside"),
        ("E\nS # last", "2:3: case 1: text stands beside"),
        ("EEES\nNQZS", "2:2: case 1: `Q` is no"),
        (">>v\nS<<", "2:1: case 1: `S` is no"),
        ("3 2\nES\nNW", "1:1: case 1: this line gives the map's size"),
    ] {
        let error = read_map(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_answers_a_map_or_names_the_cure() {
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("arrows.map");
    for (words, text, code, expected) in [
        ("--map --entry 2", "RR", 0, "1 step(s) to exit"),
        ("--map --all-entries", "RR", 0, "2 step(s) to exit"),
        ("--entry 2", "1 2 1\nEE", 0, "1 step(s) to exit"),
        ("--map --entry 3", "RR", 1, "--entry 3"),
        ("--map --entry 1", "1 2 1\nEE", 1, "takes no --map"),
        ("--map", "RR", 2, "--entry"),
        ("", "RR\nUL\n", 1, "--map"),
        ("", "v<", 1, "--map"),
    ] {
        std::fs::write(&file, text).unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_robot-motion"));
        command.env("LANGUAGE", "en");
        let output = command.args(words.split_whitespace()).arg(&file).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(code) && said.contains(expected), "{words}: {said}");
    }
}
