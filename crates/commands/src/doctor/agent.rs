//! Whether the plugin is really working for one agent, as its latest chat shows.

use bootstrap::Finding;
use plugin::Chat;
use plugin::host::ChatKind;
use plugin::store::editor::{self, Attempts};
use plugin::store::{Progress, Runtime};
use text::grouped;

use super::tools;
use crate::status::ago;

const SUBJECT: &str = "agent";

/// Takes the agent's main session, and the subject of a finding that stops the plugin for all agents.
pub(super) fn verdict(main: &Chat, hindrance: Option<&str>) -> Finding {
    let agent = main.agent().unwrap_or_default();
    let advice = |text: &str| Finding::advice(SUBJECT, format!("{agent}: {text}"));
    let keys = main.archive().and_then(|archive| archive.sessions()).unwrap_or_default();
    let chats = keys.iter().map(|key| main.beside(key));
    let chats: Vec<_> = chats
        .filter(|chat| chat.agent() == main.agent() && ChatKind::of(chat.key) != ChatKind::Run)
        .map(|chat| (Progress::load(&chat).meter, chat))
        .collect();
    let latest = chats
        .iter()
        .filter_map(|(meter, chat)| Some((meter.last_request?, chat)))
        .max_by_key(|(time, _)| *time);
    let runtime = latest.map(|(_, chat)| Runtime::load(chat)).unwrap_or_default();

    if let Some(subject) = hindrance {
        return advice(&format!("not known to work. See \"{subject}\" below."));
    }
    if let Some(backend) = runtime.command_line {
        return advice(&format!(
            "not slimmed, since {backend} keeps its own history. It gets its restore. For the rest, run its model with an API key."
        ));
    }
    if let Some((reason, remedy)) = tools::obstacle(main.config(), agent) {
        let finding = advice(&format!("{reason}. Where the agent can't recall, nothing is cut unasked."));
        return remedy.into_iter().fold(finding, Finding::with);
    }
    let Some((time, chat)) = latest else {
        return advice("no turn yet. Send it a message, and run this again.");
    };
    if runtime.lacks_recall {
        return advice(&format!(
            "the last turn in {} was not offered index_recall, so nothing is cut unasked there. Allow it in the tool policy of that provider, channel or sender.",
            chat.key
        ));
    }
    let saved: u64 = chats.iter().map(|(meter, _)| meter.totals.tokens_cut).sum();
    let work = format!(
        "working. Last turn {}; {} tokens cut so far.",
        ago(main.now() - time, main.locale),
        grouped(saved)
    );
    match Attempts::load(chat).obstacle.filter(|_| editor::is_on(chat)) {
        Some(obstacle) => advice(&format!("{work} But its editor is held up: {obstacle}.")),
        None => Finding::ok(SUBJECT, format!("{agent}: {work}")),
    }
}
