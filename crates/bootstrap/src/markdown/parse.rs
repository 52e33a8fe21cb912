//! Finds where blocks start and what each depends on.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Tag};
use text::markdown::each_event;

use super::{BlockKind, Document, MarkdownBlock, POINTER};
use crate::strings::{BOM, is_stop};

/// A paragraph of more bytes than this is more likely a run of notes than one thought.
const LONG_PARAGRAPH: usize = 800;
/// Items within more lists and items than this belong to their outer item.
const DEEPEST: usize = 8;

impl<'a> Document<'a> {
    pub(crate) fn parse(text: &'a str) -> Self {
        let body = body_start(text);
        let mut builder = Builder::new(text, body);
        each_event(&text[body..], &mut |event, span| {
            let span = body + span.start..body + span.end;
            match event {
                Event::Start(tag) => builder.open(&tag, span),
                Event::End(_) => _ = builder.open.pop(),
                Event::Rule if builder.open.is_empty() => {
                    builder.push(BlockKind::Other, span.start, builder.heading())
                }
                _ => {}
            }
        });
        builder.finish()
    }
}

/// The offset after the byte order mark and the front matter.
fn body_start(text: &str) -> usize {
    let start = text.len() - text.trim_start_matches(BOM).len();
    let mut lines = text[start..].split_inclusive('\n');
    let Some(fence) = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++")) else {
        return start;
    };
    let mut end = start + fence.len();
    for (index, line) in lines.enumerate() {
        end += line.len();
        if index == 0 && !line.contains([':', '=']) {
            break;
        }
        if line.trim_end() == fence.trim_end() {
            return end;
        }
    }
    start
}

/// An element that has started and not ended.
#[derive(Clone, Copy)]
struct Open {
    /// The parent of any block that starts within it.
    owner: Option<usize>,
    /// Whether one can.
    is_divisible: bool,
}

struct Builder<'a> {
    text: &'a str,
    body: usize,
    line_starts: Vec<usize>,
    blocks: Vec<MarkdownBlock<'a>>,
    open: Vec<Open>,
    /// The headings that the next block is under.
    headings: Vec<(HeadingLevel, usize)>,
    first_level_headings: Vec<usize>,
    /// The paragraph just before, if it introduces what follows.
    lead_in: Option<usize>,
}

