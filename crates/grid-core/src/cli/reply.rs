//! Writes one case's answer in the form that the options ask for.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::{env, fs, process};

use grid_messages::{
    cli::{Label, has_colour, tell},
    of_io_error, tr,
};
use serde::Serialize;

use super::options::Options;
use super::outbox::Outbox;
use super::status::Status;
use crate::Answer;
use crate::draw::{Scene, TextStyle};

/// Where a [`Problem`](super::Problem) puts its answer to the current case.
pub struct Reply<'a> {
    options: &'a Options,
    outbox: &'a Outbox,
    /// How to draw, if `--explain` is on.
    style: Option<TextStyle>,
    /// The text of the cases from `first` to `case`.
    text: Vec<u8>,
    first: u64,
    case: u64,
}

impl<'a> Reply<'a> {
    pub(super) fn new(options: &'a Options, outbox: &'a Outbox) -> Self {
        let style = options.explain.then(|| {
            let terminal =
                terminal_size::terminal_size_of(io::stdout()).map(|size| size.0.0.into());
            let width = terminal.or_else(|| env::var("COLUMNS").ok()?.parse().ok());
            TextStyle::new(width.unwrap_or(80), has_colour(&io::stdout()))
        });
        Self { options, outbox, style, text: Vec::new(), first: 1, case: 1 }
    }

    /// Whether the plain output is all that is wanted, so that [`Self::plain`] will do.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.options.is_plain()
    }

    /// The most threads that `--jobs` allows the whole run.
    pub fn jobs(&self) -> usize {
        self.options.most_jobs()
    }

    /// Adds to the plain output.
    #[inline]
    pub fn plain(&mut self, text: &[u8]) {
        // Unlike `extend_from_slice`, this is always inlined, so a short text is a store or two.
        self.text.extend(text.iter().copied());
    }

    /// Gives the answer in whatever forms are wanted.
    pub fn send(&mut self, answer: &impl Answer) {
        #[derive(Serialize)]
        struct Numbered<A> {
            case: u64,
            #[serde(flatten)]
            answer: A,
        }

        let (case, options) = (self.case, self.options);
        let title = || tr!("case", case);
        let scene =
            (options.explain || options.svg.is_some()).then(|| answer.scene().titled(&title()));
        let written = match (&scene, self.style) {
            (Some(scene), Some(style)) => writeln!(Spill(self), "{}", scene.to_text(style)),
            _ if options.json => serde_json::to_writer(Spill(self), &Numbered { case, answer })
                .map(|()| self.plain(b"\n"))
                .map_err(io::Error::from),
            _ => writeln!(Spill(self), "{answer}"),
        };
        if let Err(error) = written {
            self.refuse(error);
        }
        if let (Some(scene), Some(folder)) = (scene, &options.svg) {
            self.save_picture(
                &if options.blank { scene.blank().titled(&title()) } else { scene },
                folder,
            );
        }
    }

    /// Records that this case is not settled, for the exit code.
    pub fn mark_unknown(&self) {
        self.outbox.raise(Status::Unknown);
    }

    /// Adds `words` on standard error, where the plain output has no room for them.
    pub fn note(&mut self, words: impl Display) {
        if !self.options.explain && !self.options.json {
            self.print_in_turn();
            tell(Label::Note, tr!("in-case", case = self.case, words));
        }
    }

    /// Tells a user at a terminal how a slow case is going.
    pub fn progress(&self, line: impl Display) {
        self.outbox.show_progress(self.first, tr!("in-case", case = self.case, words = line));
    }

    pub(super) fn begin_at(&mut self, case: u64) {
        (self.first, self.case) = (case, case);
    }

    /// Moves on to the next case, or ends the process if this one was refused.
    #[inline]
    pub(super) fn end_case(&mut self, answered: Result<(), impl Display>) {
        if let Err(reason) = answered {
            self.refuse(reason);
        }
        self.case += 1;
    }

    /// Lets `answer` add the lines of some cases, and moves past as many as it returns.
    #[inline]
    pub(super) fn add_lines(&mut self, answer: impl FnOnce(&mut Vec<u8>) -> usize) -> usize {
        let count = answer(&mut self.text);
        self.case += count as u64;
        count
    }

    /// Posts the text of the finished cases.
    pub(super) fn post(&mut self) {
        if self.first < self.case {
            self.outbox.post(self.first..self.case, &self.text);
            self.text.clear();
            self.first = self.case;
        }
    }

    /// Ends the process at this case, once the answers before it are out.
    #[cold]
    fn refuse(&mut self, reason: impl Display) -> ! {
        self.complain(reason);
        process::exit(Status::Failed.code().into())
    }

    fn complain(&mut self, reason: impl Display) {
        self.print_in_turn();
        tell(Label::Error, tr!("in-case", case = self.case, words = format!("{reason:#}")));
        self.outbox.raise(Status::Failed);
    }

    fn print_in_turn(&mut self) {
        self.outbox.print_in_turn(self.first, &self.text);
        self.text.clear();
    }

    fn save_picture(&mut self, scene: &Scene, folder: &Path) {
        let path = folder.join(format!("case-{}.svg", self.case));
        match scene.to_svg() {
            Err(too_large) => self.complain(too_large),
            Ok(svg) => {
                if let Err(error) = fs::create_dir_all(folder).and_then(|()| fs::write(&path, svg))
                {
                    self.refuse(tr!(
                        "cannot-write",
                        path = path.display(),
                        error = of_io_error(&error)
                    ));
                }
            }
        }
    }
}

/// Adds to a reply's text, and prints it early rather than let it grow large.
struct Spill<'r, 'a>(&'r mut Reply<'a>);

impl Write for Spill<'_, '_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const MOST_BUFFERED: usize = 1 << 20;
        self.0.plain(bytes);
        if self.0.text.len() > MOST_BUFFERED {
            self.0.print_in_turn();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
