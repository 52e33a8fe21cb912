//! A document with what must stay in it and what may leave.

mod parts;
mod pins;
mod topic;

pub(crate) use self::parts::MovablePart;
pub(crate) use self::pins::Pin;
pub use self::topic::Bulk;
use crate::bootstrap::Bootstrap;
use crate::markdown::Document;

pub(crate) struct Outline<'a> {
    pub(crate) file: Bootstrap,
    pub(crate) document: Document<'a>,
    /// For each block, why it must stay, if it must.
    pub(crate) pins: Vec<Option<Pin>>,
    /// For each block, whether it is pinned or something pinned depends on it.
    pub(crate) stays: Vec<bool>,
    /// The runs of blocks that have something to give up, in order. No two overlap.
    pub(crate) parts: Vec<MovablePart>,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(file: Bootstrap, text: &'a str) -> Self {
        let document = Document::parse(text);
        let pins = pins::pins(file, &document);
        let mut stays: Vec<bool> = pins.iter().map(Option::is_some).collect();
        document.keep_ancestors(&mut stays);
        let parts = parts::parts(file, &document, &pins, &stays);
        Self { file, document, pins, stays, parts }
    }
}
