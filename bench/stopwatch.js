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

const { run, runNow, readPage } = Link.prototype;
Link.prototype.run = async function (work, otherwise) {
  const result = Promise.resolve().then(() => run.call(this, work, otherwise));
  for (const slice of await slicesOf(() => result)) slices.push(slice);
  return /** @type {any} */ (result);
};
Link.prototype.runNow = function (work) {
  const start = performance.now();
  const result = runNow.call(this, work);
  slices.push(performance.now() - start);
  return /** @type {any} */ (result);
};
Link.prototype.readPage = async function (request) {
  const start = performance.now();
  const page = await readPage.call(this, request);
  reads.push(performance.now() - start);
  return page;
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
