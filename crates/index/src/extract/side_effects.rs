//! Side effects that must not be repeated, as the tools show them.

use text::shell::ShellCommand;
use transcript::tools::{Call, Outcome};

use crate::ledger::{Item, ItemKind, Items, Ledger, SideEffect, worth};

/// Words in a tool's name, its action or a command that change something outside the workspace.
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "send", "reply", "forward", "post", "publish", "push", "deploy", "release", "upload", "submit", "create",
    "add", "update", "delete", "remove", "cancel", "book", "order", "buy", "pay", "refund", "transfer",
    "schedule", "merge", "close", "comment", "invite", "archive", "install", "uninstall", "restart", "apply",
    "change", "set", "issue", "approve", "accept", "sendmail", "rsync", "scp", "reserve", "confirm", "share",
    "migrate", "enviar", "criar", "pagar", "emitir", "cancelar", "agendar", "publicar", "atualizar",
    "comprar",
];
const READING_VERBS: &[&str] =
    &["list", "get", "view", "show", "search", "status", "read", "find", "check", "query", "help"];
/// How git says that it made no commit, which a pipe can leave as the only sign.
const EMPTY_COMMITS: &[&str] =
    &["nothing to commit", "nothing added to commit", "no changes added to commit"];
/// The slot family of commits.
pub(crate) const COMMIT: &str = "commit:";
/// Up to this many side effects wait for the agent's report of them; older ones get lines of their own.
const MAX_UNREPORTED: usize = 6;

impl SideEffect {
    /// Records the effect in its own words. The same effect again only raises the count.
    pub(super) fn record(&self, items: &mut Items) {
        let mut item = Item::new(ItemKind::Done, &*self.line, self.at, worth::HIGH)
            .in_slot(format!("effect:{}", self.line));
        item.count += items.take(item.slot.as_deref().unwrap_or_default()).map_or(0, |earlier| earlier.count);
        items.put(item);
    }
}

pub(super) fn extract(ledger: &mut Ledger, call: &Call, outcome: &Outcome) {
    let effect = match call.script() {
        Some(_) => {
            let commands = call.commands();
            if commands.iter().any(|command| command.head().starts_with(&["git", "commit"])) {
                commit(ledger, call, outcome);
            }
            commands.iter().rfind(|command| has_effect(command)).map(|command| of_command(command, outcome))
        }
        None if call.does(VERBS) && !call.does(READING_VERBS) && call.paths().next().is_none() => {
            Some(of_tool(call, outcome))
        }
        None => (call.tool == "message" && call.text(&["action"]).is_none()).then(|| of_tool(call, outcome)),
    };
    let side_effects = &mut ledger.exchange.side_effects;
    side_effects
        .extend(effect.filter(|effect| side_effects.last().is_none_or(|last| last.line != effect.line)));
    if side_effects.len() > MAX_UNREPORTED {
        side_effects.remove(0).record(&mut ledger.items);
    }
}

