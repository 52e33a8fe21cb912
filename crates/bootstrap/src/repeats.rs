//! Finds passages that are said twice, in the same words or nearly.

use std::collections::HashMap;

use serde::Serialize;
use text::{hash, is_unspaced};

use crate::markdown::{BlockKind, MarkdownBlock};
use crate::outline::Outline;

/// Shorter passages, in bytes, repeat by chance.
const SHORTEST: usize = 40;
/// The share of their words that near repeats have in common, in percent.
const LIKENESS: usize = 70;
/// A passage is compared with those that share its least word under one of these orderings.
const ORDERINGS: [u64; 6] = [
    0x9e37_79b9_7f4a_7c15,
    0xbf58_476d_1ce4_e5b9,
    0x94d0_49bb_1331_11eb,
    0xd6e8_feb8_6659_fd93,
    0xff51_afd7_ed55_8ccd,
    0xc4ce_b9fe_1a85_ec53,
];

/// A line of a file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct FileLine {
    /// The file's name.
    pub file: &'static str,
    /// The line's number.
    pub line: usize,
}

/// A passage that says again what an earlier one says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Repeat {
    /// The earlier passage.
    pub first: FileLine,
    /// The repeat.
    pub again: FileLine,
    /// Its first words.
    pub excerpt: String,
    /// Whether the two are the same to the letter.
    pub is_exact: bool,
}

impl Repeat {
    pub(crate) fn render(&self) -> String {
        let Self { first, again, excerpt, is_exact } = self;
        let verb = if *is_exact { "repeats" } else { "is close to" };
        format!("{}:{} {verb} {}:{}  {excerpt}", again.file, again.line, first.file, first.line)
    }
}

struct ComparedPassage<'a> {
    place: FileLine,
    block: &'a MarkdownBlock<'a>,
    /// In order, and each once.
    words: Vec<u64>,
}

impl ComparedPassage<'_> {
    fn resembles(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.words.len(), other.words.len());
        let is_alike = |common: usize| common * 100 >= (ours + theirs - common) * LIKENESS;
        let common = self.words.iter().filter(|word| other.words.binary_search(word).is_ok());
        is_alike(ours.min(theirs)) && is_alike(common.count())
    }

    /// Keys that passages with most words in common are likely to share one of.
    fn keys(&self) -> [u64; ORDERINGS.len()] {
        let least =
            |ordering: u64| self.words.iter().map(|word| word.wrapping_mul(ordering)).min().unwrap_or(0);
        ORDERINGS.map(|ordering| least(ordering) ^ least(ordering.rotate_left(32) | 1))
    }
}

pub(crate) fn repeats(outlines: &[Outline]) -> Vec<Repeat> {
    let passages: Vec<ComparedPassage> = outlines.iter().flat_map(passages).collect();
    let mut latest: HashMap<u64, &ComparedPassage> = HashMap::new();
    let mut found = Vec::new();
    for passage in &passages {
        let text = passage.block.text.trim();
        let first = *latest.entry(hash(text.as_bytes())).or_insert(passage);
        let is_exact = first.place != passage.place && first.block.text.trim() == text;
        let is_prose = !matches!(passage.block.kind, BlockKind::Row | BlockKind::Code);
        let earlier = passage.keys().map(|key| latest.insert(key, passage));
        let near = earlier
            .into_iter()
            .flatten()
            .find(|other| is_prose && other.place != passage.place && passage.resembles(other));
        found.extend(is_exact.then_some(first).or(near).map(|first| Repeat {
            first: first.place.clone(),
            again: passage.place.clone(),
            excerpt: passage.block.title(),
            is_exact,
        }));
    }
    found
}

fn passages<'a>(outline: &'a Outline) -> impl Iterator<Item = ComparedPassage<'a>> {
    let is_passage = |&(index, block): &(usize, &MarkdownBlock)| {
        let is_header = block.kind == BlockKind::Row && block.end > index + 1;
        !is_header
            && !matches!(block.kind, BlockKind::Matter | BlockKind::Heading | BlockKind::Pointer)
            && block.text.trim().len() >= SHORTEST
    };
    outline.document.blocks.iter().enumerate().filter(is_passage).map(|(_, block)| ComparedPassage {
        place: FileLine { file: outline.file.name(), line: block.line },
        block,
        words: words(block.text),
    })
}

/// The hashes of a text's words. In a script without spaces, each character is one.
fn words(text: &str) -> Vec<u64> {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric()).flat_map(|run| run.split_inclusive(is_unspaced));
    let mut hashes: Vec<u64> = words.map(|word| hash(word.as_bytes())).collect();
    text::order::by(&mut hashes, Ord::cmp);
    hashes.dedup();
    hashes
}
