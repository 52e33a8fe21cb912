//! Tool calls and their outcomes, read by their shape so that any tool's name will do.

mod access;
mod call;
mod outcome;

pub use access::{Access, comparable, is_same_file, is_skill};
pub use call::Call;
pub use outcome::Outcome;
