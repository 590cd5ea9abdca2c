//! clap's help and errors in Chinese. Their English is clap's own, and the options' doc comments.
//!
//! | Id | Is |
//! | --- | --- |
//! | `cli-COMMAND`, `cli-COMMAND-after` | what stands above and below a command's help |
//! | `cli-COMMAND-ARGUMENT`, or else `cli-ARGUMENT` | an argument's help |
//! | `cli-heading-HEADING` | a heading |

use std::env;
use std::error::Error as _;
use std::fmt::Display;

use clap::builder::{Resettable, StyledStr};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, Error};

use super::{ChineseHelp, refuse};
use crate::{CATALOGUE, Language};

/// Prints the help that was asked for, or what is wrong.
pub fn exit(mut command: Command, error: &Error, help: ChineseHelp) -> ! {
    let id = match error.kind() {
        ErrorKind::DisplayVersion => error.exit(),
        ErrorKind::DisplayHelp | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            command.build();
            let command = translated(command, &|id| help(id).or_else(|| message(id, &[])));
            command.try_get_matches_from(env::args_os()).as_ref().err().unwrap_or(error).exit()
        }
        ErrorKind::UnknownArgument => "cli-unknown-argument",
        ErrorKind::InvalidSubcommand => "cli-unknown-command",
        ErrorKind::MissingRequiredArgument => "cli-missing-argument",
        ErrorKind::ArgumentConflict => "cli-conflict",
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => "cli-bad-value",
        _ => "cli-misuse",
    };
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    // The number parsers of clap and of the standard library speak only English.
    let why = error.source().map(ToString::to_string).filter(|why| !why.is_ascii());
    let arguments: [(_, &dyn Display); 6] = [
        ("argument", &part(ContextKind::InvalidArg)),
        ("command", &part(ContextKind::InvalidSubcommand)),
        ("other", &part(ContextKind::PriorArg)),
        ("value", &part(ContextKind::InvalidValue)),
        ("why", &why.unwrap_or_default()),
        (
            "allowed",
            &Some(part(ContextKind::ValidValue))
                .filter(|all| !all.is_empty())
                .unwrap_or("0".into()),
        ),
    ];
    refuse(message(id, &arguments).unwrap_or_default())
}

fn message(id: &str, arguments: &[(&str, &dyn Display)]) -> Option<String> {
    CATALOGUE.find(Language::Chinese, id, arguments)
}

fn translated(command: Command, help: ChineseHelp) -> Command {
    let name = command.get_name().to_owned();
    let text = |id: &str| help(&format!("cli-{id}").replace(['_', ' '], "-").to_lowercase());
    let argument = |argument: Arg| {
        let id = argument.get_id().as_str();
        let mut words = text(&format!("{name}-{id}")).or_else(|| text(id)).unwrap_or_default();
        if let ([default], true) =
            (argument.get_default_values(), argument.get_action().takes_values())
        {
            words.extend(message("cli-default", &[("value", &default.display())]));
        }
        let usual = if argument.is_positional() { "arguments" } else { "options" };
        let heading = text(&format!("heading-{}", argument.get_help_heading().unwrap_or(usual)));
        // clap takes only headings that live for ever, and the process is about to end.
        let heading = heading.map(|heading| &*heading.leak());
        let is_help = matches!(argument.get_action(), ArgAction::Help);
        let argument = if is_help { argument.action(ArgAction::HelpShort) } else { argument };
        argument
            .help(words)
            .long_help(None)
            .help_heading(heading)
            .hide_default_value(true)
            .hide_possible_values(true)
    };
    let usage = text("heading-usage").unwrap_or_default();
    command
        .about(text(&name).unwrap_or_default())
        .after_help(Resettable::from(text(&format!("{name}-after")).map(StyledStr::from)))
        .help_template(format!("{{about}}\n\n{usage}{{usage}}\n\n{{all-args}}{{after-help}}"))
        .subcommand_help_heading(&*text("heading-commands").unwrap_or_default().leak())
        .mut_args(argument)
        .mut_subcommands(|inner| translated(inner, help))
}