impl<'a> Builder<'a> {
    fn new(text: &'a str, body: usize) -> Self {
        Self {
            text,
            body,
            line_starts: [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            blocks: vec![MarkdownBlock {
                kind: BlockKind::Matter,
                text: "",
                start: 0,
                line: 0,
                parent: None,
                end: 1,
            }],
            open: Vec::new(),
            headings: Vec::new(),
            first_level_headings: Vec::new(),
            lead_in: None,
        }
    }

    fn heading(&self) -> Option<usize> {
        self.headings.last().map(|&(_, index)| index)
    }

    fn open(&mut self, tag: &Tag, span: Range<usize>) {
        let open = match self.open.last().copied() {
            None => self.open_outermost(tag, span),
            Some(outer) if outer.is_divisible && self.open.len() < DEEPEST => {
                self.open_inner(tag, span.start, outer)
            }
            Some(_) => Open { owner: None, is_divisible: false },
        };
        self.open.push(open);
    }

    fn open_outermost(&mut self, tag: &Tag, span: Range<usize>) -> Open {
        let owner = self.lead_in.take().or(self.heading());
        match tag {
            Tag::List(_) | Tag::Table(_) => return Open { owner, is_divisible: true },
            Tag::Heading { level, .. } => self.push_heading(*level, span.start),
            Tag::Paragraph => self.push_paragraph(span, owner),
            Tag::CodeBlock(_) => self.push(BlockKind::Code, span.start, owner),
            _ => self.push(BlockKind::Other, span.start, owner),
        }
        Open { owner, is_divisible: false }
    }

    fn open_inner(&mut self, tag: &Tag, at: usize, outer: Open) -> Open {
        match tag {
            Tag::List(_) => return outer,
            Tag::Item => {
                self.push(BlockKind::Item, at, outer.owner);
                return Open { owner: Some(self.latest()), ..outer };
            }
            Tag::TableHead if self.open.len() == 1 => {
                self.push(BlockKind::Row, at, outer.owner);
                self.open[0].owner = Some(self.latest());
            }
            Tag::TableRow => self.push(BlockKind::Row, at, outer.owner),
            _ => {}
        }
        Open { is_divisible: false, ..outer }
    }

    fn push_heading(&mut self, level: HeadingLevel, at: usize) {
        self.headings.retain(|&(outer, _)| outer < level);
        self.push(BlockKind::Heading, at, self.heading());
        let index = self.latest();
        self.headings.push((level, index));
        self.first_level_headings.extend((level == HeadingLevel::H1).then_some(index));
    }

    fn push_paragraph(&mut self, span: Range<usize>, owner: Option<usize>) {
        let source = self.text.get(span.clone()).unwrap_or_default();
        let is_lead_in = introduces(source);
        let parent = if is_lead_in { self.heading() } else { owner };
        let prose = if source.len() > LONG_PARAGRAPH { BlockKind::Line } else { BlockKind::Paragraph };
        let (mut at, mut piece, mut previous) = (span.start, span.start, "");
        for line in source.split_inclusive('\n') {
            let kind = if line.starts_with(POINTER) { BlockKind::Pointer } else { prose };
            let is_apart = previous.is_empty() || previous.starts_with(POINTER) || kind == BlockKind::Pointer;
            if is_apart
                || (kind == BlockKind::Line && (at - piece > LONG_PARAGRAPH || !runs_on(previous, line)))
            {
                self.push(kind, at, parent);
                self.lead_in = (is_lead_in && kind != BlockKind::Pointer).then_some(self.latest());
                piece = at;
            }
            at += line.len();
            previous = line;
        }
    }

    /// Starts a block on the line of `at`, unless one has started there.
    fn push(&mut self, kind: BlockKind, at: usize, parent: Option<usize>) {
        let rest = self.text.get(at..).unwrap_or_default();
        let at = self.text.len() - rest.trim_ascii_start().len();
        let line = self.line_starts.partition_point(|&start| start <= at);
        if self.blocks.last().is_some_and(|last| last.line < line) {
            let start = self.line_starts[line - 1].max(self.body);
            self.blocks.push(MarkdownBlock {
                kind,
                text: "",
                start,
                line,
                parent,
                end: self.blocks.len() + 1,
            });
        }
    }

    fn latest(&self) -> usize {
        self.blocks.len() - 1
    }

    fn finish(self) -> Document<'a> {
        let Self { text, mut blocks, first_level_headings, .. } = self;
        let mut next = text.len();
        for index in (0..blocks.len()).rev() {
            let MarkdownBlock { start, parent, end, .. } = blocks[index];
            blocks[index].text = &text[start..next];
            next = start;
            if let Some(parent) = parent {
                blocks[parent].end = blocks[parent].end.max(end);
            }
        }
        let first_heading = blocks.iter().position(|block| block.kind == BlockKind::Heading);
        let title = first_heading.filter(|&first| first_level_headings == [first]);
        let is_crlf = text.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        Document { text, blocks, title, newline: if is_crlf { "\r\n" } else { "\n" } }
    }
}

/// Whether a paragraph ends in a colon, or is a bold line that serves as a heading.
fn introduces(paragraph: &str) -> bool {
    let paragraph = paragraph.trim();
    let bold = paragraph.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    paragraph.trim_end_matches(['*', '_']).ends_with([':', '：'])
        || bold.is_some_and(|inner| !inner.contains("**") && !inner.ends_with(is_stop))
}

/// Whether a line carries on the sentence of the one before.
fn runs_on(previous: &str, line: &str) -> bool {
    !previous.trim_end().ends_with(is_stop) && line.trim_start().starts_with(char::is_alphabetic)
}
