//! The topics that moved text is filed under.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    Projects,
    Lessons,
    People,
    Tools,
    Voice,
    Log,
    Notes,
}

impl Topic {
    pub(crate) const ALL: [Self; 7] =
        [Self::Projects, Self::Lessons, Self::People, Self::Tools, Self::Voice, Self::Log, Self::Notes];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Projects => "projects",
            Self::Lessons => "lessons",
            Self::People => "people",
            Self::Tools => "tools",
            Self::Voice => "voice",
            Self::Log => "log",
            Self::Notes => "notes",
        }
    }
}
