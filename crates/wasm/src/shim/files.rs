//! The user's files.

use ports::{Files, Metadata, Result};
use wasm_bindgen::prelude::*;

use crate::convert::{fault, from_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
export interface Files {
    inspect(root: string, path: string): Metadata | undefined;
    size(root: string, path: string): number | undefined;
    read(root: string, path: string, offset: number, length: number): Uint8Array | undefined;
    write(root: string, path: string, text: string): void;
    append(root: string, path: string, text: string): void;
    create(root: string, path: string, text: string, modeOf: string): void;
    replace(root: string, path: string, old: string, text: string): Uint8Array | undefined;
    discard(root: string, path: string, old: string): boolean;
    makeFolder(root: string, path: string, ownerOf: string): void;
    seenByGit(root: string, paths: string[]): string[];
    origins(root: string, stateDir: string | undefined): [string, string, boolean][];
    removeFile(root: string, path: string): void;
    removeFolder(root: string, path: string): void;
}
";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Files")]
    pub type JsFiles;
    #[wasm_bindgen(method, catch, js_name = inspect)]
    fn js_inspect(this: &JsFiles, root: &str, path: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = size)]
    fn js_size(this: &JsFiles, root: &str, path: &str) -> Result<Option<f64>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = read)]
    fn js_read(
        this: &JsFiles,
        root: &str,
        path: &str,
        offset: f64,
        length: usize,
    ) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = write)]
    fn js_write(this: &JsFiles, root: &str, path: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = append)]
    fn js_append(this: &JsFiles, root: &str, path: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = create)]
    fn js_create(this: &JsFiles, root: &str, path: &str, text: &str, mode_of: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = replace)]
    fn js_replace(
        this: &JsFiles,
        root: &str,
        path: &str,
        old: &str,
        text: &str,
    ) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = discard)]
    fn js_discard(this: &JsFiles, root: &str, path: &str, old: &str) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, catch, js_name = makeFolder)]
    fn js_make_folder(this: &JsFiles, root: &str, path: &str, owner_of: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = seenByGit)]
    fn js_seen_by_git(this: &JsFiles, root: &str, paths: Vec<String>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = origins)]
    fn js_origins(this: &JsFiles, root: &str, state_dir: Option<&str>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = removeFile)]
    fn js_remove_file(this: &JsFiles, root: &str, path: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = removeFolder)]
    fn js_remove_folder(this: &JsFiles, root: &str, path: &str) -> Result<(), JsValue>;
}

impl Files for JsFiles {
    fn inspect(&self, root: &str, path: &str) -> Result<Option<Metadata>> {
        from_js("metadata", self.js_inspect(root, path).map_err(fault)?)
    }

    fn size(&self, root: &str, path: &str) -> Result<Option<u64>> {
        Ok(self.js_size(root, path).map_err(fault)?.map(|size| size as u64))
    }

    fn read(&self, root: &str, path: &str, offset: u64, length: usize) -> Result<Option<Vec<u8>>> {
        self.js_read(root, path, offset as f64, length).map_err(fault)
    }

    fn write(&self, root: &str, path: &str, text: &str) -> Result<()> {
        self.js_write(root, path, text).map_err(fault)
    }

    fn append(&self, root: &str, path: &str, text: &str) -> Result<()> {
        self.js_append(root, path, text).map_err(fault)
    }

    fn create(&self, root: &str, path: &str, text: &str, mode_of: &str) -> Result<()> {
        self.js_create(root, path, text, mode_of).map_err(fault)
    }

    fn replace(&self, root: &str, path: &str, old: &str, text: &str) -> Result<Option<Vec<u8>>> {
        self.js_replace(root, path, old, text).map_err(fault)
    }

    fn discard(&self, root: &str, path: &str, old: &str) -> Result<bool> {
        self.js_discard(root, path, old).map_err(fault)
    }

    fn make_folder(&self, root: &str, path: &str, owner_of: &str) -> Result<()> {
        self.js_make_folder(root, path, owner_of).map_err(fault)
    }

    fn seen_by_git(&self, root: &str, paths: &[String]) -> Result<Vec<String>> {
        from_js("paths", self.js_seen_by_git(root, paths.to_vec()).map_err(fault)?)
    }

    fn origins(&self, root: &str, state_dir: Option<&str>) -> Result<Vec<(String, String, bool)>> {
        from_js("origins", self.js_origins(root, state_dir).map_err(fault)?)
    }

    fn remove_file(&self, root: &str, path: &str) -> Result<()> {
        self.js_remove_file(root, path).map_err(fault)
    }

    fn remove_folder(&self, root: &str, path: &str) -> Result<()> {
        self.js_remove_folder(root, path).map_err(fault)
    }
}
