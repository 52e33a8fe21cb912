//! The agent's own notes, made with the `index_note` tool.
//!
//! A note is a tool call, so the transcript already holds it: it needs no store of its own, and a rewind
//! takes it back with the rest of its branch.

use text::secrets;
use text::terms::Terms;

use crate::ledger::{Grade, Item, ItemKind, Items, Ledger, Section, worth};
use transcript::tools::{Call, Outcome};

/// The name of the tool with which the agent makes notes.
pub const NOTE_TOOL: &str = "index_note";
/// The slot family of notes.
pub(super) const NOTE: &str = "note:";
const NOTE_TOKENS: u32 = 80;

/// Why a note is refused. The agent reads these, so each says what to do instead.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each is told by its message")]
pub enum Refusal {
    #[error("Only the owner can make or retire a rule. Ask them, or note a decision.")]
    Rule,
    #[error("`kind` must be decision, fact, todo or risk.")]
    Kind,
    #[error("`priority` must be high, medium or low.")]
    Priority,
    #[error("Give `text` to record something, `replaces` to close something, or both to change it.")]
    Empty,
    #[error("No {0} line matches `replaces`. Give its id or some of its exact words.")]
    NoMatch(&'static str),
    #[error("Several {0} lines match `replaces`. Give more of the words.")]
    Ambiguous(&'static str),
}

pub(super) fn extract(items: &mut Items, call: &Call, outcome: &Outcome) {
    if !outcome.failed {
        // The tool has already told the agent of any refusal.
        let _ = apply(items, call);
    }
}

impl Ledger {
    /// Takes in a call to [`NOTE_TOOL`] that the transcript does not show yet. It records, changes or closes an
    /// item, and the answer says which.
    ///
    /// # Errors
    ///
    /// A refusal changes nothing.
    pub fn note(&mut self, call: &Call) -> Result<String, Refusal> {
        apply(&mut self.items, call)
    }
}

fn apply(items: &mut Items, call: &Call) -> Result<String, Refusal> {
    let grade = match call.text(&["priority"]) {
        Some("high") => Grade::High,
        Some("medium") | None => Grade::Medium,
        Some("low") => Grade::Low,
        Some(_) => return Err(Refusal::Priority),
    };
    // The argument cannot be called `key`: the host would mask its value in the transcript.
    let key = call.text(&["name"]).map(|key| text::clip(key, 10));
    let kind = match call.text(&["kind"]) {
        Some("decision") => ItemKind::Decision,
        Some("fact") => {
            ItemKind::Fact { key: key.clone().unwrap_or_else(|| "note".to_owned()), conf: Grade::Medium }
        }
        Some("todo") => ItemKind::Todo { prio: grade, waiting: false },
        Some("risk") => ItemKind::Risk(grade),
        Some("rule") => return Err(Refusal::Rule),
        _ => return Err(Refusal::Kind),
    };
    let words = call.text(&["text"]).unwrap_or_default();
    let words = text::clip(&secrets::mask_value(key.as_deref().unwrap_or_default(), words), NOTE_TOKENS);
    let slot = format!(
        "{NOTE}{}",
        key.filter(|_| matches!(kind, ItemKind::Fact { .. })).unwrap_or_else(|| words.clone())
    );
    let mut note = Item::new(kind, words, call.at, worth::VITAL).by(Some(Item::AGENT)).in_slot(slot);
    let section = note.section();

    let replaced = call.text(&["replaces"]).map(|wanted| find(items, section, wanted.trim())).transpose()?;
    let replaced = replaced
        .and_then(|number| items.take_latest(|item| item.section() == section && item.number == number));
    match (replaced, note.text.is_empty()) {
        (None, true) => Err(Refusal::Empty),
        (Some(closed), true) => {
            if section == Section::Todo {
                items.put(
                    Item::new(ItemKind::Done, &*closed.text, call.at, worth::USUAL).by(Some(Item::AGENT)),
                );
            }
            Ok(format!("Closed in {}: {}", section.name(), closed.text))
        }
        (replaced, false) => {
            note.number = replaced.as_ref().map_or(0, |old| old.number);
            let verb = if replaced.is_some() { "Changed" } else { "Noted" };
            let receipt = format!("{verb} in {}: {}", section.name(), note.text);
            items.put(note);
            Ok(receipt)
        }
    }
}

/// The number of the one item that an id, a key or some words point at.
fn find(items: &Items, section: Section, wanted: &str) -> Result<u32, Refusal> {
    let (lower, terms) = (wanted.to_lowercase(), Terms::of(wanted));
    let tests: [&dyn Fn(&Item) -> bool; 3] = [
        &|item| {
            item.id().as_deref() == Some(wanted)
                || matches!(&item.kind, ItemKind::Fact { key, .. } if key == wanted)
        },
        &|item| item.text.to_lowercase().contains(&lower),
        &|item| terms.len() >= 2 && terms.covered_by(&item.about) >= 0.75,
    ];
    for test in tests {
        match items.iter().filter(|item| item.section() == section && test(item)).collect::<Vec<_>>()[..] {
            [] if items.iter().any(|item| item.section() == Section::Rules && test(item)) => {
                return Err(Refusal::Rule);
            }
            [] => {}
            [item] => return Ok(item.number),
            _ => return Err(Refusal::Ambiguous(section.name())),
        }
    }
    Err(Refusal::NoMatch(section.name()))
}
