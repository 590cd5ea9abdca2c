//! A second run of `grade` loses nothing.

use std::fs::{self, File};

use crate::{Home, printing, rows};

/// `class` has A and B, `late` has C, and `again` has a better program of B's and no program of A's.
fn with_three_exports() -> Home {
    let home =
        Home::with(&[("t/1.in", b"1"), ("t/1.out", b"2"), ("t/2.in", b"3"), ("t/2.out", b"6")]);
    home.add(&[
        ("class/A_1_assignsubmission_file/a.rs", printing("2 * n")),
        ("class/B_2_assignsubmission_file/a.rs", printing("n + 1")),
        ("late/C_3_assignsubmission_file/a.rs", printing("2 * n")),
        ("again/A_1_assignsubmission_file/a.rar", String::new()),
        ("again/B_2_assignsubmission_file/a.rs", printing("2 * n")),
    ]);
    home
}

fn grade(home: &Home, class: &str, outputs: &str) -> String {
    let (code, text) = home.run(&format!("grade t {class} --no-sandbox {outputs}"), &[]);
    assert_eq!(code, 0, "{text}");
    text
}

#[test]
fn other_students_stay_and_a_changed_mark_keeps_the_earlier_file() {
    let home = with_three_exports();
    let outputs = "--marks m.csv --csv p.csv --feedback f.zip";
    let pages = |name| {
        let mut zip = zip::ZipArchive::new(File::open(home.path(name)).unwrap()).unwrap();
        let mark = |index| {
            let page = std::io::read_to_string(zip.by_index(index).unwrap()).unwrap();
            page.split("): ").nth(1).unwrap().split(' ').next().unwrap().to_owned()
        };
        (0..3).map(mark).collect::<Vec<_>>()
    };
    grade(&home, "class", outputs);
    let text = grade(&home, "late", outputs);
    assert!(!text.contains("earlier") && !home.path("m.earlier.csv").exists(), "{text}");

    let text = grade(&home, "again", outputs);
    assert!(text.contains("B: 50 becomes 100") && text.contains("keeps the earlier 100"), "{text}");
    assert_eq!(rows(&home.read("m.earlier.csv"), &[0, 4]), ["A|100", "B|50", "C|100"]);
    assert_eq!(rows(&home.read("m.csv"), &[0, 4]), ["A|100", "B|100", "C|100"]);
    assert_eq!(rows(&home.read("p.csv"), &[2]), ["2", "2", "2"]);
    assert_eq!([pages("f.earlier.zip"), pages("f.zip")], [["100", "50", "100"], ["100"; 3]]);

    grade(&home, "class", outputs);
    assert!(home.read("m.earlier.csv").contains(",50,") && home.path("m.earlier-2.csv").exists());
}

#[test]
fn a_gradebook_and_a_folder_of_pages_lose_nothing_either() {
    let home = with_three_exports();
    let sheet =
        "Identifier,Name,Grade\nParticipant 1,A,\nParticipant 2,B,90.00\nParticipant 3,C,\n";
    home.write("sheet.csv", sheet.as_bytes());
    let outputs = "--gradebook sheet.csv --column Grade --marks filled.csv --feedback pages";
    let text = grade(&home, "class", outputs);
    assert!(
        text.contains("B: 90.00 becomes 50") && text.contains("stay empty: Participant 3 C"),
        "{text}"
    );
    grade(&home, "late", outputs);
    assert_eq!(rows(&home.read("filled.csv"), &[2]), ["100", "50", "100"]);

    grade(&home, "again --lang zh", outputs);
    assert_eq!(rows(&home.read("filled.earlier.csv"), &[2]), ["100", "50", "100"]);
    assert_eq!(rows(&home.read("filled.csv"), &[2]), ["100"; 3]);
    assert_eq!(
        ["pages", "pages.earlier"].map(|name| fs::read_dir(home.path(name)).unwrap().count()),
        [3, 1]
    );
    assert!(
        home.read("pages.earlier/B_2_assignsubmission_file_feedback.html").contains("50 of 100")
    );

    grade(&home, "class", "--gradebook sheet.csv --column Grade --marks sheet.csv");
    assert_eq!(home.read("sheet.earlier.csv"), sheet);
}
