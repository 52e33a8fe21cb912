//! How the history that the host has loaded is shown to the model.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Message, SummaryMessage};

use crate::cut::{Cut, plan_cut};
use crate::mark::CutMark;
use crate::policy::Policy;
use crate::scripts::Scripts;
use crate::slot::Slot;
use crate::tail;
use crate::trigger::Trigger;

/// What decides how a turn's history is shown.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Presentation {
    /// The history's tokens.
    pub history: u32,
    /// How to show what the last boundary kept.
    pub mark: Option<CutMark>,
    /// What the conversation is told of the ones before it.
    pub background: Option<String>,
    /// A cut that the host has yet to load.
    pub overlay: Option<Overlay>,
}

/// The host loads a turn's history before it calls us, so a cut made at a turn's start is not in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Overlay {
    /// This cut has been written.
    Written(Cut),
    /// A heartbeat is shown this index. Its cut is written when it ends.
    Heartbeat(String),
}

impl Presentation {
    /// Whether a heartbeat should be shown less: the session is fat, or holds files that its checks don't need.
    pub fn is_much_for_a_heartbeat(&self, policy: &Policy) -> bool {
        let holds_files = self.overlay.is_some() || self.mark.as_ref().is_some_and(CutMark::keeps_files);
        (self.history >= policy.floor || holds_files) && policy.heeds(Trigger::Heartbeat)
    }

    /// A number that changes when the history is no longer the earlier one with more at its end. What a heartbeat is
    /// shown in passing does not count.
    pub fn epoch(&self) -> u64 {
        let written = if let Some(Overlay::Written(cut)) = &self.overlay { Some(&cut.mark) } else { None };
        let opening = match written.or(self.mark.as_ref()) {
            Some(CutMark { until, history, focus, .. }) => format!("{until:?} {history} {focus:?}"),
            None => self.background.clone().unwrap_or_default(),
        };
        text::hash(opening.as_bytes())
    }

    /// Whether the two make the same of the same messages.
    pub fn shows_alike(&self, other: &Self) -> bool {
        (&self.mark, &self.background, &self.overlay) == (&other.mark, &other.background, &other.overlay)
    }

    /// Whether whatever follows these first messages will stay as it is.
    pub fn ends_within(&self, messages: &[Entry]) -> bool {
        let is_past =
            |mark: &CutMark| messages.iter().any(|entry| tail::is_response(entry) && entry.time > mark.until);
        match (&self.overlay, &self.mark) {
            (Some(Overlay::Heartbeat(_)), _) => false,
            _ if is_slimmed(messages) => true,
            (Some(Overlay::Written(Cut { mark, .. })), _) | (None, Some(mark)) => is_past(mark),
            (None, None) => self.background.is_none() || !messages.is_empty(),
        }
    }

    /// The messages as the model is to see them, and the history's tokens. `None` leaves them as they are.
    pub fn show(&self, messages: &[Entry], policy: &Policy, window: u32) -> Option<(Vec<Slot>, u32)> {
        let summary = summary(messages);
        let start = usize::from(summary.is_some());
        let slots = match (&self.overlay, summary) {
            (Some(Overlay::Heartbeat(index)), _) => {
                let cut =
                    plan_cut(messages, &Scripts::default(), index, policy.keep.without_files(), window)?;
                return Some((slots(messages, cut.start, &cut.summary, Some(&cut.mark)), cut.mark.history));
            }
            (_, Some(summary)) if summary.slimmed => return None,
            (Some(Overlay::Written(cut)), _) => slots(messages, start, &cut.summary, Some(&cut.mark)),
            (None, Some(summary)) => slots(messages, start, &summary.text, Some(self.mark.as_ref()?)),
            (None, None) => slots(messages, start, self.background.as_ref()?, None),
        };
        Some((slots, self.history))
    }
}

/// Whether a history opens with a summary that [`Presentation::show`] has put there.
pub fn is_slimmed(messages: &[Entry]) -> bool {
    summary(messages).is_some_and(|summary| summary.slimmed)
}

fn summary(messages: &[Entry]) -> Option<&SummaryMessage> {
    if let Message::Summary(summary) = messages.first()?.message()? { Some(summary) } else { None }
}

/// A summary, the messages from `start` that a mark covers slimmed, and the later ones as they are.
fn slots(messages: &[Entry], start: usize, summary: &str, mark: Option<&CutMark>) -> Vec<Slot> {
    let until = mark.and_then(|mark| mark.until);
    let later = tail::position_after(messages, start..messages.len(), until);
    let mut slots = vec![Slot::Summary { text: summary.to_owned(), time: until.unwrap_or_default() }];
    slots.extend(mark.into_iter().flat_map(|mark| tail::slim(messages, start..later, &mark.allowance).slots));
    slots.extend((later..messages.len()).map(|index| Slot::Keep { index }));
    slots
}
