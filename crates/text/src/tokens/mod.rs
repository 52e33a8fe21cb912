//! Estimates o200k token counts without the tokenizer, whose vocabulary would add 3.6 MB to the module.
//!
//! Every byte of a session passes through here, and a branch at the end of each word would be most of the
//! work. So the rules in [`price`] are tried once on every state and class of character, and a text is read
//! with the resulting table alone.

mod price;
mod tally;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use self::price::{CharClass, Run};
pub use self::tally::Tally;

/// A state's row has a column for each class, once as a new character and once as a repeat of the last.
const COLUMNS: usize = 2 * CharClass::ALL.len();

/// The start of the next state's row, and the price of getting there.
#[derive(Clone, Copy, Default)]
struct Move {
    row: u16,
    price: u16,
}

/// Most of it is empty, but no place that a `u16` names needs a check.
type Moves = [Move; 1 << 16];

static MOVES: LazyLock<Box<Moves>> = LazyLock::new(|| {
    let (mut states, mut rows) = (vec![Run::START], FxHashMap::from_iter([(Run::START, 0)]));
    let mut moves = Vec::new();
    while let Some(&state) = states.get(moves.len() / COLUMNS) {
        for column in 0..COLUMNS {
            let (next, price) = state.then(CharClass::ALL[column / 2], column % 2 == 1);
            let row = *rows.entry(next).or_insert_with(|| {
                states.push(next);
                ((states.len() - 1) * COLUMNS) as u16
            });
            moves.push(Move { row, price });
        }
    }
    moves.resize(1 << 16, Move::default());
    moves.try_into().ok().expect("it has just been given that length")
});

/// The first column of each byte.
static COLUMN: [u8; 256] = {
    let mut columns = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        columns[byte] = 2 * CharClass::of_byte(byte as u8) as u8;
        byte += 1;
    }
    columns
};

/// About how many o200k tokens the text has.
pub fn estimate(text: &str) -> u32 {
    let (moves, bytes) = (&**MOVES, text.as_bytes());
    // Each step waits for the one before, so a long text is read in two halves at once. A line starts in the same
    // state whatever went before it.
    let middle = bytes.len() / 2;
    let later = &bytes[middle..];
    let start =
        memchr::memchr_iter(b'\n', later).find(|at| !matches!(later.get(at + 1), Some(b'\n' | b'\r')));
    let (first, second) = bytes.split_at(start.map_or(bytes.len(), |start| middle + start + 1));
    let (mut one, mut other) = (Reader::at(0), Reader::at(moves[2 * CharClass::Break as usize].row));
    for (&a, &b) in first.iter().zip(second) {
        one.step(moves, a);
        other.step(moves, b);
    }
    let both = first.len().min(second.len());
    let runs = one.finish(moves, &first[both..]) + other.finish(moves, &second[both..]);
    whole_tokens(runs + price_beyond_ascii(text))
}

/// The longest start of a text that has at most `limit` tokens.
pub fn head(text: &str, limit: u32) -> &str {
    let (moves, mut reader) = (&**MOVES, Reader::at(0));
    let is_over = |&(at, c): &(usize, char)| {
        reader.step(moves, text.as_bytes()[at]);
        reader.total += if c.is_ascii() { 0 } else { u64::from(price::of_wide(c)) };
        reader.total > 100 * u64::from(limit)
    };
    &text[..text.char_indices().find(is_over).map_or(text.len(), |(at, _)| at)]
}

fn whole_tokens(price: u64) -> u32 {
    u32::try_from(price.div_ceil(100)).unwrap_or(u32::MAX)
}

/// What such characters cost wherever they stand. Most stretches of most texts have none.
fn price_beyond_ascii(text: &str) -> u64 {
    let (mut total, mut rest) = (0, text);
    while !rest.is_empty() {
        let (stretch, after) = rest.split_at(rest.floor_char_boundary(64));
        if !stretch.is_ascii() {
            total += stretch.chars().map(|c| u64::from(price::of_wide(c))).sum::<u64>();
        }
        rest = after;
    }
    total
}

struct Reader {
    row: u16,
    previous: u8,
    total: u64,
}

impl Reader {
    fn at(row: u16) -> Self {
        Self { row, previous: b'\n', total: 0 }
    }

    fn finish(mut self, moves: &Moves, rest: &[u8]) -> u64 {
        rest.iter().for_each(|&byte| self.step(moves, byte));
        self.total
    }

    #[inline(always)]
    fn step(&mut self, moves: &Moves, byte: u8) {
        let column = u16::from(COLUMN[usize::from(byte)]) + u16::from(byte == self.previous);
        let Move { row, price } = moves[usize::from(self.row + column)];
        *self = Self { row, previous: byte, total: self.total + u64::from(price) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    pub(super) const MIXED: &str =
        "Run `make -j8` in /srv/app, then 检查日志 at 10:45.\n\n  relatório: 3,456 😀 OK\n";

    #[test]
    fn a_head_is_the_longest_start_within_the_limit() {
        for limit in 0..estimate(MIXED) {
            let start = head(MIXED, limit);
            let longer = &MIXED[..MIXED.ceil_char_boundary(start.len() + 1)];
            assert!(estimate(start) <= limit && estimate(longer) > limit, "{limit}: {start}");
        }
        assert_eq!(head(MIXED, estimate(MIXED)), MIXED);
    }
}
