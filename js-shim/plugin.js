/** @file The plugin's entry: it connects the host's calls to the core's events. */

import { registerChatCommand, registerTerminalCommand } from "./host/commands.js";
import { registerEditor } from "./host/editor/service.js";
import { createEngine } from "./host/engine.js";
import { registerHooks } from "./host/hooks.js";
import { registerPage } from "./host/page.js";
import * as postponed from "./host/postponed.js";
import { closeFiles } from "./host/sqlite.js";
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
    registerHooks(api);
    registerPage(api);
    // Services stop in the reverse order, so this one outlasts the editor.
    api.registerService({
      id: "session-index-archive",
      start: () => postponed.open(api),
      stop: () => postponed.close().then(closeFiles),
    });
    registerEditor(api);
  },
};
