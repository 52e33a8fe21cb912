//! Estimates o200k token counts without the tokenizer, whose vocabulary would add 3.6 MB to the module.
//!
//! Every byte of a session passes through here, and a branch at the end of each word would be most of the
//! work. So the rules in [`price`] are tried once on every state and class of character, and a text is read
//! with the resulting table alone.

mod price;

use std::str::Chars;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use self::price::{CharClass, Run};

/// A state's row has a column for each class, once as a new character and once as a repeat of the last.
const COLUMNS: usize = 2 * CharClass::ALL.len();

/// The start of the next state's row, and the price of getting there.
#[derive(Clone, Copy)]
struct Move {
    row: u16,
    price: u16,
}

static MOVES: LazyLock<Vec<Move>> = LazyLock::new(|| {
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
    moves
});

/// The first column of each ASCII character.
static ASCII: [u8; 128] = {
    let mut columns = [0; 128];
    let mut byte = 0;
    while byte < 128 {
        columns[byte as usize] = 2 * CharClass::of_ascii(byte) as u8;
        byte += 1;
    }
    columns
};

/// About how many o200k tokens the text has.
pub fn estimate(text: &str) -> u32 {
    let moves = MOVES.as_slice();
    // Each step waits for the one before, so a long text is read in two halves at once. A line starts in the same
    // state whatever went before it.
    let middle = text.len() / 2;
    let later = &text.as_bytes()[middle..];
    let start =
        memchr::memchr_iter(b'\n', later).find(|at| !matches!(later.get(at + 1), Some(b'\n' | b'\r')));
    let (first, second) = text.split_at(start.map_or(text.len(), |start| middle + start + 1));
    let (mut one, mut other) =
        (Reader::at(0, first), Reader::at(moves[2 * CharClass::Break as usize].row, second));
    while one.step(moves) && other.step(moves) {}
    while one.step(moves) {}
    while other.step(moves) {}
    u32::try_from((one.total + other.total).div_ceil(100)).unwrap_or(u32::MAX)
}

struct Reader<'a> {
    rest: Chars<'a>,
    row: u16,
    previous: char,
    total: u64,
}

impl<'a> Reader<'a> {
    fn at(row: u16, text: &'a str) -> Self {
        Self { rest: text.chars(), row, previous: '\n', total: 0 }
    }

    /// Reads a character, and returns whether there was one.
    #[inline(always)]
    fn step(&mut self, moves: &[Move]) -> bool {
        let Some(c) = self.rest.next() else { return false };
        let column = if c.is_ascii() {
            usize::from(ASCII[c as usize]) + usize::from(c == self.previous)
        } else {
            let (class, price) = price::of_wide(c);
            self.total += u64::from(price);
            2 * class as usize
        };
        let step = moves[usize::from(self.row) + column];
        (self.row, self.previous) = (step.row, c);
        self.total += u64::from(step.price);
        true
    }
}
