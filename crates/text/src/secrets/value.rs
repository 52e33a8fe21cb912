//! Where a value ends, and what it looks like.

use std::ops::Range;

use super::scan::{ahead, any_of, has_any, is_in, is_one_of, is_spelled, run, starts_with_any};

/// A value is judged by this much of it, so that a text of nothing but names is read in linear time.
const JUDGED_BYTES: usize = 200;

/// What code, forms and tools put where a password would be.
const STAND_INS: &str = "true false null none nil undefined string text secret password senha required \
    optional wrong invalid incorrect redacted hidden 1password base64 sha1 sha256 sha-256 sha512 argon2 argon2id pbkdf2 bcrypt utf-8 \
    oauth2";
/// What is said of a password, or in place of an answer, and has none of `PROSE_ENDINGS`.
const PROSE: &str = "correct strong secure insecure unsafe simple complex unique random \
    unknown private public broken stolen forgotten written chosen enough inside attached below lowercase \
    uppercase numeric alphanumeric plaintext default absent present different important shorter longer \
    stronger weaker better secreta segura insegura correta incorreta inválida antiga grande pequena simples \
    pessoal aquela diferente difícil comprida padrão thanks please forgot cancel ignore whatever tomorrow tonight \
    unsure second moment minute obrigado obrigada esqueci depois amanhã espera aguarde boolean number \
    bitwarden keepass lastpass keychain failure success always";
const PROSE_ENDINGS: &str = "ed ing ly ble ful less ive ary ory ous ional where ada ado ida ido vel ria ndo";
const EXTENSIONS: &str = "txt md json yml yaml toml env pem key pdf html js ts tsx py rs go sh conf ini com";

/// A word or a quotation that may be a secret.
pub(super) struct Value<'a> {
    whole: &'a str,
    start: usize,
    /// Without quotation marks or the punctuation that follows.
    pub(super) text: &'a str,
    pub(super) is_quoted: bool,
}

fn closing_mark(opening: char) -> Option<char> {
    Some(match opening {
        '"' | '\'' | '`' | '”' | '’' => opening,
        '“' => '”',
        '„' => '“',
        '‘' => '’',
        '«' => '»',
        '「' => '」',
        '『' => '』',
        '【' => '】',
        _ => return None,
    })
}

/// The length of a value with no quotation marks.
fn bare_length(text: &str) -> usize {
    let mut length = 0;
    loop {
        let is_part = |c: char| is_spelled(c) || c.is_ascii_graphic() && !is_one_of("\"'`,;)<\\&", c);
        length += run(&text[length..], is_part).len();
        // These are part of a password, unless a space or the next field of a form follows.
        let Some(rest) = text[length..].strip_prefix(['&', ',', ';', ')']).filter(|_| length > 0) else {
            break;
        };
        let field = run(rest, |c| is_spelled(c) || c == '_');
        if field.is_empty() || rest[field.len()..].starts_with(['=', ':']) || field == "User" {
            break;
        }
        length += 1;
    }
    text[..length].trim_end_matches(['.', '?', '*', ':', '}', ']']).len()
}

impl<'a> Value<'a> {
    /// The value that begins at `start`, which may be empty.
    pub(super) fn at(whole: &'a str, start: usize) -> Self {
        let rest = ahead(whole, start, JUDGED_BYTES);
        let Some((opening, closing)) = rest.chars().next().and_then(|c| Some((c, closing_mark(c)?))) else {
            return Self { whole, start, text: &rest[..bare_length(rest)], is_quoted: false };
        };
        let padding = if opening == '«' { run(&rest[2..], char::is_whitespace).len() } else { 0 };
        let skipped = opening.len_utf8() + padding;
        let (start, rest) = (start + skipped, &rest[skipped..]);
        let line = run(rest, |c| c != '\n');
        // A mark with a space after it closes an earlier quotation.
        match line.find(closing).filter(|_| !line.starts_with([' ', ',', ')', ';'])) {
            Some(end) => {
                Self { whole, start, text: line[..end].trim_end_matches(['\\', ' ']), is_quoted: true }
            }
            None => Self { whole, start, text: &rest[..bare_length(rest)], is_quoted: false },
        }
    }

