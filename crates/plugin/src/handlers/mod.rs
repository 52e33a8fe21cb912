//! A function for each event in the life of a session.
//!
//! | The host | Calls |
//! |---|---|
//! | Receives a forward | [`forward_arrived`] |
//! | Starts a turn | [`first_page`] and [`take_page`], in a run [`run_started`], [`turn_started`], perhaps [`cut`]; if the pages are many, [`overtake`] |
//! | Starts a session's first turn unannounced | In a run [`run_started`], [`first_turn_started`] |
//! | Injects the bootstrap files | [`inject`], [`turn_planned`], and for a command line the pages and [`command_line_background`] |
//! | Starts a heartbeat | [`heartbeat`] |
//! | Makes a request | [`assemble`], and perhaps [`remind`] and that again |
//! | Runs a tool | [`tool`] if it is ours, and [`fresh_result`] as the result is stored |
//! | Searches its memory | [`memory_search`], [`memory_get`] |
//! | Ends a turn | [`can_end_later`]; now or later the pages again, [`turn_ended`], perhaps [`cut`] |
//! | Ends a heartbeat | [`chats_to_slim`]; in each the pages, [`chat_idled`], perhaps [`cut`] |
//! | Has time to spare | The pages again, [`editor_next`]; after a call to the model, the pages and [`editor_answered`] |
//! | Asks for a compaction | [`tombstones`], the pages again, [`compact`]; after a fault, [`fallback`] |
//! | Is to take a cut that [`cut`] or [`compact`] has planned | [`write_cut`], [`after_cut`] |
//! | Ends a job or a subagent | [`job_changed`], [`subagent_ended`] |
//! | Ends a session | [`session_ended`], perhaps [`scrub_archive`] |
//! | Has ended a turn | [`limit_warning`], [`is_sweep_due`]; once a day [`pruned_sessions`], [`drop_session`] and [`scrub_archive`] |

mod arrival;
mod assemble;
mod boundary;
mod command_line;
mod compact;
mod edit;
mod fresh_result;
mod heartbeat;
mod inject;
mod layout;
mod memory;
mod overtake;
mod redact;
mod remind;
mod runs;
mod session_end;
mod sweep;
mod sync;
mod tool;
mod turn;
mod unasked;

pub use self::arrival::forward_arrived;
pub use self::assemble::{Assembled, assemble};
pub use self::boundary::{PlannedCut, after_cut, write_cut};
pub use self::command_line::{command_line_background, turn_planned};
pub use self::compact::{CompactReason, Fallback, Verdict, compact, fallback, tombstones};
pub use self::edit::{Completion, EditorCall, EditorStep, PendingCall, editor_answered, editor_next};
pub use self::fresh_result::fresh_result;
pub use self::heartbeat::{chat_idled, chats_to_slim, heartbeat};
pub use self::inject::{inject, limit_warning};
pub use self::memory::{MemoryHit, MemoryLines, memory_get, memory_search};
pub use self::overtake::overtake;
pub use self::remind::{PendingReminder, remind};
pub use self::runs::{is_run, job_changed, run_started, subagent_ended};
pub use self::session_end::{scrub_archive, session_ended};
pub use self::sweep::{drop_session, is_sweep_due, pruned_sessions};
pub use self::sync::{PageRequest, first_page, take_page};
pub use self::tool::tool;
pub use self::turn::{can_end_later, first_turn_started, turn_ended, turn_started};
pub use self::unasked::{PendingCut, cut};
