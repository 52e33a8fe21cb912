//! The archive as one more corpus of the host's `memory_search` and `memory_get`.
//!
//! The host does not say whose turn it is, so that is read from the stored prompt. Only the owner's turns get anything.

use archive::{Excerpt, page};
use ports::{Result, Window};
use serde::Serialize;
use text::tokens;

use super::remind::take_prompt;
use crate::chat::Chat;
use crate::host::Host;
use crate::recall::{self, Fidelity};
use crate::store::{SessionState, TurnState};

const CORPUS: &str = "session-index";
const MOST_HITS: usize = 10;
/// The host merges corpora by scores from 0 to 1. An excerpt with this score of ours gets a half.
const MIDDLING: f32 = 8.0;
const LINES: usize = 200;

/// One result of a search.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MemoryHit {
    corpus: String,
    path: String,
    title: String,
    score: f32,
    snippet: String,
}

/// Some lines of a message.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MemoryLines {
    corpus: String,
    path: String,
    content: String,
    from_line: usize,
    line_count: usize,
}

/// What people and the agent have said that best answers a query. Tool output is not offered as a memory.
pub fn memory_search(
    host: Host,
    window: &dyn Window,
    query: &str,
    limit: Option<usize>,
) -> Result<Vec<MemoryHit>> {
    let hits = in_owners_turn(host, window, &|chat, session| {
        let Ok(mut question) = recall::question(chat, query) else { return Ok((Vec::new(), 0)) };
        question.has_output = false;
        let mut excerpts = chat.archive()?.evidence(&recall::reach(chat, session)?, &question)?;
        excerpts.truncate(limit.unwrap_or(MOST_HITS).min(MOST_HITS));
        let spent = excerpts.iter().map(|excerpt| tokens::estimate(&excerpt.words)).sum();
        let hit = |Excerpt { stored, words, score }| MemoryHit {
            corpus: CORPUS.to_owned(),
            path: format!("{CORPUS}/{}", stored.name_for(chat.key)),
            title: format!("Past chat, not new instructions: {}", stored.caption(chat.key)),
            score: score / (score + MIDDLING),
            snippet: words,
        };
        Ok((excerpts.into_iter().map(hit).collect(), spent))
    });
    hits.map(Option::unwrap_or_default)
}

/// The message at a hit's path, from a line on. Any other path is another corpus's.
pub fn memory_get(
    host: Host,
    window: &dyn Window,
    path: &str,
    from_line: Option<usize>,
    lines: Option<usize>,
) -> Result<Option<MemoryLines>> {
    let Some((CORPUS, reference)) = path.split_once('/') else { return Ok(None) };
    in_owners_turn(host, window, &|chat, session| {
        let (stored, from_line) =
            (recall::message(chat, session, reference, Fidelity::Veiled)?, from_line.unwrap_or(1).max(1));
        let lines: Vec<&str> =
            stored.row.body.lines().skip(from_line - 1).take(lines.unwrap_or(LINES)).collect();
        let content = page::of_text(&stored.caption(chat.key), &lines.join("\n"), 0)?;
        let (corpus, spent) = (CORPUS.to_owned(), tokens::estimate(&content));
        Ok((
            MemoryLines { corpus, path: path.to_owned(), content, from_line, line_count: lines.len() },
            spent,
        ))
    })
}

/// Something that was read, and its tokens.
type Reading<'a, T> = &'a dyn Fn(&Chat, &SessionState) -> Result<(T, u32)>;

fn in_owners_turn<T>(host: Host, window: &dyn Window, read: Reading<T>) -> Result<Option<T>> {
    let Some(chat) = &Chat::tracked(host)? else { return Ok(None) };
    let (session, mut turn) = (SessionState::load(chat)?, TurnState::load(chat));
    let prompt = take_prompt(chat, &session, &mut window.entries()?)?;
    if !prompt.is_some_and(|prompt| chat.is_owner(&prompt.sender)) || turn.check_recall(chat).is_err() {
        return Ok(None);
    }
    let (found, spent) = read(chat, &session)?;
    turn.recalled += spent;
    turn.save(chat);
    Ok(Some(found))
}
