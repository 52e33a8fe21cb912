//! Judges again the lines that an earlier release labelled by guesswork.
//!
//! Such a line binds nobody from the moment that the project is read: it becomes a fact of low confidence. When its
//! session is next promoted, what the extractors make of the same message takes its place. If that message is gone,
//! the fact stays.

use std::collections::HashSet;

use ilang::Fact;

use crate::journal::Basis;
use crate::{Project, ProjectLine};

/// How the key of such a fact begins.
const UNCONFIRMED: &str = "unconfirmed ";

impl ProjectLine {
    pub(crate) fn is_unconfirmed(&self) -> bool {
        matches!(self, Self::Fact(fact) if fact.key.as_ref().is_some_and(|key| key.starts_with(UNCONFIRMED)))
    }
}

impl Project {
    /// Takes the label off each guessed line. Pins, lines written by hand and the agent's facts are no guesses.
    pub(crate) fn doubt_guesses(&mut self) {
        for line in &mut self.lines {
            let id = line.fingerprint();
            let Some(origin) = self.journal.origins.get_mut(&id) else { continue };
            let is_labelled = !matches!(line, ProjectLine::Fact(_) | ProjectLine::File(_));
            match origin.basis {
                Basis::Guess if is_labelled && origin.at > 0 => {
                    origin.basis = Basis::Doubted;
                    *line = ProjectLine::Fact(Fact {
                        key: Some(format!("{UNCONFIRMED}{}", line.kind().to_lowercase())),
                        value: Some(line.words().to_owned()),
                        conf: Some("low".to_owned()),
                        ..Fact::default()
                    });
                }
                // The owner has put it back, and it is theirs now.
                Basis::Doubted | Basis::Lost if is_labelled => drop(self.journal.origins.remove(&id)),
                _ => {}
            }
        }
    }

    /// Removes a session's doubted lines, and returns the messages that they came from. A session that no longer
    /// has those messages gives up none.
    pub(crate) fn reopen_guesses(&mut self, session: u64, has_sources: bool) -> HashSet<u32> {
        let doubted = self.journal.origins.values_mut();
        let doubted = doubted.filter(|origin| origin.session == session && origin.basis == Basis::Doubted);
        if !has_sources {
            doubted.for_each(|origin| origin.basis = Basis::Lost);
            return HashSet::new();
        }
        let sources = doubted.map(|origin| origin.at).collect();
        self.remove(|project, line| {
            project
                .origin(line)
                .is_some_and(|origin| origin.session == session && origin.basis == Basis::Doubted)
        });
        sources
    }
}
