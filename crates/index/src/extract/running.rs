//! STATE: background processes and subagents, for as long as they are known to run.

use text::secrets;
use transcript::tools::{Call, Outcome};

use crate::ledger::{Grade, Item, ItemKind, Items, worth};

/// Slot families, by the handle.
const PROCESS: &str = "running:process ";
const SUBAGENT: &str = "running:subagent ";
const HANDLE_BYTES: usize = 120;
/// The host does not always say when one ends. After this many exchanges it is no longer known to run.
const LAPSE: u32 = 20;
const MAX_PROCESSES: usize = 5;

/// The handle of what a call left running.
pub(super) fn handle<'a>(outcome: &Outcome<'a>) -> Option<&'a str> {
    let result = outcome.result;
    let announced = || result.text.strip_prefix("Command still running (session ")?.split([',', ')']).next();
    let is_running = matches!(result.status.as_deref(), Some("running" | "accepted"));
    result.handle.as_deref().filter(|_| is_running).or_else(announced)
}

fn handle_of(item: &Item) -> Option<&str> {
    [PROCESS, SUBAGENT].iter().find_map(|family| item.slot.as_deref()?.strip_prefix(family))
}

pub(super) fn from_tool(items: &mut Items, call: &Call, outcome: &Outcome) {
    if let Some(polled) =
        call.text(&["sessionId", "target"]).filter(|_| matches!(&*call.tool, "process" | "subagents"))
    {
        let has_exited = outcome.result.exit_code.is_some() || outcome.result.text.contains("Process exited");
        if call.does(&["kill", "remove"]) || has_exited || outcome.failed {
            items.remove(|item| handle_of(item) == Some(polled));
        }
    } else if let Some(handle) = handle(outcome).map(|handle| secrets::mask(text::head(handle, HANDLE_BYTES)))
    {
        let (family, work) = call
            .text(&["task"])
            .map_or_else(|| (PROCESS, call.label()), |task| (SUBAGENT, text::clip(task, 20)));
        let slot = format!("{family}{handle}");
        let kind = ItemKind::Fact { key: slot.trim_start_matches("running:").to_owned(), conf: Grade::High };
        items.put(Item::new(kind, format!("running: {work}"), outcome.at, worth::VITAL).in_slot(slot));

        let processes = items.iter().rev().filter(|item| item.is_in(PROCESS));
        let too_old = processes.map(|item| item.at).nth(MAX_PROCESSES).unwrap_or(0);
        items.remove(|item| item.is_in(PROCESS) && item.at <= too_old);
    }
}

/// One that the host or another agent writes about has ended.
pub(crate) fn from_notice(items: &mut Items, notice: &str) {
    items.remove(|item| handle_of(item).is_some_and(|handle| notice.contains(handle)));
}

/// The host says that a process has ended, and not which. So none is known to run.
pub(super) fn one_ended(items: &mut Items) {
    items.remove(|item| item.is_in(PROCESS));
}

pub(super) fn expire(items: &mut Items) {
    let now = items.turn;
    items.remove(|item| handle_of(item).is_some() && item.turn + LAPSE < now);
}
