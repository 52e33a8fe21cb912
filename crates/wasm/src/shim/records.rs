//! The plugin's own files.

use ports::{Durability, Records, Result};
use wasm_bindgen::prelude::*;

use crate::convert::{fault, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export interface Records {
    load(path: string, durability: Durability): string | undefined;
    loadLastLine(path: string, durability: Durability): string | undefined;
    save(path: string, text: string, durability: Durability): void;
    erase(folder: string): void;
}
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Records")]
    pub type JsRecords;
    #[wasm_bindgen(method, catch, js_name = load)]
    fn js_load(this: &JsRecords, path: &str, durability: JsValue) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = loadLastLine)]
    fn js_load_last_line(
        this: &JsRecords,
        path: &str,
        durability: JsValue,
    ) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = save)]
    fn js_save(this: &JsRecords, path: &str, text: &str, durability: JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = erase)]
    fn js_erase(this: &JsRecords, folder: &str) -> Result<(), JsValue>;
}

impl Records for JsRecords {
    fn load(&self, path: &str, durability: Durability) -> Result<Option<String>> {
        self.js_load(path, to_js(&durability)?).map_err(fault)
    }

    fn load_last_line(&self, path: &str, durability: Durability) -> Result<Option<String>> {
        self.js_load_last_line(path, to_js(&durability)?).map_err(fault)
    }

    fn save(&self, path: &str, text: &str, durability: Durability) -> Result<()> {
        self.js_save(path, text, to_js(&durability)?).map_err(fault)
    }

    fn erase(&self, folder: &str) -> Result<()> {
        self.js_erase(folder).map_err(fault)
    }
}
