//! `/index` in a chat, `openclaw index` in a terminal, and the standalone `session-index`.

mod agents;
mod awaited;
mod button;
mod compatibility;
mod diet;
mod doctor;
mod editor;
mod files;
mod forget;
mod in_chat;
mod in_terminal;
mod input;
mod listing;
mod markdown;
mod owner;
mod page;
mod project;
mod recall;
mod replay;
mod report;
mod run;
mod show;
mod status;
mod steer;
mod stream;
mod survey;
mod syntax;
mod work;

pub use self::awaited::{Awaited, Needs};
pub use self::button::Button;
pub use self::diet::{WeeklySlim, weekly_slim};
pub use self::in_chat::{ChatReply, in_chat};
pub use self::in_terminal::{Exit, in_terminal, terminal_needs};
pub use self::page::{View, page};
pub use self::work::{HostEdit, host_edited};
