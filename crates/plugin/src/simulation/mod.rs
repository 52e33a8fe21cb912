//! A gateway in memory, which calls the handlers in the order that the shim does. `replay` plays recorded sessions
//! through it, and the handlers' tests play their own.

mod gateway;
mod memory;
mod transcript;

pub use self::gateway::Simulation;
