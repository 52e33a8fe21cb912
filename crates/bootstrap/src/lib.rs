//! Bootstrap files: audits, slimming plans, their undoing, and a guard against the host's blind cut.
//!
//! The crate sees no clock, disk or host. The caller fills a [`Snapshot`], and gets back reports to show and
//! [`Operation`]s to carry out.
//!
//! ```
//! use session_index_bootstrap::{PathContent, Limits, Snapshot, Targets, audit, slim};
//!
//! let memory = format!("## Projects\n\n{}", "The greenhouse has a new pump.\n\n".repeat(900));
//! let read = |path: &str| if path == "MEMORY.md" { PathContent::file(memory.as_str()) } else { PathContent::Missing };
//!
//! let mut snapshot = Snapshot::default();
//! while let Some(path) = snapshot.wanted().pop() {
//!     snapshot.insert(&path, read(&path));
//! }
//! assert!(audit(&snapshot, Limits::default(), |text| text.len() as u32 / 4).is_over);
//!
//! let plan = slim(&snapshot, Limits::default(), Targets::default())?;
//! assert!(plan.after <= 3_500 && !plan.operations.is_empty());
//! # Ok::<(), session_index_bootstrap::Error>(())
//! ```

mod advice;
mod audit;
mod backup;
mod bootstrap;
mod diff;
mod error;
mod flaw;
mod guard;
mod host;
mod lang;
mod limits;
mod markdown;
mod outline;
mod paths;
mod repeats;
mod skipped;
mod slim;
mod snapshot;
mod standing;
mod strings;
mod topic;
mod wanted;
mod warnings;

pub use advice::{ConfigCommand, Finding, FindingStatus, advice};
pub use audit::{Audit, FileAudit, Misplaced, NotInjected, Unseen, audit};
pub use backup::{Operation, Undo, undo};
pub use error::Error;
pub use flaw::FileFlaw;
pub use guard::{Replacement, guard};
pub use host::Injected;
pub use limits::{Limits, Targets, is_injection_off};
pub use outline::Bulk;
pub use repeats::{FileLine, Repeat};
pub use slim::{FilePlan, Obstacle, SectionMove, SlimPlan, abandon, paths_for_git, slim};
pub use snapshot::{PathContent, Snapshot};
pub use standing::Standing;
pub use warnings::{LimitWarning, warnings};
