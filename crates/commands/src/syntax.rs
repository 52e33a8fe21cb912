//! The commands and their arguments. The doc comments are the help.

use bootstrap::Targets;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, value_parser};
use context::Prices;
use index::{BUDGETS, DEFAULT_BUDGET};
use plugin::host::Profile;

/// Where a command is typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Front {
    Standalone,
    OpenClaw,
    Chat,
}

impl Front {
    fn name(self) -> &'static str {
        ["session-index", "openclaw index", "/index"][self as usize]
    }

    /// Whether its help lists a command. A terminal runs the others too, and they say what they lack.
    pub(super) fn lists(self, command: &str) -> bool {
        match command {
            "audit" | "slim" | "undo" => true,
            "compact" | "parse" | "restore" | "replay" => self != Self::Chat,
            "status" | "show" | "preview" | "recall" | "project" | "editor" => self != Self::Standalone,
            "doctor" => self == Self::OpenClaw,
            _ => self == Self::Chat,
        }
    }

    /// Its grammar. Without OpenClaw there is no workspace to assume.
    pub(super) fn grammar(self) -> clap::Command {
        let line = CommandLine::command().mut_arg("agent", |agent| agent.hide(self != Self::OpenClaw));
        line.name(self.name()).bin_name(self.name()).mut_subcommands(|command| {
            let is_hidden = !self.lists(command.get_name());
            command.hide(is_hidden).mut_args(|argument| match self {
                Self::Standalone if argument.get_id() == "dir" => argument.required(true),
                _ => argument,
            })
        })
    }

    /// # Errors
    ///
    /// Bad usage is an error, and so is a request for the help or the version.
    pub(super) fn parse(self, words: &[String]) -> Result<CommandLine, clap::Error> {
        CommandLine::from_arg_matches(&self.grammar().try_get_matches_from(words)?)
    }
}

/// Compacts OpenClaw sessions into a small, sourced index
#[derive(Parser)]
#[command(
    version,
    no_binary_name = true,
    after_help = "FILE may be - for standard input. Exit codes: 0 success, 1 bad input, 2 bad usage."
)]
pub(super) struct CommandLine {
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// The agent that is meant [default: each of them, or the host's default one]
    #[arg(long, global = true, value_name = "ID")]
    pub(super) agent: Option<String>,
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(flatten)]
    OnFile(FileCommand),
    #[command(flatten)]
    OnSession(SessionCommand),
    #[command(flatten)]
    OnWorkspace(WorkspaceCommand),
    /// Check that the engine is at work, and the host's settings
    Doctor,
}

#[derive(Subcommand)]
pub(super) enum FileCommand {
    /// Print the index of a transcript
    Compact {
        /// A session's JSON lines or exported folder, or a JSON array of messages
        file: String,
        /// The most tokens that the index may take
        #[arg(long, value_name = "TOKENS", default_value_t = DEFAULT_BUDGET)]
        #[arg(value_parser = value_parser!(u32).range(i64::from(*BUDGETS.start())..=i64::from(*BUDGETS.end())))]
        budget: u32,
        /// Give more of the budget to this subject
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        focus: Option<String>,
        #[command(flatten)]
        editor: EditorArg,
    },
    /// Check an index and print its canonical form
    Parse {
        /// A text that holds an index
        file: String,
    },
    /// Print an index as the background of a new session
    Restore {
        /// A text that holds an index
        file: String,
        /// A project index, to stand before the session's
        #[arg(long, value_name = "FILE", allow_hyphen_values = true)]
        project: Option<String>,
    },
    /// Play a transcript through the plugin, and compare it with the stock engine
    Replay(ReplayArgs),
}

#[derive(Args)]
pub(super) struct ReplayArgs {
    /// A session's JSON lines or exported folder, or a JSON array of messages; in OpenClaw, also a session's key
    pub(super) file: String,
    /// How slim to keep the session
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    pub(super) profile: Profile,
    /// The prompt cache: its prices in plain tokens, and its lifetime
    #[arg(long, value_name = "READ,WRITE,MINUTES", default_value = "0.1,1.25,5", value_parser = prices)]
    pub(super) cache: Prices,
    /// Print the chart as SVG
    #[arg(long)]
    pub(super) svg: bool,
    /// Also write the chart and the index as a web page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<String>,
    #[command(flatten)]
    pub(super) editor: EditorArg,
}

