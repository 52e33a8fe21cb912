//! The table of commands. The standalone command line, `openclaw index` and `/index` each show a part of it.

use clap::{Args, Parser, Subcommand};

use workspace::Targets;

use crate::engine::settings::Profile;
use crate::select::{BUDGETS, DEFAULT_BUDGET};

/// Where a command is typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Front {
    Standalone,
    Host,
    Chat,
}

impl Front {
    pub(super) fn name(self) -> &'static str {
        ["session-index", "openclaw index", "/index"][self as usize]
    }

    pub(super) fn offers(self, command: &str) -> bool {
        match command {
            "audit" => true,
            "status" | "show" | "recall" | "project" => self != Self::Standalone,
            "pin" | "unpin" | "forget" | "fresh" => self == Self::Chat,
            "doctor" => self == Self::Host,
            _ => self != Self::Chat,
        }
    }
}

/// Compacts OpenClaw sessions into a small, sourced index, with no model call.
#[derive(Parser)]
#[command(
    version,
    after_help = "FILE may be - for standard input. Exit codes: 0 success, 1 bad input, 2 bad usage."
)]
pub(super) struct Invocation {
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub(super) json: bool,
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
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
    /// Play a transcript through the plugin's policy, and compare it with the stock engine
    Replay {
        /// A session's JSON lines, or a JSON array of messages
        file: String,
        /// How slim to keep the session
        #[arg(long, value_enum, default_value_t)]
        profile: Profile,
        /// Print the chart as SVG
        #[arg(long)]
        svg: bool,
    },
    /// Size now, savings, last trigger and any fault
    Status(Which),
    /// The index as it stands
    Show(Which),
    /// Keep a rule or a fact in every index
    Pin {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Remove a pin, or strike a wrong line for good
    Unpin { id: String },
    /// Search what left the context, or read a reference
    Recall {
        #[command(flatten)]
        which: Which,
        /// Where in a reference's text to start, in bytes
        #[arg(long, default_value_t)]
        offset: usize,
        /// Words to look for, or a reference such as m31
        #[arg(required = true)]
        query: Vec<String>,
    },
    /// Remove a text from all that is kept, after showing what matches
    Forget {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Make the next /new a clean slate
    Fresh,
    /// List the projects, or start or switch to the one named
    Project { name: Vec<String> },
    /// The bootstrap files against the host's limits
    Audit {
        #[command(flatten)]
        workspace: Where,
        /// Exit 1 if a file is over a limit
        #[arg(long)]
        check: bool,
    },
    /// Plan to move bulky sections out of the bootstrap files
    Slim {
        #[command(flatten)]
        workspace: Where,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
        /// The characters to aim for in each file
        #[arg(long, value_name = "N", default_value_t = Targets::default().file)]
        max_file: usize,
        /// In MEMORY.md
        #[arg(long, value_name = "N", default_value_t = Targets::default().memory)]
        max_memory: usize,
        /// In all of them together
        #[arg(long, value_name = "N", default_value_t = Targets::default().total)]
        max_total: usize,
    },
    /// Take back the last slim
    Undo(Where),
    /// Check that the engine is at work, and the host's settings
    Doctor,
}

/// The workspace that a command is about. In a chat it is always the agent's.
#[derive(Args)]
pub(super) struct Where {
    /// The workspace's folder [in OpenClaw, by default the agent's]
    pub(super) dir: Option<String>,
}

/// The session that a command is about. In a chat it is always that chat's.
#[derive(Args)]
pub(super) struct Which {
    /// The session's key [default: the main session]
    #[arg(long, value_name = "KEY")]
    pub(super) session: Option<String>,
}

fn budget() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(i64::from(*BUDGETS.start())..=i64::from(*BUDGETS.end()))
}