    /// Where the part that was judged ends.
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// All of the value, however long.
    pub(super) fn span(&self) -> Range<usize> {
        let is_cut = !self.is_quoted && self.text.len() > JUDGED_BYTES / 2;
        self.start..if is_cut { self.start + bare_length(&self.whole[self.start..]) } else { self.end() }
    }

    /// What follows on the line, without closing marks and blanks.
    fn after(&self) -> &str {
        let rest = crate::head(&self.whole[self.end()..], 16);
        &rest[run(rest, |c| is_one_of(" \t\r*\"'`”’»」』】", c)).len()..]
    }

    pub(super) fn ends_line(&self) -> bool {
        let after = self.after();
        matches!(after[run(after, |c| matches!(c, '.' | '。')).len()..].chars().next(), None | Some('\n'))
    }

    pub(super) fn ends_clause(&self) -> bool {
        let after = self.after();
        after.is_empty() || starts_with_any(after, "\n . , ; ) 。 ， ； ！")
    }

    /// Whether it could be a secret, and is no variable, call, path, address, date, placeholder or mask.
    pub(super) fn is_literal(&self) -> bool {
        let (text, lower) = (self.text, self.text.to_ascii_lowercase());
        let has_digit = self.has_digit();
        let is_call = has_any(text, "( [ { :: ->") && !has_any(text, "! @ # % ^") && !self.is_random(8);
        let is_name = !has_digit
            && text.len() < 40
            && has_any(text, ". / _pass _PASS _token _TOKEN _key _KEY _secret _SECRET Passw Token Key")
            && !text.starts_with("Passw");
        let is_code = !self.is_quoted && (is_call || is_name);
        let is_variable =
            text.starts_with('$') && (!has_digit || !text.bytes().any(|b| b.is_ascii_lowercase()));
        let is_file = text.rsplit_once('.').is_some_and(|(_, extension)| is_in(EXTENSIONS, extension));
        let is_path = text.starts_with('/') && !self.is_random(24);
        let is_date = run(text, |c| c.is_ascii_digit() || is_one_of("-/:.TZ", c)) == text
            && (has_any(text, ": /") || text.starts_with("20") && has_any(text, "-"));
        text.chars().any(|c| is_spelled(c) && c != 'x' && c != 'X')
            && !starts_with_any(&lower, "[ < { ${ $( %s %( ~/ ./ ../ -- your_ your-")
            && !has_any(text, ":// [secret")
            && !is_in(STAND_INS, &lower)
            && !(is_code || is_variable || is_file || is_path || is_date)
    }

    pub(super) fn has_digit(&self) -> bool {
        self.text.bytes().any(|byte| byte.is_ascii_digit())
    }

    pub(super) fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it is this long, and goes back and forth between letters and digits as no name does.
    pub(super) fn is_random(&self, length: usize) -> bool {
        let is_change = |pair: &&[u8]| {
            pair.iter().all(u8::is_ascii_alphanumeric) && pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
        };
        self.text.len() >= length
            && !crate::has(self.text, " ")
            && self.text.as_bytes().windows(2).filter(is_change).count() >= 3
    }

    /// Whether it is spelled as no word is: with a digit, or a sign inside it.
    pub(super) fn is_odd(&self) -> bool {
        let first = run(self.text, |c| c.is_ascii_digit());
        let is_measure = !first.is_empty()
            && starts_with_any(&self.text[first.len()..], "-char -digit -bit -byte -day day");
        self.text.len() >= 4
            && (self.has_digit() || has_any(self.text.trim_matches(['!', '@', '#']), "! @ # $ % ^ & * +"))
            && !is_measure
    }

    /// Whether it is a word that no sentence would say of a password, as it says "wrong" or "expired".
    pub(super) fn is_unlikely_word(&self) -> bool {
        let lower = self.text.to_ascii_lowercase();
        let word = lower.trim_end_matches('!');
        word.chars().count() >= 6
            && !is_in(PROSE, word)
            && !is_in(STAND_INS, word)
            && !any_of(PROSE_ENDINGS, &|ending| word.ends_with(ending))
    }
}
