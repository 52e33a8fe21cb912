//! Keeps count of what the model is sent, without holding any of it.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Message, Origin, Stop};

use super::cut::Mark;
use super::size;

/// The size of a session's context.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Meter {
    /// The history's tokens, estimated.
    pub(super) history: u32,
    /// The tokens of the system prompt and the tools. Measured where the history was smallest, since the
    /// error of our estimate grows with the history.
    fixed: Option<Sample>,
    /// The latest request whose size the provider reported, if it came after the last boundary.
    latest: Option<Sample>,
    /// What we stored with the last boundary, if it is ours.
    pub(super) mark: Option<Mark>,
    /// Whether anything but commands has been said since the last boundary.
    pub(super) has_news: bool,
    /// Whether the turn in progress is a heartbeat, whose fixed prompt is not the usual one.
    in_heartbeat: bool,
}

/// A provider's count for a request, and our estimate of the history in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Sample {
    request: u32,
    history: u32,
}

impl Meter {
    pub(super) fn fold(&mut self, entry: &Entry) {
        match &entry.kind {
            Kind::Message(message) => self.count(message),
            Kind::Compaction(boundary) => {
                let mark = Mark::of(boundary);
                self.restart(
                    mark.as_ref().map_or_else(|| size::of_summary(&boundary.summary), |mark| mark.history),
                );
                self.mark = mark;
            }
            Kind::Reset(_) => self.restart(0),
            _ => {}
        }
    }

    /// Starts counting afresh from a history of this size.
    pub(super) fn restart(&mut self, history: u32) {
        *self = Self { history, fixed: self.fixed, ..Self::default() };
    }

    fn count(&mut self, message: &Message) {
        match message {
            Message::User(user) if user.origin == Origin::Command => {}
            Message::User(user) => {
                (self.in_heartbeat, self.has_news) = (user.origin == Origin::Heartbeat, true)
            }
            Message::Assistant(assistant) if assistant.stop != Stop::Injected => {
                self.has_news = true;
                if let Some(request) = assistant.prompt_tokens.filter(|_| !self.in_heartbeat) {
                    let sample = Sample { request, history: self.history };
                    if self.latest.replace(sample).is_none()
                        && self.fixed.is_none_or(|fixed| sample.history <= fixed.history + 8000)
                    {
                        self.fixed = Some(sample);
                    }
                }
            }
            _ => {}
        }
        self.history = self.history.saturating_add(size::of(message));
    }

    /// The tokens of the system prompt and the tools; 0 if the provider reports no usage.
    pub(super) fn fixed(&self) -> u32 {
        self.fixed.map_or(0, |sample| sample.request.saturating_sub(sample.history))
    }

    /// The size of a request made now: the provider's last count, and our estimate of what came since.
    pub(super) fn request(&self) -> u32 {
        self.latest.map_or(self.fixed() + self.history, |sample| {
            sample.request + self.history.saturating_sub(sample.history)
        })
    }
}
