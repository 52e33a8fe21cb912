//! Takes forgotten text out of the history that the model is sent.

use context::{Piece, Slot};
use transcript::{Assistant, Block, Entry, Forgotten, Message};

/// The slot with nothing forgotten in it. A message that holds nothing of the kind is left exactly as it was.
pub(super) fn slot(slot: Slot, messages: &[Entry], forgotten: &Forgotten) -> Slot {
    let (index, content) = match &slot {
        Slot::Summary { text, time } => {
            return Slot::Summary { text: forgotten.without_lines(text, Some(*time)), time: *time };
        }
        Slot::Rest { .. } | Slot::Reminder { .. } => return slot,
        Slot::Keep { index } => (*index, None),
        Slot::Rewrite { index, content } => (*index, Some(content)),
    };
    let time = messages[index].time;
    let plain = |text: &str| forgotten.redact(text, time).map(|text| vec![Piece::Text { text }]);
    let redacted = match (messages[index].message(), content) {
        (Some(Message::Assistant(assistant)), _) => blocks(assistant, content, forgotten, time),
        (Some(Message::User(user)), None) => plain(&user.text),
        (Some(Message::ToolResult(result)), None) => plain(&result.text),
        (Some(Message::ToolResult(_)), Some(shown)) if let [Piece::Text { text }] = &shown[..] => plain(text),
        (Some(Message::Summary(summary)), None) => {
            let text = forgotten.without_lines(&summary.text, time);
            return if text == summary.text {
                slot
            } else {
                Slot::Summary { text, time: time.unwrap_or_default() }
            };
        }
        _ => None,
    };
    redacted.map_or(slot, |content| Slot::Rewrite { index, content })
}

fn blocks(
    assistant: &Assistant,
    shown: Option<&Vec<Piece>>,
    forgotten: &Forgotten,
    time: Option<i64>,
) -> Option<Vec<Piece>> {
    let all = || (0..assistant.blocks.len()).map(|index| Piece::Block { index, arguments: None }).collect();
    let before: Vec<Piece> = shown.map_or_else(all, Vec::clone);
    let redact = |piece: &Piece| {
        let Piece::Block { index, arguments } = piece else { return Some(piece.clone()) };
        match &assistant.blocks[*index] {
            Block::Text(text) => {
                Some(forgotten.redact(text, time).map_or_else(|| piece.clone(), |text| Piece::Text { text }))
            }
            // Thinking may be signed, so it stays as it is or goes whole.
            Block::Thinking(text) => forgotten.passages(text, time).is_empty().then(|| piece.clone()),
            Block::Call(call) => {
                let mut arguments = arguments.as_ref().unwrap_or(&call.arguments).clone();
                let has_changed = forgotten.redact_value(&mut arguments, time);
                Some(if has_changed {
                    Piece::Block { index: *index, arguments: Some(arguments) }
                } else {
                    piece.clone()
                })
            }
            Block::Other => Some(piece.clone()),
        }
    };
    Some(before.iter().filter_map(redact).collect()).filter(|after| *after != before)
}
