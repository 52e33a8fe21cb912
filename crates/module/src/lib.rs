//! Links the WebAssembly module.
//!
//! The last crate's `opt-level` governs link-time optimization, and so the inlining across all the others. This one
//! is apart from the binding so that the binding can be compiled for size.

use wasm as _;

/// Quicker than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
