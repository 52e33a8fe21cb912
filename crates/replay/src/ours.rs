//! The plugin's side of a replay: it plays the host, and bills what the handlers would have it send.

use std::collections::BTreeMap;

use context::{Bill, CutMark, Prices, Stock};
use plugin::Simulation;
use plugin::handlers::{self, Assembled, CompactReason};
use plugin::host::Profile;
use ports::{Notice, Result};
use serde_json::json;
use text::tokens;
use transcript::{Assistant, Block, Entry, Kind, Message, Stop, ToolCall, ToolResult, size};

use super::editor::{Editor, Model};
use super::files::SeenFiles;

/// The system prompt and tools of a stock install, and its model's window.
pub(super) const FIXED_TOKENS: u32 = 12_000;
pub(super) const WINDOW: u32 = 200_000;

pub(super) struct Plugin<'a> {
    pub(super) gateway: Simulation<'static>,
    prices: Prices,
    /// Whether a cut has been made since this was last asked.
    pub(super) has_cut: bool,
    is_in_turn: bool,
    /// The tokens of history that a request would carry now.
    pub(super) history: u32,
    /// Of the results that this turn sees whole and later ones don't: where the first stands, and the tokens that go.
    shortened: Option<(u32, u32)>,
    pub(super) files: SeenFiles,
    pub(super) bill: Bill,
    pub(super) triggers: BTreeMap<&'static str, u32>,
    pub(super) cuts: BTreeMap<String, u32>,
    pub(super) rereads: u32,
    pub(super) editor: Option<Editor<'a>>,
}

impl<'a> Plugin<'a> {
    pub(super) fn new(profile: Profile, prices: Prices, model: Option<Model<'a>>) -> Self {
        let minutes = prices.lifetime_ms as f64 / 60_000.0;
        let cache = json!({ "read": prices.read, "write": prices.write, "minutes": minutes });
        Self {
            gateway: Simulation::new(
                json!({ "profile": profile, "cache": cache, "editor": model.is_some() }),
                None,
            ),
            prices,
            has_cut: false,
            is_in_turn: false,
            history: 0,
            files: SeenFiles::default(),
            bill: Bill::default(),
            shortened: None,
            triggers: BTreeMap::new(),
            cuts: BTreeMap::new(),
            rereads: 0,
            editor: model.map(Editor::new),
        }
    }

    /// Ends the turn in progress, and starts another.
    pub(super) fn start_turn(&mut self, time: Option<i64>, is_heartbeat: bool) -> Result<()> {
        self.end_turn(time)?;
        self.set_clock(time);
        let Assembled { tokens: shown, .. } = self.gateway.start_turn(is_heartbeat)?;
        self.is_in_turn = true;
        self.take_notices()?;
        if shown != self.history {
            self.show(shown);
        }
        Ok(())
    }

    /// Ends the turn in progress. The editor has until `next` for its work.
    pub(super) fn end_turn(&mut self, next: Option<i64>) -> Result<()> {
        if let Some((first, tokens)) = self.shortened.take() {
            self.history -= tokens;
            self.bill.rewrite_from(fixed() + first);
        }
        if std::mem::take(&mut self.is_in_turn) {
            self.gateway.end_turn()?;
            self.take_notices()?;
            self.editor.iter_mut().try_for_each(|editor| editor.work(&mut self.gateway, next))?;
        }
        self.take_notices()
    }

