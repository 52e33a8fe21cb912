//! Writes the help from the table.

use super::{Command, Flag, Front, JSON, Operand, Takes};
use crate::commands::table::COMMANDS;

const ABOUT: &str = "Compacts OpenClaw sessions into a small, sourced index, with no model call";
const NOTES: &str = "FILE may be - for standard input. Exit codes: 0 success, 1 bad input, 2 bad usage.";

/// A line for each command of the chat.
pub(crate) fn for_chat() -> String {
    let line = |command: &Command| {
        let operand = command.operand.iter().filter(|operand| !operand.optional_in.contains(&Front::Chat));
        let operand: String = operand.flat_map(|operand| [" ", operand.name]).collect();
        format!("/index {}{operand}: {}", command.name, command.about)
    };
    offered(Front::Chat).map(line).collect::<Vec<_>>().join("\n")
}

/// The help for a command, or for all.
pub(super) fn page(front: Front, command: Option<&Command>) -> String {
    let usage = usage(front, command);
    let help = ("-h, --help".to_owned(), "Print help".to_owned());
    let Some(command) = command else {
        let commands = offered(front).map(|command| (command.name.to_owned(), command.about.to_owned()));
        let version = ("-V, --version".to_owned(), "Print the version".to_owned());
        let (commands, options) =
            (list("Commands", commands.collect()), list("Options", vec![flag(&JSON), help, version]));
        return format!("{ABOUT}\n\n{usage}\n{commands}{options}\n{NOTES}\n");
    };
    let operands = command.operand.iter().map(|operand| (written(front, operand), operand.about.to_owned()));
    let options = command.all_flags().map(flag).chain([help]);
    let (operands, options) = (list("Arguments", operands.collect()), list("Options", options.collect()));
    format!("{}\n\n{usage}\n{operands}{options}", command.about)
}

/// What is said of bad usage.
pub(super) fn complaint(front: Front, command: Option<&Command>, reason: &str) -> String {
    format!("error: {reason}\n\n{}\n\nFor more information, try '--help'.\n", usage(front, command))
}

fn offered(front: Front) -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(move |command| command.fronts.contains(&front))
}

fn usage(front: Front, command: Option<&Command>) -> String {
    let words = command.map_or("[OPTIONS] <COMMAND>".to_owned(), |command| {
        let operand = command.operand.as_ref().map(|operand| written(front, operand));
        format!("{} [OPTIONS] {}", command.name, operand.unwrap_or_default())
    });
    format!("Usage: {} {}", front.name(), words.trim_end())
}

fn written(front: Front, operand: &Operand) -> String {
    let (open, close) = if operand.optional_in.contains(&front) { ('[', ']') } else { ('<', '>') };
    format!("{open}{}{close}{}", operand.name, if operand.is_phrase { "..." } else { "" })
}

fn flag(Flag { name, takes, about }: &Flag) -> (String, String) {
    let (word, note) = match takes {
        Takes::Nothing => return (format!("    --{name}"), (*about).to_owned()),
        Takes::Text(word) => (word, String::new()),
        Takes::Number { word, default, .. } => (word, format!(" [default: {default}]")),
        Takes::Choice { word, among, default } => {
            (word, format!(": {} [default: {default}]", among.join(", ")))
        }
    };
    (format!("    --{name} <{word}>"), format!("{about}{note}"))
}

/// Two columns under a title, or nothing if there are no rows.
fn list(title: &str, rows: Vec<(String, String)>) -> String {
    let Some(width) = rows.iter().map(|(left, _)| left.len()).max() else { return String::new() };
    rows.iter()
        .fold(format!("\n{title}:\n"), |list, (left, right)| format!("{list}  {left:width$}  {right}\n"))
}
