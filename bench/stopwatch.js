/**
 * @file The plugin's entry for `live.js`: the plugin itself, with a stopwatch round all its work and a command
 * to fill a session.
 */

import { readFileSync, writeFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import * as sdk from "openclaw/plugin-sdk/session-transcript-runtime";
import { Events } from "../js-shim/host/events.js";
import { Link } from "../js-shim/host/link.js";
import { finish } from "../js-shim/host/postponed.js";
import { Reader } from "../js-shim/host/reading.js";
import { processWide } from "../js-shim/host/shared.js";
import plugin from "../js-shim/plugin.js";
import { slicesOf } from "./figures.js";

/** @import { ChatCommand, PluginApi } from "../js-shim/host/openclaw.d.ts" */

/** @typedef {[start: number, end: number]} Span */

/**
 * @typedef {object} Lap In milliseconds.
 * @property {number} all The plugin's time, with its calls to the host.
 * @property {number} awaited The part that the host has waited for.
 * @property {number} reads The part in which the host has read the transcript.
 * @property {number} stall The longest that the event loop was held up, by anybody.
 * @property {number[]} slices The gaps between turns of the event loop while a long history was read.
 * @property {number[]} calls The time of each call to the core since the last lap ended.
 */

/** @type {Record<"awaited" | "work" | "reads", Span[]>} */
const spans = processWide("stopwatch", () => ({ awaited: [], work: [], reads: [] }));
/** @type {Span[]} */
const calls = processWide("stopwatch.calls", () => []);
/** @type {Promise<number[]>[]} */
const catchUps = processWide("stopwatch.catchUps", () => []);
const delays = processWide("stopwatch.delays", () => monitorEventLoopDelay());

const { run, runLater, readPage } = Link.prototype;
Link.prototype.runLater = function (work) {
  runLater.call(this, timed(spans.work, work));
};
Link.prototype.run = function (work, otherwise) {
  return /** @type {any} */ (run.call(this, timed(spans.work, work), otherwise));
};
Link.prototype.readPage = timed(spans.reads, readPage);

Events.prototype.call = timed(calls, Events.prototype.call);

const { readBriefly } = Reader.prototype;
Reader.prototype.readBriefly = async function (onLaterFault) {
  const isDone = await readBriefly.call(this, onLaterFault);
  if (!isDone && catchUps.length === 0) catchUps.push(slicesOf(() => this.settle()));
  return isDone;
};

/**
 * The function, with each call noted until its result is there.
 *
 * @template {(...args: any[]) => any} F
 * @param {Span[]} notes
 * @param {F} task
 * @returns {F}
 */
function timed(notes, task) {
  return new Proxy(task, {
    apply(_, self, args) {
      const start = performance.now();
      const note = () => notes.push([start, performance.now()]);
      const result = task.apply(self, args);
      if (result instanceof Promise) result.then(note, note);
      else note();
      return result;
    },
  });
}

/**
 * How long at least one of them lasts.
 *
 * @param {Span[]} overlapping
 */
function covered(overlapping) {
  let [total, reached] = [0, 0];
  for (const [start, end] of overlapping.toSorted(([a], [b]) => a - b)) {
    total += Math.max(end - Math.max(start, reached), 0);
    reached = Math.max(reached, end);
  }
  return total;
}

/**
 * The same, but it times what the plugin gives the host to call in a turn.
 *
 * @param {PluginApi} api
 * @returns {PluginApi}
 */
function withStopwatch(api) {
  /** @type {<T>(part: T) => T} */
  const watch = (part) =>
    typeof part === "function" ? timed(spans.awaited, /** @type {any} */ (part)) : part;
  /** @type {(engine: object) => any} */
  const watchEach = (engine) =>
    Object.fromEntries(Object.entries(engine).map(([name, part]) => [name, watch(part)]));
  return {
    ...api,
    registerContextEngine: (id, create) => api.registerContextEngine(id, () => watchEach(create())),
    on: (/** @type {any} */ name, /** @type {any} */ hook) => api.on(name, watch(hook)),
    registerHook: (/** @type {any} */ name, /** @type {any} */ hook, /** @type {any} */ options) =>
      api.registerHook(name, watch(hook), options),
  };
}

/** @type {Record<string, ChatCommand["handler"]>} */
const COMMANDS = {
  async start() {
    await finish();
    for (const list of Object.values(spans)) list.length = 0;
    delays.reset();
    delays.enable();
    return { text: "started" };
  },

  /** Writes the lap to a file, as it is too long for a reply. */
  async lap({ args = "" }) {
    const { work, reads } = spans;
    // The last is the hook that has announced this command.
    const awaited = spans.awaited.slice(0, -1);
    /** @type {Lap} */
    const lap = {
      all: covered([...awaited, ...work]),
      awaited: covered(awaited),
      reads: covered(reads),
      stall: delays.max / 1e6,
      slices: (await Promise.all(catchUps.splice(0))).flat(),
      calls: calls.splice(0).map(([start, end]) => end - start),
    };
    writeFileSync(args, JSON.stringify(lap));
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
    plugin.register(withStopwatch(api));
    if (api.registrationMode === "cli-metadata") return;
    for (const [name, handler] of Object.entries(COMMANDS)) {
      api.registerCommand({ name, description: name, acceptsArgs: true, handler });
    }
  },
};
