//! The topics that moved text is filed under, and the names of their files.

use crate::bootstrap::Bootstrap;
use crate::paths::MEMORY_FOLDER;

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

    /// The paths that its text from a file may have, without end: `memory/log.md`, `memory/log-2.md`…
    pub(crate) fn paths(self, file: Bootstrap) -> impl Iterator<Item = String> {
        let stem = self.stem(file);
        (1..)
            .map(move |number| if number == 1 { format!("{stem}.md") } else { format!("{stem}-{number}.md") })
    }

    /// The one that has this among its [`paths`](Self::paths).
    pub(crate) fn of_path(path: &str, file: Bootstrap) -> Option<Self> {
        let stem = path.strip_suffix(".md")?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
        Self::ALL.into_iter().find(|topic| topic.stem(file) == stem)
    }

    fn stem(self, file: Bootstrap) -> String {
        let source = file.name().trim_end_matches(".md").to_ascii_lowercase();
        match (file, self) {
            (Bootstrap::Memory, _) => format!("{MEMORY_FOLDER}/{}", self.name()),
            (Bootstrap::Tools, Self::Tools) => format!("{MEMORY_FOLDER}/tools-reference"),
            _ => format!("{MEMORY_FOLDER}/{source}-{}", self.name()),
        }
    }
}
