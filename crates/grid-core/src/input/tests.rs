//! Tests of the reader. Its paths must agree on every input, wherever a buffer ends.

use std::fmt::Write;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::batch::Batch;
use super::reader::Batches;
use super::{Format, Note, ReadError, Reader, validate};

struct Sample;

impl Format for Sample {
    const CELLS: &'static [u8] = b"SDX.";
    const UNIQUE: &'static [u8] = b"SD";
    const NEAR_MISSES: &'static [(char, char)] = &[('#', 'X')];
    const NUMBER: &'static str = "time";
    const MAX_CELLS: usize = 1 << 20;
    const PROMISED_SIDES: RangeInclusive<u64> = 1..=6;

    fn numbers(_: u64) -> RangeInclusive<u64> {
        0..=999
    }
}

/// With no unique cells, the fast path takes twice as many bytes of rows.
struct NoUnique;

impl Format for NoUnique {
    const CELLS: &'static [u8] = Sample::CELLS;
    const NEAR_MISSES: &'static [(char, char)] = &[];
    const NUMBER: &'static str = "time";
    const MAX_CELLS: usize = 1 << 20;
    const PROMISED_SIDES: RangeInclusive<u64> = 1..=10;

    fn numbers(_: u64) -> RangeInclusive<u64> {
        0..=999
    }
}

/// Hands out at most so many bytes a read.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

type Case = (usize, u64, String);

#[derive(Debug, Default, PartialEq)]
struct Reading {
    cases: Vec<Case>,
    notes: Vec<Note>,
    error: Option<String>,
}

/// What is read, and how many of its cases went by the fast path.
fn read_with<F: Format>(bytes: &[u8], chunk: usize, tolerant_only: bool) -> (Reading, usize) {
    let mut batches = Batches::<_, F>::new(Trickle(bytes, chunk), 1);
    batches.is_file = true;
    batches.tolerant_only = tolerant_only;
    let (mut batch, mut reading, mut fast) = (Batch::default(), Reading::default(), 0);
    loop {
        reading.error = batches.fill(&mut batch, 200, 200).err().map(|error| error.to_string());
        let is_over = batch.len() == 0 || reading.error.is_some();
        fast += batch.small.cases.len();
        while let Some(record) = batch.take_record::<F>() {
            let cells = String::from_utf8(record.cells().to_vec()).unwrap();
            reading.cases.push((record.cols(), record.number(), cells));
        }
        if is_over {
            return (Reading { notes: batches.take_notes(), ..reading }, fast);
        }
    }
}

/// Reads by both paths, which must agree. The tolerant parser's own short cuts share code with the fast
/// path, so it also reads a byte at a time, when no header or row lies whole in the buffer.
fn read_both_ways<F: Format>(bytes: &[u8]) -> (Reading, usize) {
    let (reading, fast) = read_with::<F>(bytes, usize::MAX, false);
    for chunk in [usize::MAX, 1] {
        assert_eq!(read_with::<F>(bytes, chunk, true).0, reading, "{}", bytes.escape_ascii());
    }
    (reading, fast)
}

/// Reads by both paths and with buffers that end everywhere, which must all agree.
fn read(bytes: &[u8]) -> Reading {
    read_both_ways::<NoUnique>(bytes);
    let (whole, _) = read_both_ways::<Sample>(bytes);
    for chunk in [1, 2, 7, 33] {
        assert_eq!(read_with::<Sample>(bytes, chunk, false).0, whole, "{chunk} bytes a read");
    }
    whole
}

fn cases() -> impl Strategy<Value = Vec<Case>> {
    let case =
        (prop_oneof![1..5_usize, 1..15_usize], prop_oneof![2..17_usize, 2..40_usize], 0..120_u64)
            .prop_flat_map(|(rows, cols, number)| {
                vec(select(&['.', 'X']), rows * cols - 2)
                    .prop_map(|floor| [floor, vec!['S', 'D']].concat())
                    .prop_shuffle()
                    .prop_map(move |cells| (cols, number, cells.into_iter().collect()))
            });
    vec(case, 0..6)
}

