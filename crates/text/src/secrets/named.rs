//! Secrets that are given a name: `API_KEY=…`, `"token": "…"`, `--password …`, "a senha do roteador é …".
//!
//! The words after a name are read as far as the value. The less sure the name and the link between the two,
//! the more the value must look like a secret.

use std::ops::Range;

use super::scan::{Hint, ahead, behind, has_any, is_in, is_one_of, is_spelled, run, run_back};
use super::value::Value;

pub(super) const NAMES: &str = "password passwd passphrase passcode pass pwd pw senha palavra-passe 密码 密碼 口令 \
    identified pin secret segredo token key chave credential credentials authorization bearer basic signature \
    sig 密钥 秘钥 密鑰 令牌 授权码";

/// A key of these sorts is a credential. One of `HARMLESS` is none, and any other may be.
const SECRET_SORTS: &str = "api access secret private auth account app license licence encryption master";
const HARMLESS: &str = "cache sort primary foreign public pub publishable partition idempotency session \
    object row lookup hash index unique dedup dedupe map storage s3 issue project routing shard host gpg ssh \
    commit fix order id ids sha name file path url fingerprint pix pública publica primária primaria";

/// Words that link a name to its value.
pub(super) const COPULAS: &str = "is was be it's it’s s é É eh era será fica 是 为 為 成";
/// Words that may stand on either side of the link.
pub(super) const FILLERS: &str = "now still just actually currently simply will should has been here again \
    below follows as changed set reset updated wifi wi-fi agora atual nova ainda continua aqui mudou foi \
    alterada trocada 就 已 经 被 我 改 换 设 置 重 更 新 修 定 现 在 应 该 还 也 都 了 如 下";
/// Words that begin to say what the secret is for.
pub(super) const PREPOSITIONS: &str = "for of to on at from i we you do da de dos das no na para pra pro que";
const CONJUNCTIONS: &str = "and but or so if when because then mas ou se quando porque";
/// After one of these, "to" links a name to its value.
const CHANGES: &str = "chang set updat mud troc troq alter";

/// How many words and marks after a name, and how many bytes on each side of it, are read.
const STEPS: usize = 20;
const BYTES_BEFORE: usize = 48;
const BYTES_AFTER: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Password,
    Pin,
    Key,
    /// A name that other things have too, such as "the key" or `MAILER_KEY`.
    MaybeKey,
}

#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// Other words stand before the value.
    Broken,
    /// A space, or `=` between spaces as in code.
    Loose,
    /// "is", or a colon.
    Said,
    /// `NAME=` or `--name`, after which nothing but a value can stand.
    Assigned,
}

pub(super) struct Name {
    pub(super) kind: Kind,
    pub(super) end: usize,
    is_flag: bool,
}

