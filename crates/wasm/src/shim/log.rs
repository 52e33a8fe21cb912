//! A session's log. A line may quote a file or a provider, so it is masked. If logging fails, there is nowhere to say so.

use ports::{Log, Notice};
use text::secrets;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export interface Log {
    notice(line: string): void;
    fault(reason: string): void;
    clearFault(): void;
}
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Log")]
    pub type JsLog;
    #[wasm_bindgen(method, catch, js_name = notice)]
    fn js_notice(this: &JsLog, line: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = fault)]
    fn js_fault(this: &JsLog, reason: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = clearFault)]
    fn js_clear_fault(this: &JsLog) -> Result<(), JsValue>;
}

impl Log for JsLog {
    fn notice(&self, notice: &Notice) {
        self.js_notice(&secrets::mask(&notice.to_string())).ok();
    }

    fn fault(&self, reason: &str) {
        self.js_fault(&secrets::mask(reason)).ok();
    }

    fn clear_fault(&self) {
        self.js_clear_fault().ok();
    }
}
