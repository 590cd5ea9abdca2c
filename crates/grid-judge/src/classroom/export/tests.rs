//! Exports as lists of names. Each Python file is a program, but for `helper.py`.

use judge_runner::pattern;

use super::*;

/// Each student's page and files, or the refusal.
fn roll(paths: &str, told: Option<Platform>) -> String {
    let item = |path: &str| {
        let (path, text) = path.split_once(" = ").unwrap_or((path, "import helper"));
        let is_text = pattern!(r"\.(py|txt|yml)$").is_match(path);
        Item {
            path: path.into(),
            content: if is_text { Content::Text(text.into()) } else { Content::Other },
        }
    };
    let row = |student: Student| {
        format!("{}: {}", student.page_name, [student.files, student.unread].concat().join(" "))
    };
    match Class::of(paths.split("; ").map(item).collect(), told) {
        Ok(class) => class.students.into_iter().map(row).collect::<Vec<_>>().join("; "),
        Err(error) => format!("{error:#}"),
    }
}

#[test]
fn each_platform_names_its_students() {
    for (paths, students) in [
        (
            "w/A B_7_assignsubmission_file_/a.py; w/A B_7_assignsubmission_onlinetext/onlinetext.html; \
             w/C_8_assignsubmission_file_A B_7_assignsubmission_file_x.zip/b.py",
            "A B_7_assignsubmission_file_feedback.html: a.py onlinetext.html; \
             C_8_assignsubmission_file_feedback.html: A B_7_assignsubmission_file_x.zip/b.py",
        ),
        (
            "ab_LATE_7_80_hw_1_2_a.py; ab_LATE_7_81_b.pdf; c_8_text.html",
            "ab_7_80_feedback.html: hw_1_2_a.py b.pdf; 8-c.html: c_8_text.html",
        ),
        (
            "LATE_anon_x9KqP_3_a.py; anon_12345_1_main.py; anon_12345_2_helper.py",
            "anon_x9KqP_3_feedback.html: a.py; anon_12345_1_feedback.html: main.py helper.py",
        ),
        (
            "Lab_1_s_a_attempt_2026-03-04-10-15-00.txt = Name: A Z (s_a); Lab_1_s_a_attempt_2026-03-04-10-15-00_old.py; \
             Lab_1_s_a_attempt_2026-11-01-09-00-00_new.py; Lab_1_b_poging_2026-03-04-10-15-00_b.py",
            "s-a-A Z.html: new.py; b.html: b.py",
        ),
        (
            "1-9 - A - Apr 2, 2026 1205 AM/old.py; 1-9 - A - Apr 2, 2026 910 AM/new.py; 1-9 - A - Mar 30, 2026 1115 PM/old.py; \
             2-9 - B - 4 March 2026 2315 - b - c.py; index.html",
            "1-9 - A - Apr 2, 2026 910 AM - feedback.html: new.py; 2-9 - B - 4 March 2026 2315 - feedback.html: b - c.py",
        ),
        (
            "e/submission_5/a.py; e/submission_metadata.yml = submission_5: {':submitters': [{':name': A, ':sid': 01}, {':email': b}]}",
            "01-A.html: a.py; b.html: a.py",
        ),
        ("2021001-李四.zip/a.py", "2021001-李四.html: a.py"),
        ("2026-ann.zip/a.py; 2026-bo.zip/a.py", "2026-ann.html: a.py; 2026-bo.html: a.py"),
        (
            "li_2021001_1_a.py; wu_2021002_1_a.py",
            "li_2021001_1_a.html: li_2021001_1_a.py; wu_2021002_1_a.html: wu_2021002_1_a.py",
        ),
        (
            "j.jones.txt; j.smith.txt; k.lee.py.txt",
            "j.jones.html: j.jones.txt; j.smith.html: j.smith.txt; k.lee.html: k.lee.py.txt",
        ),
        (
            "a.py = {\n \"cells\": []}; b.py = {\\rtf1 print(1)}",
            "a.html: a.py a.py was not read: it is a notebook, a document or a compiled program, and no source; \
             b.html: b.py b.py was not read: it is a notebook, a document or a compiled program, and no source",
        ),
        ("a.b/c.py; d.py; d.zip/e.pdf", "a.b.html: c.py; d.html: d.py e.pdf"),
    ] {
        assert_eq!(roll(paths, None), students);
    }
    let undated = "1-9 - A - 2 avr. 2026 0910/a.py; 1-9 - A - 30 mars 2026 0910/a.py";
    assert!(
        roll(undated, None).contains("feedback.html: the dates of the attempts cannot be read")
    );
}

#[test]
fn a_lone_folder_is_a_student_only_if_it_has_one_program() {
    assert_eq!(roll("hw/all/a/m.py; hw/all/b/m.py", None), "a.html: m.py; b.html: m.py");
    assert_eq!(roll("ann/src/helper.py; ann/src/m.py", None), "ann.html: src/helper.py src/m.py");
}

#[test]
fn a_doubt_is_refused_until_the_platform_is_named() {
    for (paths, told, count) in [
        ("hw_1_2021001_a.py; hw_1_2021002_b.py", Platform::Plain, 2),
        ("hw_1_2021001_a.py; hw_1_2021002_b.py", Platform::Canvas, 1),
        ("hw_1_11_a.py; hw_1_12_b.py; lab_2_13_a.py; lab_2_14_b.py", Platform::Plain, 4),
        ("a_1_7_a.py; a_1_8_b.pdf; b_2_7_a.py", Platform::Canvas, 2),
        ("A_1_assignsubmission_file/a.py; b.pdf; c.pdf", Platform::Moodle, 3),
        ("all/a.py; all/b.py; readme.pdf", Platform::Plain, 2),
        ("mon/a/m.py; mon/b/m.py; tue/c/m.py; tue/d/m.py", Platform::Plain, 2),
        (
            "a.py; b.py; z.zip/A_1_assignsubmission_file_a.py; z.zip/B_2_assignsubmission_file_a.py",
            Platform::Plain,
            3,
        ),
    ] {
        assert!(roll(paths, None).contains("--platform"), "{paths}");
        assert_eq!(roll(paths, Some(told)).matches(".html: ").count(), count, "{paths}");
    }
    assert!(roll("a.py", Some(Platform::Moodle)).contains("nothing in it is named as in a Moodle"));
}

#[test]
fn canvas_does_not_hide_a_module_under_a_new_name() {
    for version in ["7", "3f2c1a9e-5b7d-4c1e-9a44-123456789012"] {
        let item = |(name, text): (&str, &str)| Item {
            path: format!("ann_1_{name}-{version}.py"),
            content: Content::Text(text.into()),
        };
        let items = [("8_main", "import helper"), ("9_helper", "")].map(item);
        let class = Class::of(items.into(), Some(Platform::Canvas)).unwrap();
        let [program] = &class.students[0].programs[..] else { panic!("{version}") };
        assert_eq!(program.others().next().unwrap().path, "helper.py");
    }
}
