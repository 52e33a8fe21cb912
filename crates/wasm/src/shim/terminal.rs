//! The command line's surroundings.

use ports::Terminal;
use wasm_bindgen::prelude::*;

use crate::convert::fault;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export interface Terminal {
    stdin(): Uint8Array;
    sessionLog(): Uint8Array | undefined;
  document(viewJson: string): string;
  run(command: string, input: string): string;
    progress(line: string): void;
}
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Terminal")]
    pub type JsTerminal;
    #[wasm_bindgen(method, catch, js_name = stdin)]
    fn js_stdin(this: &JsTerminal) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = sessionLog)]
    fn js_session_log(this: &JsTerminal) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = document)]
    fn js_document(this: &JsTerminal, view_json: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = run)]
    fn js_run(this: &JsTerminal, command: &str, input: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = progress)]
    fn js_progress(this: &JsTerminal, line: &str) -> Result<(), JsValue>;
}

impl Terminal for JsTerminal {
    fn stdin(&self) -> Vec<u8> {
        self.js_stdin().unwrap_or_default()
    }

    fn session_log(&self) -> Option<Vec<u8>> {
        self.js_session_log().ok()?
    }

    fn document(&self, view_json: &str) -> ports::Result<String> {
        self.js_document(view_json).map_err(fault)
    }

    fn run(&self, command: &str, input: &str) -> ports::Result<String> {
        self.js_run(command, input).map_err(fault)
    }

    fn progress(&self, line: &str) {
        self.js_progress(line).ok();
    }
}
