//! The owner's rules that hold in every project.
//!
//! They are kept as a project of their own. A chat has a ledger for each of its projects, so there a line's session
//! is salted with the project that it came from, and only that ledger can give the line up.

use ilang::Field;

use crate::promote::supersedes;
use crate::{Project, ProjectLine, Source};

impl Project {
    /// Moves a rule of the project's to those for everywhere, and returns its id there.
    pub fn share_rule(&mut self, rule: u64, everywhere: &mut Self, salt: u64) -> Option<String> {
        self.move_rule(rule, everywhere, salt, "OR")
    }

    /// Moves a rule for everywhere into the project, and returns its id here. Only the owner can share it again.
    pub fn claim_rule(&mut self, rule: u64, everywhere: &mut Self, salt: u64) -> Option<String> {
        let id = everywhere.move_rule(rule, self, salt, "PR")?;
        everywhere.journal.struck.insert(rule);
        Some(id)
    }

    fn move_rule(&mut self, rule: u64, to: &mut Self, salt: u64, series: &str) -> Option<String> {
        let origin = self.journal.origins.get(&rule).copied();
        let line = self.remove(|_, line| line.is_rule() && line.fingerprint() == rule).pop()?;
        to.remove(|_, old| old.fingerprint() == rule || supersedes(&line, old));
        to.journal.struck.remove(&rule);
        to.journal.origins.extend(origin.map(|mut origin| {
            (origin.session, origin.promotion) = (origin.session ^ salt, to.journal.promotions);
            (rule, origin)
        }));
        to.add(line, series)
    }

    /// For the rules for everywhere: drops those that a session has given up, or lifted after message `since`.
    pub fn review(&mut self, source: Source, salt: u64, since: u32) {
        let source = &Source { id: source.id ^ salt, ..source };
        self.free_lost_lines(source);
        self.drop_abandoned(source);
        self.drop_retracted(source, since);
    }

    /// The project with the rules for everywhere before its own, but for those that were struck or restated in it.
    pub fn with(&self, everywhere: &Self) -> Self {
        let holds_here = |rule: &&ProjectLine| {
            let is_restated =
                |own: &ProjectLine| own.fingerprint() == rule.fingerprint() || supersedes(own, rule);
            rule.is_rule()
                && !self.journal.struck.contains(&rule.fingerprint())
                && !self.lines.iter().any(is_restated)
        };
        let mut joined = self.clone();
        for rule in everywhere.lines.iter().rev().filter(holds_here) {
            let mut shown = rule.clone();
            shown.extra_mut().push(Field::new("scope", "everywhere"));
            joined.lines.insert(0, shown);
            joined.journal.origins.extend(everywhere.origin(rule).map(|mut origin| {
                origin.promotion = self.journal.promotions;
                (rule.fingerprint(), origin)
            }));
        }
        joined
    }
}
