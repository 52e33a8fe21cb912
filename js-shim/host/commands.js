/** @file `/index` in a chat, and `openclaw index` in a terminal. The core parses both. */

import { runCommandLine } from "../cli.js";
import { Link } from "./link.js";

/** @import { PluginApi } from "./openclaw.d.ts" */

const COMMAND = { name: "index", description: "Show, search and steer the session index" };

/** @param {PluginApi} api */
export function registerChatCommand(api) {
  api.registerCommand({
    ...COMMAND,
    acceptsArgs: true,
    async handler(context) {
      const link = new Link(api, context);
      // A command still works when the transcript can't be read: `status` is how one finds out why.
      await link.send({ type: "sync" });
      const outcome = await link.send({ type: "command", text: context.args ?? "" });
      return { text: "text" in outcome ? outcome.text : "The session index is not available here." };
    },
  });
}

/** @param {PluginApi} api */
export function registerTerminalCommand(api) {
  api.registerCli(
    ({ program }) => {
      program
        .command(COMMAND.name)
        .description(COMMAND.description)
        .helpOption(false)
        .allowUnknownOption()
        .argument("[args...]")
        .action(async (args) => {
          const link = new Link(api, { sessionKey: "agent:main:main" });
          await runCommandLine(args, link.world(), link.host());
        });
    },
    { descriptors: [{ ...COMMAND, hasSubcommands: true }] },
  );
}