/// The text of each case of a file that keeps to the statement, and then the terminator.
fn valid_parts() -> impl Strategy<Value = Vec<String>> {
    let case = (1..=6_usize, 2..=6_usize, 0..120_u64).prop_map(|(rows, cols, number)| {
        let cells = format!("S{}D", ".".repeat(rows * cols - 2));
        let grid: String = (0..rows).flat_map(|row| [&cells[row * cols..][..cols], "\n"]).collect();
        format!("{rows} {cols} {number}\n{grid}")
    });
    vec(case, 1..6).prop_map(|cases| [cases, vec!["0 0 0\n".into()]].concat())
}

/// Any bytes, of which the first has no place in a valid file.
fn junk() -> impl Strategy<Value = Vec<u8>> {
    let foreign = any::<u8>().prop_filter("foreign", |byte| !b"SDX.0123456789 \n".contains(byte));
    (foreign, vec(any::<u8>(), 0..20)).prop_map(|(first, rest)| [vec![first], rest].concat())
}

#[derive(Clone, Debug)]
struct Form {
    title: &'static str,
    line_ends: Vec<&'static str>,
    between_numbers: &'static str,
    between_cells: &'static str,
    one_line: bool,
    lower_case: bool,
    end: &'static str,
    encoding: u8,
}

fn forms() -> impl Strategy<Value = Form> {
    (
        select(&["", "", "Sample Input 1\n", "输入 😀\r\n\nInput:\r"]),
        vec(select(&["\n", "\n", "\r\n", "\r", " \n", "\n\t", "\n\n", "\u{3000}\r\n \r\n"]), 1..4),
        select(&[" ", " ", "  ", "\t", "\n", "\u{a0}"]),
        select(&["", "", "", " ", "\t", "\u{a0}", "\u{3000}"]),
        prop::bool::weighted(0.2),
        prop::bool::weighted(0.2),
        select(&["0 0 0\n", "0 0 0", "", "0", "0 0 \n \n", "0 0 0\u{1a}", "\u{1a}", "0 0\nYES"]),
        0..5_u8,
    )
        .prop_map(|parts| Form {
            title: parts.0,
            line_ends: parts.1,
            between_numbers: parts.2,
            between_cells: parts.3,
            one_line: parts.4,
            lower_case: parts.5,
            end: parts.6,
            encoding: parts.7,
        })
}

fn written(cases: &[Case], form: &Form) -> Vec<u8> {
    let mut text = form.title.to_owned();
    let gap = form.between_numbers;
    let line_ends = if form.one_line { &[" "][..] } else { &form.line_ends };
    let mut line_ends = line_ends.iter().cycle();
    for (cols, number, cells) in cases {
        write!(text, "{}{gap}{cols}{gap}{number}", cells.len() / cols).unwrap();
        for (index, cell) in cells.chars().enumerate() {
            text += if index % cols == 0 { line_ends.next().unwrap() } else { form.between_cells };
            text.push(if form.lower_case { cell.to_ascii_lowercase() } else { cell });
        }
        if !form.end.is_empty() || Some(cells.as_ptr()) != cases.last().map(|last| last.2.as_ptr())
        {
            text += line_ends.next().unwrap();
        }
    }
    text += form.end;
    encoded(&text, form.encoding)
}

