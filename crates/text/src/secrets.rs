//! Masks credentials. Hashes, ids and paths are left alone: a secret is known by its vendor's prefix, its
//! shape or the name that it is given, never by looking random.

use std::ops::Range;
use std::sync::LazyLock;

use crate::finder::{Finder, Occurrence};

/// What stands in a secret's place.
const MASK: &str = "[secret]";

#[rustfmt::skip]
const PREFIXES: &[&str] = &[
    "sk-", "sk_live_", "sk_test_", "rk_live_", "whsec_", "ghp_", "gho_", "ghu_", "ghs_", "ghr_",
    "github_pat_", "glpat-", "xoxb-", "xoxp-", "xoxa-", "xapp-", "AKIA", "ASIA", "AIza", "ya29.", "hf_",
    "npm_", "pypi-", "gsk_", "xai-", "pplx-", "tvly-", "dop_v1_", "shpat_", "SG.", "ntn_", "lin_api_",
    "tskey-", "APP_USR-", "eyJ",
];

/// A name that ends in one of these is given a secret.
const PASSWORD_NAMES: &[&str] =
    &["password", "passwd", "passphrase", "_pass", "_pwd", "senha", "密码", "口令"];
const KEY_NAMES: &[&str] = &[
    "secret",
    "token",
    "apikey",
    "api_key",
    "api-key",
    "api key",
    "access_key",
    "secret_key",
    "private_key",
    "auth_key",
    "?key",
    "&key",
    "&sig",
    "signature",
    "credential",
    "authorization",
    "bearer",
    "basic",
    "chave",
    "密钥",
    "秘钥",
    "令牌",
];
/// How far before a value its name, or the start of its login, is looked for.
const NAME_BYTES: usize = 48;
const LOGIN_BYTES: usize = 120;
/// A named value is read this far, so that a text of nothing but names is masked in linear time.
const VALUE_BYTES: usize = 2048;
const COPULAS: &[&str] = &["is", "é", "e", "eh", "是", "为"];
const PEM_START: &str = "-----BEGIN ";

/// What no secret can do without, each with how far after its start the secret may begin. The Kelvin sign is
/// `k` in lower case.
const HINTS: &[(&[&str], usize)] = &[
    (PREFIXES, 0),
    (&["AA", PEM_START], 0),
    (PASSWORD_NAMES, NAME_BYTES),
    (KEY_NAMES, NAME_BYTES),
    (&["\u{212a}"], NAME_BYTES),
    (&["://", " -u ", " --user "], LOGIN_BYTES),
];

/// The stretches in which a secret may begin, in order. Most texts have none, and are spared the look at each
/// word.
fn suspect_stretches(text: &str) -> Vec<Range<usize>> {
    static FINDER: LazyLock<(Finder, Vec<usize>)> = LazyLock::new(|| {
        let each = |&(hints, reach): &(&'static [&str], usize)| {
            hints.iter().map(move |hint| (hint.to_ascii_lowercase(), reach))
        };
        let (hints, reaches): (Vec<String>, _) = HINTS.iter().flat_map(each).unzip();
        (Finder::new(&hints), reaches)
    });
    let (finder, reaches) = &*FINDER;
    let stretch = |Occurrence { index, span }| span.start..span.start + reaches[index] + 1;
    let mut stretches: Vec<Range<usize>> = finder.find(&text.to_ascii_lowercase()).map(stretch).collect();
    sort(&mut stretches);
    stretches
}

fn sort(spans: &mut [Range<usize>]) {
    spans.sort_by_key(|span| span.start);
}

/// The text with every credential replaced by `[secret]`.
pub fn mask(text: &str) -> String {
    let mut suspects = suspect_stretches(text).into_iter().peekable();
    if suspects.peek().is_none() {
        return text.to_owned();
    }
    let mut spans = pem_blocks(text);
    let mut previous_end = 0;
    for word in words(text) {
        while suspects.next_if(|stretch| stretch.end <= word.start).is_some() {}
        let Some(suspect) = suspects.peek() else { break };
        let (before, value) = (&text[..word.start], &text[word.clone()]);
        if word.start >= previous_end.max(suspect.start) {
            let span = if has_secret_shape(value) && !is_in_path(before, value) {
                Some(word.start..word.end + base64_tail(&text[word.end..]))
            } else {
                named_secret(text, word.start).or_else(|| login_password(text, word.start))
            };
            previous_end = span.as_ref().map_or(0, |span| span.end);
            spans.extend(span);
        }
    }
    sort(&mut spans);

    let (mut masked, mut copied) = (String::with_capacity(text.len()), 0);
    for span in spans {
        if span.start >= copied {
            masked.extend([&text[copied..span.start], MASK]);
        }
        copied = copied.max(span.end);
    }
    masked + &text[copied..]
}

