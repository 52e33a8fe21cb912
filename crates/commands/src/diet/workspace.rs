//! Audits a workspace, and plans its slims and their undoing.

use bootstrap::{Audit, Limits, Operation, SlimPlan, Snapshot, Targets, Undo};
use plugin::Chat;
use ports::{Files, Result, fault};
use serde_json::Value;
use text::tokens;

use crate::input::bad;
use crate::report::Report;
use crate::survey::survey;
use crate::syntax::FolderArg;
use crate::work::Work;

/// The origins that the host trusts.
const TRUSTED: [&str; 2] = ["owner", "agent"];

/// A workspace, and the limits that its host holds it to.
pub(crate) struct Workspace<'a> {
    files: &'a dyn Files,
    folder: String,
    limits: Limits,
    is_injection_off: bool,
    state_dir: Option<String>,
}

impl<'a> Workspace<'a> {
    /// The one that was named, or else the agent's. Without a host the limits are the defaults.
    pub(crate) fn new(files: &'a dyn Files, chat: Option<&Chat>, named: FolderArg) -> Result<Self> {
        let folder = named.dir.or_else(|| chat?.workspace().map(str::to_owned));
        let (config, agent) = chat.map_or((&Value::Null, None), |chat| (chat.config(), chat.agent()));
        Ok(Self {
            files,
            folder: folder.ok_or_else(|| fault!("name the workspace's folder"))?,
            limits: Limits::from_config(config, agent),
            is_injection_off: bootstrap::is_injection_off(config, agent),
            state_dir: chat.map(|chat| chat.host.facts.state_dir.clone()),
        })
    }

    pub(crate) fn audit(&self) -> Result<Audit> {
        Ok(bootstrap::audit(&self.as_the_host_sees()?, self.limits, tokens::estimate))
    }

    pub(crate) fn slim(&self, targets: Targets, apply: bool) -> Result<Report> {
        let (plan, work) = self.plan_slim(targets)?;
        let text = if apply { plan.render_applied() } else { plan.render_preview() };
        let edit = if apply { work.run(self.files)? } else { None };
        Ok(Report { edit, ..Report::new(text.trim_end(), &plan) })
    }

    pub(crate) fn undo(&self) -> Result<Report> {
        let (undo, work) = self.plan_undo()?;
        Ok(Report { edit: work.run(self.files)?, ..Report::new(undo.render().trim_end(), &undo) })
    }

    pub(super) fn plan_slim(&self, targets: Targets) -> Result<(SlimPlan, Work)> {
        let mut snapshot = self.as_the_host_sees()?;
        let seen = self.files.seen_by_git(&self.folder, &bootstrap::paths_for_git(&snapshot));
        snapshot.standing.seen_by_git = seen.map_err(|reason| {
            bad(
                &self.folder,
                format!("git cannot say which files it ignores ({reason}), so nothing was slimmed"),
            )
        })?;
        let plan =
            bootstrap::slim(&snapshot, self.limits, targets).map_err(|error| bad(&self.folder, error))?;
        let work = self.work(&plan.operations, snapshot, true);
        Ok((plan, work))
    }

    pub(super) fn plan_undo(&self) -> Result<(Undo, Work)> {
        let snapshot = self.as_the_host_sees()?;
        let undo = bootstrap::undo(&snapshot).map_err(|error| bad(&self.folder, error))?;
        let work = self.work(&undo.operations, snapshot, false);
        Ok((undo, work))
    }

    fn work(&self, operations: &[Operation], snapshot: Snapshot, is_slim: bool) -> Work {
        Work {
            folder: self.folder.clone(),
            operations: operations.to_vec(),
            tracked: snapshot.standing.vouched_for,
            is_slim,
        }
    }

    /// A snapshot with what the host makes of the files.
    fn as_the_host_sees(&self) -> Result<Snapshot> {
        let mut snapshot = survey(self.files, &self.folder)?;
        let standing = &mut snapshot.standing;
        (standing.is_injection_off, standing.has_hosts_tools) =
            (self.is_injection_off, self.state_dir.is_some());
        match self.files.origins(&self.folder, self.state_dir.as_deref()) {
            Ok(origins) => {
                for (path, origin, is_unchanged) in origins {
                    if !TRUSTED.contains(&origin.as_str()) {
                        standing.distrusted.push(path);
                    } else if is_unchanged {
                        // One that has been changed from outside would be distrusted for an edit by the host's tool.
                        standing.vouched_for.push(path);
                    }
                }
            }
            Err(fault) => standing.trust_unknown = Some(fault.0),
        }
        Ok(snapshot)
    }
}
