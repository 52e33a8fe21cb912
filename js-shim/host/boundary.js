/**
 * @file Opens the end of a transcript for a cut.
 *
 * The host does not document `SessionManager.appendCompaction`. Nothing outside this file knows of it, and where
 * it is missing the core is told so and leaves compaction to the host.
 */

/** @import { SessionManager } from "openclaw/plugin-sdk/agent-sessions" */
/** @import { Window } from "../wasm/core.js" */
/** @import { SessionTarget } from "./openclaw.d.ts" */

/** @type {Promise<typeof import("openclaw/plugin-sdk/agent-sessions") | undefined> | undefined} */
let sdk;

/** More than a cut ever keeps, and far less than a long session. */
const WINDOW = { maxBytes: 2_000_000, maxEvents: 2500 };
/** The host refuses to read more at once. */
const MOST_BYTES = 64 << 20;

/**
 * @param {SessionTarget} target The current call's own: the host refuses a write through an older one.
 * @returns {Promise<Window | undefined>} None if the host takes no boundaries.
 */
export async function openWindow(target) {
  const session = await open(target, WINDOW.maxBytes);
  return (
    session && {
      entries: () => session.getBranch(),
      appendBoundary({ summary, firstKeptEntryId, tokensBefore, details }) {
        session.appendCompaction(summary, firstKeptEntryId, tokensBefore, details, true);
      },
    }
  );
}

/**
 * The host stops at the first entry that does not fit. If that is a big picture at the very end, no prompt or response is
 * left for a cut to keep, so more is asked for.
 *
 * @param {SessionTarget} target
 * @param {number} maxBytes
 * @returns {Promise<SessionManager | undefined>}
 */
async function open(target, maxBytes) {
  let isShort = false;
  const onTruncated = () => (isShort = true);
  const session = await (await sessionManager())?.openBoundedAsync(target, {
    ...WINDOW,
    maxBytes,
    onTruncated,
  });
  const hasTalk = () =>
    session?.getBranch().some(({ message }) => ["user", "assistant"].includes(message?.role ?? ""));
  return isShort && 2 * maxBytes <= MOST_BYTES && !hasTalk() ? open(target, 2 * maxBytes) : session;
}

export async function takesBoundaries() {
  return (await sessionManager()) !== undefined;
}

/** The host's class for sessions, if it has both of the calls that a cut needs. */
async function sessionManager() {
  sdk ??= import("openclaw/plugin-sdk/agent-sessions").catch(() => undefined);
  const manager = (await sdk)?.SessionManager;
  return manager && "openBoundedAsync" in manager && "appendCompaction" in manager.prototype
    ? manager
    : undefined;
}
