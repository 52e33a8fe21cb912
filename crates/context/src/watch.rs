//! Watches a session's entries for triggers.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use text::lang::{Cue, Language};
use text::shell;
use text::terms::Terms;
use transcript::{Assistant, Entry, Kind, Message, Origin, Stop, ToolResult, User};

use crate::policy::Policy;
use crate::trigger::{Due, Trigger};
use transcript::size;
use transcript::tools::Access;
use transcript::tools::{Call, Outcome};

/// A file of more tokens than this is a long document.
const LARGE_FILE_TOKENS: u32 = 4000;
const EDITS_IN_A_BATCH: u32 = 6;
/// The first turns of a session are its baseline.
const BASELINE_TURNS: u32 = 3;
/// A reply must be this much slower than twice the baseline, so that jitter fires nothing.
const SLOWER_BY_MS: i64 = 3000;
/// How many reads and explanations are remembered.
const MEMORY: usize = 24;

/// The cost of a turn's first request.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Cost {
    tokens: u32,
    milliseconds: i64,
}

/// What must be remembered of a session to tell when a trigger fires.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TriggerWatch {
    /// What has fired.
    pub due: Due,
    /// Effective messages since the count last fired.
    messages: u32,
    /// Whether the turn in progress counts: a person's does, and a heartbeat's only if it has news.
    counts: bool,
    edits: u32,
    /// Whether tools were used since a task last concluded.
    has_worked: bool,
    /// When the prompt came, until its first response.
    asked: Option<i64>,
    /// The mean cost of the first turns, and how many those are.
    baseline: (Cost, u32),
    is_costly: bool,
    /// The ids of calls that read a document, or whose success is a milestone.
    awaited: Vec<(String, Trigger)>,
    reads: VecDeque<(u32, u32)>,
    explanations: VecDeque<Terms>,
}

impl TriggerWatch {
    /// Takes in an entry. `history` is the size of the history before it.
    pub fn fold(&mut self, entry: &Entry, history: u32, language: Language, policy: &Policy) {
        let fired = match &entry.kind {
            Kind::Message(Message::User(user)) => self.prompt(user, entry, history >= policy.floor, language),
            Kind::Message(Message::Assistant(assistant)) if assistant.stop != Stop::Injected => {
                self.response(assistant, entry)
            }
            Kind::Message(Message::ToolResult(result)) => self.result(result).into_iter().collect(),
            Kind::Compaction(_) | Kind::Reset(_) => {
                *self = Self { baseline: self.baseline, counts: self.counts, ..Self::default() };
                self.due.fired.extend(
                    Some(Trigger::Reset)
                        .filter(|reset| matches!(entry.kind, Kind::Reset(_)) && policy.heeds(*reset)),
                );
                return;
            }
            _ => return,
        };
        let overflowed = (self.messages > policy.max_messages).then(|| {
            self.messages = 0;
            Trigger::Messages
        });
        for trigger in fired.into_iter().chain(overflowed).filter(|trigger| policy.heeds(*trigger)) {
            self.due.armed.get_or_insert(trigger);
            if !self.due.fired.contains(&trigger) {
                self.due.fired.push(trigger);
            }
        }
    }

    fn prompt(&mut self, user: &User, entry: &Entry, is_fat: bool, language: Language) -> Vec<Trigger> {
        (self.counts, self.edits, self.asked) = (user.origin == Origin::Person, 0, None);
        self.awaited.clear();
        if !self.counts {
            return Vec::from_iter(
                (user.origin == Origin::Heartbeat && is_fat).then_some(Trigger::Heartbeat),
            );
        }
        let opening = text::head(&user.text, 2000);
        let (cues, terms) = (language.cues(text::head(opening, 200)), Terms::of(opening));
        let is_acknowledgement =
            terms.len() <= 1 && cues.any(&[Cue::Yes, Cue::No, Cue::Thanks, Cue::Chatter]) || terms.is_empty();
        self.messages += u32::from(!is_acknowledgement);
        self.asked = entry.stored;
        let concluded = cues.any(&[Cue::Thanks, Cue::NewTask]) && std::mem::take(&mut self.has_worked);
        concluded.then_some(Trigger::Conclusion).into_iter().chain(self.explained(terms)).collect()
    }

