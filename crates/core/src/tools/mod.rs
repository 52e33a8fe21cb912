//! Tool calls and their outcomes, read by their shape so that any tool's name will do.

mod call;
mod outcome;

pub(crate) use call::Call;
pub(crate) use outcome::Outcome;
