//! Writes what the editor is asked.

use ilang::{Declaration, Field};
use serde::Serialize;
use text::tokens;
use transcript::calendar;

use super::backlog::Ticket;
use super::excerpt::Excerpt;
use super::line::Heading;
use super::standing::{Holder, Standing};

pub(super) const INSTRUCTIONS: &str = include_str!("../../../../plugin-manifest/editor.md");

/// One question for the editor's model.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Brief {
    /// The system prompt, which never changes.
    pub instructions: &'static str,
    /// The lines that stand, and the new messages.
    pub prompt: String,
    /// To be handed back with the answer.
    #[serde(skip)]
    pub ticket: Ticket,
}

impl Brief {
    /// `room` is the most tokens that the editor's lines should take.
    pub(super) fn new(
        standing: &[Standing],
        excerpts: &[&Excerpt],
        ticket: Ticket,
        next_id: u32,
        room: u32,
    ) -> Self {
        let own =
            standing.iter().filter(|standing| matches!(standing.holder, Holder::Editor | Holder::Extractor));
        let size: u32 = own.map(|standing| tokens::estimate(&standing.line.declaration().to_string())).sum();
        let mut prompt = format!(
            "Lines that stand:\n{}\nThey take {size} tokens, and should stay near or under {room}. \
             Free ids start at E{next_id}.\n\nMessages m{} to m{}:",
            sheet(standing),
            ticket.after + 1,
            ticket.last,
        );
        let mut today = None;
        for excerpt in excerpts {
            let day =
                excerpt.time.and_then(calendar::weekday_and_day).filter(|day| today.as_ref() != Some(day));
            prompt.extend(day.map(|day| format!("\n[{}]", today.insert(day))));
            prompt += &format!("\n{excerpt}");
        }
        Self { instructions: INSTRUCTIONS.trim_end(), prompt, ticket }
    }

    /// The instructions and the prompt, for a model that takes one text.
    pub fn whole(&self) -> String {
        format!("{}\n\n{}\n", self.instructions, self.prompt)
    }
}

fn sheet(standing: &[Standing]) -> String {
    let item = |Standing { line, holder }: &Standing| {
        let mut item = line.declaration();
        item.fields.extend(match holder {
            Holder::Editor | Holder::Extractor => None,
            Holder::Project => Some(Field::new("from", "an earlier session")),
            Holder::Owner => Some(Field::new("pinned", "yes")),
        });
        item
    };
    let section = |heading: Heading| Declaration {
        children: standing.iter().filter(|standing| standing.line.heading == heading).map(item).collect(),
        ..Declaration::new(heading.name())
    };
    let sections = Heading::ALL.into_iter().map(section).filter(|section| !section.is_empty());
    let sections: Vec<String> = sections.map(|section| section.to_string()).collect();
    if sections.is_empty() { "None.".to_owned() } else { sections.join("\n") }
}
