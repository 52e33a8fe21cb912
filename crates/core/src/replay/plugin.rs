//! The plugin's side of a replay.

use std::collections::BTreeMap;

use text::tokens;
use transcript::{Boundary, Entry, Kind, Link, Message, Stop};

use super::bill::Bill;
use crate::engine::assemble::PROMPT;
use crate::engine::scope::USUAL_WINDOW;
use crate::engine::session::{Reading, Session};
use crate::engine::settings::{Keep, Settings};
use crate::engine::touch::{self, Touch};
use crate::engine::{cut, fresh, policy, size, tail};
use crate::ledger::Owners;
use crate::select::{self, Brief};
use crate::tools::Call;

const TOOLS: &str = include_str!("../../../../plugin-manifest/tools.json");

/// A file whose content the stock engine would have in its context.
struct Known {
    path: String,
    tokens: u32,
    is_in_context: bool,
}

pub(super) struct Plugin<'a> {
    settings: &'a Settings,
    session: Session,
    /// The entries since the oldest that the last cut kept.
    window: Vec<Entry>,
    files: Vec<Known>,
    /// The ids of the reads that have yet to return, with their files.
    reading: Vec<(String, String)>,
    pub(super) bill: Bill,
    pub(super) triggers: BTreeMap<&'static str, u32>,
    pub(super) cuts: BTreeMap<&'static str, u32>,
    pub(super) rereads: u32,
}

impl<'a> Plugin<'a> {
    pub(super) fn new(settings: &'a Settings) -> Self {
        let fixed = super::FIXED_TOKENS + tokens::estimate(PROMPT) + tokens::estimate(&text::one_line(TOOLS));
        Self {
            settings,
            session: Session::default(),
            window: Vec::new(),
            files: Vec::new(),
            reading: Vec::new(),
            bill: Bill::new(fixed),
            triggers: BTreeMap::new(),
            cuts: BTreeMap::new(),
            rereads: 0,
        }
    }

    pub(super) fn history(&self) -> u32 {
        self.session.meter.history
    }

    /// The end of one turn and the start of the next, which `prompt` opens.
    pub(super) fn between_turns(&mut self, prompt: &Entry) {
        for is_cold in [false, self.bill.is_cold(prompt.time)] {
            let occasion = policy::occasion(
                &self.session.meter,
                &self.session.watch.due,
                self.settings,
                USUAL_WINDOW,
                is_cold,
            );
            self.count_triggers();
            if let Some(occasion) = occasion {
                self.cut(occasion.name, self.session.keep(self.settings), |session, after| {
                    occasion.pays(&session.meter, after)
                });
            }
        }
    }

    pub(super) fn count_triggers(&mut self) {
        for trigger in std::mem::take(&mut self.session.watch.due.fired) {
            *self.triggers.entry(trigger.name()).or_default() += 1;
        }
    }

    /// The stock engine has lost its files too, so reading them again is no cost of ours.
    pub(super) fn stock_compacted(&mut self) {
        self.files.clear();
    }

    pub(super) fn take(&mut self, mut entry: Entry) {
        match &mut entry.kind {
            Kind::Message(Message::Assistant(assistant)) if assistant.stop != Stop::Injected => {
                if super::FIXED_TOKENS + self.history() > super::STOCK_LIMIT {
                    self.cut("budget", self.settings.keep, |session, after| after < session.meter.history);
                }
                let calls: Vec<_> = assistant.calls().cloned().collect();
                // The recorded count was of another history.
                assistant.prompt_tokens = Some(super::FIXED_TOKENS + self.history());
                for call in &calls {
                    self.call(&Call::new(call, 0), size::of_arguments(&call.arguments), &entry);
                }
                self.bill.request(self.history(), &entry);
            }
            Kind::Message(Message::ToolResult(result)) => {
                if let Some(tokens) = fresh::excess(&result.name, &result.text, self.settings.max_result) {
                    result.text = fresh::ends(&result.text, tokens, self.settings.max_result, "r0123456789");
                }
                if let Some(index) = self.reading.iter().position(|(id, _)| *id == result.call_id) {
                    let (_, path) = self.reading.swap_remove(index);
                    self.learn(path, tokens::estimate(&result.text));
                }
            }
            Kind::Reset(_) => self.bill.rewrite(),
            _ => {}
        }
        self.fold(entry);
    }

    fn fold(&mut self, entry: Entry) {
        self.session.fold(&entry, &Reading { settings: self.settings, owners: &Owners::default() });
        self.window.push(entry);
    }

    fn call(&mut self, call: &Call, tokens: u32, response: &Entry) {
        match touch::of(call) {
            Some((path, Touch::Read)) => self.reading.push((call.id.clone(), path.to_owned())),
            Some((path, Touch::Write)) => self.learn(path.to_owned(), tokens),
            Some((path, Touch::Edit)) => {
                let Some(file) = self
                    .files
                    .iter_mut()
                    .find(|file| !file.is_in_context && touch::is_same_file(&file.path, path))
                else {
                    return;
                };
                file.is_in_context = true;
                self.rereads += 1;
                self.bill.request(self.session.meter.history, response);
                self.session.meter.history += file.tokens;
            }
            None => {}
        }
    }

    fn learn(&mut self, path: String, tokens: u32) {
        self.files.retain(|file| !touch::is_same_file(&file.path, &path));
        self.files.push(Known { path, tokens, is_in_context: true });
    }

    fn cut(&mut self, reason: &'static str, keep: Keep, pays: impl Fn(&Session, u32) -> bool) {
        let index = select::index(
            &self.session.ledger,
            Brief { session_key: None, budget: self.settings.budget, focus: None },
        );
        let planned = cut::plan(&self.window, &index.to_string(), keep, USUAL_WINDOW);
        let Some(cut) = planned.filter(|cut| pays(&self.session, cut.mark.history)) else { return };
        self.window.drain(..cut.start);
        let held = tail::held(&self.window, 0..self.window.len(), cut.mark.allowance);
        for file in &mut self.files {
            file.is_in_context = held.iter().any(|held| touch::is_same_file(&held.path, &file.path));
        }
        let boundary =
            Boundary { summary: cut.summary, first_kept: None, details: serde_json::json!(cut.mark) };
        self.fold(Entry {
            id: None,
            link: Link::Implied,
            time: None,
            stored: None,
            kind: Kind::Compaction(boundary),
        });
        self.bill.rewrite();
        *self.cuts.entry(reason).or_default() += 1;
    }
}
