/** @file Reads a session's log from the host. */

/** @import { Answer } from "../wasm/core.js" */
/** @import { SessionTarget } from "./openclaw.d.ts" */

/** Small enough that folding a page holds the event loop only briefly. */
const PAGE = { maxBytes: 256_000, maxEvents: 200 };

/**
 * @param {SessionTarget} target
 * @param {{ cursor?: string | null, whole: boolean }} query
 * @returns {Promise<Answer>}
 */
export async function readTranscript(target, { cursor, whole }) {
  const { readSessionTranscriptRawDelta } = await import("openclaw/plugin-sdk/session-transcript-runtime");
  const entries = [];
  let limits = { ...PAGE, cursor: cursor ?? undefined };
  for (;;) {
    const delta = await readSessionTranscriptRawDelta({ ...target, ...limits }).catch(unlessFenced);
    if (delta.kind === "missing") return "nothing";
    if (delta.kind === "reset")
      return { page: { entries: [], cursor: delta.cursor, hasMore: true, replaced: true } };

    entries.push(...delta.events.map(({ event }) => event));
    if (!delta.requiredBytes && !(whole && delta.hasMore)) {
      return { page: { entries, cursor: delta.cursor, hasMore: delta.hasMore, replaced: false } };
    }
    limits = { ...PAGE, cursor: delta.cursor, maxBytes: delta.requiredBytes ?? PAGE.maxBytes };
  }
}

/**
 * During a turn the host hides that turn's entries, and refuses a cursor that is already among them, as ours
 * is when a turn is retried. There is nothing new to read then.
 *
 * @param {Error} error
 * @returns {{ kind: "missing" }}
 */
function unlessFenced(error) {
  if (error.name === "SessionTranscriptReadFenceError") return { kind: "missing" };
  throw error;
}
