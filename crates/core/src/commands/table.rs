//! The table of commands. The standalone command line, `openclaw index` and `/index` each show a part of it.

use bootstrap::Targets;

use super::syntax::Front::{self, Chat, Host, Standalone};
use super::syntax::{Command, Flag, Operand, Takes};
use super::{doctor, files, forget, recall, status, steer};
use crate::engine::settings::Profile;
use crate::select::{BUDGETS, DEFAULT_BUDGET};

const TERMINALS: &[Front] = &[Standalone, Host];
const IN_OPENCLAW: &[Front] = &[Host, Chat];

pub(super) static COMMANDS: &[Command] = &[
    Command {
        name: "compact",
        about: "Print the index of a transcript",
        fronts: TERMINALS,
        operand: Some(TRANSCRIPT),
        flags: &[BUDGET, FOCUS],
        run: |io, call| {
            let focus = call.given.text(&FOCUS).map(str::to_owned);
            files::compact(io, call.given.operand(), call.given.number(&BUDGET), focus)
        },
    },
    Command {
        name: "parse",
        about: "Check an index and print its canonical form",
        fronts: TERMINALS,
        operand: Some(INDEX),
        flags: &[],
        run: |io, call| files::parse(io, call.given.operand()),
    },
    Command {
        name: "restore",
        about: "Print an index as the background of a new session",
        fronts: TERMINALS,
        operand: Some(INDEX),
        flags: &[PROJECT],
        run: |io, call| files::restore(io, call.given.operand(), call.given.text(&PROJECT)),
    },
    Command {
        name: "replay",
        about: "Play a transcript through the plugin's policy, and compare it with the stock engine",
        fronts: TERMINALS,
        operand: Some(TRANSCRIPT),
        flags: &[PROFILE, SVG],
        run: |io, call| {
            let profile = call.given.text(&PROFILE).and_then(Profile::named).unwrap_or_default();
            files::replay(io, call.given.operand(), profile, call.given.has(&SVG))
        },
    },
    Command {
        name: "status",
        about: "Size now, savings, last trigger and any fault",
        fronts: IN_OPENCLAW,
        operand: None,
        flags: &[SESSION],
        run: |io, call| status::report(io, &call.scope()?),
    },
    Command {
        name: "show",
        about: "The index as it stands",
        fronts: IN_OPENCLAW,
        operand: None,
        flags: &[SESSION],
        run: |io, call| steer::show(io, &call.scope()?, call.is_chat()),
    },
    Command {
        name: "pin",
        about: "Keep a rule or a fact in every index",
        fronts: &[Chat],
        operand: Some(phrase("TEXT", "The words to keep")),
        flags: &[],
        run: |io, call| steer::pin(io, &call.owners_scope()?, call.given.operand()),
    },
    Command {
        name: "unpin",
        about: "Remove a pin, or strike a wrong line for good",
        fronts: &[Chat],
        operand: Some(word("ID", "The line's id")),
        flags: &[],
        run: |io, call| steer::unpin(io, &call.owners_scope()?, call.given.operand()),
    },
    Command {
        name: "recall",
        about: "Search what left the context, or read a reference",
        fronts: IN_OPENCLAW,
        operand: Some(phrase("QUERY", "Words to look for, or a reference such as m31")),
        flags: &[SESSION, OFFSET],
        run: |io, call| {
            let offset = call.given.number(&OFFSET) as usize;
            recall::report(io, &call.scope()?, call.given.operand(), offset, call.is_chat())
        },
    },
    Command {
        name: "forget",
        about: "Remove a text from all that is kept, after showing what matches",
        fronts: &[Chat],
        operand: Some(phrase("TEXT", "The words to remove")),
        flags: &[],
        run: |io, call| forget::run(io, &call.owners_scope()?, call.given.operand()),
    },
    Command {
        name: "fresh",
        about: "Make the next /new a clean slate",
        fronts: &[Chat],
        operand: None,
        flags: &[],
        run: |io, call| steer::fresh(io, &call.owners_scope()?),
    },
    Command {
        name: "project",
        about: "List the projects, or start or switch to the one named",
        fronts: IN_OPENCLAW,
        operand: Some(Operand { optional_in: &[Standalone, Host, Chat], ..phrase("NAME", "The project") }),
        flags: &[],
        run: |io, call| steer::project(io, &call.owners_scope()?, call.given.operand()),
    },
    Command {
        name: "audit",
        about: "The bootstrap files against the host's limits",
        fronts: &[Standalone, Host, Chat],
        operand: Some(DIR),
        flags: &[CHECK],
        run: |io, call| call.workspace(io)?.report(io, call.given.has(&CHECK), call.is_chat()),
    },
    Command {
        name: "slim",
        about: "Plan to move bulky sections out of the bootstrap files",
        fronts: TERMINALS,
        operand: Some(DIR),
        flags: &[APPLY, MAX_FILE, MAX_MEMORY, MAX_TOTAL],
        run: |io, call| {
            let [file, memory, total] =
                [MAX_FILE, MAX_MEMORY, MAX_TOTAL].map(|flag| call.given.number(&flag) as usize);
            call.workspace(io)?.slim(io, Targets { file, memory, total }, call.given.has(&APPLY))
        },
    },
    Command {
        name: "undo",
        about: "Take back the last slim",
        fronts: TERMINALS,
        operand: Some(DIR),
        flags: &[],
        run: |io, call| call.workspace(io)?.undo(io),
    },
    Command {
        name: "doctor",
        about: "Check that the engine is at work, and the host's settings",
        fronts: &[Host],
        operand: None,
        flags: &[],
        run: |io, call| {
            let (scope, workspace) = (call.scope()?, call.workspace(io)?);
            doctor::report(io, &scope, &workspace)
        },
    },
];