    /// Takes in the next recorded entry.
    pub(super) fn take(&mut self, mut entry: Entry) -> Result<()> {
        if matches!(entry.kind, Kind::Reset(_)) {
            self.end_turn(entry.time)?;
        }
        self.set_clock(entry.time);
        match &mut entry.kind {
            Kind::Message(Message::Assistant(assistant)) if assistant.stop != Stop::Injected => {
                if Stock::is_too_big(FIXED_TOKENS + self.history, WINDOW) {
                    self.gateway.compact(CompactReason::Budget, None)?;
                    self.take_notices()?;
                }
                let lost: Vec<_> = assistant.calls().filter_map(|call| self.files.call(call)).collect();
                for (path, content) in lost {
                    self.read_again(&path, content, &entry);
                }
                self.store(entry);
            }
            Kind::Message(Message::ToolResult(result)) => {
                if let Some(short) =
                    handlers::fresh_result(self.gateway.host(), &result.name, result.text.clone())?
                {
                    let tokens = tokens::estimate(&result.text).saturating_sub(tokens::estimate(&short));
                    self.shortened.get_or_insert((self.history, 0)).1 += tokens;
                    self.history += tokens;
                    result.text = short;
                }
                self.files.result(result);
                self.store(entry);
            }
            Kind::Reset(_) => {
                self.gateway.append(entry);
                handlers::session_ended(self.gateway.host(), Some("new"))?;
                self.show(0);
            }
            _ => self.store(entry),
        }
        Ok(())
    }

    /// Stores a message, and bills the request that a response answers.
    fn store(&mut self, mut entry: Entry) {
        if let Kind::Message(Message::Assistant(assistant)) = &mut entry.kind
            && assistant.stop != Stop::Injected
        {
            // The recorded count was of another history.
            assistant.prompt_tokens = Some(FIXED_TOKENS + self.history);
            self.bill.request(fixed() + self.history, entry.time, self.prices);
        }
        self.history += entry.message().map_or(0, size::of);
        self.gateway.append(entry);
    }

    /// Puts a call to `read` and its result before a response.
    fn read_again(&mut self, path: &str, content: String, Entry { time, stored, link, .. }: &Entry) {
        self.rereads += 1;
        let (id, name) = (format!("reread{}", self.rereads), "read".to_owned());
        let call = ToolCall { id: id.clone(), name: name.clone(), arguments: json!({ "path": path }) };
        for message in [
            Message::Assistant(Assistant { blocks: vec![Block::Call(call)], ..Assistant::default() }),
            Message::ToolResult(ToolResult { call_id: id, name, text: content, ..ToolResult::default() }),
        ] {
            self.store(Entry {
                id: None,
                link: link.clone(),
                time: *time,
                stored: *stored,
                is_redacted: false,
                kind: Kind::Message(message),
            });
        }
    }

    fn take_notices(&mut self) -> Result<()> {
        for notice in self.gateway.take_notices() {
            match notice {
                Notice::Triggered(triggers) => {
                    triggers
                        .into_iter()
                        .for_each(|trigger| *self.triggers.entry(trigger.name()).or_default() += 1);
                }
                Notice::Cut { reason, .. } => {
                    *self.cuts.entry(reason).or_default() += 1;
                    self.has_cut = true;
                    self.follow_cut()?;
                }
                Notice::Edited { accepted, dropped } => self.editor.iter_mut().for_each(|editor| {
                    editor.used.accepted += accepted;
                    editor.used.dropped += dropped;
                }),
                Notice::EditorFailed { .. } => {
                    self.editor.iter_mut().for_each(|editor| editor.used.failures.push(notice.to_string()))
                }
                Notice::Other(_) => {}
            }
        }
        Ok(())
    }

    /// The boundary that was just written says what is left.
    fn follow_cut(&mut self) -> Result<()> {
        let kept = self.gateway.window().entries()?;
        if let Some(Entry { kind: Kind::Compaction(boundary), .. }) = kept.last()
            && let Some(mark) = CutMark::of(boundary)
        {
            self.files.keep_only(&context::held_paths(&kept, &mark));
            self.show(mark.history);
        }
        Ok(())
    }

    /// The model is shown another history from now on.
    fn show(&mut self, history: u32) {
        (self.history, self.shortened) = (history, None);
        self.bill.rewrite_from(fixed());
    }

    fn set_clock(&mut self, time: Option<i64>) {
        self.gateway.now = time.unwrap_or(self.gateway.now);
    }
}

/// The system prompt and the tools, with ours.
fn fixed() -> u32 {
    FIXED_TOKENS + plugin::prompt::tokens()
}
