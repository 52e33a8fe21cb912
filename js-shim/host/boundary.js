/**
 * @file Opens the end of a transcript for a cut.
 *
 * The host does not document `SessionManager.appendCompaction`. Nothing outside this file knows of it, and where
 * it is missing the core is told so and leaves compaction to the host.
 */

/** @import { Window } from "../wasm/core.js" */
/** @import { SessionTarget } from "./openclaw.d.ts" */

/** @type {Promise<typeof import("openclaw/plugin-sdk/agent-sessions") | undefined> | undefined} */
let sdk;

/** More than a cut ever keeps, and far less than a long session. */
const WINDOW = { maxBytes: 2_000_000, maxEvents: 2500 };

/**
 * @param {SessionTarget} target The current call's own: the host refuses a write through an older one.
 * @returns {Promise<Window | undefined>} None if the host takes no boundaries.
 */
export async function openWindow(target) {
  const session = await (await sessionManager())?.openBoundedAsync(target, WINDOW);
  return (
    session && {
      entries: () => session.getBranch(),
      appendBoundary({ summary, firstKeptEntryId, tokensBefore, details }) {
        session.appendCompaction(summary, firstKeptEntryId, tokensBefore, details, true);
      },
    }
  );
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
