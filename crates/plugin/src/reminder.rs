//! Recall without being asked: what to quote beside a prompt that points at something out of the context.

use archive::{Excerpt, Question, Row, StoredRow};
use ports::Result;
use talk::{Authorship, Hindsight};
use text::lang::Language;
use text::{tokens, words};
use transcript::User;

use crate::chat::Chat;
use crate::recall;
use crate::store::SessionState;

const HEADING: &str = include_str!("../../../plugin-manifest/reminder.md").trim_ascii_end();
/// By our estimate, which leaves room for its error within 300.
const TOKENS: u32 = 270;
/// A longer prompt brings its own material.
const PROMPT_BYTES: usize = 1200;
/// How many of the best excerpts decide whether any is shown.
const WITNESSES: usize = 4;

/// How a prompt points back, with its sender's own words.
pub(crate) fn lead(prompt: &User) -> Option<(Hindsight, String)> {
    let own = Some(prompt.contents().own).filter(|own| own.len() <= PROMPT_BYTES)?;
    Some((talk::hindsight(&own)?, own))
}

/// The quotation, if the archive has what the prompt points at and `is_shown` says that the model does not.
pub(crate) fn quote(
    chat: &Chat,
    session: &SessionState,
    prompt: &User,
    is_shown: &dyn Fn(&Excerpt) -> bool,
) -> Result<Option<String>> {
    let Some((hindsight, own)) = lead(prompt) else { return Ok(None) };
    let (Ok(question), Ok(_)) =
        (recall::question(chat, &own), recall::fidelity(chat, session, &prompt.sender))
    else {
        return Ok(None);
    };
    let (question, reach) = (Question { has_output: false, ..question }, &recall::reach(chat, session)?);
    let mut excerpts = chat.archive()?.evidence(reach, &question)?;
    excerpts.retain(|Excerpt { stored, .. }| !reach.is_aside(stored) && !is_wiped(chat, session, stored));

    let witnesses = &excerpts[..excerpts.len().min(WITNESSES)];
    if witnesses.first().is_none_or(is_shown) || !bear_out(witnesses, hindsight, &own, &question.terms) {
        return Ok(None);
    }
    excerpts.retain(|excerpt| !is_shown(excerpt) && is_own_words(&excerpt.stored.row));
    let lines = recall::layout(chat, reach).render(&excerpts, &[TOKENS - tokens::estimate(HEADING)]);
    let text = format!("{HEADING}{lines}");
    Ok(Some(text).filter(|text| !lines.is_empty() && tokens::estimate(text) <= TOKENS))
}

/// The less a prompt says that it points back, the better the archive must match it.
fn bear_out(excerpts: &[Excerpt], hindsight: Hindsight, prompt: &str, terms: &[String]) -> bool {
    let text = excerpts.iter().map(|excerpt| &*excerpt.words).collect::<Vec<_>>().join("\n");
    let filed = words::of_passage(&text);
    let matched = terms.iter().filter(|term| filed.split(' ').any(|word| words::matches(word, term))).count();
    match hindsight {
        Hindsight::Stated => true,
        Hindsight::Affairs => matched >= 2,
        Hindsight::Name => matched >= 2 && talk::names(prompt).any(|name| text.contains(name)),
    }
}

/// After `/index fresh` nothing earlier comes back unasked, nor for that conversation anything from another chat.
fn is_wiped(chat: &Chat, session: &SessionState, StoredRow { session: key, row, .. }: &StoredRow) -> bool {
    match key == chat.key {
        true => row.number.is_some_and(|number| number < session.ledger.wiped_before()),
        false => session.ledger.is_fresh_start(),
    }
}

/// Whether a row is all the agent's words or a person's: no call, no report, and nothing pasted or forwarded.
fn is_own_words(row: &Row) -> bool {
    let is_typed = || {
        let contents = User { text: row.body.clone(), ..User::default() }.contents();
        let stretches = talk::prompt::stretches(&contents, Language::default().detect(&contents.own));
        stretches.iter().all(|stretch| stretch.authorship != Authorship::Pasted)
    };
    row.is_reply() || (row.is_from_person() && is_typed())
}
