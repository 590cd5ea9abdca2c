//! The inputs, joined into one numbered stream of batches.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU64;
use std::ops::Range;
use std::path::Path;
use std::vec;

use grid_messages::{
    cli::{Label, tell},
    of_io_error, tr,
};

use super::options::Options;
use super::problem::{Problem, Translator};
use crate::input::{Batch, Cause, Format, MapFault, Note, ReadError, Reader, SyntaxError};

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("{}", tr!("cannot-read", path = _0, error = of_io_error(_1)))]
    Unreadable(String, io::Error),
    #[error("{0}:{1}")]
    Syntax(String, Box<SyntaxError>),
    /// The input does not begin as judge input does, so it may be a map.
    #[error("{0}:{1}")]
    Headless(String, Box<SyntaxError>),
    #[error("{}", tr!("no-such-case", wanted, count))]
    NoSuchCase { wanted: u64, count: u64 },
}

impl Failure {
    /// `error`, in an input whose cases are numbered from `first_case`.
    pub fn reading(name: String, error: ReadError, first_case: u64) -> Self {
        match error {
            ReadError::Io(error) => Self::Unreadable(name, error),
            ReadError::Syntax(error) if error.case == first_case && error.lacks_header() => {
                Self::Headless(name, error)
            }
            ReadError::Syntax(error) => Self::Syntax(name, error),
        }
    }

    /// How an option would cure this.
    pub fn cure<P: Problem>(&self) -> Option<String> {
        match self {
            Self::Headless(name, _) | Self::Syntax(name, _)
                if Path::new(name).extension() == Some("scen".as_ref()) =>
            {
                P::cure(&MapFault::Scenario)
            }
            Self::Headless(..) if !P::Format::MAP_SYMBOLS.is_empty() => Some(tr!("try-map")),
            Self::Syntax(_, error) => match &error.cause {
                Cause::Map(fault) => P::cure(fault),
                _ => None,
            },
            _ => None,
        }
    }
}

type Bytes = Box<dyn Read + Send>;

pub(super) struct Input {
    pub name: String,
    pub bytes: Bytes,
    is_file: bool,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            let is_file = cfg!(unix) && Path::new("/dev/stdin").is_file();
            return Ok(Self { name: "<stdin>".into(), bytes: Box::new(io::stdin()), is_file });
        }
        let name = path.display().to_string().replace(char::is_control, "\u{fffd}");
        match File::open(path) {
            Ok(file) => Ok(Self { name, bytes: Box::new(file), is_file: path.is_file() }),
            Err(error) => Err(Failure::Unreadable(name, error)),
        }
    }

    /// This map as judge input, whose one case has the number `case`.
    fn translated(mut self, translate: &mut Translator, case: u64) -> Result<Self, Failure> {
        match translate(&mut self.bytes) {
            Ok((text, notes)) => {
                tell_notes(&self.name, notes);
                Ok(Self { bytes: Box::new(io::Cursor::new(text)), ..self })
            }
            Err(mut error) => {
                if let ReadError::Syntax(error) = &mut error {
                    error.case = case;
                }
                Err(Failure::reading(self.name, error, case))
            }
        }
    }
}

fn tell_notes(name: &str, notes: Vec<Note>) {
    for note in notes {
        tell(Label::Note, format_args!("{name}:{note}"));
    }
}

pub(super) struct Feed<'a, F> {
    paths: vec::IntoIter<&'a Path>,
    open: Option<(String, Reader<Bytes, F>)>,
    /// The number of the first case in the open input.
    first: u64,
    translator: Option<Translator>,
    only_case: Option<u64>,
    /// The number of the next case.
    next: u64,
    failure: Option<Failure>,
}

impl<'a, F: Format> Feed<'a, F> {
    pub fn new(options: &'a Options, translator: Option<Translator>) -> Self {
        let paths = options.inputs().collect::<Vec<_>>().into_iter();
        let only_case = options.case.map(NonZeroU64::get);
        Self { paths, open: None, first: 1, translator, only_case, next: 1, failure: None }
    }

    /// Fills `batch` as [`Reader::fill`] does and returns the numbers of its cases, or `None`
    /// when no case is left to answer.
    pub fn take(&mut self, batch: &mut Batch, most: usize, large: usize) -> Option<Range<u64>> {
        let Some(wanted) = self.only_case else { return self.read(batch, most, large) };
        while self.next < wanted {
            self.read(batch, (wanted - self.next).min(4096) as usize, large)?;
        }
        if self.next == wanted { self.read(batch, 1, large) } else { None }
    }

    /// What stopped the feed, if it was not the end of the cases that were asked for.
    pub fn finish(self) -> Result<(), Failure> {
        match (self.failure, self.only_case) {
            (Some(failure), _) => Err(failure),
            (None, Some(wanted)) if self.next <= wanted => {
                Err(Failure::NoSuchCase { wanted, count: self.next - 1 })
            }
            _ => Ok(()),
        }
    }

    fn read(&mut self, batch: &mut Batch, most: usize, large: usize) -> Option<Range<u64>> {
        while self.failure.is_none() {
            let Some((name, reader)) = &mut self.open else {
                let mut input = Input::open(self.paths.next()?);
                if let Some(translate) = &mut self.translator {
                    input = input.and_then(|map| map.translated(translate, self.next));
                }
                self.first = self.next;
                match input {
                    Ok(input) => {
                        let mut reader = Reader::numbering_from(input.bytes, self.next);
                        reader.is_file = input.is_file;
                        self.open = Some((input.name, reader));
                    }
                    Err(failure) => self.failure = Some(failure),
                }
                continue;
            };
            let filled = reader.fill(batch, most, large);
            tell_notes(name, reader.take_notes());
            self.failure =
                filled.err().map(|error| Failure::reading(name.clone(), error, self.first));
            if batch.len() > 0 {
                let first = self.next;
                self.next += batch.len() as u64;
                return Some(first..self.next);
            }
            self.open = None;
        }
        None
    }
}