/// UTF-8, UTF-16LE or UTF-16BE with a byte-order mark, or from 3 on, UTF-8 without one.
fn encoded(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_form_reads_as_the_clean_file(cases in cases(), form in forms()) {
        let reading = read(&written(&cases, &form));
        prop_assert_eq!(reading.error, None);
        prop_assert_eq!(reading.cases, cases);
        let notes = usize::from(!form.title.is_empty()) + usize::from(form.end.ends_with("YES"));
        prop_assert_eq!(reading.notes.len(), notes);
    }

    #[test]
    fn damaged_files_read_alike_by_every_path(
        cases in cases(),
        form in forms(),
        damage in vec((any::<prop::sample::Index>(), select(b"SDX.x019 \n\r-,#\x1a\0\xff\xe3")), 1..4),
    ) {
        let mut bytes = written(&cases, &form);
        bytes.push(b'\n');
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        for (_, _, cells) in read(&bytes).cases {
            prop_assert_eq!((cells.matches('S').count(), cells.matches('D').count()), (1, 1));
        }
    }

    #[test]
    fn any_bytes_after_a_case_leave_it_whole_and_read_alike_by_every_path(
        bytes in vec(prop_oneof![any::<u8>(), select(b"SD.12 \r\n")], 0..200),
    ) {
        let reading = read(&[b"1 2 7\nSD\n", &bytes[..]].concat());
        prop_assert_eq!(reading.cases.first(), Some(&(2, 7, "SD".into())));
    }

    #[test]
    fn junk_anywhere_in_a_valid_file_reads_alike_by_every_path_and_is_refused_in_its_case(
        parts in valid_parts(),
        place in any::<prop::sample::Index>(),
        junk in junk(),
    ) {
        let mut bytes = parts.concat().into_bytes();
        prop_assert_eq!(validate::<Sample>(bytes.as_slice()).ok(), Some(parts.len() as u64 - 1));

        let place = place.index(bytes.len() + 1);
        bytes.splice(place..place, junk);
        read(&bytes);
        // Junk after the terminator counts to the terminator, which is numbered like a case.
        let case = (1..parts.len()).find(|&count| place < parts[..count].concat().len());
        match validate::<Sample>(bytes.as_slice()) {
            Err(ReadError::Syntax(fault)) => {
                prop_assert_eq!(fault.case, case.unwrap_or(parts.len()) as u64);
            }
            other => prop_assert!(false, "{other:?}"),
        }
    }
}

#[test]
fn what_validates_is_read_whole() {
    let clean = b"2 3 14\nS.X\n.XD\n1 2 1\nDS\n0 0 0\n";
    let mut valid = 0;
    for (place, byte) in (0..clean.len()).flat_map(|place| (0..128).map(move |byte| (place, byte)))
    {
        let mut bytes = *clean;
        if std::mem::replace(&mut bytes[place], byte) != byte
            && let Ok(count) = validate::<Sample>(&bytes[..])
        {
            let Reading { cases, notes, error } = read(&bytes);
            assert_eq!((cases.len() as u64, notes, error), (count, Vec::new(), None));
            valid += 1;
        }
    }
    assert!(valid > 20, "{valid}");
}

/// A case of each of these sizes and numbers, in the statement's exact form.
fn clean_text(shapes: &[(usize, usize, u64)]) -> String {
    let mut text = String::new();
    for &(rows, cols, number) in shapes {
        let cells = format!("S{}D", &".X.".repeat(50)[..rows * cols - 2]);
        writeln!(text, "{rows} {cols} {number}").unwrap();
        (0..rows).for_each(|row| writeln!(text, "{}", &cells[row * cols..][..cols]).unwrap());
    }
    text
}

/// `clean` in each form that the fast path is meant to take.
fn fast_forms(clean: &str) -> Vec<String> {
    let each_line = |form: &dyn Fn(&str, bool) -> String| -> String {
        clean.lines().map(|line| form(line, line.contains(' '))).collect()
    };
    let spaced = |row: &str| row.chars().flat_map(|cell| [cell, ' ']).collect::<String>();
    let mut forms =
        ["\n", "\r\n", " \n", " \r\n", "\t \n"].map(|end| clean.replace('\n', end)).to_vec();
    forms.extend([
        format!("\u{feff}{clean}"),
        clean.to_lowercase(),
        each_line(&|line, is_header| format!("{line}{}\n", if is_header { "" } else { " " })),
        each_line(&|line, is_header| format!("{}{line}\r\n", if is_header { "\r\n" } else { "" })),
        each_line(&|line, _| format!("  {line}\n")),
        each_line(&|line, is_header| if is_header { line.into() } else { spaced(line) } + "\n"),
    ]);
    forms
}

