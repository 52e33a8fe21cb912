//! Secrets that show what they are, whatever stands around them.

use std::ops::Range;

use super::scan::{Hint, ahead, is_in, run, run_back};

/// How vendors' keys begin. Most of these facts are from gitleaks' default rules (`config/gitleaks.toml` in
/// github.com/gitleaks/gitleaks, commit 0049b04). Prefixes that ordinary names share, such as `api-`, are left
/// out.
pub(super) const PREFIXES: &str = "sk- sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_ ghp_ gho_ \
    ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- glcbt- gloas- xoxb- xoxp- xoxa- xoxe- xoxr- xoxs- \
    xapp- AKIA ASIA ABSK LTAI AIza ya29. hf_ api_org_ npm_ pypi- rubygems_ gsk_ xai- pplx- tvly- dop_v1_ \
    doo_v1_ dor_v1_ shpat_ shpca_ shppa_ shpss_ SG. xkeysib- ntn_ lin_api_ tskey- APP_USR- eyJ ops_eyJ \
    AGE-SECRET-KEY- AKCp ATATT3 dp.pt. fo1_ fm2_ glc_ glsa_ HRKU- NRAK- pscale_tkn_ pscale_pw_ pscale_oauth_ \
    PMAK- sntrys_ sntryu_ sq0atp- hvs. hvb.";

/// Addresses whose path is the credential.
pub(super) const WEBHOOKS: &str = "hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/ discord.com/api/webhooks/";

fn is_key_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// The word that begins at the hint, unless it names a file: one may be called `sk-2026-report.pdf`.
fn word<'a>(&Hint { text, start, .. }: &Hint<'a>) -> Option<&'a str> {
    let before = &text[..start];
    if before.ends_with(is_key_part) && !before.ends_with("\\n") {
        return None;
    }
    let word = run(&text[start..], is_key_part).trim_end_matches('.');
    let has_extension = word.bytes().rev().take(5).any(|byte| byte == b'.');
    let is_in_path =
        before.ends_with('/') && !crate::has(run_back(crate::tail(before, 300), |c| c > ' '), "://");
    (!has_extension && !is_in_path).then_some(word)
}

pub(super) fn prefixed(hint: &Hint) -> Option<Range<usize>> {
    let (word, prefix) = (word(hint)?, &hint.text[hint.start..hint.end]);
    let body = word.get(prefix.len()..)?;
    let is_key = body.len() >= 16
        && body.bytes().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
        && is_in(PREFIXES, prefix);
    let end = hint.start + word.len();
    is_key.then(|| hint.start..end + base64_tail(&hint.text[end..]))
}

fn base64_tail(text: &str) -> usize {
    let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=');
    if text.starts_with(['+', '=']) { run(text, is_part).len() } else { 0 }
}

/// The second half of a Telegram bot token.
pub(super) fn telegram_token(hint: &Hint) -> Option<Range<usize>> {
    let word = word(hint).filter(|word| word.starts_with("AA") && (34..=36).contains(&word.len()))?;
    word.bytes().any(|byte| byte.is_ascii_lowercase()).then(|| hint.start..hint.start + word.len())
}

pub(super) fn pem_block(&Hint { text, start, .. }: &Hint) -> Option<Range<usize>> {
    if !crate::has(ahead(text, start, 48), "PRIVATE KEY") {
        return None;
    }
    let footer = text[start..].find("-----END ").map(|at| start + at + "-----END ".len());
    let end = footer.and_then(|at| Some(at + text[at..].find("-----")? + "-----".len()));
    Some(start..end.unwrap_or(text.len()))
}

pub(super) fn webhook(hint: &Hint) -> Option<Range<usize>> {
    let path = run(&hint.text[hint.end..], |c| c.is_ascii_alphanumeric() || matches!(c, '/' | '_' | '-'));
    (path.len() >= 32).then(|| hint.end..hint.end + path.len())
}
