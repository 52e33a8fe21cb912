//! The history that a cut keeps, and how it is shown.
//!
//! The talk of the last exchanges stays word for word. Of their tool traffic the newest stays, with big
//! results and arguments as one-line stubs; older rounds go whole, a call together with its result. Of what is
//! older still, only the working set stays. The outcome depends only on the messages and the allowance, so it
//! is the same in every turn until the next boundary.

use std::ops::Range;

use text::tokens;
use transcript::tools::Call;
use transcript::{Assistant, Entry, Message, Origin, Stop, size};

use crate::mark::{Allowance, CutMark};
use crate::round::{Round, Showing};
use crate::slot::View;
use crate::working_set::{self, HeldFile};

/// Whether an entry is the model's or a tool's, and is shown to the model. The host joins neighbouring user
/// messages, so only these are sure to keep their own time.
pub(crate) fn is_response(entry: &Entry) -> bool {
    match entry.message() {
        Some(Message::Assistant(assistant)) => assistant.stop != Stop::Injected,
        other => matches!(other, Some(Message::ToolResult(_))),
    }
}

/// Where the messages that follow the response at `time` start.
pub(crate) fn position_after(entries: &[Entry], range: Range<usize>, time: Option<i64>) -> usize {
    let is_earlier = |&at: &usize| is_response(&entries[at]) && entries[at].time <= time && time.is_some();
    range.clone().rfind(is_earlier).map_or(range.start, |at| at + 1)
}

/// The exchanges in a range: each starts at a user message, but for a first one that may be headless.
pub(crate) fn exchanges(entries: &[Entry], range: Range<usize>) -> Vec<Range<usize>> {
    let is_start =
        |&index: &usize| index == range.start || matches!(entries[index].message(), Some(Message::User(_)));
    let starts: Vec<usize> = range.clone().filter(is_start).chain([range.end]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Whether an exchange leaves nothing to remember: a command, or a heartbeat that had no news.
pub(crate) fn is_idle(exchange: &[Entry]) -> bool {
    let mut replies = exchange.iter().filter_map(Entry::message).filter_map(|message| match message {
        Message::Assistant(assistant) if assistant.stop != Stop::Injected => Some(assistant),
        _ => None,
    });
    match exchange.first().and_then(Entry::message) {
        Some(Message::User(user)) if user.origin == Origin::Heartbeat => {
            let speaks = |reply: &Assistant| reply.calls().any(|call| Call::new(call, 0).speech().is_some());
            !replies.clone().any(speaks) && replies.next_back().is_none_or(Assistant::is_all_clear)
        }
        Some(Message::User(user)) => user.origin == Origin::Command && replies.next().is_none(),
        _ => false,
    }
}

/// The tokens of an exchange's prompt and closing replies.
pub(crate) fn talk(exchange: &[Entry]) -> u32 {
    let said = exchange.iter().filter_map(Entry::message).map(|message| match message {
        Message::User(_) => size::of(message),
        Message::Assistant(assistant)
            if assistant.stop != Stop::Injected && assistant.calls().next().is_none() =>
        {
            tokens::estimate(&assistant.text())
        }
        _ => 0,
    });
    said.sum()
}

/// The working set of a kept history.
pub(crate) fn held(entries: &[Entry], range: Range<usize>, allowance: &Allowance) -> Vec<HeldFile> {
    let talk_start = position_after(entries, range.clone(), allowance.after);
    let start = (range.start..talk_start).find(|&at| entries[at].time >= allowance.from);
    working_set::of(entries, start.unwrap_or(talk_start)..range.end, talk_start, allowance)
}

/// Shows the entries in `range` slimmed.
pub(crate) fn slim(entries: &[Entry], range: Range<usize>, allowance: &Allowance) -> View {
    let talk_start = position_after(entries, range.clone(), allowance.after);
    let held = held(entries, range.clone(), allowance);
    let older = Round::all(entries, range.start..talk_start, allowance.is_final)
        .into_iter()
        .map(|round| round.show(Showing::Held, &held));

    let mut room = allowance.tools;
    let mut kept = exchanges(entries, talk_start..range.end);
    kept.retain(|exchange| !is_idle(&entries[exchange.clone()]));
    let newest_first: Vec<View> = kept
        .into_iter()
        .rev()
        .map(|exchange| slim_exchange(&Round::all(entries, exchange, allowance.is_final), &held, &mut room))
        .collect();
    older.chain(newest_first.into_iter().rev()).collect()
}

fn slim_exchange(rounds: &[Round], held: &[HeldFile], room: &mut u32) -> View {
    let mut newest_first = Vec::new();
    let mut has_placeholder = false;
    for (place, round) in rounds.iter().enumerate().rev() {
        let whole = (round.calls() == 0 || !has_placeholder).then(|| round.show(Showing::Whole, &[]));
        let showing = match &whole {
            None => Showing::Held,
            Some(_) if round.calls() == 0 => Showing::Whole,
            Some(whole) if whole.tokens <= *room => {
                *room -= whole.tokens;
                Showing::Whole
            }
            // The newest round that no longer fits stands for itself and all before it.
            Some(_) => {
                (*room, has_placeholder) = (0, true);
                Showing::Placeholder { calls: rounds[..=place].iter().map(Round::calls).sum() }
            }
        };
        let is_as_priced = showing == Showing::Whole && held.is_empty();
        newest_first.push(whole.filter(|_| is_as_priced).unwrap_or_else(|| round.show(showing, held)));
    }
    newest_first.into_iter().rev().collect()
}

/// The paths of the files whose content a cut has kept among its entries.
pub fn held_paths(kept: &[Entry], mark: &CutMark) -> Vec<String> {
    held(kept, 0..kept.len(), &mark.allowance).into_iter().map(|held| held.path).collect()
}