#[test]
fn the_fast_path_takes_each_usual_form_to_the_end_of_a_long_input() {
    fn check<F: Format>(shapes: &[(usize, usize, u64)]) {
        const REPEATS: usize = 1000;
        let clean = clean_text(shapes).repeat(REPEATS);
        let cases = read_with::<F>(clean.as_bytes(), usize::MAX, true).0.cases;
        assert_eq!(cases.len(), REPEATS * shapes.len());
        for form in fast_forms(&clean) {
            // The error shows that lines were counted rightly all the way.
            let (reading, fast) = read_both_ways::<F>(format!("{form}1 2 3\nS?\n").as_bytes());
            assert!(reading.cases == cases && reading.error.is_some(), "{:?}", &form[..20]);
            // Only a case that the end of the buffer cuts is left to the tolerant parser.
            assert!(fast + 10 > cases.len(), "{fast} of {:?}", &form[..20]);
        }
    }
    check::<Sample>(&[(1, 2, 1), (6, 6, 49), (5, 9, 0), (9, 2, 7)]);
    check::<NoUnique>(&[(10, 10, 10), (2, 1, 1), (2, 13, 99)]);
}

#[test]
fn the_fast_path_resumes_after_an_odd_case() {
    let clean = clean_text(&[(3, 4, 5); 20]);
    let (_, without_it) = read_both_ways::<Sample>(clean.repeat(2).as_bytes());
    // The first read brings only the bytes that could be a byte-order mark.
    assert_eq!(without_it, 39);
    for odd in ["1 2 100\nSD\n", "1 2 1 SD ", "2 1 1\rS\rD\r", &clean_text(&[(9, 9, 1)])] {
        let (reading, fast) = read_both_ways::<Sample>([&clean, odd, &clean].concat().as_bytes());
        assert_eq!((reading.cases.len(), fast), (41, without_it), "{odd:?}");
    }
}

#[test]
fn a_wrong_byte_anywhere_in_a_usual_form_is_read_as_the_tolerant_parser_reads_it() {
    fn check<F: Format>(shapes: &[(usize, usize, u64)]) {
        for form in fast_forms(&clean_text(shapes)) {
            for place in 0..form.len() {
                for &byte in b"SDs.x01: \t\n\r\0\x1a\x7f\xff" {
                    let mut bytes = [form.as_bytes(), b"?"].concat();
                    bytes[place] = byte;
                    read_both_ways::<F>(&bytes);
                }
            }
        }
    }
    check::<Sample>(&[(1, 2, 1), (6, 6, 49), (7, 7, 0), (12, 1, 7), (2, 2, 3)]);
    check::<NoUnique>(&[(10, 10, 10), (1, 16, 1), (2, 15, 0), (2, 1, 1)]);
}

#[test]
fn every_byte_in_a_header_or_a_row_is_read_as_the_tolerant_parser_reads_it() {
    for clean in ["1 2 3\nSD\n", "1 10 23 \r\nS........D \r\n", "1 2 3\ns d\n"] {
        for (place, byte) in
            (0..clean.len()).flat_map(|place| (0..=255).map(move |byte| (place, byte)))
        {
            let mut bytes = clean.repeat(3).into_bytes();
            bytes[clean.len() + place] = byte;
            read_both_ways::<Sample>(&bytes);
            read_both_ways::<NoUnique>(&bytes);
        }
    }
}