#[derive(Subcommand)]
pub(super) enum SessionCommand {
    /// Size now, savings, last trigger and any fault
    Status(SessionArg),
    /// The index as it stands
    Show(SessionArg),
    /// What a new session in this project is given
    Preview(SessionArg),
    /// Keep a rule or a fact in every index
    Pin {
        /// The words to keep, or the id of a line that was struck or that the editor has ended
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Remove a pin, or strike a wrong line in this project
    Unpin {
        /// The line's id
        id: String,
    },
    /// Move a rule from this project to all of them, or back
    Move {
        /// The rule's id
        id: String,
    },
    /// Search what left the context, or read a reference
    Recall {
        /// Words to look for, or a reference such as m31
        #[arg(required = true)]
        query: Vec<String>,
        #[command(flatten)]
        session: SessionArg,
        /// Where in a reference's text to start, in bytes
        #[arg(long, value_name = "N", default_value_t = 0)]
        offset: usize,
    },
    /// Remove a text from all that is kept, after showing what matches
    Forget {
        /// The words to remove
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Turn the editor, the model that writes lines, on or off
    Editor {
        /// Without it, say how the editor stands
        #[arg(value_enum, ignore_case = true)]
        switch: Option<Switch>,
    },
    /// Make the next /new a clean slate
    Fresh,
    /// List the projects, or start, switch to, rename or archive one
    Project {
        /// A name, or `new NAME`, `rename [OLD] NEW` or `archive NAME`
        name: Vec<String>,
        #[command(flatten)]
        session: SessionArg,
    },
    /// Share this project with another of your agents
    Handover {
        /// The agent, and `off` to take it back
        to: Vec<String>,
    },
}

impl SessionCommand {
    /// The session that it names.
    pub(super) fn key(&self) -> Option<&str> {
        match self {
            Self::Status(session) | Self::Show(session) | Self::Preview(session) => session.key.as_deref(),
            Self::Recall { session, .. } | Self::Project { session, .. } => session.key.as_deref(),
            _ => None,
        }
    }
}

#[derive(Subcommand)]
pub(super) enum WorkspaceCommand {
    /// The bootstrap files against the host's limits
    Audit {
        #[command(flatten)]
        folder: FolderArg,
        /// Exit 1 if a file is over a limit
        #[arg(long)]
        check: bool,
    },
    /// Plan to move bulky sections out of the bootstrap files
    Slim {
        #[command(flatten)]
        folder: FolderArg,
        /// Carry the plan out
        #[arg(long)]
        apply: bool,
        /// The characters to aim for in each file
        #[arg(long, value_name = "N", default_value_t = Targets::USUAL.file)]
        max_file: usize,
        /// In MEMORY.md
        #[arg(long, value_name = "N", default_value_t = Targets::USUAL.memory)]
        max_memory: usize,
        /// In all of them together
        #[arg(long, value_name = "N", default_value_t = Targets::USUAL.total)]
        max_total: usize,
    },
    /// Take back the last slim
    Undo(FolderArg),
}

impl WorkspaceCommand {
    /// The folder that it names.
    pub(super) fn folder(&self) -> Option<&str> {
        let (Self::Audit { folder, .. } | Self::Slim { folder, .. } | Self::Undo(folder)) = self;
        folder.dir.as_deref()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Switch {
    On,
    Off,
}

#[derive(Args)]
pub(super) struct EditorArg {
    /// Let a model write lines: a shell command that reads a brief and prints the answer
    #[arg(long = "editor", value_name = "COMMAND")]
    pub(super) command: Option<String>,
}

#[derive(Args)]
pub(super) struct SessionArg {
    /// The session's key [default: the main session]
    #[arg(long = "session", value_name = "KEY")]
    pub(super) key: Option<String>,
}

#[derive(Args, Clone, Default)]
pub(super) struct FolderArg {
    /// The workspace's folder [in OpenClaw, by default the agent's]
    pub(super) dir: Option<String>,
}

fn prices(terms: &str) -> Result<Prices, &'static str> {
    match terms.split(',').map(|number| number.trim().parse().ok()).collect::<Vec<_>>()[..] {
        [Some(read), Some(write), Some(minutes)] => Prices::checked(read, write, minutes),
        _ => None,
    }
    .ok_or("give three numbers: READ above 0, WRITE no lower than that, and MINUTES")
}
