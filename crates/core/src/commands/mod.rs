//! The commands, in one table for every front.

mod files;

use clap::{Parser, Subcommand};

use crate::protocol::{Flow, Io, Outcome};
use crate::select::{BUDGETS, DEFAULT_BUDGET};

/// Compacts OpenClaw sessions into a small, sourced index, with no model call.
#[derive(Parser)]
#[command(name = "session-index", version, after_help = AFTER_HELP)]
struct Invocation {
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "FILE may be - for standard input. Exit codes: 0 success, 1 bad input, 2 bad usage.";

#[derive(Subcommand)]
enum Command {
    /// Print the index of a transcript
    Compact {
        /// A session's JSON lines, or a JSON array of messages
        file: String,
        /// The most tokens that the index may take
        #[arg(long, value_name = "TOKENS", default_value_t = DEFAULT_BUDGET, value_parser = budget())]
        budget: u32,
        /// Give more of the budget to this subject
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        focus: Option<String>,
    },
    /// Check an index and print its canonical form
    Parse {
        /// A text that holds an index
        file: String,
    },
    /// Print an index as the background of a new session
    Restore {
        /// A project index, to stand before the session's
        #[arg(long, value_name = "FILE")]
        project: Option<String>,
        /// A text that holds an index
        file: String,
    },
}

fn budget() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(*BUDGETS.start())..=i64::from(*BUDGETS.end()))
}

/// What a command has to say.
pub(crate) struct Report {
    pub(crate) text: String,
    pub(crate) json: serde_json::Value,
    /// Lines for standard error.
    pub(crate) remarks: Vec<String>,
    /// Whether the input was at fault, though some of it could be read.
    pub(crate) is_flawed: bool,
}

impl Report {
    pub(crate) fn new(text: impl Into<String>, data: impl serde::Serialize) -> Self {
        let json = serde_json::to_value(data).unwrap_or_default();
        Self { text: text.into(), json, remarks: Vec::new(), is_flawed: false }
    }
}

/// Runs a command line. A [`Halt::Fault`](crate::protocol::Halt) is bad input.
pub(crate) fn run(io: &mut Io, args: &[String]) -> Flow<Outcome> {
    let words = ["session-index"].into_iter().chain(args.iter().map(String::as_str));
    let Invocation { json, command } = match Invocation::try_parse_from(words) {
        Ok(invocation) => invocation,
        Err(usage) if usage.use_stderr() => {
            return Ok(Outcome::Exit { stdout: String::new(), stderr: usage.to_string(), code: 2 });
        }
        Err(help) => return Ok(Outcome::Exit { stdout: help.to_string(), stderr: String::new(), code: 0 }),
    };
    let report = match command {
        Command::Compact { file, budget, focus } => files::compact(io, &file, budget, focus),
        Command::Parse { file } => files::parse(io, &file),
        Command::Restore { project, file } => files::restore(io, &file, project.as_deref()),
    }?;
    Ok(Outcome::Exit {
        stdout: if json { format!("{:#}\n", report.json) } else { report.text + "\n" },
        stderr: report.remarks.iter().map(|remark| format!("{remark}\n")).collect(),
        code: u8::from(report.is_flawed),
    })
}
