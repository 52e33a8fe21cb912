//! One chat's view.

use context::{Costs, TurnSize};
use plugin::store::projects::Projects;
use plugin::store::{Progress, Runtime, SessionState, choices, editor, indexes};
use plugin::{Chat, Simulation};
use ports::Result;
use replay::Comparison;

use super::sources::Sources;
use super::view::{ChatSummary, ChatView, CutView, Savings, View};
use crate::listing::{Line, Listing};
use crate::{Awaited, status};

const CLOSED_LINES: usize = 20;
const REMOVED_PROMPTS: usize = 30;

/// It reads no ledger.
pub(super) fn summary(chat: &Chat, Progress { meter, costs, voices, .. }: &Progress) -> ChatSummary {
    let project = || {
        let project = choices::timeline(chat).ok()?.current().clone();
        Projects::holding(chat, &project).ok()??.name_of(project.id).ok()
    };
    ChatSummary {
        key: chat.key.to_owned(),
        project: chat.shares_project(voices).then(project).flatten(),
        last_used: meter.last_request,
        history: meter.history,
        cuts: meter.totals.cuts,
        savings: Runtime::load(chat).command_line.is_none().then(|| Savings::new(*costs, editor::cost(chat))),
    }
}

pub(super) fn live(chat: &Chat, awaited: &Awaited) -> Result<View> {
    let session = &SessionState::load(chat)?;
    let warnings = status::warnings(chat, session, awaited);
    Ok(View::Chat { chat: Box::new(ChatView { warnings, ..view(chat, session, &Sources::new(chat, None)) }) })
}

/// A replayed file's, with all of its turns and the replay's own costs.
pub(crate) fn replayed(name: &str, comparison: &Comparison, gateway: &Simulation) -> Result<View> {
    let chat = &Chat::of(gateway.host())?;
    let mut view = view(chat, &SessionState::load(chat)?, &Sources::new(chat, Some(gateway)));
    let editor = comparison.editor.as_ref().map_or(0, |editor| editor.cost);
    let savings =
        Savings::new(Costs { plugin: comparison.plugin.cost - editor, stock: comparison.stock.cost }, editor);
    view.summary =
        ChatSummary { key: name.to_owned(), project: None, savings: Some(savings), ..view.summary };
    let turns =
        comparison.turns.iter().map(|turn| TurnSize(0, turn.time, turn.plugin, turn.stock, turn.follows_cut));
    Ok(View::Chat { chat: Box::new(ChatView { is_replay: true, turns: turns.collect(), ..view }) })
}

fn view(chat: &Chat, session: &SessionState, sources: &Sources) -> ChatView {
    let mut indexes = indexes::open(chat, session);
    let lines = Listing::of(chat, session).lines.into_iter().filter(|line| !line.has_ended);
    let closed =
        indexes.editions.closed_lines(&session.ledger).into_iter().take(CLOSED_LINES).map(|(words, at)| {
            Line { source: Some((chat.id(), at)), is_edited: true, ..Line::new("", None, &words) }
        });
    let last_cut = session.usage.last_cut.as_ref().map(|cut| {
        let last = &cut.prompts[cut.prompts.len().saturating_sub(REMOVED_PROMPTS)..];
        let prompts = last.iter().filter_map(|&number| sources.message(number)).collect();
        CutView {
            time: cut.time,
            before: cut.before,
            after: cut.after,
            exchanges: cut.prompts.len(),
            prompts,
        }
    });
    ChatView {
        summary: summary(chat, &Progress::load(chat)),
        is_replay: false,
        turns: session.usage.turns.clone(),
        lines: lines.map(|line| sources.line(line)).collect(),
        closed: closed.map(|line| sources.line(line)).collect(),
        text: text::secrets::mask(&indexes.summary(None)),
        last_cut,
        warnings: Vec::new(),
    }
}
