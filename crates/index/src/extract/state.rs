//! STATE: each repository's branch, and how the tests and the build last went, as tools printed them.

use text::shell::ShellCommand;
use transcript::tools::{Call, Outcome};

use super::checks::Check;
use super::running;
use crate::ledger::{Grade, Item, ItemKind, Items, worth};

pub(super) fn extract(items: &mut Items, call: &Call, outcome: &Outcome, check: Option<Check>) {
    if let Some(branch) = branch(call.commands(), outcome) {
        let branch = Outcome::quote(branch, 30);
        let (key, value) = match call.repository() {
            Some(folder) => {
                // It may be the repository of a branch whose folder was not known.
                items.take("state:branch");
                (
                    format!("branch of {}", folder.rsplit(['/', '\\']).next().unwrap_or(folder)),
                    format!("{branch} in {folder}"),
                )
            }
            None => ("branch".to_owned(), branch),
        };
        items.put(measured(&key, &value, outcome.at, worth::VITAL));
    }
    if let Some(check) = check.filter(|_| running::handle(outcome).is_none() && !outcome.was_aborted()) {
        let verdict = if check.failed { "failed" } else { "passed" };
        items.put(measured(check.kind, &format!("{verdict}: {}", call.label()), outcome.at, worth::HIGH));
    }
}

/// Which check an item says has passed, if any.
pub(crate) fn passed_check(item: &Item) -> Option<&str> {
    item.slot.as_deref()?.strip_prefix("state:").filter(|_| item.text.starts_with("passed: "))
}

fn measured(key: &str, value: &str, at: u32, weight: u32) -> Item {
    Item::new(ItemKind::Fact { key: key.to_owned(), conf: Grade::High }, value, at, weight)
        .in_slot(format!("state:{key}"))
}

fn branch<'a>(commands: &'a [ShellCommand], outcome: &'a Outcome) -> Option<&'a str> {
    if !commands.iter().any(|command| command.program() == "git") {
        return None;
    }
    let git = |verb| commands.iter().filter(move |command| command.head().starts_with(&["git", verb]));
    let stated = |line: &'a str| {
        let announced = ["On branch ", "Switched to a new branch ", "Switched to branch "]
            .iter()
            .find_map(|lead| line.strip_prefix(lead));
        let committed = || {
            line.strip_prefix('[')?
                .split_once("] ")?
                .0
                .split_once(' ')
                .filter(|(_, hash)| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
        };
        announced.map(|name| name.trim_matches('\'')).or_else(|| committed().map(|(name, _)| name))
    };
    let asked = matches!(commands, [.., last] if last.has_flag(&["--show-current"])) && !outcome.failed;
    let printed = outcome.lines().rev().find_map(stated);
    let created =
        || git("checkout").chain(git("switch")).find_map(|command| command.flag_value(&["-b", "-c"]));
    printed
        .or_else(|| asked.then(|| outcome.lines().next_back())?)
        .or_else(|| created().filter(|_| !outcome.failed))
}
