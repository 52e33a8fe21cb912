//! The host's side of the plugin: what to do at each event, and what is stored.
//!
//! Each of the [`handlers`] is a plain function that runs once. It is given a [`Host`]: some facts, and the
//! synchronous [`ports`] through which it reaches files, records and the archive. What can only be had by
//! waiting, such as a page of the transcript, a handler asks for in its result, and the shim brings it to
//! another. Nothing is kept in memory between two calls that could not be made again.

mod bookmark;
mod chat;
pub mod editor;
mod folding;
pub mod handlers;
pub mod host;
mod lock;
mod memo;
pub mod opaque;
pub mod prompt;
pub mod recall;
mod reminder;
mod reply;
pub mod restore;
mod simulation;
pub mod store;

pub use bookmark::Page;
pub use chat::Chat;
pub use host::Host;
pub use reply::ReplyText;
pub use simulation::Simulation;
