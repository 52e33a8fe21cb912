//! What a command takes, as data from which its arguments are read and its help is written.

pub(super) mod help;
mod read;

use std::ops::RangeInclusive;

pub(super) use self::read::{Arguments, Stop, read};
use super::{Call, Report};
use crate::protocol::{Flow, Io};

/// Where a command is typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Front {
    Standalone,
    Host,
    Chat,
}

impl Front {
    fn name(self) -> &'static str {
        ["session-index", "openclaw index", "/index"][self as usize]
    }
}

/// A row of the table.
pub(super) struct Command {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    /// Where it is listed. A terminal runs the others too, and they say what they lack.
    pub(super) fronts: &'static [Front],
    pub(super) operand: Option<Operand>,
    pub(super) flags: &'static [Flag],
    pub(super) run: fn(&mut Io, &Call) -> Flow<Report>,
}

/// What follows a command's name, beside its flags.
pub(super) struct Operand {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    /// Where it may be left out.
    pub(super) optional_in: &'static [Front],
    /// Whether it may be several words.
    pub(super) is_phrase: bool,
}

/// `--name`, with a value unless it is a switch.
pub(super) struct Flag {
    pub(super) name: &'static str,
    pub(super) takes: Takes,
    pub(super) about: &'static str,
}

/// A flag's value, with the word that stands for it in the help.
pub(super) enum Takes {
    Nothing,
    Text(&'static str),
    Number { word: &'static str, range: RangeInclusive<u32>, default: u32 },
    Choice { word: &'static str, among: &'static [&'static str], default: &'static str },
}

/// Every command takes this.
pub(super) const JSON: Flag = Flag { name: "json", takes: Takes::Nothing, about: "Print the result as JSON" };

impl Command {
    fn all_flags(&self) -> impl Iterator<Item = &'static Flag> {
        self.flags.iter().chain([&JSON])
    }
}
