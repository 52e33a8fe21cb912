//! `forget`: takes a text out of everything that we keep.

mod erase;
mod search;

use plugin::Chat;
use plugin::store::{SessionState, forgotten};
use ports::{Result, fault};
use text::secrets;
use transcript::Tombstone;

use self::search::Search;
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
        return Err(fault!("Give more of the text: so little would match nearly everything."));
    }
    let was_shown =
        forgotten::last_shown(chat).is_some_and(|shown| shown.is_like(&Tombstone::new(text, 0, None)));
    if split.is_none() || !was_shown {
        let search = Search::of(chat, session, typed)?;
        let sentences = search.sentences();
        if split.is_none() || !sentences.is_empty() {
            forgotten::note_shown(chat, search.tombstone);
            return Ok(Report::plain(preview(typed, &sentences)));
        }
    }

    let search = Search::of(chat, session, text)?;
    let (messages, is_owners) = (search.messages(), search.is_owners);
    let copies = erase::all(search)?;
    let place =
        if is_owners { "your chats and projects" } else { "this chat (for the rest, type it in your own)" };
    let reply = format!(
        "Forgotten in {place}: it is gone from the indexes, the notes, {messages} archived messages and what the model is sent.\n\
        Copies remain in: {}any file that it was written to, and the host's own transcript, from which the model would \
        see it again without this plugin. `openclaw sessions delete` and `openclaw memory forget` remove that.",
        copies.iter().map(|copy| format!("{copy}, ")).collect::<String>()
    );
    Ok(Report { needs_scrub: true, ..Report::plain(reply) })
}

fn preview(text: &str, sentences: &[String]) -> String {
    if sentences.is_empty() {
        return "Nothing that is kept holds those words.".to_owned();
    }
    let (mut list, mut shown) = (String::new(), 0);
    while let Some(sentence) = sentences.get(shown).filter(|_| list.len() < PREVIEW_BYTES) {
        list += &format!("\n• {}", text::clip(&secrets::mask(sentence), 30));
        shown += 1;
    }
    list.extend(
        (shown < sentences.len())
            .then(|| format!("\n…and {} more with those words", sentences.len() - shown)),
    );
    let how = match secrets::mask(text) == text {
        true => format!("/index forget {text} {CONFIRM}"),
        false => format!("repeat the command with {CONFIRM} at its end."),
    };
    format!("These sentences would go:{list}\nTo remove them for good: {how}")
}
