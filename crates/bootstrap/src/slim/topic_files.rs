//! The topic files: their names and their content.
//!
//! Each takes text from one bootstrap file only. So no pointer in a file that groups are shown leads to
//! anything from MEMORY.md, and each can have the mode of its source.

use std::collections::BTreeSet;

use super::file_plan::SectionMove;
use crate::backup::NewFile;
use crate::bootstrap::Bootstrap;
use crate::markdown::{BlockKind, Excerpt};
use crate::outline::{MovablePart, Outline};
use crate::paths::MEMORY_FOLDER;
use crate::snapshot::Snapshot;
use crate::topic::Topic;

pub(super) struct TopicFiles {
    /// The names already in the folder, in lower case, since some file systems ignore case.
    taken: BTreeSet<String>,
    files: Vec<NewFile>,
}

/// Where each topic of one bootstrap file goes.
pub(super) struct TopicPaths([String; Topic::ALL.len()]);

impl TopicPaths {
    pub(super) fn of(&self, topic: Topic) -> &str {
        &self.0[topic as usize]
    }
}

impl TopicFiles {
    pub(super) fn new(snapshot: &Snapshot) -> Self {
        let taken = snapshot.names(MEMORY_FOLDER).iter().map(|name| name.to_ascii_lowercase()).collect();
        Self { taken, files: Vec::new() }
    }

    pub(super) fn paths(&self, file: Bootstrap) -> TopicPaths {
        TopicPaths(Topic::ALL.map(|topic| self.path(file, topic)))
    }

    fn path(&self, file: Bootstrap, topic: Topic) -> String {
        let stem = match (file, topic) {
            (Bootstrap::Memory, _) => topic.name().to_owned(),
            (Bootstrap::Tools, Topic::Tools) => "tools-reference".to_owned(),
            _ => format!("{}-{}", file.name().trim_end_matches(".md").to_ascii_lowercase(), topic.name()),
        };
        let mut names = (1..)
            .map(|number| if number == 1 { format!("{stem}.md") } else { format!("{stem}-{number}.md") });
        format!("{MEMORY_FOLDER}/{}", names.find(|name| !self.taken.contains(name)).unwrap_or_default())
    }

    /// Adds parts to their topic files.
    pub(super) fn store(&mut self, outline: &Outline, parts: &[&MovablePart]) -> Vec<SectionMove> {
        for topic in Topic::ALL {
            let parts: Vec<&MovablePart> = parts.iter().copied().filter(|part| part.topic == topic).collect();
            if !parts.is_empty() {
                let file = self.file(outline, topic);
                file.text.extend([outline.document.newline, &copy(outline, &parts)]);
            }
        }
        let paths = self.paths(outline.file);
        let describe = |part: &&MovablePart| SectionMove {
            section: part.title(&outline.document),
            size: outline.document.length(part.blocks.clone()),
            to: paths.of(part.topic).to_owned(),
            passages_kept: part.blocks.clone().filter(|&index| outline.pins[index].is_some()).count(),
        };
        parts.iter().map(describe).collect()
    }

    fn file(&mut self, outline: &Outline, topic: Topic) -> &mut NewFile {
        let (path, source) = (self.path(outline.file, topic), outline.file.name());
        let index = self.files.iter().position(|file| file.path == path).unwrap_or_else(|| {
            let privacy = if outline.file == Bootstrap::Memory { " (private, as that file is)" } else { "" };
            let text =
                format!("# Moved from {source}: {}{privacy}{}", topic.name(), outline.document.newline);
            self.files.push(NewFile { path, text, source });
            self.files.len() - 1
        });
        &mut self.files[index]
    }

    pub(super) fn into_files(self) -> Vec<NewFile> {
        self.files
    }
}

/// The parts word for word, under the headings that they stood under.
fn copy(outline: &Outline, parts: &[&MovablePart]) -> String {
    let document = &outline.document;
    let mut copied = vec![false; document.blocks.len()];
    for index in parts.iter().flat_map(|part| part.blocks.clone()) {
        copied[index] = document.blocks[index].kind != BlockKind::Pointer;
    }
    document.keep_ancestors(&mut copied);
    let mut excerpt = Excerpt::new(document);
    let is_copied = |&index: &usize| copied[index] && document.title != Some(index);
    (0..copied.len()).filter(is_copied).for_each(|index| excerpt.block(index));
    excerpt.finish()
}