/// A byte at a time, no case lies whole in the buffer, so none goes by the fast path.
#[test]
fn validation_is_the_same_by_both_paths_whatever_byte_is_wrong() {
    let clean = clean_text(&[(1, 2, 1), (6, 6, 49), (2, 3, 10), (2, 2, 3)]) + "0 0 0\n";
    let verdict = |bytes: &[u8], chunk| {
        validate::<Sample>(Trickle(bytes, chunk)).map_err(|error| error.to_string())
    };
    for place in 0..clean.len() {
        for &byte in b"Ss.07 \n\r\xff" {
            let (mut replaced, mut inserted) =
                (clean.clone().into_bytes(), clean.clone().into_bytes());
            replaced[place] = byte;
            inserted.insert(place, byte);
            for bytes in [replaced, inserted] {
                assert_eq!(verdict(&bytes, usize::MAX), verdict(&bytes, 1));
            }
        }
    }
    for form in &fast_forms(&clean)[1..] {
        assert!(verdict(form.as_bytes(), usize::MAX).is_err(), "{form:?}");
    }
}

#[test]
fn the_cases_before_an_error_come_first_and_none_after_it() {
    let mut reader = Reader::<_, Sample>::new(&b"1 2 1\nSD\n1 2 2\nSD\n1 2 3\nS?\n1 2 4\nSD\n"[..]);
    let read = [(); 4].map(|()| reader.read().map(|case| case.map(|case| case.number())).ok());
    assert_eq!(read, [Some(Some(1)), Some(Some(2)), None, Some(None)]);
}

#[test]
fn each_error_names_its_place_and_cause() {
    for (text, message) in [
        ("2 3 1\nSD\n....\n", "2:3: case 1: row 1 is too short: it has 2 of 3"),
        ("2 2 1\nSD.\n.\n", "2:3: case 1: row 1 is too long"),
        ("2 2 1\nSD ..\n", "2:4: case 1: row 1 is too long"),
        ("1 2 1 S D .", "1:11: case 1: row 1 is too long"),
        (
            "1 2 1\r\nSD\r\n2 2 1\rSD\r",
            "3:1: case 2: the input ends inside this case, after 1 of 2",
        ),
        ("2 2 1\nSD\n0 0 0\n", "3:1: case 1: a number stands where row 2 of 2"),
        ("1 3 1\nS#D", "2:2: case 1: `#` is not a cell; did you mean `X`?"),
        ("1 2 1\nＳD", "2:1: case 1: the full-width `Ｓ` is not a cell; did you mean `S`?"),
        ("1 3 1\n0SD", "2:1: case 1: `0` is not a cell; the cells are `S` `D` `X` `.`"),
        ("S.\n.D\n", "1:1: case 1: this row has no header"),
        ("1 2 1\nSD\n..\n", "3:1: case 2: this row has no header"),
        ("1 2 1\nSD\nTitle\n", "3:1: case 2: the number of rows must be a whole number"),
        ("1, 2, 1\nSD", "1:2: case 1: separate the header's numbers with spaces"),
        ("1 2 1 4\nSD", "1:7: case 1: the header has a fourth number"),
        ("1 2\nSD", "1:1: case 1: the time is missing"),
        ("1 2 -1\nSD", "1:5: case 1: the time is negative"),
        ("0 0 -1", "1:5: case 1: the time is negative"),
        ("1 2 1.5\nSD", "1:6: case 1: the time must be a whole number"),
        ("1 18446744073709551616 1", "1:3: case 1: the number of columns is too large"),
        ("0 2 1", "1:1: case 1: a grid cannot have zero"),
        ("0 0\n1 2 1\nSD", "1:1: case 1: a grid cannot have zero"),
        ("4294967296 4294967296 1", "1:1: case 1: a grid of 4294967296×4294967296 is past"),
        ("1 2 1000\nSD", "1:5: case 1: the time is 1000, outside 0 to 999"),
        ("1 2 1\n.D\n", "1:1: case 1: the grid has no `S`"),
        ("2 2 1\nSD\n.d\n", "3:2: case 1: this is a second `D`"),
        ("1 2 1\nSD\n\u{1a}1 2 1", "3:2: case 2: text follows a Ctrl-Z"),
    ] {
        let error = read(text.as_bytes()).error.unwrap_or_default();
        assert!(error.starts_with(message), "{text:?} gave {error:?}");
    }
}

