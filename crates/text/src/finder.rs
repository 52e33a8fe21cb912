//! Finds many strings in one pass.

use std::ops::Range;

use daachorse::DoubleArrayAhoCorasick;

/// A fixed list of strings to look for.
pub(crate) struct Finder(DoubleArrayAhoCorasick<u32>);

/// One of the strings, by its place in the list, and where it stands.
pub(crate) struct Occurrence {
    pub(crate) index: usize,
    pub(crate) span: Range<usize>,
}

impl Finder {
    #[cold]
    pub(crate) fn new(strings: &[String]) -> Self {
        Self(DoubleArrayAhoCorasick::new(strings).expect("our lists are far below the automaton's limits"))
    }

    /// Every occurrence, overlapping ones too, in the order in which they end.
    pub(crate) fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Occurrence> + 'a {
        let matches = self.0.find_overlapping_iter(text);
        matches.map(|found| Occurrence { index: found.value() as usize, span: found.start()..found.end() })
    }
}
