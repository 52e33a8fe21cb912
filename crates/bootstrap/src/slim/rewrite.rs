//! Writes what is left of a file when parts have moved.

use super::pointer;
use super::topic_files::TopicPaths;
use crate::markdown::Excerpt;
use crate::outline::{MovablePart, Outline};
use crate::strings::{length, size};
use crate::topic::Topic;

/// Each moved part leaves its heading, a pointer and its rules.
pub(super) fn in_place(outline: &Outline, moved: &[&MovablePart], paths: &TopicPaths) -> String {
    let mut excerpt = Excerpt::new(&outline.document);
    let mut next = 0;
    for part in moved {
        (next..part.blocks.start).for_each(|index| excerpt.block(index));
        stub(&mut excerpt, outline, part, paths);
        next = part.blocks.end;
    }
    (next..outline.document.blocks.len()).for_each(|index| excerpt.block(index));
    excerpt.finish()
}

/// How much smaller the file gets, at least, when a part is moved [`in_place`].
pub(super) fn saving(outline: &Outline, part: &MovablePart, paths: &TopicPaths) -> usize {
    let document = &outline.document;
    let mut excerpt = Excerpt::new(document);
    stub(&mut excerpt, outline, part, paths);
    excerpt.blank_line();
    let blank_line_before = if document.is_section(part.blocks.start) { 0 } else { document.newline.len() };
    let measure = if part.blocks.end == document.blocks.len() { size } else { length };
    measure(document.source(part.blocks.clone()))
        .saturating_sub(measure(&excerpt.finish()) + blank_line_before)
}

fn stub(excerpt: &mut Excerpt, outline: &Outline, part: &MovablePart, paths: &TopicPaths) {
    let mut blocks = part.blocks.clone().peekable();
    if let Some(heading) = blocks.next_if(|&first| outline.document.is_section(first)) {
        excerpt.block(heading);
    }
    excerpt.line(&pointer::to_part(outline, part, paths.of(part.topic)));
    blocks.filter(|&index| outline.stays[index]).for_each(|index| excerpt.block(index));
}

/// Moved parts leave only their rules, and the file opens with one pointer for each topic.
pub(super) fn gathered(outline: &Outline, moved: &[&MovablePart], paths: &TopicPaths) -> String {
    let document = &outline.document;
    let Some(first) = moved.first() else { return document.text.to_owned() };
    let mut kept = vec![true; document.blocks.len()];
    for part in moved {
        // A heading that only held moved parts goes too: it is in their topic file.
        for index in document.lineage(part.blocks.start).chain(part.blocks.clone()) {
            kept[index] = outline.stays[index];
        }
    }
    document.keep_ancestors(&mut kept);

    let top = first.blocks.start.min(document.next_section(0));
    let mut excerpt = Excerpt::new(document);
    (0..top).for_each(|index| excerpt.block(index));
    for topic in Topic::ALL {
        let parts: Vec<&MovablePart> = moved.iter().copied().filter(|part| part.topic == topic).collect();
        if !parts.is_empty() {
            excerpt.line(&pointer::to_topic(document, topic, &parts, paths.of(topic)));
        }
    }
    (top..kept.len()).filter(|&index| kept[index]).for_each(|index| excerpt.block(index));
    excerpt.finish()
}
