//! The shim's objects, as the plugin's ports. Each method is imported with `catch`, so an exception is an error and
//! never unwinds through Rust.

mod files;
mod host;
mod log;
mod records;
mod sqlite;
mod terminal;
mod transcript;
mod window;

pub use self::files::JsFiles;
pub use self::host::JsHost;
pub use self::terminal::JsTerminal;
pub use self::transcript::{JsMessages, JsPage};
pub use self::window::JsWindow;
