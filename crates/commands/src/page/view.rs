//! What the page shows. Its script only draws these.

#![expect(missing_docs, reason = "a field is explained only where its name does not")]

use context::{Costs, TurnSize};
use serde::Serialize;

/// Declares types that the page's script is given.
macro_rules! shown {
    ($($item:item)*) => {$(
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
        $item
    )*};
}

shown! {
    /// All that one address shows.
    #[serde(tag = "type")]
    pub enum View {
        Home { agents: Vec<AgentView> },
        Chat { chat: Box<ChatView> },
        Project { name: String, agent: String, lines: Vec<LineView>, warnings: Vec<String> },
        Search { query: String, hits: Vec<HitView> },
        Message { source: SourceView },
        /// With its HTTP status.
        Failure { status: u16, text: String },
    }

    /// One agent's chats, latest first, its projects and its bootstrap files.
    pub struct AgentView {
        pub id: String,
        pub chats: Vec<ChatSummary>,
        /// How many older chats are not listed.
        pub other_chats: usize,
        pub projects: Vec<ProjectSummary>,
        /// Each file, and last all of them together.
        pub files: Vec<FileSize>,
        pub warnings: Vec<String>,
    }

    pub struct ChatSummary {
        pub key: String,
        pub project: Option<String>,
        pub last_used: Option<i64>,
        pub history: u32,
        pub cuts: u32,
        /// There are none where a vendor's command line keeps the history.
        pub savings: Option<Savings>,
    }

    /// In plain tokens of input.
    pub struct Savings {
        pub costs: Costs,
        pub editor: u64,
        /// Stock's cost, less ours and the editor's.
        pub net: i64,
    }

    pub struct ProjectSummary {
        pub name: String,
        pub is_archived: bool,
    }

    /// In characters, as the host counts them.
    pub struct FileSize {
        pub name: String,
        pub size: usize,
        pub limit: usize,
        pub is_cut: bool,
    }

    pub struct ChatView {
        pub summary: ChatSummary,
        /// Whether there is no gateway behind the page.
        pub is_replay: bool,
        pub turns: Vec<TurnSize>,
        pub lines: Vec<LineView>,
        /// The index to the byte, as the next cut would give it.
        pub text: String,
        pub last_cut: Option<CutView>,
        /// The lines that the editor has closed.
        pub closed: Vec<LineView>,
        pub warnings: Vec<String>,
    }

    pub struct CutView {
        pub time: Option<i64>,
        pub before: u32,
        pub after: u32,
        /// How many exchanges went, and the prompts of the last of them.
        pub exchanges: usize,
        pub prompts: Vec<SourceView>,
    }

    pub struct LineView {
        pub section: String,
        /// What `/index unpin` takes.
        pub handle: Option<String>,
        pub words: String,
        pub kind: LineKind,
        /// A pin has none, and a message may have expired.
        pub source: Option<SourceView>,
    }

    /// Whose words a line's are.
    pub enum LineKind {
        Quotation,
        /// It was read from a tool's call or result.
        Tool,
        Editor,
        Pin,
    }

    /// A stretch of a message, masked.
    pub struct SourceView {
        pub chat: String,
        pub name: String,
        pub caption: String,
        pub text: String,
        /// Where the rest starts, if there is more.
        pub next: Option<usize>,
    }

    pub struct HitView {
        pub chat: String,
        pub name: String,
        pub caption: String,
        pub snippet: String,
    }
}

impl Savings {
    pub(super) fn new(costs: Costs, editor: u64) -> Self {
        Self { costs, editor, net: costs.stock.cast_signed() - (costs.plugin + editor).cast_signed() }
    }
}
