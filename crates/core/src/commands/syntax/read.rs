//! Reads a command line against the table.

use lexopt::{Arg, Parser, ValueExt};

use super::{Command, Flag, Front, Takes, help};
use crate::commands::table::COMMANDS;

/// What a command was given, checked.
#[derive(Default)]
pub(crate) struct Arguments {
    operand: Option<String>,
    values: Vec<(&'static str, String)>,
}

/// Why no command is to be run.
pub(crate) enum Stop {
    /// This help, or the version, was asked for.
    Shown(String),
    /// Bad usage, with this complaint.
    Refused(String),
}

impl Arguments {
    /// Empty if it was left out.
    pub(crate) fn operand(&self) -> &str {
        self.operand.as_deref().unwrap_or_default()
    }

    pub(crate) fn has_operand(&self) -> bool {
        self.operand.is_some()
    }

    pub(crate) fn has(&self, flag: &Flag) -> bool {
        self.text(flag).is_some()
    }

    pub(crate) fn text(&self, flag: &Flag) -> Option<&str> {
        self.values.iter().find(|(name, _)| *name == flag.name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn number(&self, flag: &Flag) -> u32 {
        let default = if let Takes::Number { default, .. } = flag.takes { default } else { 0 };
        self.text(flag).and_then(|text| text.parse().ok()).unwrap_or(default)
    }
}

/// The command that `args` name, and its arguments.
pub(crate) fn read(front: Front, args: &[String]) -> Result<(&'static Command, Arguments), Stop> {
    let mut reader = Reader { front, command: None, arguments: Arguments::default(), wants_help: false };
    let read = reader.read(&mut Parser::from_args(args));
    let Reader { command, arguments, wants_help, .. } = reader;
    let refused = |reason: &str| Err(Stop::Refused(help::complaint(front, command, reason)));
    match (read, command) {
        (Err(reason), _) => refused(&reason.to_string()),
        (Ok(Some(version)), _) => Err(Stop::Shown(version)),
        (Ok(None), _) if wants_help => Err(Stop::Shown(help::page(front, command))),
        (Ok(None), None) => Err(Stop::Refused(help::page(front, None))),
        (Ok(None), Some(command)) => match &command.operand {
            Some(operand) if !arguments.has_operand() && !operand.optional_in.contains(&front) => {
                refused(&format!("{} is missing", operand.name))
            }
            _ => Ok((command, arguments)),
        },
    }
}

struct Reader {
    front: Front,
    command: Option<&'static Command>,
    arguments: Arguments,
    wants_help: bool,
}

impl Reader {
    /// Returns the version, if that is asked for.
    fn read(&mut self, parser: &mut Parser) -> Result<Option<String>, lexopt::Error> {
        while let Some(arg) = parser.next()? {
            match arg {
                Arg::Short('V') | Arg::Long("version") => {
                    return Ok(Some(format!("{} {}\n", self.front.name(), env!("CARGO_PKG_VERSION"))));
                }
                Arg::Short('h') | Arg::Long("help") => self.wants_help = true,
                Arg::Long(name) if let Some(flag) = self.flag(name) => self.set(flag, parser)?,
                Arg::Value(word) => self.word(word.string()?)?,
                other => return Err(other.unexpected()),
            }
        }
        Ok(None)
    }

    fn flag(&self, name: &str) -> Option<&'static Flag> {
        let own = self.command.map_or(&[][..], |command| command.flags);
        own.iter().chain([&super::JSON]).find(|flag| flag.name == name)
    }

    fn set(&mut self, flag: &'static Flag, parser: &mut Parser) -> Result<(), lexopt::Error> {
        let value = if let Takes::Nothing = flag.takes { String::new() } else { parser.value()?.string()? };
        let fault = match &flag.takes {
            Takes::Nothing => None,
            _ if self.arguments.has(flag) => Some("is given twice".to_owned()),
            Takes::Number { range, .. } if !value.parse().is_ok_and(|number| range.contains(&number)) => {
                Some(format!(
                    "must be a whole number from {} to {}, not '{value}'",
                    range.start(),
                    range.end()
                ))
            }
            Takes::Choice { among, .. } if !among.contains(&value.as_str()) => {
                Some(format!("must be one of {}, not '{value}'", among.join(", ")))
            }
            _ => None,
        };
        self.arguments.values.push((flag.name, value));
        fault.map_or(Ok(()), |fault| Err(format!("--{} {fault}", flag.name).into()))
    }

    fn word(&mut self, word: String) -> Result<(), lexopt::Error> {
        let Some(command) = self.command else {
            self.wants_help |= word == "help";
            self.command = COMMANDS.iter().find(|command| command.name == word);
            let is_known = self.command.is_some() || word == "help";
            return if is_known { Ok(()) } else { Err(format!("there is no command '{word}'").into()) };
        };
        match (&command.operand, &mut self.arguments.operand) {
            (Some(_), first @ None) => *first = Some(word),
            (Some(operand), Some(phrase)) if operand.is_phrase => phrase.extend([" ", &word]),
            _ => return Err(format!("unexpected argument '{word}'").into()),
        }
        Ok(())
    }
}
