//! STATE: the latest value of things that change.
//!
//! `conf` tells the evidence: high for what a tool printed, medium for what the agent reported after using
//! tools, low for what it said without.

use super::turn::{Turn, same_matter};
use crate::ledger::{Grade, Item, Items, Kind};
use crate::text::terms::{self, Terms};
use crate::text::{self, tokens};
use crate::tools::shell::{self, Command};
use crate::tools::{Call, Outcome};

const VALUE_TOKENS: u32 = 44;
/// The slot family of processes and subagents that have not ended.
pub(super) const RUNNING: &str = "running:";

pub(super) fn from_tool(items: &mut Items, call: &Call, outcome: &Outcome) {
    let commands = call.script().map(shell::commands).unwrap_or_default();
    if let Some(branch) = branch(&commands, outcome) {
        items.put(measured("branch", &Outcome::quote(branch, 30), outcome.at, 90));
    }
    if let Some(check) = commands.iter().rev().find_map(check).filter(|_| running_handle(outcome).is_none()) {
        let verdict = if super::failures::check_failed(outcome) { "failed" } else { "passed" };
        items.put(measured(check, &format!("{verdict}: {}", call.label()), outcome.at, 45));
    }
    track_running(items, call, outcome);
}

fn measured(key: &str, value: &str, at: u32, weight: u32) -> Item {
    Item::new(Kind::Fact { key: key.to_owned(), conf: Grade::High }, value, at, weight)
        .in_slot(format!("state:{key}"))
}

fn branch<'a>(commands: &'a [Command], outcome: &Outcome<'a>) -> Option<&'a str> {
    let git = |verb| commands.iter().filter(move |command| command.head().starts_with(&["git", verb]));
    let stated = |line: &'a str| {
        let announced = ["On branch ", "Switched to a new branch ", "Switched to branch "]
            .iter()
            .find_map(|lead| line.strip_prefix(lead));
        let committed = || {
            line.strip_prefix('[')?
                .split_once("] ")?
                .0
                .split_once(' ')
                .filter(|(_, hash)| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
        };
        announced.map(|name| name.trim_matches('\'')).or_else(|| committed().map(|(name, _)| name))
    };
    let asked = matches!(commands, [.., last] if last.has_flag(&["--show-current"])) && !outcome.failed;
    let printed = outcome
        .lines()
        .filter_map(stated)
        .last()
        .filter(|_| commands.iter().any(|command| command.program() == "git"));
    let created =
        || git("checkout").chain(git("switch")).find_map(|command| command.flag_value(&["-b", "-c"]));
    printed
        .or_else(|| outcome.lines().last().filter(|_| asked))
        .or_else(|| created().filter(|_| !outcome.failed))
}

/// `tests` or `build`, if the command is such a check.
pub(super) fn check(command: &Command) -> Option<&'static str> {
    const TESTS: &[&str] =
        &["test", "tests", "pytest", "jest", "vitest", "nextest", "rspec", "unittest", "phpunit", "tox"];
    const BUILDS: &[&str] =
        &["build", "check", "lint", "clippy", "tsc", "typecheck", "vet", "eslint", "ruff", "mypy", "make"];
    const RUNNERS: &[&str] = &[
        "npm", "pnpm", "yarn", "bun", "cargo", "go", "mise", "just", "uv", "mvn", "gradle", "dotnet",
        "docker",
    ];
    let head = command.head();
    let names = |known: &[&str]| {
        let mut words =
            head.iter().copied().chain(command.flag_value(&["-m"])).flat_map(|word| word.split(':'));
        known.contains(&command.program()) || words.any(|word| known.contains(&word))
    };
    match command.program() {
        _ if command.only_looks() => None,
        program if names(TESTS) && program != "git" && program != "mkdir" => Some("tests"),
        program if names(BUILDS) && (RUNNERS.contains(&program) || BUILDS.contains(&program)) => {
            Some("build")
        }
        _ => None,
    }
}

fn running_handle<'a>(outcome: &Outcome<'a>) -> Option<&'a str> {
    let result = outcome.result;
    let announced = || result.text.strip_prefix("Command still running (session ")?.split([',', ')']).next();
    let is_running = matches!(result.status.as_deref(), Some("running" | "accepted"));
    result.handle.as_deref().filter(|_| is_running).or_else(announced)
}

fn track_running(items: &mut Items, call: &Call, outcome: &Outcome) {
    if let Some(handle) =
        call.text(&["sessionId", "target"]).filter(|_| matches!(&*call.tool, "process" | "subagents"))
    {
        let has_exited = outcome.result.exit_code.is_some() || outcome.result.text.contains("Process exited");
        if call.does(&["kill", "remove"]) || has_exited || outcome.failed {
            items.take(&format!("{RUNNING}{handle}"));
        }
    } else if let Some(handle) = running_handle(outcome).map(|handle| text::head(handle, 120)) {
        let (kind, work) = match call.text(&["task"]) {
            Some(task) => ("subagent", text::clip(task, 20)),
            None => ("process", call.label()),
        };
        let fact = measured(&format!("{kind} {handle}"), &format!("running: {work}"), outcome.at, 80);
        items.put(fact.in_slot(format!("{RUNNING}{handle}")));
    }
}

/// What the agent found out or explained, under the question that it answers.
pub(super) fn from_reply(items: &mut Items, turn: &Turn) {
    let conf = if turn.exchange.calls > 0 { Grade::Medium } else { Grade::Low };
    let question = turn
        .said
        .iter()
        .rfind(|sentence| sentence.asks() && sentence.tokens <= 16 && !sentence.terms.is_empty());
    let is_menu = |passage: &crate::talk::Passage| passage.items.iter().any(|item| item.label.is_some());
    for (rank, (_, passage)) in turn.free_passages().take(4).enumerate() {
        let quote = passage.quote(VALUE_TOKENS);
        let specifics = terms::specifics(&quote).min(4) as u32;
        let answers = rank == 0 && !turn.delivered();
        if specifics == 0 && !(answers && turn.exchange.calls > 0) {
            continue;
        }
        let labelled = quote.split_once([':', '：']).filter(|(label, value)| {
            tokens::estimate(label) <= 6
                && !Terms::of_words(label).is_empty()
                && !value.starts_with(|c: char| c == '/' || c.is_ascii_digit())
        });
        let (key, value) = match (labelled, question) {
            (Some((label, value)), _) => (label.trim(), value.trim()),
            (None, Some(question)) if answers => (question.text, quote.as_str()),
            _ => ("reported", quote.as_str()),
        };
        let weight = 14 + 3 * specifics + 8 * u32::from(answers) + 6 * u32::from(conf == Grade::Medium);
        let weight = if is_menu(passage) { weight * 2 / 3 } else { weight };
        let mut fact = Item::new(Kind::Fact { key: key.to_owned(), conf }, value, turn.reply.at, weight)
            .also_about(&passage.terms);
        if labelled.is_some() {
            fact = fact.in_slot(format!("label:{}", key.to_lowercase()));
        }
        // "The queue holds 12 jobs" outdates "The queue holds 40 jobs".
        let words = Terms::of_words(&fact.text);
        items.remove(|old| {
            matches!(old.kind, Kind::Fact { .. })
                && old.slot.is_none()
                && old.at != fact.at
                && same_matter(&Terms::of_words(&old.text), &words, 0.7)
        });
        items.put(fact);
    }
}
