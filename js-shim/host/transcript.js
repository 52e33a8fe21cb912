/** @file Reads a session's log from the host. */

/** @import { Page, PageRequest } from "../wasm/core.js" */
/** @import { SessionTarget } from "./openclaw.d.ts" */

/** @type {Promise<typeof import("openclaw/plugin-sdk/session-transcript-runtime")> | undefined} */
let sdk;

/**
 * @param {SessionTarget} target
 * @param {Pick<PageRequest, "cursor" | "maxBytes" | "maxEntries">} request
 * @returns {Promise<Page | undefined>}
 */
export async function readPage(target, { cursor, maxBytes, maxEntries }) {
  sdk ??= import("openclaw/plugin-sdk/session-transcript-runtime");
  const { readSessionTranscriptRawDelta } = await sdk;
  const query = { ...target, cursor: cursor ?? undefined, maxBytes, maxEvents: maxEntries };
  const delta = await readSessionTranscriptRawDelta(query).catch(unlessFenced);
  if (delta.kind === "missing") return undefined;
  if (delta.kind === "reset") return { entries: [], cursor: delta.cursor, hasMore: true, replaced: true };
  if (delta.requiredBytes && delta.events.length === 0)
    return readPage(target, { cursor: delta.cursor, maxBytes: delta.requiredBytes, maxEntries });
  const entries = delta.events.map(({ event }) => event);
  return { entries, cursor: delta.cursor, hasMore: delta.hasMore, replaced: false };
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
