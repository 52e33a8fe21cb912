//! Tells what has happened to a project's file since we last saw it.
//!
//! Each write leaves a revision in the file's META. If that is still there, a missing line was deleted by hand. If
//! another is, this is another copy of the file, from git or a backup, and it says nothing of what the owner wants.

use std::collections::BTreeSet;

use ilang::{Field, ProjectIndex};
use text::secrets;

use crate::{Project, ProjectJournal, ProjectLine};

const REVISION: &str = "rev";
/// How many ended lines are known again in an older copy.
const MAX_ENDED: usize = 500;

impl Project {
    /// Joins a file and its journal. A line may be missing from a file that is not whole only because it could not
    /// be read. Also returns whether the file is another copy.
    pub(crate) fn new(mut file: ProjectIndex, mut journal: ProjectJournal, is_whole: bool) -> (Self, bool) {
        let revision = file.meta.extra.extract_if(.., |field| field.key == REVISION).last();
        let revision = revision.map(|field| field.value);
        let is_other_copy = revision != journal.revision;
        journal.revision = revision;

        let lines = ProjectLine::take_all(&mut file);
        let present: BTreeSet<u64> = lines.iter().map(ProjectLine::fingerprint).collect();
        let unsettled = std::mem::take(&mut journal.unsettled);
        let missing = journal.origins.extract_if(.., |line, _| !present.contains(line));
        let missing = missing.filter(|(line, _)| !unsettled.contains(line));
        if is_whole && !is_other_copy {
            journal.struck.extend(missing.map(|(line, _)| line));
            // Writing a line back in takes its deletion back.
            journal.struck.retain(|line| !present.contains(line));
            journal.ended.retain(|line| !present.contains(line));
        } else {
            journal.absent.extend(missing);
        }
        journal.origins.extend(journal.absent.extract_if(.., |line, _| present.contains(line)));
        (Self { frame: file, lines, journal }, is_other_copy)
    }

    /// Takes out of another copy the lines that have been struck, or have ended, since it was made.
    pub(crate) fn drop_outdated(&mut self) {
        self.remove(|Self { journal, .. }, line| {
            let id = line.fingerprint();
            journal.struck.contains(&id) || journal.ended.contains(&id) && !journal.origins.contains_key(&id)
        });
    }

    /// Masks the secrets that an earlier release left in our lines.
    pub(crate) fn mask_secrets(&mut self) {
        for line in self.lines.iter_mut().filter(|line| !matches!(line, ProjectLine::File(_))) {
            let (id, masked) = (line.fingerprint(), secrets::mask(line.words()));
            if masked != line.words()
                && let Some(origin) = self.journal.origins.remove(&id)
            {
                *line.words_mut() = Some(masked);
                self.journal.origins.insert(line.fingerprint(), origin);
            }
        }
    }

    /// The index to write in place of an earlier state's, with a new revision.
    pub(crate) fn revise(&mut self, earlier: &Self) -> ProjectIndex {
        let journal = &mut self.journal;
        journal.ended.retain(|line| !journal.origins.contains_key(line));
        journal
            .ended
            .extend(earlier.journal.origins.keys().filter(|line| !journal.origins.contains_key(line)));
        journal.ended.drain(..journal.ended.len().saturating_sub(MAX_ENDED));

        let lines = self.lines.iter().map(ProjectLine::fingerprint).fold(0, u64::wrapping_add);
        let revision = format!("{:06x}", text::hash(&lines.to_le_bytes()) >> 40);
        let mut index = self.index();
        index.meta.extra.push(Field::new(REVISION, &*revision));
        self.journal.revision = Some(revision);
        index
    }
}
