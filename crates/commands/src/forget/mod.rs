//! `forget`: takes a text out of everything that we keep.

mod erase;
mod search;

use locale::say;
use plugin::Chat;
use plugin::host::ChatKind;
use plugin::store::{Runtime, SessionState, forgotten};
use ports::{Fault, Result};
use serde_json::json;
use text::secrets;
use transcript::Tombstone;

use self::search::Search;
use super::button::{self, Button, Press};
use super::report::Report;

const CONFIRM: &str = "confirm";
/// A shorter text would match nearly everything.
const MIN_BYTES: usize = 3;
/// What fits one message on a phone.
const PREVIEW_BYTES: usize = 3000;

/// Shows what matches; with `confirm` at the end, removes it. That word may also be the end of the text: if
/// something holds all that was typed, and the rest was not what was last shown, it is.
pub(super) fn run(chat: &Chat, session: &SessionState, typed: &str) -> Result<Report> {
    let split = typed.rsplit_once(char::is_whitespace).filter(|(_, last)| last.eq_ignore_ascii_case(CONFIRM));
    let text = split.map_or(typed, |(text, _)| text.trim_end());
    if text.len() < MIN_BYTES {
        return Err(Fault(say!(
            chat.locale,
            "Give more of the text: so little would match nearly everything."
        )));
    }
    let tombstone = |text| Tombstone::new(text, chat.now(), Some(chat.id()));
    let was_shown = forgotten::last_shown(chat).is_some_and(|shown| shown.is_like(&tombstone(text)));
    if split.is_none() || !was_shown {
        let search = Search::of(chat, session, tombstone(typed))?;
        let sentences = search.sentences();
        if split.is_none() || !sentences.is_empty() {
            forgotten::note_shown(chat, Some(search.tombstone));
            return Ok(preview(&search, typed, &sentences));
        }
    }
    remove(Search::of(chat, session, tombstone(text))?)
}

/// The button under a preview. It holds no words, and does nothing unless that preview is the chat's last.
pub(super) fn confirm(chat: &Chat, session: &SessionState, pressed: &str) -> Option<Result<Report>> {
    let shown = forgotten::last_shown(chat).filter(|shown| seal(shown) == pressed)?;
    Some(Search::of(chat, session, shown.renewed(chat.now())).and_then(remove))
}

fn seal(tombstone: &Tombstone) -> String {
    button::seal(&json!(tombstone).to_string())
}

fn remove(search: Search) -> Result<Report> {
    let (chat, messages, is_owners) = (search.chat, search.messages(), search.is_owners);
    let mut copies = erase::all(search)?;
    forgotten::note_shown(chat, None);
    let place = match is_owners {
        true => say!(chat.locale, "your chats and projects"),
        false => say!(chat.locale, "this chat (for the rest, type it in your own)"),
    };
    copies.extend(Runtime::load(chat).command_line.map(|backend| {
        say!(chat.locale, "the history that {backend} keeps and sends to the model (until /new)", backend)
    }));
    copies.extend(is_quoted(chat).then(|| say!(chat.locale, "the latest messages of this chat, which OpenClaw quotes to the model until newer ones replace them")));
    let done = say!(
        chat.locale,
        "Forgotten in {place}: it is gone from the indexes, the notes, {messages} archived messages and what the model is sent.",
        place,
        messages
    );
    let rest = say!(
        chat.locale,
        "Copies remain in: {copies}any file that it was written to, and the host's own transcript, from which the model would see it again without this plugin. The commands openclaw sessions delete and openclaw memory forget remove that.",
        copies = copies.iter().map(|copy| format!("{copy}, ")).collect::<String>()
    );
    Ok(Report { needs_scrub: true, ..Report::plain(format!("{done}\n{rest}")) })
}

/// Telegram's channel puts a chat's last messages beside each prompt, out of any plugin's reach.
fn is_quoted(chat: &Chat) -> bool {
    let limit = if ChatKind::of(chat.key) == ChatKind::Group { "historyLimit" } else { "dmHistoryLimit" };
    chat.sender().channel.as_deref() == Some("telegram")
        && chat.config()["telegram"][limit].as_f64() != Some(0.0)
}

fn preview(Search { chat, tombstone, .. }: &Search, text: &str, sentences: &[String]) -> Report {
    if sentences.is_empty() {
        return Report::plain(say!(chat.locale, "Nothing that is kept holds those words."));
    }
    let (mut lines, mut bytes) = (vec![say!(chat.locale, "These sentences would go:")], 0);
    for (shown, sentence) in sentences.iter().enumerate() {
        if bytes >= PREVIEW_BYTES {
            lines.push(say!(
                chat.locale,
                "…and {count} more with those words",
                count = sentences.len() - shown
            ));
            break;
        }
        let line = format!("• {}", text::clip(&secrets::mask(sentence), 30));
        bytes += line.len();
        lines.push(line);
    }
    lines.push(match secrets::mask(text) == text {
        true => say!(chat.locale, "To remove them for good: /index forget {text} confirm", text),
        false => say!(chat.locale, "To remove them for good: repeat the command with confirm at its end."),
    });
    let press = Press::Forget { seal: &seal(tombstone) };
    Report::plain(lines.join("\n"))
        .with_row([Button::pressing(&say!(chat.locale, "Forget for good"), &press)])
}
