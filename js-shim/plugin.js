/** @file The plugin's entry: it connects the host's calls to the core's events. */

import { readFileSync } from "node:fs";
import { createEngine } from "./host/engine.js";
import { Link } from "./host/link.js";

/** @import { PluginApi, ToolSpec } from "./host/openclaw.d.ts" */

/** @type {ToolSpec[]} */
const TOOLS = JSON.parse(readFileSync(new URL("../plugin-manifest/tools.json", import.meta.url), "utf8"));

export default {
  id: "session-index",
  name: "Session Index",
  kind: "context-engine",

  /** @param {PluginApi} api */
  register(api) {
    api.registerContextEngine("session-index", () => createEngine(api));

    api.on("heartbeat_prompt_contribution", async (event, context) => {
      await new Link(api, { ...context, ...event }).send({ type: "heartbeat" });
    });
    api.on("session_end", async (event, context) => {
      await new Link(api, { ...context, ...event }).send({ type: "sessionEnded", reason: event.reason });
    });

    for (const spec of TOOLS) {
      api.registerTool(
        (context) => ({
          ...spec,
          catalogMode: "direct-only",
          async execute(_callId, args) {
            const outcome = await new Link(api, context).send({
              type: "tool",
              name: spec.name,
              arguments: args,
            });
            const failed = outcome.type !== "reply" || outcome.isError;
            const text = "text" in outcome ? outcome.text : "The session index is not available here.";
            return { content: [{ type: "text", text }], details: { status: failed ? "error" : "ok" } };
          },
        }),
        { name: spec.name },
      );
    }
  },
};
