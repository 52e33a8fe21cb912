//! Keeps count of what the model is sent, without holding any of it.

use serde::{Deserialize, Serialize};
use transcript::{Entry, Kind, Message, Origin, Stop, Tariff, size};

use crate::mark::CutMark;
use crate::prices::Prices;

/// The size of a session's context.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    /// The history's tokens, estimated.
    pub history: u32,
    /// The tokens of the system prompt and the tools. Measured where the history was smallest, since the
    /// error of our estimate grows with the history.
    fixed: Option<Sample>,
    /// The latest request whose size the provider reported, if it came after the last boundary.
    latest: Option<Sample>,
    /// What we stored with the last boundary, if it is ours.
    pub mark: Option<CutMark>,
    /// Whether anything but commands has been said since the last boundary.
    pub has_news: bool,
    /// The bytes and the entries that the host loads for the history.
    pub(crate) stored: u64,
    pub(crate) entries: u32,
    /// A person's turns since the last boundary.
    pub(crate) turns: u32,
    /// When the provider last answered a request that shares the chat's cache.
    pub last_request: Option<i64>,
    /// The same with heartbeats, and how long the session had been idle when its last prompt came.
    last_use: Option<i64>,
    idle_ms: i64,
    /// When the host stored that prompt.
    last_prompt: Option<i64>,
    /// The chat's model, and the latest price of each kind that it has been seen to charge.
    pub tariff: Tariff,
    /// Counts over the session's whole life.
    pub totals: Totals,
    /// Whether the turn in progress is a heartbeat, whose fixed prompt is not the usual one.
    in_heartbeat: bool,
}

/// Counts over a session's whole life.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    prompts: u32,
    requests: u32,
    /// The boundaries that we wrote.
    pub cuts: u32,
    /// The tokens that they took out of the history.
    pub tokens_cut: u64,
}

/// A provider's count for a request, and our estimate of the history in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Sample {
    request: u32,
    history: u32,
}

impl Meter {
    /// Takes in the next entry of the live branch.
    pub fn fold(&mut self, entry: &Entry) {
        self.entries += 1;
        match &entry.kind {
            Kind::Message(message) => self.count(message, entry.stored),
            Kind::Compaction(boundary) => {
                let mark = CutMark::of(boundary);
                if let Some(mark) = &mark {
                    self.totals.cuts += 1;
                    self.totals.tokens_cut += u64::from(self.history.saturating_sub(mark.history));
                }
                self.restart(
                    mark.as_ref().map_or_else(|| size::of_summary(&boundary.summary), |mark| mark.history),
                );
                self.stored = mark.as_ref().map_or(0, |mark| mark.stored);
                self.mark = mark;
            }
            Kind::Reset(_) => self.restart(0),
            _ => {}
        }
    }

    /// Starts counting afresh from a history of this size.
    fn restart(&mut self, history: u32) {
        *self = Self {
            history,
            fixed: self.fixed,
            totals: self.totals,
            last_request: self.last_request,
            last_use: self.last_use,
            last_prompt: self.last_prompt,
            tariff: std::mem::take(&mut self.tariff),
            ..Self::default()
        };
    }

    fn count(&mut self, message: &Message, time: Option<i64>) {
        match message {
            Message::User(user) if user.origin == Origin::Command => {}
            Message::User(user) => {
                (self.in_heartbeat, self.has_news) = (user.origin == Origin::Heartbeat, true);
                self.idle_ms = time.zip(self.last_use).map_or(0, |(now, used)| now.saturating_sub(used));
                self.last_prompt = time;
                self.turns += u32::from(!self.in_heartbeat);
                self.totals.prompts += u32::from(!self.in_heartbeat);
            }
            Message::Assistant(assistant) if assistant.stop != Stop::Injected => {
                (self.has_news, self.last_use) = (true, time);
                if !self.in_heartbeat {
                    self.totals.requests += 1;
                    self.last_request = time;
                    self.learn(&assistant.tariff);
                }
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
        let tokens = size::of(message);
        self.history = self.history.saturating_add(tokens);
        self.stored += size::stored(message, tokens);
    }

    fn learn(&mut self, latest: &Tariff) {
        if latest.model != self.tariff.model {
            self.tariff = latest.clone();
        }
        let Tariff { plain, read, write, .. } = &mut self.tariff;
        (*plain, *read, *write) = (latest.plain.or(*plain), latest.read.or(*read), latest.write.or(*write));
    }

    /// Whether a request at `now` would miss the provider's cache. People time heartbeats to keep a long one warm.
    pub fn is_cold(&self, now: i64, prices: Prices) -> bool {
        let used = if prices.is_short_lived() { self.last_request } else { self.last_use };
        used.is_some_and(|time| now.saturating_sub(time) > prices.lifetime_ms)
    }

    /// Whether it has counted a prompt that is later than all these entries.
    pub fn is_past(&self, entries: &[Entry]) -> bool {
        self.last_prompt > entries.iter().filter_map(|entry| entry.stored).max()
    }

    /// Whether the last turn was a heartbeat that found the cache cold.
    pub fn woke_cold(&self, prices: Prices) -> bool {
        self.in_heartbeat && self.idle_ms > prices.lifetime_ms
    }

    /// How many requests a turn of this session takes on average.
    pub(crate) fn requests_a_turn(&self) -> f32 {
        (self.totals.requests as f32 / self.totals.prompts.max(1) as f32).max(1.0)
    }

    /// The tokens of the system prompt and the tools; 0 if the provider reports no usage.
    pub fn fixed(&self) -> u32 {
        self.fixed.map_or(0, |sample| sample.request.saturating_sub(sample.history))
    }

    /// The size of a request made now: the provider's last count, and our estimate of what came since.
    pub fn request(&self) -> u32 {
        self.latest.map_or(self.fixed() + self.history, |sample| {
            sample.request + self.history.saturating_sub(sample.history)
        })
    }
}
