//! The line that says where text went, what it holds and when to read it.

use crate::markdown::{BlockKind, Document, MarkdownBlock};
use crate::outline::{Bulk, MovablePart, Outline};
use crate::strings::{clip, length, list, list_with_more};
use crate::topic::Topic;

/// The room for what a section holds.
const GIST: usize = 72;
/// The most room for the names of a topic's sections.
const CONTENTS: usize = 400;
const LONGEST_LABEL: usize = 32;
const SHELLS: [&str; 5] = ["sh", "bash", "shell", "zsh", "powershell"];

/// One that an earlier slim left in the file.
pub(super) struct Pointer<'a> {
    pub(super) block: usize,
    pub(super) topic: Topic,
    pub(super) path: &'a str,
    names: &'a str,
    /// How many more it counts than it names.
    unnamed: usize,
}

impl<'a> Pointer<'a> {
    /// A line that has been given another shape is the owner's.
    pub(super) fn at(outline: &Outline<'a>, block: usize) -> Option<Self> {
        let line = Some(&outline.document.blocks[block]).filter(|line| line.kind == BlockKind::Pointer)?;
        let (path, rest) = line.text.trim_end().strip_prefix("→ `")?.split_once("`: ")?;
        let topic = Topic::of_path(path, outline.file)?;
        let gist = rest.strip_suffix(&format!(" Read {}.", when(topic)))?.trim_end_matches('.');
        let counted = || {
            let (names, count) = gist.strip_suffix(" more")?.rsplit_once(" and ")?;
            Some((names, count.parse().ok()?))
        };
        let (names, unnamed) = counted().unwrap_or((gist, 0));
        Some(Self { block, topic, path, names, unnamed })
    }
}

/// The pointer that stands for a part, and for some earlier ones.
pub(super) fn to_part(outline: &Outline, part: &MovablePart, earlier: &[&Pointer], path: &str) -> String {
    line(path, part.topic, vec![gist(outline, part)], earlier, 2 * GIST)
}

/// The one that stands for a topic's parts and its earlier pointers, in about `room` for their names.
pub(super) fn to_topic(
    topic: Topic,
    titles: Vec<String>,
    earlier: &[&Pointer],
    path: &str,
    room: usize,
) -> String {
    line(path, topic, titles, earlier, room.clamp(GIST, CONTENTS))
}

/// The newest names come first.
fn line(path: &str, topic: Topic, mut names: Vec<String>, earlier: &[&Pointer], room: usize) -> String {
    names.extend(earlier.iter().rev().flat_map(|pointer| pointer.names.split("; ")).map(str::to_owned));
    names.dedup();
    let unnamed = earlier.iter().fold(0, |sum: usize, pointer| sum.saturating_add(pointer.unnamed));
    let gist = list_with_more(&names, unnamed, room);
    let gist = gist.trim_end_matches(['.', ':', '。', '：']);
    let stop = if gist.ends_with(['…', '?', '!']) { "" } else { "." };
    format!("→ `{path}`: {gist}{stop} Read {}.", when(topic))
}

fn when(topic: Topic) -> &'static str {
    match topic {
        Topic::Projects => "before related work",
        Topic::Lessons => "before a similar task",
        Topic::People => "when they come up",
        Topic::Tools => "before use",
        Topic::Voice => "before writing",
        Topic::Log => "for past events",
        Topic::Notes => "when relevant",
    }
}

/// The names of a part's subsections or commands, the labels of its entries, or its first words.
fn gist(outline: &Outline, part: &MovablePart) -> String {
    let document = &outline.document;
    let leaving = part.blocks.clone().filter(|&index| !outline.stays[index]);
    let (headings, content): (Vec<usize>, Vec<usize>) =
        leaving.partition(|&index| document.is_section(index));
    let subsections = headings.into_iter().filter(|&index| index != part.blocks.start);
    let subsections: Vec<String> = subsections.map(|index| document.blocks[index].title()).collect();
    if !subsections.is_empty() {
        return list(&subsections, GIST);
    }
    let commands = commands(content.iter().map(|&index| &document.blocks[index]));
    if part.bulk == Some(Bulk::Commands) && !commands.is_empty() {
        return list(&commands, GIST);
    }
    let labels: Vec<String> = content.iter().filter_map(|&index| label(document, index)).collect();
    if labels.len() >= 2 && labels.len() * 3 >= content.len() {
        return list(&labels, GIST);
    }
    let mut blocks = content.iter().map(|&index| &document.blocks[index]);
    let first =
        blocks.find(|block| block.kind != BlockKind::Code && block.plain().contains(char::is_alphanumeric));
    first.map_or_else(|| "examples".to_owned(), |block| clip(&block.plain(), GIST))
}

/// The first two words of the lines of shell listings.
fn commands<'a>(blocks: impl Iterator<Item = &'a MarkdownBlock<'a>>) -> Vec<String> {
    let is_shell =
        |block: &&MarkdownBlock| block.kind == BlockKind::Code && SHELLS.contains(&block.plain().as_str());
    let is_word =
        |word: &&str| word.starts_with(|c: char| c.is_ascii_lowercase()) && word.len() <= LONGEST_LABEL;
    let name = |line: &str| line.split_whitespace().take(2).take_while(is_word).collect::<Vec<_>>().join(" ");
    let lines = blocks.filter(is_shell).flat_map(|block| block.text.lines());
    let mut names: Vec<String> = lines.map(name).filter(|name| !name.is_empty()).collect();
    names.dedup();
    names
}

/// What an entry is filed under: a row's first cell, or a few words in bold, as code or before a colon.
fn label(document: &Document, index: usize) -> Option<String> {
    let block = &document.blocks[index];
    let plain = block.plain();
    let label = match block.kind {
        BlockKind::Row if block.end == index + 1 => plain.split('|').next(),
        BlockKind::Item | BlockKind::Paragraph | BlockKind::Line => emphasised_opening(block).or_else(|| {
            [": ", "：", " — ", " - "]
                .into_iter()
                .filter_map(|mark| plain.split_once(mark))
                .map(|(label, _)| label)
                .min()
        }),
        _ => None,
    };
    let label = label?.trim_matches([' ', ':', '.', '：', '。', '`']);
    (1..=LONGEST_LABEL).contains(&length(label)).then(|| label.to_owned())
}

fn emphasised_opening<'a>(block: &MarkdownBlock<'a>) -> Option<&'a str> {
    let line = block.text.trim_start().lines().next()?;
    let line = if block.kind == BlockKind::Item { line.split_once(' ')?.1 } else { line };
    ["**", "`"].into_iter().find_map(|mark| Some(line.strip_prefix(mark)?.split_once(mark)?.0))
}
