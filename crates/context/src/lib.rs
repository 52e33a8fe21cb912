//! The policy for a session's context, as pure functions.
//!
//! A **cut** replaces the older history with a summary. The [`Meter`] and the [`TriggerWatch`] follow a session's
//! entries, [`occasion`] says from them when a cut is worth considering, [`plan_cut`] says where it falls, and a
//! [`Presentation`] says how what it kept is shown. The summary is only a text here: this crate knows nothing of
//! how an index is made.

mod assemble;
mod bill;
mod cut;
mod fresh;
mod mark;
mod meter;
mod occasion;
mod policy;
mod prices;
mod round;
mod scripts;
mod slot;
mod stock;
mod tail;
mod trigger;
mod usage;
mod watch;
mod working_set;

pub use assemble::{Overlay, Presentation, is_slimmed};
pub use bill::{Bill, call_cost};
pub use cut::{Cut, plan_clean_cut, plan_cut};
pub use fresh::{Oversized, RECALL_TOOL};
pub use mark::{CutMark, shown_since};
pub use meter::{Meter, Totals};
pub use occasion::{Occasion, occasion};
pub use policy::{Keep, Policy};
pub use prices::{Prices, Retention, is_local};
pub use scripts::Scripts;
pub use slot::{Piece, Slot};
pub use stock::Stock;
pub use tail::held_paths;
pub use trigger::{Due, Trigger};
pub use usage::{Costs, Removal, Terms, TurnSize, Usage};
pub use watch::TriggerWatch;