/// The name at the hint, if it is a whole one and that of a secret.
pub(super) fn name(&Hint { text, lower, start, end }: &Hint) -> Option<Name> {
    let word = &lower[start..end];
    // Most hints are a part of a longer word, a path or a call.
    let goes_on = |c| is_spelled(c) || matches!(c, '-' | '+' | '/' | '(');
    if word.is_ascii() && lower[end..].starts_with(goes_on) && !lower[end..].starts_with("->") {
        return None;
    }
    let before = behind(lower, start, BYTES_BEFORE);
    let is_upper = |at: usize| text.as_bytes()[at].is_ascii_uppercase();
    let (is_joined, is_word) = (before.ends_with('_'), !before.ends_with(is_spelled));
    let stem = &before[..before.len() - run_back(before, |c| matches!(c, ' ' | '_' | '-' | '.')).len()];
    let mut sort = run_back(stem, is_spelled);
    // Of `myCacheKey`, the sort is "cache".
    let sort_start = start - (before.len() - stem.len()) - sort.len();
    let hump = (1..sort.len()).rfind(|at| is_upper(sort_start + at) && !is_upper(sort_start + at - 1));
    sort = &sort[hump.unwrap_or(0)..];
    let is_flag = run_back(before, |c| is_spelled(c) || c == '-').starts_with("--") && sort != "no";
    let is_in_query = before.ends_with(['?', '&']);
    let kind = match word {
        "pass" if is_word && (is_joined && is_upper(start) || is_flag) => Kind::Password,
        "pass" if is_word && has_any(before, "user login smtp db -pass") && !is_upper(start) => {
            Kind::Password
        }
        "pw" | "pwd" | "senha" if is_word || is_upper(start) => Kind::Password,
        "identified" if lower[end..].starts_with(" by '") => {
            return Some(Name { kind: Kind::Password, end: end + " by".len(), is_flag: true });
        }
        "pin" if is_word => Kind::Pin,
        "sig" if is_in_query => Kind::Key,
        "secret" if before.ends_with('[') => return None,
        "key" | "chave" if is_in(HARMLESS, sort) => return None,
        "key" if is_in_query || is_in(SECRET_SORTS, sort) => Kind::Key,
        "chave" if has_any(ahead(lower, end, 9), "api secreta") => Kind::Key,
        // A field that is called just `key` is one of a map.
        "key" if sort.is_empty() && before.ends_with(['"', '\'']) => return None,
        "key" | "chave" if is_word || is_upper(start) => Kind::MaybeKey,
        "pass" | "pw" | "pwd" | "senha" | "identified" | "pin" | "sig" | "key" | "chave" => return None,
        _ if word.starts_with("pa") || is_in("密码 密碼 口令", word) => Kind::Password,
        _ => Kind::Key,
    };
    // `API_KEY_PROD` holds a key, and `API_KEY_ID` does not.
    let suffix = run(ahead(lower, end, 24), |c| c.is_ascii_alphanumeric() || c == '_');
    if suffix.starts_with('_') {
        let is_harmless =
            is_in(HARMLESS, run_back(suffix, is_spelled)) || lower[end + suffix.len()..].starts_with('(');
        return (!is_harmless).then_some(Name { kind: Kind::MaybeKey, end: end + suffix.len(), is_flag });
    }
    Some(Name { kind, end, is_flag })
}

/// The value in "use … as the password".
pub(super) fn password_before(&Hint { text, lower, start, end }: &Hint) -> Option<Range<usize>> {
    // "… is the password policy" gives none.
    let next = run(ahead(lower, end, 12).trim_start_matches(' '), is_spelled);
    if !(next.is_empty() || is_in(PREPOSITIONS, next) || is_in(CONJUNCTIONS, next)) {
        return None;
    }
    let mut end = start;
    for list in ["the my your our a", "as is como é"] {
        let word = run_back(behind(lower, end, 8).strip_suffix(' ')?, is_spelled);
        end = is_in(list, word).then(|| end - word.len() - 1)?;
    }
    end = text[..end].strip_suffix(' ')?.len();
    let value = Value::at(text, end - run_back(behind(text, end, BYTES_BEFORE), |c| c > ' ').len());
    (value.is_odd() && value.is_literal()).then(|| value.span())
}

