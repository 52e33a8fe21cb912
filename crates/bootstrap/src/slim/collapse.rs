//! Drops exact repeats, where the earlier copy says the same thing to the same sessions.
//!
//! Equal words are not always a repeat: "waiting for review" under two projects is two facts.

use std::collections::HashMap;

use text::hash;

use crate::bootstrap::Bootstrap;
use crate::markdown::{BlockKind, Document};
use crate::outline::Outline;
use crate::strings::length;

/// The least length of a passage that is dropped for a copy under the same headings.
const IN_CONTEXT: usize = 20;
/// For a copy in another file.
const ACROSS_FILES: usize = 60;
/// Of a paragraph, for a copy anywhere.
const ANYWHERE: usize = 160;

/// Where a copy must be, to count as the same passage.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RepeatScope {
    /// Under the headings and lead-ins with this hash.
    Context(u64),
    OtherFile,
    Anywhere,
}

/// A copy that is not dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Keeper {
    file: Bootstrap,
    is_pinned: bool,
}

#[derive(Default)]
struct Seen<'a>(HashMap<(RepeatScope, &'a str), Vec<Keeper>>);

/// For each file, its text without the repeats, and their first words.
pub(super) fn collapse(outlines: &[Outline]) -> Vec<(String, Vec<String>)> {
    let mut seen = Seen::default();
    outlines.iter().map(|outline| seen.collapse(outline)).collect()
}

impl<'a> Seen<'a> {
    fn collapse(&mut self, outline: &Outline<'a>) -> (String, Vec<String>) {
        let document = &outline.document;
        let contexts = contexts(document);
        let (mut kept, mut titles) = (vec![true; document.blocks.len()], Vec::new());
        for (index, block) in document.blocks.iter().enumerate() {
            let text = document.source(index..block.end).trim_end();
            let scopes = scopes(document, index, text, block.parent.map_or(0, |parent| contexts[parent]));
            let is_pinned = outline.pins[index..block.end].iter().any(Option::is_some);
            if kept[index] && self.is_repeat(text, &scopes, Keeper { file: outline.file, is_pinned }) {
                kept[index..block.end].fill(false);
                titles.push(block.title());
            }
        }
        (document.filtered(&kept), titles)
    }

    /// Whether an earlier copy can stand for this one. If not, this one is remembered.
    fn is_repeat(&mut self, text: &'a str, scopes: &[RepeatScope], copy: Keeper) -> bool {
        let stands_in = |scope: RepeatScope, keeper: &Keeper| {
            keeper.file.covers(copy.file)
                && (keeper.is_pinned || !copy.is_pinned)
                && (scope != RepeatScope::OtherFile || keeper.file != copy.file)
        };
        let is_covered = |&scope: &RepeatScope| {
            self.0
                .get(&(scope, text))
                .is_some_and(|keepers| keepers.iter().any(|keeper| stands_in(scope, keeper)))
        };
        if scopes.iter().any(is_covered) {
            return true;
        }
        for &scope in scopes {
            let keepers = self.0.entry((scope, text)).or_default();
            if !keepers.contains(&copy) {
                keepers.push(copy);
            }
        }
        false
    }
}

/// For each block, a hash of its words and those of its ancestors, the title aside.
fn contexts(document: &Document) -> Vec<u64> {
    let mut contexts: Vec<u64> = Vec::with_capacity(document.blocks.len());
    for (index, block) in document.blocks.iter().enumerate() {
        let outer = block.parent.map_or(0, |parent| contexts[parent]);
        let own = if document.title == Some(index) { 0 } else { hash(block.text.trim().as_bytes()) };
        contexts.push(outer.rotate_left(7) ^ own);
    }
    contexts
}

/// Where a block, with its descendants, may have its copy. Rows, code and the lines of a long paragraph repeat
/// for good reasons, and go only with their whole section.
fn scopes(document: &Document, index: usize, text: &str, context: u64) -> Vec<RepeatScope> {
    let block = &document.blocks[index];
    let is_under_heading =
        block.parent.is_none_or(|parent| document.blocks[parent].kind == BlockKind::Heading);
    let is_bullet =
        block.kind == BlockKind::Item && !text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let is_paragraph = block.kind == BlockKind::Paragraph;
    let is_prose = is_paragraph || is_bullet;
    let options = [
        (is_prose || document.is_section(index), IN_CONTEXT, RepeatScope::Context(context)),
        (is_prose && is_under_heading, ACROSS_FILES, RepeatScope::OtherFile),
        (is_paragraph && is_under_heading, ANYWHERE, RepeatScope::Anywhere),
    ];
    let size = length(text);
    options
        .into_iter()
        .filter(|&(applies, least, _)| applies && size >= least)
        .map(|(.., scope)| scope)
        .collect()
}
