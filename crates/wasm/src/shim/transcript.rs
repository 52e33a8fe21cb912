//! The parts of a session's history that the host has at hand.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use js_sys::{JSON, JsString};
use plugin::Page;
use ports::{Messages, Result};
use transcript::Entry;
use wasm_bindgen::prelude::*;

use crate::convert::{entries, fault};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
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
    #[wasm_bindgen(method, catch, getter)]
    fn timestamp(this: &JsMessage) -> Result<f64, JsValue>;
    #[wasm_bindgen(method, catch, getter)]
    fn slimmed(this: &JsMessage) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(typescript_type = "readonly unknown[]")]
    pub type JsMessages;
    #[wasm_bindgen(method, catch, js_name = slice)]
    fn js_slice(this: &JsMessages, start: usize, end: usize) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn length(this: &JsMessages) -> usize;
    #[wasm_bindgen(method, indexing_getter)]
    fn at(this: &JsMessages, position: usize) -> JsMessage;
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

impl JsMessages {
    /// It stays on the shim's side, where it is searched and compared without a copy.
    fn json(&self, positions: Range<usize>) -> Option<JsString> {
        JSON::stringify(&self.js_slice(positions.start, positions.end).ok()?).ok()
    }
}

impl Messages for JsMessages {
    fn count(&self) -> usize {
        self.length()
    }

    fn are_slimmed(&self) -> Result<bool> {
        Ok(self.at(0).slimmed().is_ok_and(|slimmed| slimmed == true))
    }

    fn likeness(&self, count: usize) -> Option<Rc<dyn Any>> {
        Some(Rc::new(self.json(0..count)?))
    }

    fn start_as(&self, count: usize, likeness: &dyn Any) -> bool {
        self.json(0..count).is_some_and(|json| likeness.downcast_ref() == Some(&json))
    }

    fn all_later_and_without(&self, start: usize, time: i64, words: &str) -> usize {
        let is_later =
            |&position: &usize| self.at(position).timestamp().is_ok_and(|stamp| stamp > time as f64);
        let lack_words = |positions| self.json(positions).is_some_and(|json| !json.includes(words, 0));
        let count = self.count();
        let later =
            (start..count).rfind(|position| !is_later(position)).map_or(start, |last| last + 1)..count;
        let quoting = || later.clone().rfind(|&position| !lack_words(position..position + 1));
        (!lack_words(later.clone())).then(quoting).flatten().map_or(later.start, |last| last + 1)
    }

    fn slice(&self, positions: Range<usize>) -> Result<Vec<Entry>> {
        Ok(entries(&self.js_slice(positions.start, positions.end).map_err(fault)?))
    }
}
