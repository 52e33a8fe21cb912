//! Estimates o200k token counts without the tokenizer, whose vocabulary would add 3.6 MB to the module.
//!
//! Every byte of a session passes through here, and a branch at the end of each word would be most of the
//! work. So the rules in [`price`] are tried once on every state and class of character, and a text is read
//! with the resulting table alone.

mod price;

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
    let (mut row, mut total, mut previous) = (0, 0, '\n');
    for c in text.chars() {
        let column = if c.is_ascii() {
            usize::from(ASCII[c as usize]) + usize::from(c == previous)
        } else {
            let (class, price) = price::of_wide(c);
            total += u64::from(price);
            2 * class as usize
        };
        let step = moves[row + column];
        (row, previous) = (usize::from(step.row), c);
        total += u64::from(step.price);
    }
    u32::try_from(total.div_ceil(100)).unwrap_or(u32::MAX)
}
