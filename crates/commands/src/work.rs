//! Carries out the operations of a slim or an undo.

use bootstrap::Operation;
use ports::{Fault, Files, Result};
use serde::{Deserialize, Serialize};

use crate::input::bad;
use crate::survey::survey;

/// The operations that are still to do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Work {
    pub(super) folder: String,
    pub(super) operations: Vec<Operation>,
    /// The files that only the host's own tool may change.
    pub(super) tracked: Vec<String>,
    pub(super) is_slim: bool,
}

/// A change to a file that the host trusts for as long as only its own tools write it. The host's `edit` tool is to
/// make it, and [`host_edited`] goes on from there. Until then, the command's result is not to be shown.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct HostEdit {
    folder: String,
    path: String,
    old_text: String,
    new_text: String,
    #[serde(with = "plugin::opaque")]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    work: Work,
}

/// Takes an edit back from the host, with the reason if it has failed, and returns the next.
pub fn host_edited(files: &dyn Files, edit: HostEdit, failure: Option<&str>) -> Result<Option<HostEdit>> {
    let HostEdit { mut work, path, .. } = edit;
    if let Some(reason) = failure {
        // Its further lines quote the file.
        let reason = reason.lines().next().unwrap_or_default();
        return Err(work.give_up(files, &format!("OpenClaw could not edit {path} ({reason})"))?);
    }
    work.operations.remove(0);
    work.run(files)
}

impl Work {
    /// Goes on until all is done, or the host is needed.
    pub(super) fn run(mut self, files: &dyn Files) -> Result<Option<HostEdit>> {
        while let Some(operation) = self.operations.first() {
            if let Operation::Replace { path, old, text } = operation
                && self.tracked.contains(path)
            {
                // The tool keeps a byte order mark to itself.
                let [old_text, new_text] =
                    [old, text].map(|text| text.trim_start_matches('\u{feff}').to_owned());
                return Ok(Some(HostEdit {
                    folder: self.folder.clone(),
                    path: path.clone(),
                    old_text,
                    new_text,
                    work: self,
                }));
            }
            let changed = self.perform(files, operation).map_err(|reason| {
                bad(&self.folder, format!("{reason}; nothing is lost, and `undo` puts back what was changed"))
            })?;
            if let Some(path) = changed {
                let cause =
                    format!("{path} changed while the {} ran", if self.is_slim { "slim" } else { "undo" });
                return Err(self.give_up(files, &cause)?);
            }
            self.operations.remove(0);
        }
        Ok(None)
    }

    /// A slim takes itself back, if it can at once.
    fn give_up(self, files: &dyn Files, cause: &str) -> Result<Fault> {
        let folder = self.folder.clone();
        let operations = if self.is_slim {
            bootstrap::abandon(&self.operations, &survey(files, &folder)?)
        } else {
            Vec::new()
        };
        let is_back = !operations.is_empty()
            && matches!(Self { operations, is_slim: false, ..self }.run(files), Ok(None));
        let state = if is_back { "nothing was slimmed" } else { "it stopped partway, with nothing lost" };
        Ok(bad(&folder, format!("{cause}, so {state}; run it again")))
    }

    /// Returns the file's path if it has changed, so that the operation was not done.
    fn perform<'b>(&self, files: &dyn Files, operation: &'b Operation) -> Result<Option<&'b str>> {
        let folder = &self.folder;
        match operation {
            Operation::Replace { path, old, text } => {
                return Ok((!self.replace(files, path, old, text)?).then_some(path));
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
    fn replace(&self, files: &dyn Files, path: &str, old: &str, text: &str) -> Result<bool> {
        let folder = &self.folder;
        let Some(displaced) = files.replace(folder, path, old, text)? else { return Ok(false) };
        let displaced = String::from_utf8_lossy(&displaced);
        let added = match displaced.strip_prefix(old) {
            Some("") => return Ok(true),
            Some(added) => added,
            None if self.replace(files, path, text, &displaced)? => return Ok(false),
            // Both files have been edited, so both are kept.
            None => &displaced,
        };
        let gap = if text.ends_with('\n') || added.starts_with(['\r', '\n']) { "" } else { "\n" };
        files.append(folder, path, &format!("{gap}{added}")).map(|()| true)
    }
}