const TRANSCRIPT: Operand = word("FILE", "A session's JSON lines, or a JSON array of messages");
const INDEX: Operand = word("FILE", "A text that holds an index");
const DIR: Operand = Operand {
    optional_in: IN_OPENCLAW,
    ..word("DIR", "The workspace's folder [in OpenClaw, by default the agent's]")
};

const BUDGET: Flag = Flag {
    name: "budget",
    takes: Takes::Number { word: "TOKENS", range: BUDGETS, default: DEFAULT_BUDGET },
    about: "The most tokens that the index may take",
};
const PROFILE: Flag = Flag {
    name: "profile",
    takes: Takes::Choice { word: "NAME", among: &Profile::NAMES, default: "balanced" },
    about: "How slim to keep the session",
};
const FOCUS: Flag = text("focus", "TEXT", "Give more of the budget to this subject");
const PROJECT: Flag = text("project", "FILE", "A project index, to stand before the session's");
pub(super) const SESSION: Flag = text("session", "KEY", "The session's key [default: the main session]");
const OFFSET: Flag = count("offset", 0, "Where in a reference's text to start, in bytes");
const MAX_FILE: Flag = count("max-file", Targets::USUAL.file, "The characters to aim for in each file");
const MAX_MEMORY: Flag = count("max-memory", Targets::USUAL.memory, "In MEMORY.md");
const MAX_TOTAL: Flag = count("max-total", Targets::USUAL.total, "In all of them together");
const SVG: Flag = switch("svg", "Print the chart as SVG");
const CHECK: Flag = switch("check", "Exit 1 if a file is over a limit");
const APPLY: Flag = switch("apply", "Carry the plan out");

const fn word(name: &'static str, about: &'static str) -> Operand {
    Operand { name, about, optional_in: &[], is_phrase: false }
}

const fn phrase(name: &'static str, about: &'static str) -> Operand {
    Operand { is_phrase: true, ..word(name, about) }
}

const fn switch(name: &'static str, about: &'static str) -> Flag {
    Flag { name, takes: Takes::Nothing, about }
}

const fn text(name: &'static str, word: &'static str, about: &'static str) -> Flag {
    Flag { name, takes: Takes::Text(word), about }
}

const fn count(name: &'static str, default: usize, about: &'static str) -> Flag {
    Flag { name, takes: Takes::Number { word: "N", range: 0..=u32::MAX, default: default as u32 }, about }
}
