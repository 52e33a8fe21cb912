//! The text format of an index: a forgiving reader, a canonical printer and typed models.
//!
//! [`read`] finds the indexes in a text and returns them as [`SessionIndex`] or [`ProjectIndex`];
//! [`parse`] returns the same as untyped [`Declaration`]s. `Display` prints either in canonical
//! form. The format itself is described in `docs/format.md`.
//!
//! ```
//! use session_index_ilang::{Index, read};
//!
//! let reading = read("Here it is: ::SESSION_INDEX{ ::GOAL{ primary：ship the book } }");
//! let [Index::Session(index)] = reading.indexes.as_slice() else { panic!("expected one index") };
//!
//! assert_eq!(index.goal.primary.as_deref(), Some("ship the book"));
//! assert_eq!(index.to_string(), "::SESSION_INDEX{\n::GOAL{primary:ship the book}\n}");
//! ```
//!
//! # Invariants
//!
//! - Reading never fails and takes linear time. Whatever it skips inside an index has a
//!   [`Diagnostic`].
//! - Any value, printed and read again, is the same value.
//! - No value can end its item, open a declaration or close a `<summary>` element around the index.

mod diagnostic;
mod grammar;
mod index;
mod lexer;
mod names;
mod nesting;
mod parser;
mod printer;
mod record;
mod sections;
mod tree;

pub use diagnostic::Diagnostic;
pub use index::{Index, ProjectIndex, Reading, SessionIndex, read};
pub use parser::{ParseTree, parse};
pub use record::{Anchor, Fact, File, Goal, ProjectMeta, Risk, SessionMeta, Statement, Summary, Task};
pub use tree::{Declaration, Field, Span};
