//! `/compact`, and the host's own call when a request is or was too big.

use context::Keep;
use ports::{Notice, Result, Window};
use serde::Serialize;
use text::{grouped, secrets};

use super::boundary::{self, Moment, PlannedCut};
use crate::chat::Chat;
use crate::host::Host;
use crate::store::{Runtime, SessionState, forgotten};

/// `/compact` leaves a history alone rather than spend its prompt cache to save fewer tokens than this.
const WORTHWHILE: u32 = 100;

/// Why the host asks for a compaction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CompactReason {
    /// Somebody typed `/compact`.
    Manual,
    /// The next request would near the model's window.
    Budget,
    /// The provider refused a request as too big.
    Overflow,
}

impl CompactReason {
    fn name(self) -> &'static str {
        ["manual", "budget", "overflow"][self as usize]
    }
}

/// What came of a request for a compaction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Verdict {
    /// The history is to be cut.
    Compacted {
        /// The verdict holds only once this is written.
        cut: Box<PlannedCut>,
        /// The size of a request before it.
        tokens_before: u32,
        /// And after.
        tokens_after: u32,
        /// Something that the user should know.
        #[serde(skip_serializing_if = "Option::is_none")]
        notice: Option<String>,
    },
    /// None was needed or possible.
    Skipped {
        /// Why.
        reason: String,
    },
    /// The host must compact by its own means.
    Delegate,
}

/// What to do when [`compact`], or the reading before it, has failed or crashed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fallback {
    /// Tell the user why.
    Report,
    /// Let the host compact by its own means.
    Delegate,
}

/// The host's own request holds up a reply, so it must be met somehow. A person would rather be told than have
/// their index replaced by prose.
pub fn fallback(reason: CompactReason) -> Fallback {
    if reason == CompactReason::Manual { Fallback::Report } else { Fallback::Delegate }
}

/// How many texts have been forgotten. It is to be asked before the pages are read, and handed to [`compact`].
pub fn tombstones(host: Host) -> Result<usize> {
    Chat::tracked(host)?.map_or(Ok(0), |chat| Ok(forgotten::load(&chat)?.tombstones.len()))
}

/// Plans to cut the history now. `focus` is the text after `/compact`. There is no window if this host takes no boundary
/// from a plugin.
///
/// There is no verdict if another chat has had a text forgotten meanwhile: the pages must then be read again.
pub fn compact(
    host: Host,
    reason: CompactReason,
    focus: Option<&str>,
    tombstones: usize,
    window: Option<&dyn Window>,
) -> Result<Option<Verdict>> {
    let Some((chat, window)) = Chat::tracked(host)?.zip(window) else { return Ok(Some(Verdict::Delegate)) };
    if boundary::has_forgotten_since(&chat, tombstones)? {
        return Ok(None);
    }
    let verdict = decide(&chat, reason, focus, tombstones, window)?;
    if reason == CompactReason::Manual {
        host.log.clear_fault();
    }
    Ok(Some(verdict))
}

fn decide(
    chat: &Chat,
    reason: CompactReason,
    focus: Option<&str>,
    tombstones: usize,
    window: &dyn Window,
) -> Result<Verdict> {
    let mut session = SessionState::load(chat)?;
    let is_manual = reason == CompactReason::Manual;
    if let Some(backend) = Runtime::load(chat).command_line.filter(|_| is_manual) {
        return Ok(skipped(
            chat,
            &format!("{backend} keeps this chat's history itself, so a cut would save nothing"),
        ));
    }
    let focus = focus.filter(|focus| is_manual && !focus.trim().is_empty()).map(secrets::mask);
    let mark = session.meter.mark.as_ref();
    let has_new_focus = mark.is_some_and(|mark| focus.is_some() && mark.focus != focus);
    let is_just_cut = mark.is_some() && !session.meter.has_news && reason != CompactReason::Overflow;
    // An unasked cut may have kept files, which one that is asked for does not.
    let could_drop_files = is_manual && mark.is_some_and(|mark| mark.keeps_files());
    if is_just_cut && !could_drop_files && !has_new_focus {
        return Ok(skipped(chat, "already compacted"));
    }

    let (keep, least_saving) = match reason {
        CompactReason::Manual => (chat.settings.policy.keep.without_files(), WORTHWHILE),
        CompactReason::Budget => (chat.settings.policy.keep, 0),
        CompactReason::Overflow => (Keep::LEAST, 0),
    };
    match boundary::plan(chat, &mut session, window, keep, focus.as_deref())? {
        Some(cut) if cut.mark.history + least_saving < session.meter.history || has_new_focus => {
            // The host asks because a turn is waiting, which it then starts again.
            let moment = (!is_manual).then_some(Moment::TurnStart);
            let cut = Box::new(PlannedCut::new(&session.meter, tombstones, cut, reason.name(), moment));
            let (tokens_before, tokens_after) = cut.tokens();
            Ok(Verdict::Compacted { cut, tokens_before, tokens_after, notice: earlier_fault(chat) })
        }
        _ if is_just_cut => Ok(skipped(chat, "already compacted")),
        _ => {
            let cause = if is_manual {
                "and an index would not be smaller by much"
            } else {
                "so what fills the model's window is the latest prompt, or the system prompt, the tools and the bootstrap files"
            };
            let why = format!("the history is only about {} tokens, {cause}", grouped(session.meter.history));
            chat.host.log.notice(&Notice::Other(format!("not cut ({}): {why}", reason.name())));
            Ok(skipped(chat, &why))
        }
    }
}

/// The host rewords some reasons, and would drop a fault along with them.
fn skipped(chat: &Chat, reason: &str) -> Verdict {
    let with_fault = earlier_fault(chat).map(|fault| format!("nothing new to cut; {fault}"));
    Verdict::Skipped { reason: with_fault.unwrap_or_else(|| reason.to_owned()) }
}

fn earlier_fault(chat: &Chat) -> Option<String> {
    chat.host.facts.fault.as_ref().map(|fault| format!("earlier, session-index failed: {fault}"))
}
