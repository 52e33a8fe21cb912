//! Folds a transcript into its ledger, an entry at a time.

use text::secrets;
use transcript::tools::{Call, Outcome};
use transcript::{Assistant, Entry, Kind, Message, Origin, Stop, ToolResult, User};

use crate::ledger::{Exchange, Ledger, Owners, Remark, Speaker};
use crate::{extract, talk};

/// A prompt is read this far, which is several pages.
const PROMPT_BYTES: usize = 24_000;
const REMARK_BYTES: usize = 600;
const MAX_WAITING_CALLS: usize = 64;

impl Ledger {
    /// Takes in the next entry of the live branch. Summaries of earlier compactions are not read: the
    /// messages that they stood for are.
    pub fn fold(&mut self, entry: &Entry, owners: &Owners) {
        match &entry.kind {
            Kind::Message(message) => {
                self.messages += 1;
                match message {
                    Message::User(user) if user.origin == Origin::Command => return,
                    Message::Assistant(assistant) if assistant.stop == Stop::Injected => return,
                    Message::User(user) => self.prompt(user, owners),
                    Message::Assistant(assistant) => self.response(assistant),
                    Message::ToolResult(result) => self.result(result),
                    Message::Nested(nested) => {
                        self.waiting.retain(|call| call.id != nested.parent_id);
                        let outcome = Outcome::new(&nested.result, self.messages);
                        extract::from_tool(self, &Call::new(&nested.call, self.messages), &outcome);
                    }
                    Message::Summary(_) | Message::Other(_) => return,
                }
                self.time = entry.time.or(self.time);
            }
            Kind::Reset(_) => {
                self.settle(None);
                self.offer = None;
                self.goals.start_afresh();
                self.reset_at = self.messages;
            }
            _ => {}
        }
    }

    /// Makes a fresh start of the reset that was just folded: all that was established goes, and the count of
    /// messages goes on.
    pub fn wipe(&mut self) {
        *self = Self {
            messages: self.messages,
            language: self.language,
            reset_at: self.reset_at,
            wiped_before: self.messages + 1,
            retractions: std::mem::take(&mut self.retractions),
            ..Self::default()
        };
    }

    /// The ledger as it would be if the exchange in progress ended here.
    pub(crate) fn settled(&self) -> Self {
        let mut ledger = self.clone();
        ledger.settle(None);
        ledger
    }

    fn prompt(&mut self, user: &User, owners: &Owners) {
        // The host's "continue" after an overflow or a crash resumes the exchange that was cut off.
        if user.origin == Origin::Host && self.exchange.is_personal() && self.exchange.calls > 0 {
            return;
        }
        self.settle(None);
        let masked = secrets::mask(text::head(&user.text, PROMPT_BYTES));
        let speaker = Speaker::of(&user.sender, owners);
        match user.origin {
            Origin::Person => {
                self.language = self.language.detect(&masked);
                self.items.turn += 1;
            }
            Origin::Agent | Origin::Heartbeat | Origin::Host => extract::from_notice(self, &masked),
            Origin::Cron | Origin::Command => {}
        }
        let words = talk::own_words(&masked, self.language);
        let pasted = talk::pasted_opening(&masked, &words);
        self.exchange = Exchange {
            origin: user.origin,
            speaker,
            at: self.messages,
            words,
            pasted,
            ..Exchange::default()
        };
        extract::from_prompt(self, &user.media);
    }

    fn response(&mut self, assistant: &Assistant) {
        let remark = || Remark { text: assistant.text(), at: self.messages };
        if assistant.stop == Stop::Complete && assistant.calls().next().is_none() {
            let reply = (!assistant.is_silent()).then(remark);
            return self.settle(reply);
        }
        let remark = remark();
        if !remark.text.trim().is_empty() {
            let text = secrets::mask(text::head(&remark.text, 2 * REMARK_BYTES));
            let remark = Remark { text: text::head(&text, REMARK_BYTES).to_owned(), ..remark };
            extract::from_remark(self, &remark);
            self.exchange.first_remark.get_or_insert_with(|| remark.clone());
            self.exchange.last_remark = Some(remark);
        }
        self.waiting.extend(assistant.calls().map(|call| Call::new(call, self.messages)));
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING_CALLS));
    }

    fn result(&mut self, result: &ToolResult) {
        if let Some(index) = self.waiting.iter().position(|call| call.id == result.call_id) {
            let call = self.waiting.remove(index);
            extract::from_tool(self, &call, &Outcome::new(result, self.messages));
        }
    }

    fn settle(&mut self, reply: Option<Remark>) {
        let exchange = std::mem::take(&mut self.exchange);
        self.waiting.clear();
        extract::from_exchange(self, &exchange, reply.as_ref());
    }
}
