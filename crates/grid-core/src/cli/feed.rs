//! The inputs, joined into one numbered stream of batches.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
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
use crate::input::{Batch, Cause, Format, MapFault, Note, Place, ReadError, Reader, SyntaxError};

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
    /// The same input, if it is a regular file.
    file: Option<File>,
}

/// Answers the first cases of a file from a place on, and returns the place of those that are left.
pub(super) type Shortcut<'a> = &'a (dyn Fn(&File, Place) -> Place + Sync);

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let regular = |file: io::Result<File>| {
            file.ok().filter(|file| file.metadata().is_ok_and(|facts| facts.is_file()))
        };
        if path == Path::new("-") {
            let file = regular(standard_input());
            let bytes: Bytes = match file.as_ref().map(File::try_clone) {
                Some(Ok(unbuffered)) => Box::new(unbuffered),
                _ => Box::new(io::stdin()),
            };
            return Ok(Self { name: "<stdin>".into(), bytes, file });
        }
        let name = path.display().to_string().replace(char::is_control, "\u{fffd}");
        match File::open(path) {
            Ok(file) => Ok(Self { name, file: regular(file.try_clone()), bytes: Box::new(file) }),
            Err(error) => Err(Failure::Unreadable(name, error)),
        }
    }

    /// A reader of the cases that the `shortcut` leaves. `next` is the number of the next case.
    fn reader<F: Format>(
        self,
        shortcut: Option<Shortcut>,
        next: &mut u64,
    ) -> Result<(String, Reader<Bytes, F>), Failure> {
        let mut line = None;
        if let (Some(mut file), Some(shortcut)) = (self.file.as_ref(), shortcut)
            && let Ok(offset) = file.stream_position()
        {
            let place = shortcut(file, Place { offset, line: 1, case: *next });
            // From the line feed before, so that nothing is taken for a byte-order mark.
            (line, *next) = ((place.line > 1).then(|| place.line - 1), place.case);
            file.seek(SeekFrom::Start(place.offset - u64::from(line.is_some())))
                .map_err(|error| Failure::Unreadable(self.name.clone(), error))?;
        }
        let mut reader = Reader::numbering_from(self.bytes, *next);
        reader.is_file = self.file.is_some();
        line.into_iter().for_each(|line| reader.resume_in(line));
        Ok((self.name, reader))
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

fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    return std::os::windows::io::AsHandle::as_handle(&io::stdin())
        .try_clone_to_owned()
        .map(File::from);
    #[cfg(not(any(unix, windows)))]
    Err(io::ErrorKind::Unsupported.into())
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
    shortcut: Option<Shortcut<'a>>,
    only_case: Option<u64>,
    /// The number of the next case.
    next: u64,
    failure: Option<Failure>,
}

impl<'a, F: Format> Feed<'a, F> {
    pub fn new(
        options: &'a Options,
        translator: Option<Translator>,
        shortcut: Option<Shortcut<'a>>,
    ) -> Self {
        let paths = options.inputs().collect::<Vec<_>>().into_iter();
        let only_case = options.case.map(NonZeroU64::get);
        Self {
            paths,
            open: None,
            first: 1,
            translator,
            shortcut,
            only_case,
            next: 1,
            failure: None,
        }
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
                match input.and_then(|input| input.reader(self.shortcut, &mut self.next)) {
                    Ok(open) => self.open = Some(open),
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
