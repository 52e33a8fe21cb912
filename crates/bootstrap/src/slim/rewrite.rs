//! Writes what is left of a file when parts have moved.

use super::pointer::{self, Pointer};
use super::topic_files::Filing;
use crate::markdown::Excerpt;
use crate::outline::{MovablePart, Outline};
use crate::strings::{length, size};
use crate::topic::Topic;

/// Each moved part leaves its heading, a pointer and its rules.
pub(super) fn in_place(outline: &Outline, moved: &[&MovablePart], filing: &Filing) -> String {
    let mut excerpt = Excerpt::new(&outline.document);
    let mut next = 0;
    for part in moved {
        (next..part.blocks.start).for_each(|index| excerpt.block(index));
        stub(&mut excerpt, outline, part, filing);
        next = part.blocks.end;
    }
    (next..outline.document.blocks.len()).for_each(|index| excerpt.block(index));
    excerpt.finish()
}

/// How much smaller the file gets, at least, when a part is moved [`in_place`].
pub(super) fn saving(outline: &Outline, part: &MovablePart, filing: &Filing) -> usize {
    let document = &outline.document;
    let mut excerpt = Excerpt::new(document);
    stub(&mut excerpt, outline, part, filing);
    excerpt.blank_line();
    let blank_line_before = if document.is_section(part.blocks.start) { 0 } else { document.newline.len() };
    let measure = if part.blocks.end == document.blocks.len() { size } else { length };
    measure(document.source(part.blocks.clone()))
        .saturating_sub(measure(&excerpt.finish()) + blank_line_before)
}

fn stub(excerpt: &mut Excerpt, outline: &Outline, part: &MovablePart, filing: &Filing) {
    let mut blocks = part.blocks.clone().peekable();
    if let Some(heading) = blocks.next_if(|&first| outline.document.is_section(first)) {
        excerpt.block(heading);
    }
    let path = filing.path(part.topic);
    let earlier = |index| Pointer::at(outline, index).filter(|pointer| pointer.path == path);
    let merged: Vec<Pointer> = blocks.clone().filter_map(earlier).collect();
    excerpt.line(&pointer::to_part(outline, part, &Vec::from_iter(&merged), path));
    blocks
        .filter(|&index| outline.stays[index] && earlier(index).is_none())
        .for_each(|index| excerpt.block(index));
}

/// Moved parts leave only their rules, and the file opens with one pointer for each topic, which takes the place of
/// all earlier ones. Together they get about a third of the file's `target`.
pub(super) fn gathered(outline: &Outline, moved: &[&MovablePart], filing: &Filing, target: usize) -> String {
    let document = &outline.document;
    let mut starts = Vec::from_iter(moved.first().map(|part| part.blocks.start));
    starts.extend(filing.pointers.first().map(|pointer| pointer.block));
    let Some(first) = starts.into_iter().min() else { return document.text.to_owned() };
    let (top, kept) = (first.min(document.next_section(0)), kept_when_gathered(outline, moved, filing));

    let contents = Topic::ALL.map(|topic| {
        let parts = moved.iter().filter(|part| part.topic == topic);
        let earlier = filing.pointers.iter().filter(|pointer| pointer.topic == topic);
        (topic, Vec::from_iter(parts.map(|part| part.title(document))), Vec::from_iter(earlier))
    });
    let in_use = contents.into_iter().filter(|(_, titles, earlier)| titles.len() + earlier.len() > 0);
    let room = target / 3 / in_use.clone().count();

    let mut excerpt = Excerpt::new(document);
    (0..top).for_each(|index| excerpt.block(index));
    for (topic, titles, earlier) in in_use {
        excerpt.line(&pointer::to_topic(topic, titles, &earlier, filing.path(topic), room));
    }
    (top..kept.len()).filter(|&index| kept[index]).for_each(|index| excerpt.block(index));
    excerpt.finish()
}

/// A heading that only held moved parts or pointers goes too, since it is in a topic file.
fn kept_when_gathered(outline: &Outline, moved: &[&MovablePart], filing: &Filing) -> Vec<bool> {
    let document = &outline.document;
    let mut kept = vec![true; document.blocks.len()];
    let is_pinned = |index: usize| outline.pins[index].is_some();
    for part in moved {
        for index in document.lineage(part.blocks.start).chain(part.blocks.clone()) {
            kept[index] = is_pinned(index);
        }
    }
    for pointer in &filing.pointers {
        for index in document.lineage(pointer.block) {
            kept[index] &= is_pinned(index) || !(filing.is_filed[index] || filing.is_superseded(pointer));
        }
        kept[pointer.block] = false;
    }
    document.keep_ancestors(&mut kept);
    kept
}
