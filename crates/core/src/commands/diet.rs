//! `audit`, `slim` and `undo`: the workspace's bootstrap files.

use bootstrap::{Audit, Entry, Limits, Operation, Snapshot, Targets};
use text::tokens;

use super::Report;
use super::files::bad;
use crate::protocol::{Change, Flow, Found, Io};

/// A workspace, and the limits that its host holds it to.
pub(super) struct Workspace<'a> {
    pub(super) folder: &'a str,
    pub(super) limits: Limits,
}

impl Workspace<'_> {
    fn snapshot(&self, io: &mut Io) -> Flow<Snapshot> {
        let mut snapshot = Snapshot::default();
        while let wanted @ [_, ..] = &snapshot.wanted()[..] {
            for path in wanted {
                let entry = match io.inspect(self.folder, path, true)? {
                    Ok(None) => Entry::Missing,
                    Ok(Some(Found { names: Some(names), link, .. })) => Entry::Folder { names, link },
                    Ok(Some(Found { bytes, link, .. })) => {
                        Entry::File { bytes: bytes.unwrap_or_default().into_vec(), link }
                    }
                    Err(reason) => Entry::Unreadable(reason),
                };
                snapshot.insert(path, entry);
            }
        }
        if snapshot.exists() { Ok(snapshot) } else { Err(bad(self.folder, "no such folder")) }
    }

    pub(super) fn audit(&self, io: &mut Io) -> Flow<Audit> {
        Ok(bootstrap::audit(&self.snapshot(io)?, self.limits, tokens::estimate))
    }

    pub(super) fn report(&self, io: &mut Io, check: bool, is_chat: bool) -> Flow<Report> {
        let audit = self.audit(io)?;
        let text = if is_chat { audit.render_short() } else { audit.render() };
        Ok(Report { is_flawed: check && audit.is_over, ..Report::new(text.trim_end(), &audit) })
    }

    pub(super) fn slim(&self, io: &mut Io, targets: Targets, apply: bool) -> Flow<Report> {
        let plan = bootstrap::slim(&self.snapshot(io)?, self.limits, targets)
            .map_err(|error| bad(self.folder, error))?;
        if apply {
            self.carry_out(io, &plan.operations)?;
        }
        Ok(Report::new(if apply { plan.render_applied() } else { plan.render_preview() }.trim_end(), &plan))
    }

    pub(super) fn undo(&self, io: &mut Io) -> Flow<Report> {
        let undo = bootstrap::undo(&self.snapshot(io)?).map_err(|error| bad(self.folder, error))?;
        self.carry_out(io, &undo.operations)?;
        Ok(Report::new(undo.render().trim_end(), &undo))
    }

    fn carry_out(&self, io: &mut Io, operations: &[Operation]) -> Flow<()> {
        let changes = operations.iter().cloned().map(|operation| match operation {
            Operation::Write { path, text } => Change::Write { path, text },
            Operation::Create { path, text, mode_of } => Change::Create { path, text, mode_of },
            Operation::RemoveFile { path } => Change::RemoveFile { path },
            Operation::RemoveFolder { path } => Change::RemoveFolder { path },
        });
        let stopped = |reason| {
            bad(self.folder, format!("{reason}; nothing is lost, and `undo` puts back what was changed"))
        };
        io.changes(self.folder, changes.collect())?.map_err(stopped)
    }
}
