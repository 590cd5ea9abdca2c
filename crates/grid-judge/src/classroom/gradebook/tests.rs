//! In each sheet, `@` is where the first student's mark belongs, and `%` the second's.

use super::*;
use crate::classroom::Platform::{self, Blackboard, Brightspace, Canvas, Moodle, Plain};
use crate::classroom::{Class, Student};

const AB: &str = "Ann Lee=1, Bo Wu=2";

fn open(
    platform: Platform,
    students: &str,
    sheet: &[u8],
    id_column: Option<&str>,
) -> Result<Gradebook> {
    let student = |words: &str| {
        let (name, id) = words.split_once('=').unwrap_or((words, ""));
        Student { name: name.into(), id: id.into(), ..Student::default() }
    };
    let class = Class { platform, students: students.split(", ").map(student).collect() };
    Gradebook::new(sheet.into(), "Lab", id_column, &class)
}

fn filled(book: &Gradebook, marks: &[(usize, f64)]) -> Vec<u8> {
    book.filled(marks.iter().copied(), Vec::new(), &mut Revision::default())
}

fn assert_fills(platform: Platform, students: &str, sheet: &str, id_column: Option<&str>) {
    for old in ["", "\"0\""] {
        let book =
            open(platform, students, sheet.replace(['@', '%'], old).as_bytes(), id_column).unwrap();
        let result = filled(&book, &[(1, 9.0), (0, 100.0)]);
        assert_eq!(str::from_utf8(&result).unwrap(), sheet.replace('@', "100").replace('%', "9"));
        assert!(book.is_copied_in(result) && !book.is_copied_in(format!("{sheet}\nCy").into()));
    }
}

#[test]
fn each_mark_lands_in_its_students_row_and_nothing_else_changes() {
    for (platform, students, sheet) in [
        (
            Moodle,
            AB,
            "\u{feff}ID,Name,Lab,Text\r\nTeilnehmer/in1,Ann Lee,@,\"a, \"\"b\"\"\n\"\r\n\r\nTeilnehmer/in2,Bo Wu,%,\r\nTeilnehmer/in12,Cy,3,\r\n",
        ),
        (Canvas, "leeann=1001, wubo=1002", "Name,ID,Lab\nAnn Lee,1001.0,@\nBo Wu,1002.0,%"),
        (Moodle, AB, "No.,Name,ID,Lab\n1,Bo Wu,2,%\n2,Ann Lee,1,@"),
        (
            Moodle,
            "Participant=1, Participant=2",
            "Id,Status,Lab\nParticipant 2,Late,%\nParticipant 1,Done,@",
        ),
        (
            Moodle,
            "Red=2, Blue=3",
            "Id,Nom,Équipe,Lab\nParticipant 1,A,Red,@\nParticipant 2,B,Blue,%\nParticipant 3,C,Red,@",
        ),
        (
            Moodle,
            "Red-Ann Lee=1, Red-Bo Wu=2",
            "Id,Name,Lab\nParticipant 1,Ann Lee,@\nParticipant 2,Bo Wu,%",
        ),
        (
            Canvas,
            "leeann=7, wubo=12",
            "Student;ID;Lab (55)\n    Points Possible;;100\n\"Wu, Bo\";12;%\nAnn Lee;007;@",
        ),
        (
            Blackboard,
            "Ann Lee=al, bw=bw",
            "Last\tFirst\tUser\tLab [Total Pts: 20 Score] |9\nWu\tBo\tbw\t%\nLee\tAnn\tal\t@\n",
        ),
        (
            Brightspace,
            "Ann Lee=40101, Bo Wu=40102",
            "Org,Last,First,Lab Points Grade <Numeric MaxPoints:5>,End\n#1,Wu,Bo,%,#\n#2,Lee,Ann,@,#\n",
        ),
        (
            Plain,
            "2021001_Rene\u{301}, 2021002_Renè",
            "Marks\nId,Name,Lab\n2021002,Renè,%\n2021001,René,@\n",
        ),
    ] {
        assert_fills(platform, students, sheet, None);
    }
    let fill = |students, sheet| {
        filled(&open(Plain, students, sheet, None).unwrap(), &[(0, 1.0), (1, 2.0)])
    };
    assert_eq!(fill("a, b", b"id,x,Lab\na\nb,x\nb,y\n"), b"id,x,Lab\na,,1\nb,x\nb,y\n");
    assert_eq!(
        fill("李四", b"\xd0\xd5\xc3\xfb,Lab\n\xc0\xee\xcb\xc4,"),
        b"\xd0\xd5\xc3\xfb,Lab\n\xc0\xee\xcb\xc4,1"
    );
    assert_eq!(
        fill("Jürgen Müller, René", b"Name,Lab\nJ\xfcrgen M\xfcller,\nRen\xe9,"),
        b"Name,Lab\nJ\xfcrgen M\xfcller,1\nRen\xe9,2"
    );
}