/// Masks a value whose name is kept apart from it, and may be all that shows it to be a secret.
pub fn mask_value(name: &str, value: &str) -> String {
    let lead = format!("{name}: ");
    mask(&format!("{lead}{value}")).strip_prefix(&lead).map_or_else(|| mask(value), str::to_owned)
}

/// The runs of characters that keys are made of.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    let runs = text.as_bytes().chunk_by(move |&a, &b| is_part(a) == is_part(b));
    let placed = runs.scan(0, |at, run| Some((std::mem::replace(at, *at + run.len()), run)));
    placed.filter(move |(_, run)| is_part(run[0])).map(|(start, run)| {
        let dots = run.iter().rev().take_while(|&&byte| byte == b'.').count();
        start..start + run.len() - dots
    })
}

fn pem_blocks(text: &str) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices(PEM_START) {
        let is_inside = blocks.last().is_some_and(|block| start < block.end);
        if !is_inside && crate::head(&text[start..], 48).contains("PRIVATE KEY") {
            let footer = text[start..].find("-----END ").map(|at| start + at + "-----END ".len());
            let end = footer.and_then(|at| Some(at + text[at..].find("-----")? + "-----".len()));
            blocks.push(start..end.unwrap_or(text.len()));
        }
    }
    blocks
}

fn has_secret_shape(word: &str) -> bool {
    let body = PREFIXES.iter().find_map(|prefix| word.strip_prefix(prefix));
    let is_key = |body: &str| {
        body.len() >= 16 && body.bytes().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
    };
    // The second half of a Telegram bot token.
    body.is_some_and(is_key)
        || (word.starts_with("AA")
            && (34..=36).contains(&word.len())
            && word.bytes().any(|byte| byte.is_ascii_lowercase()))
}

/// A file may be called `sk-2026-quarterly-report.pdf`.
fn is_in_path(before: &str, word: &str) -> bool {
    let has_extension = word.rsplit_once('.').is_some_and(|(_, extension)| extension.len() <= 4);
    let in_url =
        crate::tail(before, 300).rsplit(char::is_whitespace).next().is_some_and(|run| run.contains("://"));
    has_extension || (before.ends_with('/') && !in_url)
}

fn base64_tail(text: &str) -> usize {
    let length =
        text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte)).count();
    if text.starts_with(['+', '=']) { length } else { 0 }
}

/// The value in `API_KEY=…`, `"token": "…"`, `--password …`, `Bearer …` or `my password is …`.
fn named_secret(text: &str, start: usize) -> Option<Range<usize>> {
    let before = crate::tail(&text[..start], NAME_BYTES);
    let is_gap = |c: char| matches!(c, ' ' | '\t' | ':' | '=' | '：' | '"' | '\'' | '`' | '\\' | '*');
    let name = before.trim_end_matches(is_gap);
    let gap = &before[name.len()..];
    if name.is_empty() || (gap.is_empty() && name.ends_with(|c: char| c.is_ascii())) {
        return None;
    }
    let spoken = COPULAS.iter().find_map(|copula| {
        name.strip_suffix(copula).filter(|rest| rest.ends_with(|c: char| c == ' ' || crate::is_unspaced(c)))
    });
    let name = spoken.unwrap_or(name).trim_end().to_lowercase();
    let is_password = PASSWORD_NAMES.iter().any(|known| name.ends_with(known))
        || (spoken.is_some() || gap.contains(':')) && is_password_phrase(&name);
    if !is_password && !KEY_NAMES.iter().any(|known| name.ends_with(known)) {
        return None;
    }

    let quote = gap.chars().last().filter(|c| "\"'`".contains(*c));
    let in_query = name.rsplit(' ').next().is_some_and(|last| last.contains(['?', '&']));
    let ends = |c: char| match quote {
        Some(quote) => c == quote || c == '\n' || c == '\\',
        None => !c.is_ascii_graphic() || "\"'`,;)".contains(c) || (in_query && c == '&'),
    };
    let value = crate::head(&text[start..], VALUE_BYTES).split(ends).next()?.trim_end_matches('.');
    let is_plain_word =
        value.bytes().skip(1).all(|byte| byte.is_ascii_lowercase() || b"_-./".contains(&byte));
    let is_secret = if is_password {
        value.len() >= 4 && (!is_plain_word || gap.contains('=') || quote.is_some() || is_flag(&name))
    } else {
        value.len() >= 12
            && (value.bytes().any(|byte| byte.is_ascii_digit()) || gap == "=")
            && !value.contains(['(', ' '])
    };
    (is_secret && !value.contains("://")).then(|| start..start + value.len())
}

