import type { Compacted, CompactOptions, Parsed, Restored, RestoreOptions } from "./wasm/core.js";

export type {
  Compacted,
  CompactOptions,
  Damage,
  Figures,
  Index,
  Parsed,
  ProjectIndex,
  Restored,
  RestoreOptions,
  SessionIndex,
} from "./wasm/core.js";

/**
 * Indexes a whole transcript. Equal input gives equal bytes, and no model is called.
 *
 * @param transcript The bytes or text of a JSONL file, or an array of entries or messages. A bad line is
 * skipped with a warning.
 * @throws If the input is no transcript, is past a limit on size, or the budget is out of range.
 * @example
 * const { text, figures } = compact(readFileSync("session.jsonl"), { budget: 1000 });
 */
export function compact(
  transcript: Uint8Array | string | readonly unknown[],
  options?: CompactOptions,
): Compacted;

/**
 * Reads the indexes in a text. A damaged index yields its readable items, with diagnostics.
 *
 * @throws If the text holds no index, or is past the limit on size.
 * @example
 * parse("::PROJECT_INDEX{ ::GOAL{primary:ship it} }").indexes[0].goal.primary; // "ship it"
 */
export function parse(text: string): Parsed;

/**
 * Frames an index as the background of a new session.
 *
 * @throws If `index` holds no index, or `options.project` no project index.
 * @example
 * const background = restore(compact(transcript).text).text;
 */
export function restore(index: string, options?: RestoreOptions): Restored;
