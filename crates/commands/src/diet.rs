//! `audit`, `slim` and `undo`: the workspace's bootstrap files.

use bootstrap::{Audit, Limits, Operation, PathContent, SlimPlan, Snapshot, Standing, Targets};
use plugin::Chat;
use ports::{Files, Metadata, Result, fault};
use serde_json::Value;
use text::tokens;

use super::input::bad;
use super::report::Report;
use super::syntax::FolderArg;

/// The origins that the host trusts.
const TRUSTED: [&str; 2] = ["owner", "agent"];

/// A workspace, and the limits that its host holds it to.
pub(super) struct Workspace<'a> {
    files: &'a dyn Files,
    folder: String,
    limits: Limits,
    is_injection_off: bool,
    state_dir: Option<String>,
}

impl<'a> Workspace<'a> {
    /// The one that was named, or else the agent's. Without a host the limits are the defaults.
    pub(super) fn new(files: &'a dyn Files, chat: Option<&Chat>, named: FolderArg) -> Result<Self> {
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

    pub(super) fn audit(&self) -> Result<Audit> {
        Ok(bootstrap::audit(&self.as_the_host_sees()?, self.limits, tokens::estimate))
    }

    pub(super) fn slim(&self, targets: Targets, apply: bool, tracked_too: bool) -> Result<Report> {
        let mut snapshot = self.as_the_host_sees()?;
        if tracked_too {
            snapshot.standing.vouched_for.clear();
        }
        let seen = self.files.seen_by_git(&self.folder, &bootstrap::paths_for_git(&snapshot));
        snapshot.standing.seen_by_git = seen.map_err(|reason| {
            bad(
                &self.folder,
                format!("git cannot say which files it ignores ({reason}), so nothing was slimmed"),
            )
        })?;
        let plan =
            bootstrap::slim(&snapshot, self.limits, targets).map_err(|error| bad(&self.folder, error))?;
        if apply {
            self.apply(&plan)?;
        }
        Ok(Report::new(if apply { plan.render_applied() } else { plan.render_preview() }.trim_end(), &plan))
    }

    pub(super) fn undo(&self) -> Result<Report> {
        let undo = bootstrap::undo(&self.snapshot()?).map_err(|error| bad(&self.folder, error))?;
        if let Some((_, path)) = self.carry_out(&undo.operations)? {
            let reason =
                format!("{path} changed while the undo ran, so it stopped partway, with nothing lost");
            return Err(bad(&self.folder, reason));
        }
        Ok(Report::new(undo.render().trim_end(), &undo))
    }

    fn snapshot(&self) -> Result<Snapshot> {
        let mut snapshot = Snapshot::default();
        while let wanted @ [_, ..] = &snapshot.wanted()[..] {
            for path in wanted {
                let content = self.look_at(path, &mut snapshot.standing);
                snapshot.insert(path, content.unwrap_or_else(|fault| PathContent::Unreadable(fault.0)));
            }
        }
        if snapshot.exists() { Ok(snapshot) } else { Err(bad(&self.folder, "no such folder")) }
    }

    /// A snapshot with what the host makes of the files.
    fn as_the_host_sees(&self) -> Result<Snapshot> {
        let mut snapshot = self.snapshot()?;
        let standing = &mut snapshot.standing;
        standing.is_injection_off = self.is_injection_off;
        match self.files.origins(&self.folder, self.state_dir.as_deref()) {
            Ok(origins) => {
                for (path, origin) in origins {
                    let is_trusted = TRUSTED.contains(&origin.as_str());
                    let list = if is_trusted { &mut standing.vouched_for } else { &mut standing.distrusted };
                    list.push(path);
                }
            }
            Err(fault) => standing.trust_unknown = Some(fault.0),
        }
        Ok(snapshot)
    }

    fn look_at(&self, path: &str, standing: &mut Standing) -> Result<PathContent> {
        let Some(Metadata { names, link, owner, links, .. }) = self.files.inspect(&self.folder, path)? else {
            return Ok(PathContent::Missing);
        };
        standing.user_owned.extend((owner != 0).then(|| path.to_owned()));
        if let Some(names) = names {
            return Ok(PathContent::Folder { names, link });
        }
        standing.hard_linked.extend((links > 1).then(|| path.to_owned()));
        Ok(PathContent::File { bytes: self.files.bytes(&self.folder, path)?.unwrap_or_default(), link })
    }

    fn apply(&self, plan: &SlimPlan) -> Result<()> {
        let Some((done, path)) = self.carry_out(&plan.operations)? else { return Ok(()) };
        let back = plan.abandon(done, &self.snapshot()?);
        let is_back = !back.is_empty() && self.carry_out(&back)?.is_none();
        let state = if is_back { "nothing was slimmed" } else { "it stopped partway, with nothing lost" };
        Err(bad(&self.folder, format!("{path} changed while the slim ran, so {state}; run it again")))
    }

    /// Stops at a file that has changed since the plan was made, and then returns how many operations were done,
    /// and its path.
    fn carry_out<'b>(&self, operations: &'b [Operation]) -> Result<Option<(usize, &'b str)>> {
        for (done, operation) in operations.iter().enumerate() {
            let changed = self.perform(operation).map_err(|reason| {
                bad(&self.folder, format!("{reason}; nothing is lost, and `undo` puts back what was changed"))
            })?;
            if let Some(path) = changed {
                return Ok(Some((done, path)));
            }
        }
        Ok(None)
    }

    /// Returns the file's path if it has changed, so that the operation was not done.
    fn perform<'b>(&self, operation: &'b Operation) -> Result<Option<&'b str>> {
        let Self { files, folder, .. } = self;
        match operation {
            Operation::Replace { path, old, text } => {
                return Ok((!self.replace(path, old, text)?).then_some(path));
            }
            Operation::Discard { path, old } => {
                return Ok((!files.discard(folder, path, old)?).then_some(path));
            }
            Operation::Write { path, text } => files.write(folder, path, text)?,
            Operation::Create { path, text, mode_of } => files.create(folder, path, text, mode_of)?,
            Operation::MakeFolder { path, owner_of } => files.make_folder(folder, path, owner_of)?,
            Operation::RemoveFile { path } => files.remove_file(folder, path)?,
            Operation::RemoveFolder { path } => files.remove_folder(folder, path)?,
        }
        Ok(None)
    }

    /// Returns whether the file was replaced. The agent takes no lock, so it may write to the displaced file: lines
    /// that it adds there are carried over, and any other edit is put back in place of `text`.
    fn replace(&self, path: &str, old: &str, text: &str) -> Result<bool> {
        let Self { files, folder, .. } = self;
        let Some(displaced) = files.replace(folder, path, old, text)? else { return Ok(false) };
        let displaced = String::from_utf8_lossy(&displaced);
        let added = match displaced.strip_prefix(old) {
            Some("") => return Ok(true),
            Some(added) => added,
            None if self.replace(path, text, &displaced)? => return Ok(false),
            // Both files have been edited, so both are kept.
            None => &displaced,
        };
        let gap = if text.ends_with('\n') || added.starts_with(['\r', '\n']) { "" } else { "\n" };
        files.append(folder, path, &format!("{gap}{added}")).map(|()| true)
    }
}
