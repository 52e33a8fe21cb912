//! The WebAssembly binding of the core: it converts values, and nothing else.
//!
//! Every export is synchronous and runs once, and the module keeps nothing between two calls that it can't make again.
//! So a trap costs only that call and a new instance.

mod commands;
mod convert;
mod handlers;
mod library;
mod shim;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