#[test]
fn a_doubt_is_refused_until_the_column_is_named() {
    for (sheet, column) in [
        ("Name,Quiz,Lab\nAnn Lee,2,@\nBo Wu,1,%\n", "Name"),
        ("No.,ID,Lab\n1,2,%\n2,1,@\n", "ID"),
        ("Id,Voller Name,Lab\nParticipant 1,X Y,@\nParticipant 2,Z,%\n", "Id"),
        ("Id,Name,Lab\nParticipant 1,Ann Lee,@\nParticipant 2,Z,%\n", "Id"),
        ("Quiz,Lab\n1,@\n7,\n9,\n", "Quiz"),
    ] {
        let error = open(Moodle, AB, sheet.as_bytes(), None).err().unwrap().to_string();
        assert!(error.contains("--id-column"), "{sheet}: {error}");
        assert_fills(Moodle, AB, sheet, Some(column));
    }
}

#[test]
fn a_column_that_cannot_take_marks_is_refused() {
    for (sheet, why) in [
        ("id,Labs\n1,\n", "only: id | Labs"),
        ("id,Lab,Lab\n1,,\n", "2 columns"),
        ("Name,Lab\nAnn Lee,1\nBo Wu,2\n", "has the students' ids"),
        ("ID,Lab\n1,Ann Lee\n2,Bo Wu\n", "has the students' ids or names"),
        ("ID,Lab,Scale\nParticipant 1,,Pass\n", "on a scale"),
        ("ID,Lab,Skala\nTeilnehmer/in1,,\"Nein\nJa\"\n", "on a scale"),
        ("", "no column"),
    ] {
        let error = open(Moodle, AB, sheet.as_bytes(), None).err().unwrap().to_string();
        assert!(error.contains(why), "{sheet}: {error}");
    }
}

#[test]
fn the_scale_and_the_decimal_sign_are_the_sheets() {
    for (sheet, maximum, mark) in [
        ("ID,Lab,Bestwertung\nTeilnehmer/in1,,\"20,00\"\n", Some(20.0), ",\"4,5\","),
        ("ID,Name,Sections,Lab\n1,Ann Lee,\"1,2\",\n", None, ",4.5\n"),
        ("ID,Name,Quiz,Lab\n1,Ann Lee,\"8,50\",\n", None, ",\"4,5\"\n"),
        ("ID;Lab;Max\n1;;7.5\n", Some(7.5), ";4.5;"),
        ("ID;Lab;Lab 2\n1;15,00;10\n", None, ";4,5;"),
        ("Wer,ID,Lab (5)\n    Mögliche Punkte,,10.00\nAnn Lee,1,\n", Some(10.0), ",1,4.5\n"),
        ("ID,Lab [Total Pts: 20 Score] |9\n1,\n", Some(20.0), "1,4.5\n"),
    ] {
        let book = open(Moodle, "Ann Lee=1", sheet.as_bytes(), None).unwrap();
        let filled = String::from_utf8(filled(&book, &[(0, 4.5)])).unwrap();
        assert!(book.maximum().unwrap() == maximum && filled.contains(mark), "{filled}");
    }
    let mixed = open(Moodle, AB, b"ID,Lab,Max\n1,,10\n2,,20\n", None).unwrap();
    assert!(mixed.maximum().unwrap_err().to_string().contains("--out-of"));
}

#[test]
fn an_earlier_copy_keeps_its_marks_and_rows_with_no_work_are_named() {
    let sheet = "Student,ID,Lab\n    Points Possible,,10\nAnn Lee,11,3\nBo Wu,12,\nCy Ng,13,\n";
    let book = open(Canvas, "leeann=11", sheet.as_bytes(), None).unwrap();
    let (earlier, mut revision) =
        (sheet.replace("11,3", "11,4").replace("12,", "12,7"), Revision::default());
    let result = book.filled([(0, 9.0)].into_iter(), earlier.clone().into(), &mut revision);
    assert_eq!(result, earlier.replace("11,4", "11,9").as_bytes());
    assert_eq!(revision.changes, ["leeann: 4 becomes 9"]);
    assert!(revision.notes[0].contains("stay empty: Cy Ng 13. Canvas"), "{:?}", revision.notes);
}
