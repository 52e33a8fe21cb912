//! The format, tested through the crate's public interface.

mod damage;
mod leniency;
mod models;
mod printing;
mod properties;
mod reference;

use session_index_ilang::{Index, read};

const SESSION: &str = include_str!("../vectors/session-index.txt");
const PROJECT: &str = include_str!("../vectors/project-index.txt");

/// The only index in `text`, which must be undamaged.
#[track_caller]
fn sound(text: &str) -> Index {
    let reading = read(text);
    assert_eq!(reading.diagnostics, [], "in {text}");
    let [index] = reading.indexes.try_into().expect("exactly one index");
    index
}

/// A session index around `body`, which starts on line 2.
fn session(body: &str) -> String {
    format!("::SESSION_INDEX{{\n{body}\n}}")
}
