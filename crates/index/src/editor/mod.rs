//! The editor: a model writes lines, and the core checks each one.
//!
//! ```text
//! entries ──▶ backlog ──▶ brief ──▶ a model ──▶ answer ──▶ check ──▶ edition ──▶ journal ──merge──▶ ledger
//! ```
//!
//! Nothing here calls a model. A [`Desk`] writes the brief and takes the answer, and its caller does the waiting.

mod answer;
mod backlog;
mod brief;
mod check;
mod desk;
mod draft;
mod edition;
mod evidence;
mod excerpt;
mod line;
mod merge;
mod standing;
mod written;

pub use self::answer::Unreadable;
pub use self::backlog::{Backlog, Ticket};
pub use self::brief::Brief;
pub use self::desk::Failure;
pub(crate) use self::desk::{Desk, Struck};
pub use self::draft::{Dropped, Receipt};
pub use self::edition::EditorJournal;
pub(crate) use self::line::{Heading, Line};
pub(crate) use self::standing::{Holder, Standing};
pub(crate) use self::written::take_up;
