//! A message as the editor reads it: masked, abridged, and with each part marked by whose words it is.

use std::fmt;

use serde::{Deserialize, Serialize};
use talk::{Authorship, Stretch};
use text::{secrets, split, terms};
use transcript::tools::{Call, Outcome};
use transcript::{Assistant, Entry, Message, Origin, Stop, User};

use crate::ledger::{Exchange, Ledger, Owners, Speaker, asks_for_secret};

/// What is kept of each kind of text. A longer one loses its middle.
const PROMPT_BYTES: usize = 12_000;
const PASTE_BYTES: usize = 700;
const REPLY_BYTES: usize = 1800;
const REMARK_BYTES: usize = 260;
const CALL_BYTES: usize = 300;
const PLAN_BYTES: usize = 900;
const VERDICT_BYTES: usize = 140;
const FAILURE_BYTES: usize = 260;

/// Whose words a part of a message is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Voice {
    /// The sender surely wrote it.
    Person,
    /// It stands in or after what looks like a document.
    Doubtful,
    Pasted,
    Agent,
    /// The agent's account of what another agent sent it.
    Relayed,
    /// The agent's call to a tool.
    Call,
    Output,
    Failure,
    /// A schedule's prompt, or other news from the host.
    Host,
}

/// What the editor reads of one message. A tool's call stands with its result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Excerpt {
    pub(super) at: u32,
    pub(super) time: Option<i64>,
    /// Who opened its exchange.
    pub(super) speaker: Speaker,
    pub(super) parts: Vec<(Voice, String)>,
    /// The ledger's seal after it.
    pub(super) seal: u64,
    /// The project that it was said in.
    #[serde(default)]
    pub(super) shelf: u64,
}

impl Excerpt {
    /// The excerpts that an entry gives, read before it is folded. Most give none or one; the response to a prompt
    /// that starts with a slash gives that prompt's too.
    pub(super) fn of(entry: &Entry, ledger: &Ledger, owners: &Owners) -> Vec<Self> {
        let Some(message) = entry.message() else { return Vec::new() };
        let is_response =
            matches!(message, Message::Assistant(assistant) if assistant.stop != Stop::Injected);
        let command = ledger.command.as_ref().filter(|_| is_response);
        let exchange = command.unwrap_or(&ledger.exchange);
        let at = ledger.messages + 1;
        let parts = match message {
            Message::User(user) => prompt(user, ledger),
            Message::Assistant(assistant) if is_response => response(assistant, exchange),
            Message::ToolResult(result) => {
                let call = ledger.waiting.iter().find(|call| call.id == result.call_id);
                call.map(|call| tool(call, &Outcome::new(result, at), exchange)).unwrap_or_default()
            }
            Message::Nested(nested) => {
                tool(&Call::new(&nested.call, at), &Outcome::new(&nested.result, at), exchange)
            }
            _ => Vec::new(),
        };
        let speaker = match message {
            Message::User(user) => Speaker::of(&user.sender, owners),
            _ => exchange.speaker.clone(),
        };
        let excerpt = Self {
            at,
            time: ledger.time_of(entry),
            speaker,
            parts,
            seal: ledger.seal_after(entry),
            shelf: ledger.shelf,
        };
        let prompt = command.map(|command| Self {
            at: command.at,
            parts: command.prompt.iter().map(stretch).collect(),
            seal: ledger.seal,
            ..excerpt.clone()
        });
        prompt.into_iter().chain([excerpt]).filter(|excerpt| !excerpt.parts.is_empty()).collect()
    }

    /// The parts that have one of some voices.
    pub(super) fn said_by<'a>(&'a self, voices: &'a [Voice]) -> impl Iterator<Item = &'a str> {
        self.parts.iter().filter(|(voice, _)| voices.contains(voice)).map(|(_, words)| words.as_str())
    }

    /// Whether a person sent it.
    pub(super) fn is_prompt(&self) -> bool {
        self.said_by(&[Voice::Person, Voice::Doubtful, Voice::Pasted]).next().is_some()
    }
}

/// One line, so that no text can pass for another message.
impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "m{} ", self.at)?;
        match (self.parts.first().map(|(voice, _)| *voice), self.speaker.by()) {
            (Some(Voice::Agent | Voice::Relayed), _) => f.write_str("agent:"),
            (Some(Voice::Call), _) => f.write_str("tool:"),
            (Some(Voice::Host), _) => f.write_str("host:"),
            (_, Some(guest)) => write!(f, "guest {guest}:"),
            (_, None) => f.write_str("owner:"),
        }?;
        self.parts.iter().try_for_each(|(voice, words)| match voice {
            Voice::Pasted => write!(f, " [pasted: {}]", text::one_line(words)),
            Voice::Doubtful => write!(f, " [maybe pasted: {}]", text::one_line(words)),
            Voice::Output => write!(f, " → {}", text::one_line(words)),
            Voice::Failure => write!(f, " → failed: {}", text::one_line(words)),
            _ => write!(
                f,
                " {}",
                split::worded_lines(words).map(text::one_line).collect::<Vec<_>>().join(" / ")
            ),
        })
    }
}

