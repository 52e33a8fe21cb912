/** @file The plugin's entry: it connects the host's calls to the core's events. */

import { registerChatCommand, registerTerminalCommand } from "./host/commands.js";
import { createEngine } from "./host/engine.js";
import { Link } from "./host/link.js";
import { registerTools } from "./host/tools.js";

/** @import { PluginApi } from "./host/openclaw.d.ts" */

export default {
  id: "session-index",
  name: "Session Index",
  kind: "context-engine",

  /** @param {PluginApi} api */
  register(api) {
    registerTerminalCommand(api);
    if (api.registrationMode === "cli-metadata") return;

    api.registerContextEngine("session-index", () => createEngine(api));
    registerTools(api);
    registerChatCommand(api);
    api.on("heartbeat_prompt_contribution", async (event, context) => {
      await new Link(api, { ...context, ...event }).send({ type: "heartbeat" });
    });
    api.on("session_end", async (event, context) => {
      await new Link(api, { ...context, ...event }).send({ type: "sessionEnded", reason: event.reason });
    });
  },
};
