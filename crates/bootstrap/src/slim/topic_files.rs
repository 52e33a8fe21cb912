//! The topic files: which are in use, and what is added to them.
//!
//! Each takes text from one bootstrap file only. So no pointer in a file that groups are shown leads to
//! anything from MEMORY.md, and each can have the mode of its source.

use std::collections::HashSet;

use super::file_plan::SectionMove;
use super::pointer::Pointer;
use crate::backup::Addition;
use crate::bootstrap::Bootstrap;
use crate::markdown::BlockKind;
use crate::outline::{MovablePart, Outline};
use crate::paths::MEMORY_FOLDER;
use crate::snapshot::Snapshot;
use crate::standing::lists;
use crate::topic::Topic;

/// A file of so many bytes takes no more, and the next one points to it.
const FULL: usize = 200_000;

pub(super) struct TopicFiles<'a> {
    snapshot: &'a Snapshot,
    additions: Vec<Addition<'a>>,
}

/// How one bootstrap file stands to its topic files.
pub(super) struct Filing<'a> {
    paths: [String; Topic::ALL.len()],
    /// Those that earlier slims left in it, in order.
    pub(super) pointers: Vec<Pointer<'a>>,
    /// For each block, whether they have its lines already.
    pub(super) is_filed: Vec<bool>,
}

impl Filing<'_> {
    /// Where a topic's text goes.
    pub(super) fn path(&self, topic: Topic) -> &str {
        &self.paths[topic as usize]
    }

    /// Whether a pointer leads to another file than the one that its topic has now.
    pub(super) fn is_superseded(&self, pointer: &Pointer) -> bool {
        pointer.path != self.path(pointer.topic)
    }
}

impl<'a> TopicFiles<'a> {
    pub(super) fn new(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, additions: Vec::new() }
    }

    /// For each topic the first name that is free, or is that of a file to add to. Some disks ignore case.
    pub(super) fn paths(&self, file: Bootstrap) -> [String; Topic::ALL.len()] {
        let names = self.snapshot.names(MEMORY_FOLDER);
        let is_free = |path: &str| {
            !names.iter().any(|name| name.eq_ignore_ascii_case(&path[MEMORY_FOLDER.len() + 1..]))
        };
        Topic::ALL.map(|topic| {
            let is_usable = |path: &String| is_free(path) || self.reusable(path, file, topic).is_some();
            topic.paths(file).find(is_usable).unwrap_or_default()
        })
    }

    /// The text of a file that an earlier slim made for this topic, if more can safely go into it.
    fn reusable(&self, path: &str, file: Bootstrap, topic: Topic) -> Option<&'a str> {
        let snapshot = self.snapshot;
        let text = str::from_utf8(snapshot.bytes(path)?).ok()?;
        let is_linked = snapshot.link(path).is_some() || lists(&snapshot.standing.hard_linked, path);
        let is_held = is_linked || snapshot.is_distrusted(path) || snapshot.is_hosts_to_write(path);
        (text.starts_with(&title(file, topic)) && text.len() < FULL && !is_held).then_some(text)
    }

    pub(super) fn filing<'b>(&self, outline: &Outline<'b>) -> Filing<'b> {
        let (paths, blocks) = (self.paths(outline.file), &outline.document.blocks);
        let stored = Topic::ALL
            .iter()
            .zip(&paths)
            .filter_map(|(&topic, path)| self.reusable(path, outline.file, topic));
        let added = self
            .additions
            .iter()
            .filter(|added| paths.contains(&added.path))
            .map(|added| added.text.as_str());
        let lines: HashSet<&str> = stored.chain(added).flat_map(str::lines).chain([""]).collect();
        Filing {
            is_filed: blocks
                .iter()
                .map(|block| block.text.lines().all(|line| lines.contains(line)))
                .collect(),
            pointers: (0..blocks.len()).filter_map(|index| Pointer::at(outline, index)).collect(),
            paths,
        }
    }

    /// Adds parts to their topic files, and some pointers to older ones.
    pub(super) fn store(
        &mut self,
        outline: &Outline,
        filing: &Filing,
        parts: &[&MovablePart],
        pointers: &[&Pointer],
    ) -> Vec<SectionMove> {
        let document = &outline.document;
        // A rule that stays is copied for the sake of its section, but only once.
        let is_due = |&index: &usize| {
            document.blocks[index].kind != BlockKind::Pointer
                && !(outline.stays[index] && filing.is_filed[index])
        };
        for topic in Topic::ALL {
            let moved = parts.iter().filter(|part| part.topic == topic).flat_map(|part| part.blocks.clone());
            let older = pointers.iter().filter(|pointer| pointer.topic == topic).map(|pointer| pointer.block);
            let blocks: Vec<usize> = moved.filter(is_due).chain(older).collect();
            if !blocks.is_empty() {
                let addition = self.addition(outline, topic, filing.path(topic));
                addition.text.extend([document.newline, &copy(outline, &blocks)]);
            }
        }
        let describe = |part: &&MovablePart| SectionMove {
            section: part.title(document),
            size: document.length(part.blocks.clone()),
            to: filing.path(part.topic).to_owned(),
            passages_kept: part
                .blocks
                .clone()
                .filter(|&index| is_due(&index) && outline.pins[index].is_some())
                .count(),
        };
        parts.iter().map(describe).collect()
    }

    fn addition(&mut self, outline: &Outline, topic: Topic, path: &str) -> &mut Addition<'a> {
        let index = self.additions.iter().position(|addition| addition.path == path).unwrap_or_else(|| {
            let (old, newline) = (self.reusable(path, outline.file, topic), outline.document.newline);
            let privacy = if outline.file == Bootstrap::Memory { " (private, as that file is)" } else { "" };
            let text = match old {
                Some(old) if old.ends_with('\n') => String::new(),
                Some(_) => newline.to_owned(),
                None => format!("{}{privacy}{newline}", title(outline.file, topic)),
            };
            self.additions.push(Addition { path: path.to_owned(), old, text, source: outline.file.name() });
            self.additions.len() - 1
        });
        &mut self.additions[index]
    }

    pub(super) fn into_additions(self) -> Vec<Addition<'a>> {
        self.additions
    }
}

fn title(file: Bootstrap, topic: Topic) -> String {
    format!("# Moved from {}: {}", file.name(), topic.name())
}

/// The blocks word for word, under the headings that they stood under.
fn copy(outline: &Outline, blocks: &[usize]) -> String {
    let document = &outline.document;
    let mut copied = vec![false; document.blocks.len()];
    blocks.iter().for_each(|&index| copied[index] = true);
    document.keep_ancestors(&mut copied);
    if let Some(title) = document.title {
        copied[title] = false;
    }
    document.filtered(&copied)
}
