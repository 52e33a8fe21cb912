//! A secret whose name is in one message, and whose value is in the next.

use std::sync::LazyLock;

use super::masking::{MASK, mask};
use super::named::{self, COPULAS, FILLERS, Kind, NAMES, PREPOSITIONS};
use super::scan::{Hint, has_any, is_in, is_one_of, is_spelled, run, run_back};
use super::value::Value;
use crate::finder::{Finder, Occurrence};

/// A question stands at the end of its message, and an answer at the start of its own.
const READ_BYTES: usize = 400;

/// Words that ask for something, and those that make it a question about a secret and not for one.
const REQUESTS: &str = "what what's what’s whats send give paste provide share tell need enter type have know \
    qual manda mande mandar passa passe passar envia envie enviar informe informar digite cole preciso";
const CHINESE_REQUESTS: &str = "是什么 是多少 是啥 告诉我 发给我 发我 给我 提供 输入";
const OTHER_TOPICS: &str = "where why how when never not don't don’t won't no onde como não nunca";
/// What may come before the value in an answer.
const OPENERS: &str =
    "it its that that's the try use sure ok okay yes yeah oh ah sim claro tenta usa a o 好 的 用 试";

/// Whether the message asks to be told a password, a PIN, a key or a token.
pub fn asks_for_secret(question: &str) -> bool {
    static FINDER: LazyLock<Finder> =
        LazyLock::new(|| Finder::new(&Vec::from_iter(NAMES.split(' ').map(str::to_owned))));
    let text = crate::tail(question, READ_BYTES);
    let lower = &text.to_ascii_lowercase();
    FINDER
        .find(lower)
        .any(|Occurrence { span, .. }| is_asked_for(&Hint { text, lower, start: span.start, end: span.end }))
}

fn is_asked_for(hint: &Hint) -> bool {
    let Some(name) = named::name(hint).filter(|name| name.kind != Kind::MaybeKey) else { return false };
    if is_in("signature basic bearer authorization", &hint.lower[hint.start..hint.end]) {
        return false;
    }
    let is_in_sentence = |c| !is_one_of(".?!\n。？！", c);
    let (before, after) = (run_back(&hint.lower[..hint.start], is_in_sentence), &hint.lower[name.end..]);
    let says = |list| before.split([' ', ',']).any(|word| is_in(list, word));
    // "The password policy" is no password.
    let next = run(after.trim_start(), is_spelled);
    let is_whole = next.is_empty() || is_in(PREPOSITIONS, next) || is_in("is please here so again por", next);
    let is_bare = before.len() <= 12 && is_in("? ？ : ：", after.trim_end());
    let is_chinese_request =
        has_any(before, CHINESE_REQUESTS) || has_any(crate::head(after, 15), CHINESE_REQUESTS);
    is_whole && !says(OTHER_TOPICS) && (is_bare || says(REQUESTS) || is_chinese_request)
}

/// Masks a message that follows one for which [`asks_for_secret`] holds. A reply that gives no value, such as
/// "no idea, ask Bo", stays as it is.
pub fn mask_answer(answer: &str) -> String {
    let masked = mask(answer);
    let Some(span) = given_value(&masked).map(|value| value.span()) else { return masked };
    mask(&[&masked[..span.start], MASK, &masked[span.end..]].concat())
}

/// The first value that opens a clause, or follows "it's" or the like.
fn given_value(text: &str) -> Option<Value<'_>> {
    // Whether a value may stand here, whether "is" announces one, and whether nothing else has been said.
    let (mut is_due, mut is_linked, mut is_opening) = (true, false, true);
    let mut at = 0;
    while at < READ_BYTES {
        let first = text[at..].chars().next().filter(|_| !text[at..].starts_with(MASK))?;
        let value = Value::at(text, at);
        let is_plain_value = is_opening
            && (value.is_quoted && value.ends_clause()
                || value.is_unlikely_word() && (value.ends_line() || is_linked && value.ends_clause()));
        let is_odd_value =
            is_due && value.is_odd() && (is_opening || !value.is_number() || value.ends_line());
        if (is_plain_value || is_odd_value) && !matches!(first, '*' | '(' | ':') && value.is_literal() {
            return Some(value);
        }
        let mut word = run(&text[at..], |c| is_spelled(c) || is_one_of("'’", c));
        if word.is_empty() || !is_spelled(first) {
            word = &text[at..at + first.len_utf8()];
        }
        let lower = word.to_ascii_lowercase();
        if is_in(COPULAS, &lower) || first == ':' || first == '：' {
            (is_due, is_linked) = (true, true);
        } else if matches!(first, ',' | '，' | '\n') {
            is_due = true;
        } else if first.is_alphanumeric() && !is_in(FILLERS, &lower) && !is_in(OPENERS, &lower) {
            (is_due, is_linked, is_opening) = (false, false, false);
        }
        at += word.len();
    }
    None
}
