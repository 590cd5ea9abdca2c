//! What the user sees: words or JSON on standard output, notes and progress on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use anyhow::{Context, Result};
use grid_core::draw::{Scene, TextStyle};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge_runner::RunError;
use serde::Serialize;

/// The width of prose and pictures.
const WIDTH: usize = 80;

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Console {
    /// Print one JSON object per program, and nothing else
    #[arg(long)]
    json: bool,
}

impl Console {
    /// A line for people.
    pub fn say(self, line: impl Display) -> Result<()> {
        if self.json { Ok(()) } else { print(&format!("{line}\n")) }
    }

    /// A line for scripts.
    pub fn emit(self, object: &impl Serialize) -> Result<()> {
        if self.json { print(&(serde_json::to_string(object)? + "\n")) } else { Ok(()) }
    }
}

/// When nobody reads on, the work still goes on: its exit code and its files are wanted.
fn print(text: &str) -> Result<()> {
    let mut out = AutoStream::new(io::stdout().lock(), colour_choice(&io::stdout()));
    unless_closed(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// The result of writing to standard output, where a closed pipe is no error.
pub fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(kind: &str, message: impl Display) {
    let colour = if kind == "error" { AnsiColor::Red } else { AnsiColor::Cyan };
    let line = format!("{} {message}\n", painted(colour, format_args!("{kind}:")));
    let _ = AutoStream::new(io::stderr(), colour_choice(&io::stderr())).write_all(line.as_bytes());
}

/// An error with its causes, and the option that is the way out, if there is one.
pub fn described(error: &anyhow::Error) -> String {
    let way_out = match error.downcast_ref() {
        Some(RunError::HiddenTool(..)) => "\nThe sandbox may hide a part of it; try --no-sandbox.",
        _ => "",
    };
    format!("{error:#}{way_out}")
}

/// The colour is dropped on the way out where it is not wanted.
pub fn painted(colour: AnsiColor, text: impl Display) -> String {
    let style = colour.on_default().bold();
    format!("{style}{text}{style:#}")
}

pub fn wrapped(paragraph: &str) -> String {
    textwrap::fill(
        paragraph,
        textwrap::Options::new(WIDTH)
            .subsequent_indent("  ")
            .word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

pub fn picture(scene: &Scene) -> String {
    scene.to_text(TextStyle::new(WIDTH, colour_choice(&io::stdout()) != ColorChoice::Never))
}

fn colour_choice(stream: &(impl IsTerminal + RawStream)) -> ColorChoice {
    if IsTerminal::is_terminal(stream) { AutoStream::choice(stream) } else { ColorChoice::Never }
}

/// A line that shows only at a terminal, and goes when it is dropped.
pub fn progress(template: &str, length: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template(template)?.progress_chars("=> ");
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}