/// "the password for the router", where a few words stand between the name and its value.
fn is_password_phrase(name: &str) -> bool {
    name.split(' ').rev().take(4).any(|word| PASSWORD_NAMES.contains(&word))
}

fn is_flag(name: &str) -> bool {
    name.rsplit(' ').next().is_some_and(|word| word.starts_with("--"))
}

/// The password in `scheme://user:password@host` or `curl -u user:password`.
fn login_password(text: &str, start: usize) -> Option<Range<usize>> {
    let user = crate::tail(&text[..start], LOGIN_BYTES).strip_suffix(':')?;
    let lead = user.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "._-%+@".contains(c));
    let rest =
        crate::head(&text[start..], 300).split(|c: char| c.is_whitespace() || "/\"'".contains(c)).next()?;
    if lead.ends_with("://") {
        rest.rfind('@').map(|at| start..start + at)
    } else {
        let lead = lead.trim_end_matches(['"', '\'']);
        let is_login = (lead.ends_with(" -u ") || lead.ends_with(" --user ")) && rest.parse::<u32>().is_err();
        is_login.then(|| start..start + rest.len())
    }
}

#[cfg(test)]
mod tests {
    use super::mask;

    #[test]
    fn secrets_are_masked() {
        for (text, masked) in [
            ("use sk-proj-Ab12Cd34Ef56Gh78Ij90.", "use [secret]."),
            ("export DB_PASSWORD=hunter && run", "export DB_PASSWORD=[secret] && run"),
            ("mysql --password swordfish db", "mysql --password [secret] db"),
            ("the password for the router is Tr0ub4dor!", "the password for the router is [secret]"),
            ("a senha é gato1234, tá", "a senha é [secret], tá"),
            ("密码是abc12345，别忘了", "密码是[secret]，别忘了"),
            (r#"{"api_key": "0a1b2c3d4e5f6a7b"}"#, r#"{"api_key": "[secret]"}"#),
            ("-H 'Authorization: Bearer 0a1b2c3d4e5f6a7b'", "-H 'Authorization: Bearer [secret]'"),
            ("https://x.test/v1?token=0a1b2c3d4e5f6a7b&page=2", "https://x.test/v1?token=[secret]&page=2"),
            ("postgres://app:p@ss@db.test/main", "postgres://app:[secret]@db.test/main"),
            ("curl -u ann:s3cret https://x.test", "curl -u ann:[secret] https://x.test"),
            ("/bot12345678:AAHb3cD4eF5gH6iJ7kL8mN9oP0qR1sT2uVw/getMe", "/bot12345678:[secret]/getMe"),
            ("a -----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY----- b", "a [secret] b"),
            ("a -----BEGIN PRIVATE KEY-----\nMIIE cut short", "a [secret]"),
        ] {
            assert_eq!(mask(text), masked);
        }
    }

    #[test]
    fn hashes_ids_and_paths_are_not() {
        for text in [
            "commit 3f786850e387550fdab836ed7e6dc881de23001b",
            "run 5b0f901b-c680-4ce2-b5a3-455c682cf1c7 on http://localhost:8080/a@b",
            "see docs/sk-2026-Quarterly-Report-Final.pdf and task-2026-0001-follow-up",
            "the password is stored in the vault, token: see src/auth/token.rs",
            "session_key:agent:main:main, max_tokens=4096, TOKEN=$GITHUB_TOKEN",
        ] {
            assert_eq!(mask(text), text);
        }
    }
}
