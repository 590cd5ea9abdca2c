//! What every command has: the option `--lang`, and remarks on standard error.

mod chinese;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::{env, process};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use clap::builder::PossibleValue;
use clap::{Arg, ArgMatches, Command};

use crate::{Language, joined, phrase, tr};

/// What kind of remark a line on standard error is.
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the word that the line starts with")]
pub enum Label {
    Error,
    Warning,
    Note,
    Hint,
}

/// Finds the Chinese for a part of the help, by its id.
pub type ChineseHelp<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Makes the user's language current, and then parses the command line, or ends the process.
pub fn parse(command: Command, help: ChineseHelp) -> ArgMatches {
    // It is needed before clap runs, as the options' own parsers speak it.
    let locale = given_language().or_else(language_variable).or_else(sys_locale::get_locale);
    Language::of_locale(&locale.unwrap_or_default()).make_current();
    let lang = Arg::new("lang")
        .long("lang")
        .value_name("LANG")
        .value_parser([
            PossibleValue::new("en"),
            PossibleValue::new("zh").aliases(["zh-CN", "zh_CN"]),
        ])
        .ignore_case(true)
        .global(true)
        .help_heading(None)
        .display_order(usize::MAX)
        .help("The language of explanations and messages [default: the system's]");
    let mut command = command.arg(lang);
    match Language::current() {
        Language::English => command.get_matches(),
        Language::Chinese => command
            .try_get_matches_from_mut(env::args_os())
            .unwrap_or_else(|error| chinese::exit(command, &error, help)),
    }
}

fn given_language() -> Option<String> {
    let words = env::args_os().map(|word| word.to_string_lossy().into_owned());
    let mut words = words.take_while(|word| word != "--");
    let option = words.find(|word| word == "--lang" || word.starts_with("--lang="))?;
    option.strip_prefix("--lang=").map(Into::into).or_else(|| words.next())
}

/// The first locale in `LANGUAGE`. `sys_locale` reads that variable on Linux, but not on Windows or
/// macOS, where a script would then have no way to set the language of the commands that it runs.
fn language_variable() -> Option<String> {
    env::var("LANGUAGE").ok()?.split(':').find(|locale| !locale.is_empty()).map(Into::into)
}

/// Ends the process, as clap does for wrong usage.
pub fn refuse(why: impl Display) -> ! {
    tell(Label::Error, why);
    tell(Label::Hint, tr!("see-help"));
    process::exit(2)
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(label: Label, message: impl Display) {
    let (word, colour) = match label {
        Label::Error => (phrase!("error"), AnsiColor::Red),
        Label::Warning => (phrase!("warning"), AnsiColor::Cyan),
        Label::Note => (phrase!("note"), AnsiColor::Cyan),
        Label::Hint => (phrase!("hint"), AnsiColor::Cyan),
    };
    let style = if has_colour(&io::stderr()) { colour.on_default().bold() } else { <_>::default() };
    let line = joined([word, &format!("{message}\n")]).replacen(
        word,
        &format!("{style}{word}{style:#}"),
        1,
    );
    let _ = AutoStream::always(io::stderr()).write_all(line.as_bytes());
}

/// Whether text for `stream` should be coloured.
pub fn has_colour(stream: &(impl IsTerminal + RawStream)) -> bool {
    IsTerminal::is_terminal(stream) && AutoStream::choice(stream) != ColorChoice::Never
}
