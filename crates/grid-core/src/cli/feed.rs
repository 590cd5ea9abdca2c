//! The inputs, joined into one numbered stream of batches.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU64;
use std::path::Path;
use std::vec;

use grid_messages::{
    cli::{Label, tell},
    of_io_error, tr,
};

use super::options::Options;
use super::problem::{BadMap, Problem};
use crate::input::{Batch, Batches, Note, ReadError, SyntaxError};

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("{}", tr!("cannot-read", path = _0, error = of_io_error(_1)))]
    Unreadable(String, io::Error),
    #[error("{0}:{1}")]
    Syntax(String, Box<SyntaxError>),
    /// The input does not begin as judge input does, so it may be a map.
    #[error("{0}:{1}")]
    Headless(String, Box<SyntaxError>),
    /// A map is wrong, and there may be a hint.
    #[error("{0}:{1}")]
    Map(String, Box<SyntaxError>, Option<String>),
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

    /// The failure of the map that would have been case number `case`.
    fn of_map(name: String, BadMap { error, hint }: BadMap, case: u64) -> Self {
        match error {
            ReadError::Io(error) => Self::Unreadable(name, error),
            ReadError::Syntax(mut error) => {
                error.case = case;
                Self::Map(name, error, hint)
            }
        }
    }

    /// What the user can do about this failure.
    pub fn hint<P: Problem>(&self) -> Option<String> {
        let for_file = |name| P::hint_for_file(Path::new(name));
        match self {
            Self::Headless(name, _) => for_file(name).or_else(|| Some(tr!("try-map"))),
            Self::Syntax(name, _) => for_file(name),
            Self::Map(name, _, hint) => for_file(name).or_else(|| hint.clone()),
            Self::Unreadable(..) | Self::NoSuchCase { .. } => None,
        }
    }
}

type Bytes = Box<dyn Read + Send>;

pub(super) struct Input {
    pub name: String,
    pub bytes: Bytes,
    /// Whether it is a regular file, which a read never waits for.
    is_file: bool,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let is_regular = |file: &File| file.metadata().is_ok_and(|facts| facts.is_file());
        if path == Path::new("-") {
            let is_file = standard_input().is_ok_and(|file| is_regular(&file));
            return Ok(Self { name: "<stdin>".into(), bytes: Box::new(io::stdin()), is_file });
        }
        let name = path.display().to_string().replace(char::is_control, "\u{fffd}");
        match File::open(path) {
            Ok(file) => Ok(Self { name, is_file: is_regular(&file), bytes: Box::new(file) }),
            Err(error) => Err(Failure::Unreadable(name, error)),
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

/// What a thread is to answer next.
pub(super) enum Work<M> {
    /// The cases in its batch.
    Batch,
    Map(M),
}

pub(super) struct Feed<'a, P: Problem> {
    problem: &'a P,
    paths: vec::IntoIter<&'a Path>,
    open: Option<(String, Batches<Bytes, P::Format>)>,
    /// The number of the first case in the open input.
    first: u64,
    only_case: Option<u64>,
    /// The number of the next case.
    next: u64,
    failure: Option<Failure>,
}

impl<'a, P: Problem> Feed<'a, P> {
    pub fn new(problem: &'a P, options: &'a Options) -> Self {
        let paths = options.inputs().collect::<Vec<_>>().into_iter();
        let only_case = options.case.map(NonZeroU64::get);
        Self { problem, paths, open: None, first: 1, only_case, next: 1, failure: None }
    }

    /// A map, or up to `most` cases in `batch`, with the number of the first case. `None` means
    /// that no case is left to answer.
    pub fn take(&mut self, batch: &mut Batch, most: usize) -> Option<(u64, Work<P::Map>)> {
        let Some(wanted) = self.only_case else { return self.read(batch, most) };
        while self.next < wanted {
            self.read(batch, (wanted - self.next).min(4096) as usize)?;
        }
        if self.next == wanted { self.read(batch, 1) } else { None }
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

    fn read(&mut self, batch: &mut Batch, most: usize) -> Option<(u64, Work<P::Map>)> {
        if self.problem.reads_maps() {
            let case = self.next;
            return self.read_map().map(|map| (case, Work::Map(map)));
        }
        self.read_batch(batch, most).map(|first| (first, Work::Batch))
    }

    fn read_map(&mut self) -> Option<P::Map> {
        if self.failure.is_some() {
            return None;
        }
        let read = Input::open(self.paths.next()?).and_then(|Input { name, mut bytes, .. }| {
            let (map, notes) = self
                .problem
                .read_map(&mut bytes)
                .map_err(|bad_map| Failure::of_map(name.clone(), bad_map, self.next))?;
            tell_notes(&name, notes);
            Ok(map)
        });
        self.next += 1;
        read.map_err(|failure| self.failure = Some(failure)).ok()
    }

    /// Fills `batch`, and returns the number of its first case.
    fn read_batch(&mut self, batch: &mut Batch, most: usize) -> Option<u64> {
        while self.failure.is_none() {
            let Some((name, batches)) = &mut self.open else {
                match Input::open(self.paths.next()?) {
                    Ok(input) => self.begin(input),
                    Err(failure) => self.failure = Some(failure),
                }
                continue;
            };
            let filled = batches.fill(batch, most, P::QUICK_CELLS);
            tell_notes(name, batches.take_notes());
            self.failure =
                filled.err().map(|error| Failure::reading(name.clone(), error, self.first));
            if batch.len() > 0 {
                let first = self.next;
                self.next += batch.len() as u64;
                return Some(first);
            }
            self.open = None;
        }
        None
    }

    fn begin(&mut self, Input { name, bytes, is_file }: Input) {
        let mut batches = Batches::new(bytes, self.next);
        batches.is_file = is_file;
        batches.ignores_number = self.problem.ignores_number();
        self.first = self.next;
        self.open = Some((name, batches));
    }
}
