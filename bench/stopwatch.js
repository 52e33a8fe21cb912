/**
 * @file The plugin's entry for `live.js`: the plugin itself, with a stopwatch round all its work and a command
 * to fill a session.
 */

import { readFileSync, writeFileSync } from "node:fs";
import * as sdk from "openclaw/plugin-sdk/session-transcript-runtime";
import { Link } from "../js-shim/host/link.js";
import plugin from "../js-shim/plugin.js";
import { slicesOf } from "./figures.js";

/** @import { ChatCommand, PluginApi } from "../js-shim/host/openclaw.d.ts" */

/** The host evaluates this module more than once. */
const watch = /** @type {{ stopwatch?: number[] }} */ (globalThis);
watch.stopwatch ??= [];

const { send } = Link.prototype;
Link.prototype.send = async function (...events) {
  const outcome = Promise.resolve().then(() => send.apply(this, events));
  for (const slice of await slicesOf(() => outcome)) watch.stopwatch?.push(slice);
  return outcome;
};

/** @type {Record<string, ChatCommand["handler"]>} */
const COMMANDS = {
  /** Writes the slices of work since the last lap to a file, as they are too many for a reply. */
  async lap({ args = "" }) {
    writeFileSync(args, JSON.stringify(watch.stopwatch?.splice(0)));
    return { text: "written" };
  },

  /** Stores the messages in a JSON file. */
  async fill({ args = "", sessionTarget }) {
    const { appendSessionTranscriptMessagesByIdentity: append } = /** @type {any} */ (sdk);
    /** @type {object[]} */
    const messages = JSON.parse(readFileSync(args, "utf8"));
    await append({ ...sessionTarget, messages: messages.map((message) => ({ message })) });
    return { text: "filled" };
  },
};

export default {
  ...plugin,

  /** @param {PluginApi} api */
  register(api) {
    plugin.register(api);
    if (api.registrationMode === "cli-metadata") return;
    for (const [name, handler] of Object.entries(COMMANDS)) {
      api.registerCommand({ name, description: name, acceptsArgs: true, handler });
    }
  },
};
