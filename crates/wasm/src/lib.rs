//! The WebAssembly binding of the core.