fn prompt(user: &User, ledger: &Ledger) -> Vec<(Voice, String)> {
    match user.origin {
        Origin::Person => {
            let contents = ledger.contents(user);
            let stretches = talk::prompt::stretches(&contents, ledger.language.detect(&contents.own));
            let mut parts: Vec<_> = stretches.iter().map(stretch).collect();
            // A document may alternate between the two without end.
            let size =
                |parts: &[(Voice, String)]| parts.iter().map(|(_, words)| words.len() + 16).sum::<usize>();
            while size(&parts) > 2 * PROMPT_BYTES {
                parts.drain(parts.len() / 3..parts.len() - parts.len() / 3);
            }
            parts.extend(user.media.iter().take(8).map(|path| (Voice::Pasted, abridged(path, CALL_BYTES))));
            parts
        }
        Origin::Cron | Origin::Process | Origin::Agent => {
            let sender =
                user.relayed_by.as_ref().map(|agent| format!("agent {agent} writes: ")).unwrap_or_default();
            vec![(Voice::Host, sender + &abridged(&user.text, PASTE_BYTES))]
        }
        Origin::Command | Origin::Heartbeat | Origin::Host => Vec::new(),
    }
}

fn stretch(stretch: &Stretch) -> (Voice, String) {
    let (voice, bytes) = match stretch.authorship {
        Authorship::Own => (Voice::Person, PROMPT_BYTES),
        Authorship::Doubtful => (Voice::Doubtful, PROMPT_BYTES / 3),
        Authorship::Pasted => (Voice::Pasted, PASTE_BYTES),
    };
    (voice, abridged(&stretch.text, bytes))
}

fn response(assistant: &Assistant, exchange: &Exchange) -> Vec<(Voice, String)> {
    let is_closing = assistant.calls().next().is_none();
    let is_quiet = exchange.origin == Origin::Heartbeat && (!is_closing || assistant.is_all_clear());
    let words = assistant.words();
    // "Now let me check the tests" tells less than the call that follows it.
    let is_bare = || terms::specifics(&words) == 0 || words.trim_end().ends_with([':', '：']);
    let only_announces = !is_closing && split::sentences(&words).len() == 1 && is_bare();
    if is_quiet || only_announces || assistant.is_silent() || exchange.origin == Origin::Host {
        return Vec::new();
    }
    Vec::from_iter(speech(&words, exchange, if is_closing { REPLY_BYTES } else { REMARK_BYTES }))
}

fn speech(words: &str, exchange: &Exchange, bytes: usize) -> Option<(Voice, String)> {
    let voice = if exchange.origin == Origin::Agent { Voice::Relayed } else { Voice::Agent };
    let words = abridged(&without_indexes(words).replace("**", ""), bytes);
    words.contains(char::is_alphanumeric).then_some((voice, words))
}

/// An index in a reply may be the editor's own, which it must not read as news.
fn without_indexes(words: &str) -> String {
    let mut rest = words.to_owned();
    for index in ilang::parse(words).declarations.iter().rev() {
        rest.replace_range(index.span.range(), "");
    }
    rest
}

/// Looking tells the editor nothing that the agent does not go on to say.
fn tool(call: &Call, outcome: &Outcome, exchange: &Exchange) -> Vec<(Voice, String)> {
    if let Some(words) = call.speech().filter(|_| !outcome.failed && !call.is_rehearsal()) {
        return Vec::from_iter(speech(words, exchange, REPLY_BYTES));
    }
    if call.only_looks() || asks_for_secret(call) || exchange.origin == Origin::Heartbeat {
        return Vec::new();
    }
    let path = call.paths().next().filter(|_| call.script().is_none());
    let deed = match (call.script(), path) {
        (Some(script), _) => abridged(text::shell::without_setup(script), CALL_BYTES),
        (_, Some(path)) => format!("{} {path}", call.tool),
        _ => {
            let is_list = call.has(&["plan", "todos", "questions"]);
            format!(
                "{} {}",
                call.tool,
                abridged(&call.arguments.to_string(), if is_list { PLAN_BYTES } else { CALL_BYTES })
            )
        }
    };
    let output = &outcome.result.text;
    let verdict = match () {
        () if outcome.awaits_approval() => (Voice::Output, "awaits approval".to_owned()),
        () if outcome.failed => {
            let end = secrets::mask(text::tail(output.trim_end(), 4 * FAILURE_BYTES));
            (Voice::Failure, text::tail(&end, FAILURE_BYTES).to_owned())
        }
        () if path.is_some() => return vec![(Voice::Call, deed)],
        () => (
            Voice::Output,
            abridged(output, if call.has(&["questions"]) { PLAN_BYTES } else { VERDICT_BYTES }),
        ),
    };
    vec![(Voice::Call, deed), verdict]
}

/// The text masked, or its two ends if it has more than `bytes`. It is masked before it is cut, so that no cut
/// leaves half a secret unrecognised.
fn abridged(whole: &str, bytes: usize) -> String {
    const MARGIN: usize = 4000;
    let (whole, half) = (whole.trim(), bytes / 2);
    let start = text::head(whole, bytes + MARGIN);
    let masked = secrets::mask(start);
    if masked.len() <= bytes && start.len() == whole.len() {
        return masked;
    }
    let end = secrets::mask(text::tail(whole, half + MARGIN));
    format!("{} … {}", text::head(&masked, half), text::tail(&end, half))
}
