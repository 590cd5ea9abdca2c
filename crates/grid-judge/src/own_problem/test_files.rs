//! A test that lies in files, and is read only when it is needed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use anyhow::Result;
use encoding_rs::Encoding;
use judge_runner::text;

use crate::problem::Test;
use crate::storage::Folder;

/// How the bytes of a test's file become what a program is given and compared with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// Byte for byte, as a package's data counts.
    Verbatim,
    /// As text, whatever its encoding and its line ends.
    Decoded,
}

impl Reading {
    /// The input in a file with these `bytes`.
    pub fn input(self, bytes: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Verbatim => bytes,
            Self::Decoded => text::decode_lines(bytes).into_bytes(),
        }
    }

    /// The answer in a file with these `bytes`.
    pub fn answer(self, bytes: Vec<u8>) -> String {
        match self {
            Self::Verbatim => text::verbatim(bytes),
            Self::Decoded => text::decode_lines(bytes),
        }
    }
}

/// A [`Test`] that is yet to be read.
pub struct TestFiles {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
    pub is_sample: bool,
    /// The arguments of a package's output validator.
    pub flags: Vec<String>,
    pub in_use: Mutex<InUse>,
}

/// A test's texts, for as long as anyone holds them. Programs that are judged at once share one copy.
#[derive(Default)]
pub struct InUse {
    input: Weak<Vec<u8>>,
    expected: Weak<String>,
    guessed_encodings: [Option<&'static Encoding>; 2],
}

impl TestFiles {
    /// Reads the test from `files`, unless its texts are still in memory.
    pub fn read(&self, files: &Folder, reading: Reading) -> Result<Test> {
        let mut test = Test {
            name: self.name.clone(),
            is_sample: self.is_sample,
            flags: self.flags.clone(),
            ..Test::default()
        };
        let mut in_use = self.in_use.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(input) = in_use.input.upgrade()
            && let Some(expected) = in_use.expected.upgrade()
        {
            let guessed_encodings = in_use.guessed_encodings;
            return Ok(Test { input, expected, guessed_encodings, ..test });
        }
        let input = files.read(&self.input)?;
        let answer = files.read(&self.answer)?;
        if reading == Reading::Decoded {
            test.guessed_encodings =
                [text::guessed_encoding(&input), text::guessed_encoding(&answer)];
        }
        test.input = reading.input(input).into();
        test.expected = reading.answer(answer).into();
        *in_use = InUse {
            input: Arc::downgrade(&test.input),
            expected: Arc::downgrade(&test.expected),
            guessed_encodings: test.guessed_encodings,
        };
        Ok(test)
    }
}