/// `[main 1a2b3c4] subject` is git's receipt for a commit.
fn receipt<'a>(outcome: &'a Outcome) -> Option<(&'a str, &'a str)> {
    outcome.lines().find_map(|line| {
        let (place, subject) = line.strip_prefix('[')?.split_once("] ")?;
        let hash = place.rsplit_once(' ')?.1;
        (hash.len() >= 7 && hash.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some((hash, subject))
    })
}

fn commit(ledger: &mut Ledger, call: &Call, outcome: &Outcome) {
    let (items, receipt) = (&mut ledger.items, receipt(outcome));
    let is_empty = |line: &str| EMPTY_COMMITS.iter().any(|notice| line.starts_with(notice));
    if receipt.is_none() && outcome.lines().any(is_empty) {
        return;
    }
    ledger.exchange.wrote = true;
    // An amended commit's old hash no longer exists.
    let is_amended = call.script().is_some_and(|script| script.contains("--amend"));
    items.take_latest(|item| is_amended && item.is_in(COMMIT));
    let verb = if is_amended { "amended commit" } else { "commit" };
    let text = receipt.map_or_else(
        || call.label(),
        |(hash, subject)| format!("{verb} {hash}: {}", Outcome::quote(subject, 20)),
    );
    // The newest commit says where the branch stands; older ones are in the log.
    for earlier in items.iter_mut().filter(|item| item.is_in(COMMIT)) {
        earlier.weight = (earlier.weight * 2 / 3).max(worth::MINOR);
    }
    items.put(
        Item::new(ItemKind::Done, text, outcome.at, worth::HIGH).in_slot(format!("{COMMIT}{}", outcome.at)),
    );
}

fn has_effect(command: &ShellCommand) -> bool {
    if command.only_looks() || command.has_flag(&["--dry-run", "--help"]) {
        return false;
    }
    let head = command.head();
    let words = || head.iter().flat_map(|word| word.split(['-', '_', ':', '.']));
    let method = command.flag_value(&["-X", "--request", "--method"]);
    match command.program() {
        "git" => matches!(head.get(1), Some(&("push" | "merge" | "revert"))),
        "curl" | "gh" if method.is_some() => method != Some("GET"),
        "curl" => command.has_flag(&["-d", "--data", "--data-raw", "--data-binary", "--json", "-F", "-T"]),
        "crontab" => !command.has_flag(&["-l"]),
        "mkdir" | "rm" | "mv" | "cp" | "touch" => false,
        _ => {
            words().any(|word| VERBS.contains(&word) && word != "issue")
                && !words().any(|word| READING_VERBS.contains(&word))
        }
    }
}

fn of_command(command: &ShellCommand, outcome: &Outcome) -> SideEffect {
    let label = text::clip(&command.words.join(" "), 20);
    let receipt = outcome.lines().next().filter(|line| !line.starts_with(['{', '[', '"']));
    let id = identifier(outcome);
    let result = receipt
        .filter(|line| id.as_ref().is_none_or(|id| line.contains(id)))
        .map(|line| Outcome::quote(line, 20));
    let line = result.or(id.clone()).map_or(label.clone(), |result| format!("{label} → {result}"));
    SideEffect { line, marks: id.into_iter().collect(), at: outcome.at }
}

fn of_tool(call: &Call, outcome: &Outcome) -> SideEffect {
    let content =
        call.text(&["message", "text", "body", "content"]).map(|text| format!(": {}", text::clip(text, 18)));
    let id = identifier(outcome);
    let line = [Some(call.label()), content, id.as_ref().map(|id| format!(" → {id}"))]
        .into_iter()
        .flatten()
        .collect();
    let target = call.target().filter(|target| !target.contains("://")).map(|target| text::clip(target, 16));
    SideEffect { line, marks: target.into_iter().chain(id).collect(), at: outcome.at }
}

/// The id that a result gives to what was made: a JSON id field, or a code or link in its first lines.
fn identifier(outcome: &Outcome) -> Option<String> {
    let field = |key: &&str| {
        let value = text::head(&outcome.result.text, 2000).split_once(&format!("\"{key}\":"))?.1;
        value
            .trim_start_matches([' ', '"'])
            .split(['"', ',', '}', '\n'])
            .next()
            .filter(|value| !value.is_empty())
    };
    let is_code = |word: &&str| {
        let has = |test: fn(&u8) -> bool| word.bytes().any(|byte| test(&byte));
        let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_#".contains(&byte));
        word.starts_with("https://")
            || (word.len() >= 5 && is_plain && has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic))
    };
    let first_line = outcome.lines().next().unwrap_or_default();
    let mut words = first_line
        .split(|c: char| !c.is_ascii_graphic() || ",;()".contains(c))
        .map(|word| word.trim_end_matches(['.', ':']));
    let id = ["identifier", "messageId", "jobId", "number", "id"]
        .iter()
        .find_map(field)
        .or_else(|| words.find(is_code));
    id.filter(|id| id.len() <= 100).map(text::secrets::mask)
}
