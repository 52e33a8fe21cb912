//! The host's side of the plugin: what to do at each event, what is stored, and the commands.
//!
//! Each of the [`handlers`] is a plain function that runs once. It is given a [`Host`]: some facts, and the
//! synchronous [`ports`] through which it reaches files, records and the archive. What can only be had by
//! waiting, such as a page of the transcript, a handler asks for in its result, and the shim brings it to
//! another. Nothing is kept in memory between two calls.

mod bookmark;
mod chat;
pub mod commands;
mod editor;
pub mod handlers;
mod host;
mod lock;
mod opaque;
mod recall;
mod replay;
mod reply;
mod restore;
mod simulation;
mod store;

pub use bookmark::Page;
pub use editor::Route;
pub use host::{CommandSender, Facts, Host, RunOrigin};
pub use reply::ReplyText;
pub use simulation::Simulation;
