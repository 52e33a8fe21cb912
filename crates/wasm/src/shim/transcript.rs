//! The parts of a session's history that the host has at hand.

use std::ops::Range;

use ports::{Messages, NewBoundary, Result, Window};
use transcript::Entry;
use wasm_bindgen::prelude::*;

use crate::convert::{fault, from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export interface Window {
    entries(): readonly unknown[];
    appendBoundary(boundary: NewBoundary): void;
}
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Window")]
    pub type JsWindow;
    #[wasm_bindgen(method, catch, js_name = entries)]
    fn js_entries(this: &JsWindow) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = appendBoundary)]
    fn js_append_boundary(this: &JsWindow, boundary: JsValue) -> Result<(), JsValue>;

    #[wasm_bindgen(typescript_type = "readonly unknown[]")]
    pub type JsMessages;
    #[wasm_bindgen(method, catch, js_name = slice)]
    fn js_slice(this: &JsMessages, start: usize, end: usize) -> Result<JsValue, JsValue>;
}

impl Window for JsWindow {
    fn entries(&self) -> Result<Vec<Entry>> {
        from_js("window", self.js_entries().map_err(fault)?)
    }

    fn append_boundary(&self, boundary: &NewBoundary) -> Result<()> {
        self.js_append_boundary(to_js(boundary)?).map_err(fault)
    }
}

impl Messages for JsMessages {
    fn slice(&self, positions: Range<usize>) -> Result<Vec<Entry>> {
        from_js("messages", self.js_slice(positions.start, positions.end).map_err(fault)?)
    }
}
