//! Adds up the tokens of many texts without reading them all.

use super::{MOVES, Reader, estimate, price_beyond_ascii, whole_tokens};

/// This many tokens are counted before any is taken from a sample.
const COUNTED: u32 = 10_000;
/// The sample is windows of this many bytes on all the texts, as if they were one.
const WINDOW: u64 = 48;
/// Each window stands for one part in this many of what came before it, so the error is alike at any length.
const SHARE: u64 = 200;
/// A window opens in mid-word, so the reader starts this much earlier.
const RUN_UP: usize = 8;
/// An estimate is rounded up, by half a token on average.
const ROUNDING: u64 = 50;

/// A running sum of [`estimate`]s, which past 10,000 tokens is taken from a sample.
#[derive(Default)]
pub struct Tally {
    counted: u32,
    /// The price of the texts after those.
    sampled: u64,
    /// The length of all the texts, and where in them the next window opens.
    bytes: u64,
    window: u64,
}

impl Tally {
    /// Takes in a text.
    pub fn add(&mut self, text: &str) {
        let start = self.bytes;
        self.bytes += text.len() as u64;
        if self.counted < COUNTED {
            (self.counted, self.window) = (self.counted.saturating_add(estimate(text)), self.bytes);
            return;
        }
        self.sampled += if text.is_empty() { 0 } else { ROUNDING };
        while self.window < self.bytes {
            let (stride, closing) = (WINDOW.max(self.window / SHARE), self.window + WINDOW);
            let edge = |at: u64| text.floor_char_boundary(at.saturating_sub(start) as usize);
            self.sampled += price(text, edge(self.window), edge(closing)) * stride / WINDOW;
            if closing > self.bytes {
                break;
            }
            self.window += stride;
        }
    }

    /// The tokens of all the texts so far.
    pub fn total(&self) -> u32 {
        self.counted.saturating_add(whole_tokens(self.sampled))
    }
}

fn price(text: &str, start: usize, end: usize) -> u64 {
    let (moves, mut reader, window) = (&**MOVES, Reader::at(0), &text[start..end]);
    text.as_bytes()[start.saturating_sub(RUN_UP)..start].iter().for_each(|&byte| reader.step(moves, byte));
    Reader { total: 0, ..reader }.finish(moves, window.as_bytes()) + price_beyond_ascii(window)
}

#[cfg(test)]
mod tests {
    use super::super::tests::MIXED;
    use super::*;

    fn tallied_and_estimated<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> (u32, u32) {
        let mut tally = Tally::default();
        texts.clone().for_each(|text| tally.add(text));
        (tally.total(), texts.map(estimate).sum())
    }

    #[test]
    fn a_short_session_is_counted_whole() {
        let (tallied, estimated) = tallied_and_estimated([MIXED; 200].into_iter());
        assert_eq!(tallied, estimated);
    }

    #[test]
    fn a_long_one_is_near_its_estimates_whatever_the_length_of_its_texts() {
        let whole = MIXED.repeat(100);
        for (longest, count) in [(whole.len(), 1000), (300, 10_000), (12, 100_000)] {
            let texts = (0..count).map(|at| crate::head(&whole, at * 7919 % longest));
            let (tallied, estimated) = tallied_and_estimated(texts);
            assert!(tallied.abs_diff(estimated) < estimated / 50, "{longest}: {tallied} for {estimated}");
        }
    }
}
