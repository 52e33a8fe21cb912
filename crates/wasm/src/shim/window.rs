//! The end of a session's live branch. It may have megabytes, so it is converted in slices before a handler gets it.

use std::cell::Cell;

use js_sys::{Array, Object};
use ports::{NewBoundary, Result, Window};
use transcript::Entry;
use wasm_bindgen::prelude::*;

use crate::convert::{entry, fault, to_js};

/// The JSON that one slice converts.
const SLICE_BYTES: usize = 400_000;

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
}

thread_local! {
    /// That of the window that was opened last. Any other is converted whole when its entries are asked for.
    static PAUSED: Cell<Option<Conversion>> = const { Cell::new(None) };
}

struct Conversion {
    window: JsValue,
    list: Array,
    entries: Vec<Entry>,
}

impl Conversion {
    fn start(window: &JsWindow) -> Result<Self> {
        let list = Array::from(&window.js_entries().map_err(fault)?);
        Ok(Self { window: JsValue::clone(window), list, entries: Vec::new() })
    }

    fn resume(window: &JsWindow) -> Option<Self> {
        match PAUSED.take() {
            Some(paused) if Object::is(&paused.window, window) => Some(paused),
            other => {
                PAUSED.set(other);
                None
            }
        }
    }

    /// Converts entries until they pass so many bytes. Returns whether it stopped short of the end.
    fn advance(&mut self, mut bytes: usize) -> bool {
        for position in self.entries.len() as u32..self.list.length() {
            if bytes == 0 {
                return true;
            }
            let (entry, size) = entry(&self.list.get(position));
            self.entries.push(entry);
            bytes = bytes.saturating_sub(size);
        }
        false
    }

    fn slice(mut self) -> bool {
        let has_more = self.advance(SLICE_BYTES);
        PAUSED.set(Some(self));
        has_more
    }
}

/// Converts the first slice of a window. Returns whether there are more.
#[wasm_bindgen(js_name = firstSlice)]
pub fn first_slice(window: &JsWindow) -> Result<bool, JsError> {
    Ok(Conversion::start(window)?.slice())
}

/// The same for the next.
#[wasm_bindgen(js_name = nextSlice)]
pub fn next_slice(window: &JsWindow) -> bool {
    Conversion::resume(window).is_some_and(Conversion::slice)
}

impl Window for JsWindow {
    fn entries(&self) -> Result<Vec<Entry>> {
        let mut conversion = Conversion::resume(self).map_or_else(|| Conversion::start(self), Ok)?;
        conversion.advance(usize::MAX);
        Ok(conversion.entries)
    }

    fn append_boundary(&self, boundary: &NewBoundary) -> Result<()> {
        self.js_append_boundary(to_js(boundary)?).map_err(fault)
    }
}
