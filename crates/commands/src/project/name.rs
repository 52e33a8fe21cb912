//! What a project may be called, and whether some words were meant as a new one's name.

use locale::{Locale, say};
use plugin::Chat;
use ports::{Fault, Result};

const MAX_CHARACTERS: usize = 40;
/// What people type in the hope that it is a command.
const VERBS: [&str; 14] = [
    "help",
    "delete",
    "remove",
    "rm",
    "del",
    "switch",
    "use",
    "create",
    "add",
    "show",
    "ls",
    "status",
    "off",
    "unarchive",
];
/// Windows has no folder of these names.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

pub(super) fn usage(locale: Locale) -> String {
    say!(locale, "/index project NAME starts or switches. Also: new NAME, rename NAME, archive NAME.")
}

/// A name is a folder's. It may be in any script, with that script's marks and joiners.
pub(super) fn check(chat: &Chat, name: &str) -> Result<()> {
    let is_fit = |c: char| match c {
        '-' | '_' | ' ' | '\u{200c}' | '\u{200d}' => true,
        '\u{2000}'..='\u{206f}' | '\u{feff}' => false,
        _ => c.is_alphanumeric() || !(c.is_ascii() || c.is_control() || c.is_whitespace()),
    };
    let is_sound = name.chars().count() <= MAX_CHARACTERS
        && name.chars().all(is_fit)
        && name.contains(char::is_alphanumeric)
        && !DEVICES.contains(&name.to_lowercase().as_str());
    if is_sound {
        return Ok(());
    }
    Err(Fault(say!(
        chat.locale,
        "A project's name is a folder's: up to {most} letters, digits, spaces, - and _.",
        most = MAX_CHARACTERS
    )))
}

/// A bare name starts a project only if it is one word, no command, and no slip for a name that is known.
pub(super) fn check_meant<'a>(chat: &Chat, typed: &str, known: impl Iterator<Item = &'a str>) -> Result<()> {
    check(chat, typed)?;
    let word = typed.to_lowercase();
    let length = word.chars().count();
    let is_near = |name: &&str| {
        let name = name.rsplit('/').next().unwrap_or(name).to_lowercase();
        strsim::osa_distance(&word, &name) <= 1 + usize::from(length >= 6)
            || (length >= 3 && name.starts_with(&word))
    };
    let doubt = match known.chain(["list", "rename", "archive"]).find(is_near) {
        Some(near) => {
            say!(chat.locale, "No project is named {typed}. Did you mean /index project {near}?", typed, near)
        }
        None if typed.contains(' ') || VERBS.contains(&word.as_str()) => {
            say!(
                chat.locale,
                "No project is named {typed}, and none was started. {usage}",
                typed,
                usage = usage(chat.locale)
            )
        }
        None => return Ok(()),
    };
    let way = say!(chat.locale, "To start one of that name: /index project new {typed}", typed);
    Err(Fault(format!("{doubt}\n{way}")))
}
