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

/** @typedef {{ slices: number[], reads: number[] }} Lap The slices of work, and each read of the transcript. */

/** The host evaluates this module more than once. */
const globals = /** @type {{ stopwatch?: Lap }} */ (globalThis);
globals.stopwatch ??= { slices: [], reads: [] };
const { slices, reads } = globals.stopwatch;

const { send, world } = Link.prototype;
Link.prototype.send = async function (...events) {
  const outcome = Promise.resolve().then(() => send.apply(this, events));
  for (const slice of await slicesOf(() => outcome)) slices.push(slice);
  return outcome;
};
Link.prototype.world = function () {
  const real = world.call(this);
  return {
    ...real,
    async transcript(query) {
      const start = performance.now();
      const answer = await real.transcript?.(query);
      reads.push(performance.now() - start);
      return answer ?? "nothing";
    },
  };
};

/** @type {Record<string, ChatCommand["handler"]>} */
const COMMANDS = {
  /** Writes the lap to a file, as it is too long for a reply. */
  async lap({ args = "" }) {
    writeFileSync(args, JSON.stringify({ slices: slices.splice(0), reads: reads.splice(0) }));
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
