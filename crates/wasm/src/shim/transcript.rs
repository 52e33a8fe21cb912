//! The parts of a session's history that the host has at hand.

use std::ops::Range;

use js_sys::{Array, JSON};
use plugin::Page;
use ports::{Messages, NewBoundary, Result, Window};
use transcript::Entry;
use wasm_bindgen::prelude::*;

use crate::convert::{entries, fault, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export interface Window {
    entries(): readonly unknown[];
    appendBoundary(boundary: NewBoundary): void;
}

/** A stretch of a session's log. */
export interface Page {
  entries: unknown[];
  cursor: string;
  hasMore: boolean;
  replaced: boolean;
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

    #[wasm_bindgen(typescript_type = "Page")]
    pub type JsPage;
    #[wasm_bindgen(method, getter, js_name = entries)]
    fn list(this: &JsPage) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn cursor(this: &JsPage) -> String;
    #[wasm_bindgen(method, getter, js_name = hasMore)]
    fn has_more(this: &JsPage) -> bool;
    #[wasm_bindgen(method, getter)]
    fn replaced(this: &JsPage) -> bool;

    type JsMessage;
    #[wasm_bindgen(method, getter)]
    fn timestamp(this: &JsMessage) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn slimmed(this: &JsMessage) -> JsValue;

    #[wasm_bindgen(typescript_type = "readonly unknown[]")]
    pub type JsMessages;
    #[wasm_bindgen(method, catch, js_name = slice)]
    fn js_slice(this: &JsMessages, start: usize, end: usize) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn length(this: &JsMessages) -> usize;
}

impl From<JsPage> for Page {
    fn from(page: JsPage) -> Self {
        Self {
            entries: entries(&page.list()),
            cursor: page.cursor(),
            has_more: page.has_more(),
            replaced: page.replaced(),
        }
    }
}

impl Window for JsWindow {
    fn entries(&self) -> Result<Vec<Entry>> {
        Ok(entries(&self.js_entries().map_err(fault)?))
    }

    fn append_boundary(&self, boundary: &NewBoundary) -> Result<()> {
        self.js_append_boundary(to_js(boundary)?).map_err(fault)
    }
}

impl Messages for JsMessages {
    fn count(&self) -> usize {
        self.length()
    }

    fn are_slimmed(&self) -> Result<bool> {
        let first = self.unchecked_ref::<Array>().get(0);
        Ok(first.is_object() && first.unchecked_ref::<JsMessage>().slimmed() == true)
    }

    fn all_later_and_without(&self, time: i64, words: &str) -> usize {
        let is_clear = |message: &JsValue| {
            message.is_object()
                && message
                    .unchecked_ref::<JsMessage>()
                    .timestamp()
                    .as_f64()
                    .is_some_and(|stamp| stamp > time as f64)
                && JSON::stringify(message).is_ok_and(|json| !json.includes(words, 0))
        };
        Array::from(self).iter().rposition(|message| !is_clear(&message)).map_or(0, |last| last + 1)
    }

    fn slice(&self, positions: Range<usize>) -> Result<Vec<Entry>> {
        Ok(entries(&self.js_slice(positions.start, positions.end).map_err(fault)?))
    }
}
