/** @file `/index` in a chat, and `openclaw index` in a terminal. The core parses both. */

import { runCommandLine } from "../cli.js";
import { takesBoundaries } from "./boundary.js";
import * as agenda from "./editor/agenda.js";
import { gatewayHealth } from "./facts.js";
import { Link } from "./link.js";
import { isOwner } from "./session.js";

/** @import { Awaited, Needs } from "../wasm/core.js" */
/** @import { PluginApi } from "./openclaw.d.ts" */

const COMMAND = { name: "index", description: "Show, search and steer the session index" };
const LOG_PAGE = { maxBytes: 4_000_000, maxEntries: 1000 };

/** @param {PluginApi} api */
export function registerChatCommand(api) {
  api.registerCommand({
    ...COMMAND,
    acceptsArgs: true,
    async handler(context) {
      const senderIsOwner = (await isOwner(api, context).catch(() => false)) || context.senderIsOwner;
      const link = new Link(api, { ...context, senderIsOwner });
      const { markdown, buttons } = await link.run(
        (events) => events.command(context.args ?? ""),
        (markdown) => ({ markdown, buttons: [] }),
      );
      // The command may have ended a pause of the editor's.
      agenda.wake(link.key);
      if (context.channel !== "telegram" || buttons.length === 0) return { text: markdown };
      // The host's own form for buttons on any channel would send the press to the model.
      const keyboard = buttons.map((row) =>
        row.map(({ label, command }) => ({ text: label, callback_data: command })),
      );
      return { text: markdown, channelData: { telegram: { buttons: keyboard } } };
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
          const host = new Link(api, { sessionKey: "terminal" }).host();
          await runCommandLine(args, {
            host: { ...host, log: { ...host.log, fault: console.error } },
            fetch: fetchNeeded,
            readLog: (sessionKey) => readLog(new Link(api, { sessionKey })),
          });
        });
    },
    { descriptors: [{ ...COMMAND, hasSubcommands: true }] },
  );
}

/**
 * @param {Needs} needs
 * @returns {Promise<Awaited>}
 */
async function fetchNeeded(needs) {
  return {
    takesBoundaries: needs.takesBoundaries && (await takesBoundaries()),
    health: needs.health ? await gatewayHealth() : undefined,
  };
}

/**
 * All of a session's log, as JSON lines.
 *
 * @param {Link} link
 */
async function readLog(link) {
  /** @type {Buffer[]} */
  const lines = [];
  let page = await link.readPage(LOG_PAGE);
  while (page) {
    if (page.replaced) lines.length = 0;
    for (const entry of page.entries) lines.push(Buffer.from(`${JSON.stringify(entry)}\n`));
    if (!page.hasMore) return Buffer.concat(lines);
    page = await link.readPage({ ...LOG_PAGE, cursor: page.cursor });
  }
}
