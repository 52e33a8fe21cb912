//! `audit`, `slim` and `undo`: the workspace's bootstrap files.

use bootstrap::{Audit, Limits, Operation, PathContent, Snapshot, Targets};
use text::tokens;

use super::input::bad;
use super::report::Report;
use super::syntax::FolderArg;
use crate::fault::{Result, fault};
use crate::host::Host;
use crate::ports::{Files, Metadata};

/// A workspace, and the limits that its host holds it to.
pub(super) struct Workspace<'a> {
    files: &'a dyn Files,
    folder: String,
    limits: Limits,
}

impl<'a> Workspace<'a> {
    /// The one that was named, or else the agent's. Without a host the limits are the defaults.
    pub(super) fn new(files: &'a dyn Files, host: Option<Host>, named: FolderArg) -> Result<Self> {
        let folder = named.dir.or_else(|| host?.facts.workspace_dir.clone());
        let config = host.map(|host| (host.config)()).unwrap_or_default();
        let limits =
            Limits::from_config(&config, host.and_then(|host| host.facts.session_key.split(':').nth(1)));
        Ok(Self { files, folder: folder.ok_or_else(|| fault!("name the workspace's folder"))?, limits })
    }

    pub(super) fn audit(&self) -> Result<Audit> {
        Ok(bootstrap::audit(&self.snapshot()?, self.limits, tokens::estimate))
    }

    pub(super) fn slim(&self, targets: Targets, apply: bool) -> Result<Report> {
        let plan = bootstrap::slim(&self.snapshot()?, self.limits, targets)
            .map_err(|error| bad(&self.folder, error))?;
        if apply {
            self.carry_out(&plan.operations)?;
        }
        Ok(Report::new(if apply { plan.render_applied() } else { plan.render_preview() }.trim_end(), &plan))
    }

    pub(super) fn undo(&self) -> Result<Report> {
        let undo = bootstrap::undo(&self.snapshot()?).map_err(|error| bad(&self.folder, error))?;
        self.carry_out(&undo.operations)?;
        Ok(Report::new(undo.render().trim_end(), &undo))
    }

    fn snapshot(&self) -> Result<Snapshot> {
        let mut snapshot = Snapshot::default();
        while let wanted @ [_, ..] = &snapshot.wanted()[..] {
            for path in wanted {
                snapshot.insert(
                    path,
                    self.look_at(path).unwrap_or_else(|fault| PathContent::Unreadable(fault.0)),
                );
            }
        }
        if snapshot.exists() { Ok(snapshot) } else { Err(bad(&self.folder, "no such folder")) }
    }

    fn look_at(&self, path: &str) -> Result<PathContent> {
        Ok(match self.files.inspect(&self.folder, path)? {
            None => PathContent::Missing,
            Some(Metadata { names: Some(names), link, .. }) => PathContent::Folder { names, link },
            Some(Metadata { link, .. }) => {
                PathContent::File { bytes: self.files.bytes(&self.folder, path)?.unwrap_or_default(), link }
            }
        })
    }

    fn carry_out(&self, operations: &[Operation]) -> Result<()> {
        let Self { files, folder, .. } = self;
        let done = operations.iter().try_for_each(|operation| match operation {
            Operation::Write { path, text } => files.write(folder, path, text),
            Operation::Create { path, text, mode_of } => files.create(folder, path, text, mode_of),
            Operation::RemoveFile { path } => files.remove_file(folder, path),
            Operation::RemoveFolder { path } => files.remove_folder(folder, path),
        });
        done.map_err(|reason| {
            bad(folder, format!("{reason}; nothing is lost, and `undo` puts back what was changed"))
        })
    }
}
