//! Folds a transcript into its ledger, an entry at a time.

use text::secrets;
use transcript::tools::{Call, Outcome};
use transcript::{Assistant, Contents, Entry, Kind, Message, Origin, Stop, ToolResult, User};

use crate::ledger::{Ending, Exchange, Footing, Ledger, Owners, Remark, Speaker};
use crate::{editor, extract};

const REMARK_BYTES: usize = 600;
const MAX_WAITING_CALLS: usize = 64;

impl Ledger {
    /// Takes in the next entry of the live branch. Summaries of earlier compactions are not read: the
    /// messages that they stood for are.
    pub fn fold(&mut self, entry: &Entry, owners: &Owners) {
        match &entry.kind {
            Kind::Message(message) => {
                (self.messages, self.seal) = (self.messages + 1, self.seal_after(entry));
                self.began = self.began.or(entry.time);
                let command = self.command.take();
                match message {
                    // One that is typed while calls are out is not what the next response answers.
                    Message::User(user) if user.origin == Origin::Command => {
                        let exchange = self.exchange_of(user, owners);
                        self.command = Some(exchange)
                            .filter(|exchange| !exchange.prompt.is_empty() && self.waiting.is_empty());
                        return;
                    }
                    Message::Assistant(assistant) if assistant.stop == Stop::Injected => return,
                    Message::User(user) => self.prompt(user, owners, self.time_of(entry)),
                    Message::Assistant(assistant) => {
                        if let Some(exchange) = command {
                            self.settle(Ending::CutOff);
                            self.open(exchange);
                        }
                        self.items.time = self.time_of(entry).or(self.items.time);
                        self.response(assistant);
                    }
                    Message::ToolResult(result) => self.result(result),
                    Message::Nested(nested) => {
                        self.waiting.retain(|call| call.id != nested.parent_id);
                        let outcome = Outcome::new(&nested.result, self.messages);
                        self.finished(&Call::new(&nested.call, self.messages), &outcome);
                    }
                    Message::Summary(_) | Message::Other(_) => return,
                }
                self.items.time = self.time_of(entry).or(self.items.time);
            }
            Kind::Reset(_) => {
                self.settle(Ending::CutOff);
                self.command = None;
                self.reset(self.messages);
            }
            _ => {}
        }
    }

    fn reset(&mut self, at: u32) {
        (self.offer, self.has_had_aim, self.game, self.reset_at) = (None, false, None, at);
        self.aim.iter_mut().for_each(|aim| aim.footing = Footing::Inherited);
    }

    /// Takes up another project where it was parked, or from nothing, and returns what is parked in its place. The
    /// count of messages goes on.
    pub fn turn_to(&mut self, shelf: u64, parked: Option<Self>) -> Self {
        self.settle(Ending::CutOff);
        let Self { messages, seal, began, utc_offset_ms, language, was_asked_for_secret, .. } = *self;
        let mut next =
            Self { shelf, messages, seal, began, utc_offset_ms, language, ..parked.unwrap_or_default() };
        next.was_asked_for_secret |= was_asked_for_secret;
        next.command = self.command.take();
        if next.reset_at < self.reset_at {
            next.reset(self.reset_at);
        }
        std::mem::replace(self, next)
    }

    /// Makes a fresh start of the reset that was just folded: all that was established goes, and the count of
    /// messages goes on.
    pub fn wipe(&mut self) {
        *self = Self {
            shelf: self.shelf,
            messages: self.messages,
            seal: self.seal,
            began: self.began,
            utc_offset_ms: self.utc_offset_ms,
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
        ledger.settle(Ending::CutOff);
        ledger
    }

    fn prompt(&mut self, user: &User, owners: &Owners, time: Option<i64>) {
        // The host's "continue" after an overflow or a crash resumes the exchange that was cut off.
        if user.origin == Origin::Host && self.exchange.is_personal() && self.exchange.calls > 0 {
            return;
        }
        // A typed answer to the question tool is stored before that tool's result.
        let questions = self.waiting.extract_if(.., |call| call.tool == extract::QUESTION_TOOL).collect();
        self.settle(Ending::CutOff);
        (self.waiting, self.items.time) = (questions, time.or(self.items.time));
        if !matches!(user.origin, Origin::Person | Origin::Cron) {
            extract::from_notice(self, user);
        }
        let exchange = self.exchange_of(user, owners);
        self.open(exchange);
    }

    fn exchange_of(&mut self, user: &User, owners: &Owners) -> Exchange {
        let origin = if user.origin == Origin::Command { Origin::Person } else { user.origin };
        let contents = if matches!(origin, Origin::Person | Origin::Cron) {
            self.contents(user)
        } else {
            Contents::default()
        };
        if user.origin == Origin::Person {
            self.language = self.language.detect(&contents.own);
        }
        Exchange {
            origin,
            speaker: Speaker::of(&user.sender, owners),
            at: self.messages,
            prompt: talk::prompt::read(&contents, self.language),
            attachments: user.media.clone(),
            follows: self.last_prompt,
            is_threaded: user.is_threaded,
            ..Exchange::default()
        }
    }

    fn open(&mut self, exchange: Exchange) {
        if exchange.is_personal() {
            (self.items.turn, self.last_prompt) = (self.items.turn + 1, exchange.at);
        }
        self.exchange = exchange;
        extract::from_prompt(self);
    }

    fn response(&mut self, assistant: &Assistant) {
        let remark = Remark { text: assistant.words(), at: self.messages };
        if assistant.stop == Stop::Complete && assistant.calls().next().is_none() {
            let is_quiet = assistant.is_silent()
                || (self.exchange.origin == Origin::Heartbeat && assistant.is_all_clear());
            let reply = if is_quiet { self.exchange.speech.take() } else { Some(remark) };
            return self.settle(reply.map_or(Ending::Silence, Ending::Reply));
        }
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
            self.finished(&call, &Outcome::new(result, self.messages));
        }
    }

    fn finished(&mut self, call: &Call, outcome: &Outcome) {
        let speech = call.speech().filter(|_| !outcome.failed && !call.is_rehearsal());
        self.exchange.has_gone_on = speech.is_none();
        match speech {
            Some(text) => self.exchange.speech = Some(Remark { text: text.to_owned(), at: call.at }),
            None => extract::from_tool(self, call, outcome),
        }
    }

    fn settle(&mut self, ending: Ending) {
        let mut exchange = std::mem::take(&mut self.exchange);
        let ending = match (ending, exchange.speech.take()) {
            (Ending::CutOff, Some(speech)) if !exchange.has_gone_on => Ending::Reply(speech),
            (ending, _) => ending,
        };
        if let Ending::Reply(reply) = &ending {
            self.was_asked_for_secret = secrets::asks_for_secret(&reply.text);
        }
        self.waiting.clear();
        extract::from_exchange(self, &exchange, &ending);
        if let Ending::Reply(reply) = &ending
            && exchange.is_personal()
        {
            editor::take_up(self, reply, exchange.speaker);
        }
    }
}
