//! Commands that the host holds until the owner approves them.

use text::secrets;
use transcript::tools::{Call, Outcome};

use crate::ledger::{Grade, Item, ItemKind, Items, worth};

/// The slot family of held commands, by the approval's id.
pub(super) const HELD: &str = "held:";
const COMMAND_TOKENS: u32 = 32;

pub(super) fn hold(items: &mut Items, call: &Call, outcome: &Outcome) {
    let kind = ItemKind::Todo { prio: Grade::High, waiting: true };
    let held =
        Item::new(kind, format!("awaits approval, has not run: {}", call.label()), outcome.at, worth::VITAL);
    let id = outcome.result.handle.as_deref().unwrap_or_default();
    items.put(held.by(Some(Item::AGENT)).in_slot(format!("{HELD}{}", text::head(id, 80))));
}

/// The host's word on a held command: `Exec denied (gateway id=ID, REASON): COMMAND`, or `Exec finished (…)`.
pub(super) fn from_notice(items: &mut Items, notice: &str, at: u32) {
    let verdict = |line: &str| {
        let (verdict, rest) = line.strip_prefix("Exec ")?.split_once(" (")?;
        let facts = rest.split(')').next()?;
        let id = facts.split_once("id=")?.1.split(',').next()?;
        Some((verdict == "denied", facts.rsplit(", ").next()?.to_owned(), format!("{HELD}{id}")))
    };
    for (is_denied, reason, slot) in notice.lines().filter_map(verdict) {
        // Only the call's own record is quoted: anybody can write a notice.
        let Some(held) = items.take(&slot) else { continue };
        let command = held.text.split_once(": ").unwrap_or_default().1;
        items.put(fate(command, is_denied, &reason, at).in_slot(format!("state:{slot}")));
    }
}

/// A call that waited for approval itself, and did not get it.
pub(super) fn deny(items: &mut Items, call: &Call, reason: &str, at: u32) {
    items.put(fate(&call.label(), true, reason, at).in_slot(format!("state:{HELD}{}", call.label())));
}

fn fate(command: &str, is_denied: bool, reason: &str, at: u32) -> Item {
    let command = text::clip(command, COMMAND_TOKENS);
    let (kind, text) = match reason {
        "user-denied" if is_denied => {
            (ItemKind::Decision, format!("refused by the owner, did not run: {command}"))
        }
        _ => {
            let fate = if is_denied { "denied, did not run" } else { "approved and ran" };
            let kind = ItemKind::Fact { key: "command".to_owned(), conf: Grade::High };
            (kind, format!("{fate} ({}): {command}", text::clip(&secrets::mask(reason), 8)))
        }
    };
    Item::new(kind, text, at, worth::HIGH)
}

/// An approval that nobody gives soon expires.
pub(super) fn expire(items: &mut Items) {
    let now = items.turn;
    items.remove(|item| item.is_in(HELD) && item.turn + 2 < now);
}
