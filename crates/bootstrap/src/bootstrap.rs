//! The files that count against the targets, and who is shown each.

/// A file that is injected, or in the case of TOOLS.md will be once the host folds it into AGENTS.md.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bootstrap {
    Agents,
    Soul,
    Identity,
    User,
    Memory,
    Tools,
}

impl Bootstrap {
    /// In the host's order.
    pub(crate) const ALL: [Self; 6] =
        [Self::Agents, Self::Soul, Self::Identity, Self::User, Self::Memory, Self::Tools];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|file| file.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Agents => "AGENTS.md",
            Self::Soul => "SOUL.md",
            Self::Identity => "IDENTITY.md",
            Self::User => "USER.md",
            Self::Memory => "MEMORY.md",
            Self::Tools => "TOOLS.md",
        }
    }

    /// Whether every session that is shown `other` is shown this file too. Subagents get AGENTS.md alone, and
    /// groups and cron jobs get all but MEMORY.md.
    pub(crate) fn covers(self, other: Self) -> bool {
        match self {
            Self::Agents => true,
            Self::Soul | Self::Identity | Self::User => !matches!(other, Self::Agents | Self::Tools),
            Self::Memory | Self::Tools => self == other,
        }
    }
}
