import type {
  Accepted,
  Brief,
  Compacted,
  CompactOptions,
  Parsed,
  Restored,
  RestoreOptions,
} from "./wasm/core.js";

export type {
  Accepted,
  Brief,
  Compacted,
  CompactOptions,
  Damage,
  Dropped,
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
 * The editor's next question for a model of yours, or nothing once `options.edits` has read the whole transcript.
 *
 * @throws As `compact` does.
 * @example
 * let edits;
 * for (let next; (next = brief(transcript, { edits })); ) {
 *   ({ edits } = accept(transcript, await ask(next.instructions, next.prompt), { edits }));
 * }
 * const { text } = compact(transcript, { edits });
 */
export function brief(
  transcript: Uint8Array | string | readonly unknown[],
  options?: CompactOptions,
): Brief | undefined;

/**
 * Checks a model's answer to the `brief` of the same transcript and options, and keeps the lines that pass.
 *
 * @throws If the answer is empty, unreadable or mostly fails the check. The earlier `edits` then still hold.
 */
export function accept(
  transcript: Uint8Array | string | readonly unknown[],
  answer: string,
  options?: CompactOptions,
): Accepted;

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
