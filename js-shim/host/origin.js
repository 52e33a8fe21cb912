/** @file What the host has on record about a cron run or a subagent. The core decides whether it is the owner's. */

import { sessionEntry } from "./session.js";

/** @import { RunOrigin } from "../wasm/core.js" */
/** @import { PluginApi } from "./openclaw.d.ts" */

/**
 * @param {PluginApi} api
 * @param {string} key
 * @returns {Promise<RunOrigin>}
 */
export async function originOf(api, key) {
  const [, agentId, kind, jobId] = key.split(":");
  const entryOf = (/** @type {string} */ sessionKey) => sessionEntry(api, { agentId, sessionKey });
  if (kind !== "cron") {
    const { spawnedBy, label, delivery } = entryOf(key) ?? {};
    return { spawnedBy, label, route: delivery?.context };
  }
  const { loadCronStore, resolveCronStorePath } = await import("openclaw/plugin-sdk/cron-store-runtime");
  const job = (await loadCronStore(resolveCronStorePath())).jobs.find(({ id }) => id.toLowerCase() === jobId);
  return { job, route: entryOf(job?.sessionKey ?? `agent:${agentId}:main`)?.delivery?.context };
}
