/**
 * @file Writes compaction boundaries.
 *
 * `SessionManager.appendCompaction` is the one call of ours that the host does not document. Nothing outside
 * this file knows of it, and where it is missing the core is told so and leaves compaction to the host.
 */

/** @import { World } from "../dispatch.js" */
/** @import { SessionTarget } from "./openclaw.d.ts" */

/** More than a cut ever keeps, and far less than a long session. */
const WINDOW = { maxBytes: 2_000_000, maxEvents: 2500 };

/**
 * @param {() => SessionTarget} target The current call's own: the host refuses a write through an older one.
 * @returns {Pick<World, "window" | "appendBoundary">}
 */
export function boundaries(target) {
  /** @type {import("openclaw/plugin-sdk/agent-sessions").SessionManager | undefined} */
  let manager;
  const open = async () => {
    const sdk = await import("openclaw/plugin-sdk/agent-sessions").catch(() => undefined);
    manager ??= await sdk?.SessionManager?.openBoundedAsync?.(target(), WINDOW);
    return manager;
  };

  return {
    async window() {
      const session = await open();
      return session?.appendCompaction ? { entries: session.getBranch() } : "nothing";
    },

    /** @returns {Promise<"nothing">} */
    async appendBoundary({ summary, firstKeptId, tokensBefore, details }) {
      const session = await open();
      if (!session?.appendCompaction) throw new Error("this OpenClaw takes no boundary from a plugin");
      session.appendCompaction(summary, firstKeptId, tokensBefore, details, true);
      return "nothing";
    },
  };
}