#[test]
fn the_mark_stands_under_the_place() {
    let error = read("1 3 1\n\u{3000}S\t\u{1b}D\n".as_bytes()).error.unwrap();
    assert!(error.ends_with("\n 2 | \u{3000}S \u{fffd}D\n   |     ^"), "{error}");
}

#[test]
fn a_header_is_quoted_long_after_the_buffer_has_left_it() {
    let text = format!("300 300 1\n{}", format!("{}\n", ".".repeat(300)).repeat(300));
    assert!(read(text.as_bytes()).error.unwrap().ends_with("\n 1 | 300 300 1\n   | ^"));
}

#[test]
fn an_endless_row_is_refused_at_once() {
    let endless = b"2 2 1\n".chain(io::repeat(b'.'));
    let error = Reader::<_, Sample>::new(endless).read().err().unwrap().to_string();
    assert!(error.contains("too long") && error.contains('…'), "{error}");
}

/// A keyboard: each read is interrupted once, and then gets the next entry, where an empty one is
/// the end-of-file key. A read beyond them would wait for ever.
struct Keyboard<'a> {
    entries: Vec<&'a [u8]>,
    interrupted: bool,
}

impl Read for Keyboard<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted ^= true;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let entry = self.entries.first_mut().expect("this read would wait for ever");
        let length = entry.read(buffer)?;
        if entry.is_empty() {
            self.entries.remove(0);
        }
        Ok(length)
    }
}

fn typed(entries: Vec<&[u8]>) -> Reader<Keyboard<'_>, Sample> {
    Reader::new(Keyboard { entries, interrupted: false })
}

#[test]
fn a_case_is_read_without_waiting_for_the_next() {
    for encoding in 0..4 {
        let bytes = encoded("1 2 7\nSD\n", encoding);
        assert_eq!(typed(vec![&bytes]).read().unwrap().unwrap().number(), 7);
    }
}

#[test]
fn one_end_of_file_key_ends_the_input() {
    for (text, encoding) in ["", "\n", "0\n", "0 0\n"]
        .into_iter()
        .flat_map(|text| (0..4).map(move |encoding| (text, encoding)))
    {
        assert!(typed(vec![&encoded(text, encoding), b""]).read().unwrap().is_none());
    }
}

#[test]
fn bytes_that_are_no_text_are_placed() {
    let cut_short = [encoded("1 3 1\nSD", 1), vec![b'.']].concat();
    let lone_surrogate = [encoded("1 3 1\nSD", 2), vec![0xD8, 0, 0, b'\n']].concat();
    for bytes in
        [&b"1 3 1\nSD\xff\n"[..], b"\xef\xbb\xbf1 3 1\nSD\xe3\n", &cut_short, &lone_surrogate]
    {
        let error = read(bytes).error.unwrap();
        assert!(error.starts_with("2:3: case 1: a byte that is not UTF-8"), "{error}");
    }
}

#[test]
fn validation_is_exact() {
    assert_eq!(validate::<Sample>(&b"1 2 1\nSD\n0 0 0\n"[..]).unwrap(), 1);
    assert_eq!(validate::<Sample>(&b"0 0 0\n"[..]).unwrap(), 0);
    for text in [
        "",
        "1 2 1\nSD\n",
        "1 2 1\nSD\n0 0 0",
        "1 2 1\nSD\n0 0 0\n\n",
        "1 2 1\r\nSD\r\n0 0 0\r\n",
        "\u{feff}1 2 1\nSD\n0 0 0\n",
        "1  2 1\nSD\n0 0 0\n",
        "1 2 01\nSD\n0 0 0\n",
        "1 2 1\nsd\n0 0 0\n",
        "1 2 1\nSD \n0 0 0\n",
        "1 2 1\nS.\n0 0 0\n",
        "1 3 1\nSDD\n0 0 0\n",
        "1 7 1\nSD.....\n0 0 0\n",
    ] {
        assert!(validate::<Sample>(text.as_bytes()).is_err(), "{text:?}");
    }
}
