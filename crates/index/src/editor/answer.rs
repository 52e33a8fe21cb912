//! Reads a model's answer into proposals. Nothing in them is trusted yet.

use ilang::{Declaration, Diagnostic, ParseTree};

use super::line::{Heading, Line};
use crate::ledger::Grade;

/// Ten times what a brief can call for.
const MAX_BYTES: usize = 64_000;
const CLOSED: &str = "CLOSED";

/// Why a text is no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each is told by its message")]
pub enum Unreadable {
    #[error("the answer is empty")]
    Empty,
    #[error("the answer holds no index")]
    Prose,
    #[error("the answer is cut off")]
    CutOff,
    #[error("the answer is over {MAX_BYTES} bytes")]
    Huge,
}

/// What an answer asks for.
#[derive(Default)]
pub(super) struct Answer {
    pub(super) lines: Vec<Line>,
    pub(super) closings: Vec<Closing>,
    pub(super) summary: Option<String>,
    /// The items that could be read only in part, and so may say something else than was meant.
    pub(super) damaged: Vec<String>,
}

/// A request to end a line.
pub(super) struct Closing {
    pub(super) id: String,
    pub(super) at: u32,
    /// For a rule, the owner's words that end it.
    pub(super) quote: String,
}

impl Answer {
    pub(super) fn read(text: &str) -> Result<Self, Unreadable> {
        if text.len() > MAX_BYTES {
            return Err(Unreadable::Huge);
        }
        let mut answer = Self::default();
        // A model that thinks aloud may draft an index before it gives one.
        let ParseTree { declarations, diagnostics } = ilang::parse(text);
        let index = declarations.last();
        if let Some(index) = index {
            answer.take(index, &diagnostics)?;
        }
        // CLOSED may stand beside the index, and not in it.
        let (before, after) =
            index.map_or(("", text), |index| (&text[..index.span.start], &text[index.span.end..]));
        let opener = format!("::{CLOSED}{{");
        let beside = [after, before].into_iter().take(3 - declarations.len().clamp(1, 2));
        for closed in beside.filter_map(|text| text.find(&opener).map(|start| &text[start..])) {
            let ParseTree { declarations, .. } = ilang::parse(&format!("::SESSION_INDEX{{\n{closed}\n}}"));
            let sections = declarations.iter().take(1).flat_map(|index| &index.children);
            sections
                .filter(|section| section.name == CLOSED)
                .for_each(|section| answer.section(section, &[]));
        }
        let is_empty = answer.lines.is_empty() && answer.closings.is_empty() && answer.summary.is_none();
        match () {
            () if !is_empty => Ok(answer),
            () if !diagnostics.is_empty() => Err(Unreadable::CutOff),
            () if index.is_some() || text.trim().is_empty() => Err(Unreadable::Empty),
            () => Err(Unreadable::Prose),
        }
    }

    /// The lines of an index that stands in the agent's own reply. Those that name a source are copies of ours.
    pub(super) fn in_reply(reply: &str) -> Vec<Line> {
        let ParseTree { declarations, diagnostics } = ilang::parse(text::head(reply, MAX_BYTES));
        let mut answer = Self::default();
        let sections = declarations.iter().flat_map(|index| &index.children);
        sections.for_each(|section| answer.section(section, &diagnostics));
        answer.lines.retain(|line| line.at == 0);
        answer.lines
    }

    /// Half an answer would move the cursor past what the other half had to say.
    fn take(&mut self, index: &Declaration, diagnostics: &[Diagnostic]) -> Result<(), Unreadable> {
        let has_ended = index.children.last().is_none_or(|section| section.span.end < index.span.end);
        if !has_ended {
            return Err(Unreadable::CutOff);
        }
        index.children.iter().for_each(|section| self.section(section, diagnostics));
        Ok(())
    }

    fn section(&mut self, section: &Declaration, diagnostics: &[Diagnostic]) {
        let heading = match section.name.as_str() {
            "FACTS" => Some(Heading::State),
            "NEXT" => Some(Heading::Todo),
            name => Heading::ALL.into_iter().find(|heading| heading.name() == name),
        };
        // A section may hold one item's fields itself, as GOAL does.
        for item in
            Some(section).filter(|section| !section.fields.is_empty()).into_iter().chain(&section.children)
        {
            let is_damaged = diagnostics.iter().any(|damage| item.span.range().contains(&damage.span.start));
            match heading {
                Some(_) if is_damaged => self.damaged.push(item.to_string()),
                Some(heading) => self.lines.push(line(heading, item)),
                None if section.name == CLOSED => self.closings.push(Closing {
                    id: id(item),
                    at: source(item),
                    quote: field(item, &["quote", "desc", "note"]).to_owned(),
                }),
                None if section.name == "SUMMARY" => {
                    self.summary = Some(field(item, &["one_line", "desc"]).to_owned())
                }
                None => {}
            }
        }
    }
}

fn line(heading: Heading, item: &Declaration) -> Line {
    let (text, note): (&[&str], &[&str]) = match heading {
        Heading::Artifacts => (&["path", "desc"], &["role", "note"]),
        Heading::State => (&["value", "desc"], &["key"]),
        _ => (&["desc", "task", "primary"], &["note"]),
    };
    let is_graded = matches!(heading, Heading::Todo | Heading::Risks);
    Line {
        id: id(item),
        heading,
        text: field(item, text).to_owned(),
        note: field(item, note).to_owned(),
        grade: Grade::named(field(item, &["prio", "level"])).filter(|_| is_graded),
        is_waiting: heading == Heading::Todo && field(item, &["status"]) == "waiting",
        is_everywhere: heading == Heading::Rules && field(item, &["scope"]) == "everywhere",
        at: source(item),
        ..Line::default()
    }
}

/// The first of these fields that the item has.
fn field<'a>(item: &'a Declaration, keys: &[&str]) -> &'a str {
    let value = keys.iter().find_map(|key| item.fields.iter().find(|field| field.key == *key));
    value.map_or("", |field| field.value.trim())
}

/// Empty unless it is a letter or two and a number.
fn id(item: &Declaration) -> String {
    let id = field(item, &["id"]).to_ascii_uppercase();
    let number = id.trim_start_matches(|c: char| c.is_ascii_uppercase());
    let is_sound = (1..=2).contains(&(id.len() - number.len())) && number.parse::<u16>().is_ok();
    if is_sound { id } else { String::new() }
}

/// The first message that it names, or 0.
fn source(item: &Declaration) -> u32 {
    let mut numbers = field(item, &["at"]).split(|c: char| !c.is_ascii_digit());
    numbers.find_map(|number| number.parse().ok()).unwrap_or(0)
}
