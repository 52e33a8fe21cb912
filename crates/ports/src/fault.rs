//! The one way in which a handler or a port fails.

/// What went wrong, in words for the owner.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

/// The result of work that may fail.
pub type Result<T, E = Fault> = std::result::Result<T, E>;

/// Makes a [`Fault`] as `format!` makes a string.
#[macro_export]
macro_rules! fault {
    ($($words:tt)*) => { $crate::Fault(format!($($words)*)) };
}
