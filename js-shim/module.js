/** @file The one way into the wasm module. */

import { readFileSync } from "node:fs";
import * as core from "./wasm/core.js";

/** @type {"unloaded" | "ready" | "spoiled"} */
let state = "unloaded";

/**
 * Calls `use` with the module's exports, loading the module if this is the first call.
 *
 * An exception that crosses wasm frames skips Rust's clean-up, so the call after one gets a fresh instance.
 * So nothing that lives in the module's memory may be relied on between calls.
 *
 * @template T
 * @param {(exports: typeof core) => T} use Synchronous.
 * @returns {T}
 * @throws {Error} What `use` throws; a trap becomes a plain `Error` with the trap as its cause.
 */
export function withModule(use) {
  if (state === "unloaded") {
    core.initSync({ module: readFileSync(new URL("./wasm/core_bg.wasm", import.meta.url)) });
  } else if (state === "spoiled") {
    core.__wbg_reset_state();
  }
  state = "ready";

  try {
    return use(core);
  } catch (error) {
    state = "spoiled";
    if (error instanceof WebAssembly.RuntimeError) {
      throw new Error(`the session-index core crashed (${error.message})`, { cause: error });
    }
    throw error;
  }
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
