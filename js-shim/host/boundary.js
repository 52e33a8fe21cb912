/**
 * @file Writes compaction boundaries.
 *
 * `SessionManager.appendCompaction` is the one call of ours that the host does not document. Nothing outside
 * this file knows of it, and where it is missing the core is told so and leaves compaction to the host.
 */

/** @import { SessionManager } from "openclaw/plugin-sdk/agent-sessions" */
/** @import { World } from "../dispatch.js" */
/** @import { SessionTarget } from "./openclaw.d.ts" */

/** More than a cut ever keeps, and far less than a long session. */
const WINDOW = { maxBytes: 2_000_000, maxEvents: 2500 };

/**
 * @param {SessionTarget} [target] The current call's own: the host refuses a write through an older one.
 *   A terminal has none, and so no entries.
 * @returns {Pick<World, "window" | "appendBoundary">}
 */
export function boundaries(target) {
  /** @type {SessionManager | undefined} */
  let session;

  return {
    async window({ isProbe }) {
      const open = await opener();
      if (!open) return "nothing";
      if (isProbe) return { entries: [] };
      session ??= target && (await open(target, WINDOW));
      return { entries: session?.getBranch() ?? [] };
    },

    appendBoundary({ summary, firstKeptId, tokensBefore, details }) {
      if (!session?.appendCompaction) throw new Error("the host named no transcript");
      session.appendCompaction(summary, firstKeptId, tokensBefore, details, true);
      return "nothing";
    },
  };
}

/** The host's way to open a session, if a boundary can be appended to what it opens. */
async function opener() {
  const sdk = await import("openclaw/plugin-sdk/agent-sessions").catch(() => undefined);
  const manager = sdk?.SessionManager;
  if (!manager?.prototype.appendCompaction) return undefined;
  // Releases before 2026.9.6 have only the second.
  return (manager.openBoundedAsync ?? manager.openBounded)?.bind(manager);
}