    fn response(&mut self, assistant: &Assistant, entry: &Entry) -> Vec<Trigger> {
        let mut fired = Vec::from_iter(self.weigh(assistant, entry));
        if assistant.calls().next().is_none() && !assistant.is_silent() {
            let terms = Terms::of(text::head(&assistant.text(), 2000));
            self.messages += u32::from(terms.len() > 1);
            fired.extend(self.explained(terms).filter(|_| self.counts));
        }
        for call in assistant.calls().filter(|_| self.counts).collect::<Vec<_>>() {
            self.has_worked = true;
            let short = Call::new(call, 0);
            match short.file_access() {
                Some((path, Access::Read)) => {
                    let part = text::hash(short.arguments.to_string().as_bytes()) as u32;
                    let read = (text::hash(path.as_bytes()) as u32, part);
                    fired.extend(self.reads.contains(&read).then_some(Trigger::Repeat));
                    remember(&mut self.reads, read);
                    fired.extend(path.to_lowercase().ends_with(".pdf").then_some(Trigger::LargeFile));
                    self.awaited.push((call.id.clone(), Trigger::LargeFile));
                }
                Some((path, _)) => {
                    // Reading a file again after changing it repeats nothing.
                    self.reads.retain(|(read, _)| *read != text::hash(path.as_bytes()) as u32);
                    self.edits += 1;
                    let is_large = self.edits == EDITS_IN_A_BATCH
                        || size::of_arguments(&call.arguments) > LARGE_FILE_TOKENS;
                    fired.extend(is_large.then_some(Trigger::LargeFile));
                }
                None if short.tool == "pdf" => fired.push(Trigger::LargeFile),
                None if short.does(&["goal"]) && short.text(&["status"]) == Some("complete") => {
                    fired.push(Trigger::Conclusion)
                }
                None if delivers(&short) => self.awaited.push((call.id.clone(), Trigger::Milestone)),
                None => {}
            }
        }
        fired
    }

    fn result(&mut self, result: &ToolResult) -> Option<Trigger> {
        let (_, trigger) =
            self.awaited.swap_remove(self.awaited.iter().position(|(id, _)| *id == result.call_id)?);
        let holds = match trigger {
            Trigger::LargeFile => text::tokens::estimate(&result.text) > LARGE_FILE_TOKENS,
            _ => !Outcome::new(result, 0).failed,
        };
        holds.then_some(trigger)
    }

    /// Compares a turn's first response with the session's first turns. It fires once between boundaries.
    fn weigh(&mut self, assistant: &Assistant, entry: &Entry) -> Option<Trigger> {
        let cost =
            Cost { milliseconds: entry.stored? - self.asked.take()?, tokens: assistant.prompt_tokens? };
        let (mean, turns) = &mut self.baseline;
        if *turns < BASELINE_TURNS {
            mean.tokens = (mean.tokens * *turns + cost.tokens) / (*turns + 1);
            mean.milliseconds =
                (mean.milliseconds * i64::from(*turns) + cost.milliseconds) / i64::from(*turns + 1);
            *turns += 1;
            return None;
        }
        let growth = cost.tokens as f32 / mean.tokens as f32;
        let is_slower = cost.milliseconds > 2 * mean.milliseconds + SLOWER_BY_MS;
        let is_costly = growth >= 1.6 || (growth >= 1.25 && is_slower);
        (is_costly && !std::mem::replace(&mut self.is_costly, true)).then_some(Trigger::RisingCost)
    }

    fn explained(&mut self, terms: Terms) -> Option<Trigger> {
        let terms = Some(terms).filter(|terms| terms.len() >= 8)?;
        let is_repeat = self.explanations.iter().any(|earlier| earlier.likeness(&terms) >= 0.6);
        remember(&mut self.explanations, terms);
        is_repeat.then_some(Trigger::Repeat)
    }
}

fn remember<T>(memory: &mut VecDeque<T>, latest: T) {
    memory.truncate(MEMORY - 1);
    memory.push_front(latest);
}

/// Whether a call hands something over: a commit, a release, a submission, a file sent to someone.
fn delivers(call: &Call) -> bool {
    const VERBS: &[&str] = &["commit", "push", "merge", "deploy", "publish", "release", "submit", "upload"];
    let is_delivery = |command: &shell::ShellCommand| {
        let head = command.head();
        !command.only_looks()
            && (head.iter().any(|word| VERBS.contains(word)) || head.ends_with(&["pr", "create"]))
    };
    call.does(VERBS) || call.text(&["media"]).is_some() || call.commands().iter().any(is_delivery)
}
