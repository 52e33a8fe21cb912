/** @file The host's hooks. None needs a grant. */

import * as agenda from "./editor/agenda.js";
import { Link } from "./link.js";
import { plannedRoute } from "./session.js";

/** @import { PluginApi } from "./openclaw.d.ts" */

/** The heading of a restore that goes among the bootstrap files. There is no such file. */
const RESTORE = "session-index restore";

/** @param {PluginApi} api */
export function registerHooks(api) {
  api.on("heartbeat_prompt_contribution", async (event, context) => {
    const addition = await new Link(api, { ...context, ...event }).run((events) => events.heartbeat());
    return addition ? { appendContext: addition } : undefined;
  });

  api.on("session_end", async (event, context) => {
    const link = new Link(api, { ...context, ...event });
    if (event.reason === "deleted") agenda.drop(link.key);
    await link.run((events) => events.sessionEnded(event.reason));
  });

  api.on("subagent_ended", async (event, { childSessionKey, requesterSessionKey }) => {
    if (!childSessionKey || !requesterSessionKey) return;
    await new Link(api, { sessionKey: childSessionKey }).run((events) =>
      events.subagentEnded(requesterSessionKey, event),
    );
  });

  api.on("cron_changed", (news) =>
    new Link(api, { sessionKey: "jobs" }).run((events) => events.jobChanged(news)),
  );

  // Not `reply_dispatch` or `before_message_write`, which could mark the stored message: while any plugin has
  // either, the host stops admitting the Control UI's messages durably, and refuses to start a goal there.
  api.registerHook(
    "message:preprocessed",
    ({ sessionKey, context }) => {
      const link = new Link(api, { sessionKey });
      if (!link.runNow((events) => events.isForward(context))) return undefined;
      return link.run((events) => events.forwardArrived(context));
    },
    { name: "session-index-forwards" },
  );

  api.registerHook(
    "agent:bootstrap",
    async ({ sessionKey, context }) => {
      const files = context.bootstrapFiles;
      const link = new Link(api, { sessionKey, agentId: context.agentId });
      const replacements = new Map(await link.run((events) => events.inject(files)));
      const content = await link.run(async (events) =>
        events.commandLineBackground(await plannedRoute(api, link.session)),
      );
      context.bootstrapFiles = [
        ...files.map((file, n) => (replacements.has(n) ? { ...file, content: replacements.get(n) } : file)),
        ...(content ? [{ name: RESTORE, path: RESTORE, content }] : []),
      ];
    },
    { name: "session-index-guard" },
  );
}
