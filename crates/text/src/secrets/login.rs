//! Passwords that are known by their place in an address or a command.

use std::ops::Range;

use super::scan::{Hint, ahead, behind, has_any, is_one_of, is_spelled, run, starts_with_any};
use super::value::Value;

/// Programs that take a password after a short flag. Each stands for its family: `mysql` for `mysqldump`.
pub(super) const PROGRAMS: &str = "mysql mariadb 7z unrar sshpass mongo login redis-cli valkey-cli sqlcmd mosquitto_ zip unzip ldap ssh-keygen";

/// How far after its program a flag is looked for, and how long a login may be.
const COMMAND_BYTES: usize = 300;

/// The flag, and whether a space may follow it. In `mysql -p shop`, the word is a database.
fn password_flag(program: &str) -> (&'static str, bool) {
    match program {
        "mysql" | "mariadb" | "7z" | "unrar" => ("-p", false),
        "sshpass" | "mongo" | "login" => ("-p", true),
        "redis-cli" | "valkey-cli" => ("-a", true),
        "ldap" => ("-w", true),
        "ssh-keygen" => ("-N", true),
        _ => ("-P", true),
    }
}

/// The password in `mysql -pPASSWORD` or `redis-cli -a PASSWORD`.
pub(super) fn after_password_flag(&Hint { text, lower, start, end }: &Hint) -> Option<Range<usize>> {
    if lower[..start].ends_with(|c| is_spelled(c) || c == '.') {
        return None;
    }
    let program = &lower[start..end];
    let (flag, may_be_apart) = password_flag(program);
    let command = ahead(text, end, COMMAND_BYTES);
    let bytes = command.as_bytes();
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        let previous = bytes[at - 1];
        if byte == b'\n' && previous != b'\\' || previous == b' ' && b"|&".contains(&byte) || byte == b';' {
            break;
        }
        if previous == b' ' && bytes[at..].starts_with(flag.as_bytes()) {
            let gap = run(&command[at + flag.len()..], |c| c == ' ' || c == '=').len();
            let value = Value::at(text, end + at + flag.len() + gap);
            // `docker run --name mongo -p 27017:27017` and `sshpass -e ssh -p 22` name ports.
            let is_port = run(value.text, |c| c.is_ascii_digit() || c == ':' || c == '.') == value.text
                && (value.text.len() < 6 && at > 1 || !value.is_number());
            let is_option = value.text.starts_with('-')
                || gap == 0 && may_be_apart && !value.is_quoted && !value.is_odd();
            let is_login =
                program != "login" || has_any(behind(lower, start, 10), "docker podman registry az oc");
            let is_given = (gap == 0 || may_be_apart) && is_login && !is_port && !is_option;
            return (is_given && value.is_literal()).then(|| value.span());
        }
    }
    None
}

/// Where the password begins, if `user:` stands at `start`.
fn after_user(text: &str, start: usize) -> Option<usize> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || is_one_of("._-%+@$", c);
    let end = start + run(ahead(text, start, COMMAND_BYTES), is_part).len();
    text[end..].starts_with(':').then_some(end + 1)
}

fn password(text: &str, start: usize) -> &str {
    run(ahead(text, start, COMMAND_BYTES), |c| c > ' ' && !is_one_of("/\"'`”’", c) && !crate::is_unspaced(c))
}

fn is_given(password: &str) -> bool {
    !password.is_empty() && !starts_with_any(password, "[secret ${ $( { < ***")
}

/// The password in `scheme://user:password@host`.
pub(super) fn in_url(&Hint { text, end, .. }: &Hint) -> Option<Range<usize>> {
    let start = after_user(text, end)?;
    let (password, _) = password(text, start).rsplit_once('@')?;
    is_given(password).then(|| start..start + password.len())
}

/// The password in `curl -u user:password`.
pub(super) fn after_user_flag(&Hint { text, lower, start, end }: &Hint) -> Option<Range<usize>> {
    if !text[..start].ends_with(' ') {
        return None;
    }
    let gap = run(ahead(text, end, 4), |c| is_one_of(" =\\\"'“‘", c)).len();
    let at = after_user(text, end + gap)?;
    let before = behind(lower, start, COMMAND_BYTES);
    // For other programs this may be `user:group`, or a time.
    let value = Value::at(text, at);
    let is_login =
        has_any(before, "curl") || gap > 0 && value.is_odd() && value.text.starts_with(char::is_alphabetic);
    (is_login && is_given(value.text) && !value.text.starts_with(['$', '/'])).then(|| value.span())
}
