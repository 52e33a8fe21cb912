/** @file The host's hooks. None needs a grant. */

import { Link } from "./link.js";

/** @import { PluginApi } from "./openclaw.d.ts" */

/** @param {PluginApi} api */
export function registerHooks(api) {
  api.on("heartbeat_prompt_contribution", async (event, context) => {
    const outcome = await new Link(api, { ...context, ...event }).send({ type: "heartbeat" });
    return outcome.type === "reply" ? { appendContext: outcome.text } : undefined;
  });

  api.on("session_end", async (event, context) => {
    await new Link(api, { ...context, ...event }).send({ type: "sessionEnded", reason: event.reason });
  });

  api.registerHook(
    "agent:bootstrap",
    async ({ sessionKey, context }) => {
      const files = context.bootstrapFiles;
      const outcome = await new Link(api, { sessionKey }).send({ type: "bootstrap", files });
      const replacements = new Map(outcome.type === "injected" ? outcome.replacements : []);
      context.bootstrapFiles = files.map((file, n) =>
        replacements.has(n) ? { ...file, content: replacements.get(n) } : file,
      );
    },
    { name: "session-index-guard" },
  );
}
