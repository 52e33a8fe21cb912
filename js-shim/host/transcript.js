/** @file Reads a session's log from the host. */

/** @import { Page, PageRequest } from "../wasm/core.js" */
/** @import { SessionTarget } from "./openclaw.d.ts" */

/** @type {Promise<typeof import("openclaw/plugin-sdk/session-transcript-runtime")> | undefined} */
let sdk;

/**
 * @param {SessionTarget} target
 * @param {Pick<PageRequest, "cursor" | "lastId" | "maxBytes" | "maxEntries">} request
 * @returns {Promise<Page | undefined>}
 */
export async function readPage(target, { cursor, lastId, maxBytes, maxEntries }) {
  sdk ??= import("openclaw/plugin-sdk/session-transcript-runtime");
  const { readSessionTranscriptRawDelta } = await sdk;
  const query = { ...target, cursor: cursor ?? undefined, maxBytes, maxEvents: maxEntries };
  const delta = await readSessionTranscriptRawDelta(query).catch(unlessFenced);
  if (delta.kind === "missing") return undefined;
  if (delta.kind === "reset") {
    const resumed = cursor && lastId && (await resume(target, cursor, lastId, delta.cursor));
    if (resumed) return readPage(target, { cursor: resumed, maxBytes, maxEntries });
    return { entries: [], cursor: delta.cursor, hasMore: true, replaced: true };
  }
  if (delta.requiredBytes && delta.events.length === 0)
    return readPage(target, { cursor: delta.cursor, maxBytes: delta.requiredBytes, maxEntries });
  const entries = delta.events.map(({ event }) => event);
  return { entries, cursor: delta.cursor, hasMore: delta.hasMore, replaced: false };
}

/**
 * The same, but it ends before any message that was stored after a time. The host hides a turn's prompt only from reads
 * within that turn, and stores it before it tells us of the turn.
 *
 * @param {SessionTarget} target
 * @param {Parameters<typeof readPage>[1]} request
 * @param {number} time
 * @returns {Promise<Page | undefined>}
 */
export async function readPageUntil(target, request, time) {
  const page = await readPage(target, request);
  const entries = /** @type {{ type?: string, timestamp?: string }[]} */ (page?.entries ?? []);
  const end = entries.findIndex(
    ({ type, timestamp = "" }) => type === "message" && Date.parse(timestamp) > time,
  );
  if (end < 0) return page;
  const start = end > 0 ? await readPage(target, { ...request, maxEntries: end }) : undefined;
  return start && { ...start, hasMore: start.replaced };
}

/**
 * The cursor at an old one's place in a log that has been replaced, if the entry before that place is the same.
 *
 * The host does not document what a cursor holds. Should that change, this finds no such entry, and the log is read
 * from its start.
 *
 * @param {SessionTarget} target
 * @param {string} old
 * @param {string} lastId
 * @param {string} start The cursor at the new log's start.
 */
async function resume(target, old, lastId, start) {
  const fields = (/** @type {string} */ cursor) => JSON.parse(Buffer.from(cursor, "base64url").toString());
  try {
    const before = { ...fields(start), lastSeq: fields(old).lastSeq - 1 };
    const cursor = Buffer.from(JSON.stringify(before)).toString("base64url");
    const page = await readPage(target, { cursor, maxBytes: 1, maxEntries: 1 });
    const [entry] = /** @type {{ id?: string }[]} */ (page?.entries ?? []);
    return entry?.id === lastId ? page?.cursor : undefined;
  } catch {
    return undefined;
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