/// The value that the name at the hint is given.
pub(super) fn secret(hint: &Hint) -> Option<Range<usize>> {
    let &Hint { text, lower, start, .. } = hint;
    if text[hint.end..].starts_with(['.', ',', ';', ')']) {
        return None;
    }
    let Name { kind, end, is_flag } = name(hint)?;
    let mut at = end + run(ahead(text, end, 4), |c| is_one_of("\"'`\\]”’", c)).len();
    let mut link = if is_flag && at == end { Link::Assigned } else { Link::Loose };
    // Whether the words say what the secret is for, and whether a line has ended since the name.
    let (mut is_about, mut is_next_line) = (false, false);
    for _ in 0..STEPS {
        at += run(ahead(text, at, BYTES_AFTER), |c| is_one_of(" \t\r*\\\u{a0}\u{3000}", c)).len();
        let rest = ahead(lower, at, BYTES_AFTER);
        let first = rest.chars().next().filter(|_| at < end + BYTES_AFTER)?;
        let mut step = first.len_utf8();
        match first {
            '=' if rest.starts_with("==") => return None,
            '=' if !text[..at].ends_with(' ') && !is_about => {
                // `NAME= next` gives no value.
                rest[1..].chars().next().filter(|c| !c.is_whitespace())?;
                link = Link::Assigned;
            }
            '=' => link = Link::Loose,
            ':' if rest.starts_with("::") => return None,
            ':' | '：' | '→' => link = Link::Said,
            '>' if at == end => link = Link::Said,
            '\n' if link == Link::Assigned => return None,
            '\n' => (is_next_line, is_about) = (true, false),
            '`' if rest.starts_with("```") => step = run(rest, |c| c == '`' || c.is_ascii_lowercase()).len(),
            '-' | '–' | '—' | '>' | '|' if rest[step..].starts_with([' ', '\n', '>', '-']) => {
                if is_flag {
                    return None;
                }
            }
            '(' | '（' => (is_about, link) = (true, Link::Broken),
            ')' | '）' if is_about => {}
            '?' | '？' if rest[step..].starts_with('\n') => link = Link::Loose,
            '.' | ',' | ';' | ')' if link != Link::Assigned => return None,
            _ => {
                let value = Value::at(text, at);
                let is_placed = link != Link::Broken && !is_next_line
                    || is_next_line
                        && first != '#'
                        && (value.ends_line() || link == Link::Said && value.is_random(16));
                if is_placed && is_secret(kind, link, is_about, &value) && value.is_literal() {
                    return Some(value.span());
                }
                let is_wide = crate::is_unspaced(first);
                let is_part = |c: char| is_spelled(c) || is_one_of("-_'’@/", c);
                let word = if is_wide { &rest[..step] } else { run(rest, is_part) };
                let is_change = || has_any(behind(lower, at, at - start + BYTES_BEFORE / 2), CHANGES);
                step = word.len();
                if is_next_line || link == Link::Assigned {
                    return None;
                } else if is_in(COPULAS, word) {
                    link = Link::Said;
                } else if word == "e" || is_in("to para pra", word) && is_change() {
                    (link, is_about) = (Link::Loose, true);
                } else if is_in(FILLERS, word) {
                    // The link stays as it is.
                } else if link == Link::Said
                    || is_in(CONJUNCTIONS, word)
                    || is_in(HARMLESS, word) && kind == Kind::MaybeKey
                {
                    return None;
                } else if is_about || is_in(PREPOSITIONS, word) || is_in("api secreta", word) {
                    (is_about, link) = (true, Link::Broken);
                    // An address or a quotation is one word, and other punctuation ends the search.
                    step = step.max(value.end() - at);
                    step += run(&text[at + step..], |c| is_one_of("\"`”»」", c)).len();
                    if step == 0 || crate::has(value.text, "[secret") {
                        return None;
                    }
                } else {
                    return None;
                }
            }
        }
        at += step;
    }
    None
}

fn is_secret(kind: Kind, link: Link, is_about: bool, value: &Value) -> bool {
    let length = value.text.len();
    match kind {
        Kind::Password => {
            let is_sure = match link {
                Link::Assigned => true,
                Link::Said => value.is_quoted || value.ends_clause() && value.is_unlikely_word(),
                Link::Loose => value.is_quoted && !crate::has(value.text, " ") && value.is_unlikely_word(),
                Link::Broken => false,
            };
            length >= 4 && (is_sure || value.is_odd())
        }
        Kind::Pin => {
            (4..=8).contains(&length) && value.is_number() && (link != Link::Loose || value.ends_clause())
        }
        Kind::Key if !is_about => {
            let is_long = match link {
                Link::Assigned => length >= 10,
                Link::Said if value.is_quoted && length >= 20 && !has_any(value.text, "_ - . /") => true,
                _ => {
                    length >= 12
                        && value.has_digit()
                        && value.text.bytes().filter(|b| b"-.".contains(b)).count() < 2
                }
            };
            value.is_random(8) || is_long && !crate::has(value.text, " ")
        }
        Kind::Key => value.is_random(12),
        Kind::MaybeKey => {
            value.is_random(if link == Link::Assigned { 12 } else { 16 }) && !has_any(value.text, ": .")
        }
    }
}
