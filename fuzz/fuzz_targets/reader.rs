//! No bytes panic the reader, and it reads the same wherever its buffer ends. Byte by byte the
//! fast path hardly ever sees a whole case, so this also holds it to the tolerant one.

#![no_main]

use std::io::{self, Read};

use grid_core::input::{Format, Reader, validate};

/// Hands out at most so many bytes a read.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

fn read<F: Format>(input: Trickle) -> (Vec<(usize, u64, Vec<u8>)>, Option<String>) {
    let (mut reader, mut cases) = (Reader::<_, F>::new(input), Vec::new());
    loop {
        match reader.read() {
            Ok(Some(case)) => cases.push((case.cols(), case.number(), case.cells().to_vec())),
            end => return (cases, end.err().map(|error| error.to_string())),
        }
    }
}

fn check<F: Format>(bytes: &[u8]) {
    let whole = read::<F>(Trickle(bytes, usize::MAX));
    for chunk in [1, 13] {
        assert_eq!(read::<F>(Trickle(bytes, chunk)), whole);
    }
    if let Ok(count) = validate::<F>(bytes) {
        assert_eq!((whole.0.len() as u64, whole.1), (count, None));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<tempter::JudgeFormat>(bytes);
    check::<robot_motion::JudgeFormat>(bytes);
});
