/** @file Connects one call of the host's to its session's events. */

import { files } from "../files.js";
import { openWindow, takesBoundaries } from "./boundary.js";
import { Events } from "./events.js";
import { contextConfig, hostFacts } from "./facts.js";
import { originOf } from "./origin.js";
import { records } from "./records.js";
import { shared } from "./shared.js";
import { sqlite } from "./sqlite.js";
import { readPage } from "./transcript.js";

/** @import { Host, Log, PageRequest } from "../wasm/core.js" */
/** @import { Session } from "./events.js" */
/** @import { PluginApi, SessionContext } from "./openclaw.d.ts" */

/** @implements {Session} */
export class Link {
  #api;
  #context;

  /**
   * @param {PluginApi} api
   * @param {SessionContext} context
   */
  constructor(api, context) {
    this.#api = api;
    this.#context = context;
    this.key = context.sessionKey ?? context.sessionTarget?.sessionKey ?? context.sessionId ?? "";
    this.log = sessionLog(api, this.key);
  }

  /**
   * Runs `work` after the session's earlier work. Never throws: a reply must not be blocked.
   *
   * @template T
   * @template [F=undefined]
   * @param {(events: Events) => T | Promise<T>} work
   * @param {(text: string) => F} [otherwise] The result after a fault, given words for the user.
   * @returns {Promise<T | F>}
   */
  async run(work, otherwise) {
    const events = new Events(this);
    const mine = (shared.queues.get(this.key) ?? Promise.resolve())
      .then(() => work(events))
      .catch((error) => {
        const text = events.failed(error);
        return /** @type {F} */ (otherwise?.(text));
      });
    shared.queues.set(this.key, mine);
    const result = await mine;
    if (shared.queues.get(this.key) === mine) shared.queues.delete(this.key);
    return result;
  }

  /** @returns {Host} */
  host() {
    const facts = { ...hostFacts(this.#api, this.key, this.#context), fault: shared.faults.get(this.key) };
    return { facts, config: () => contextConfig(this.#api), files, records, sqlite, log: this.log };
  }

  /** @param {PageRequest} request */
  readPage(request) {
    return readPage(this.#target(), request);
  }

  openWindow() {
    return openWindow(this.#target());
  }

  origin() {
    return originOf(this.#api, this.key);
  }

  takesBoundaries = takesBoundaries;

  #target() {
    if (!this.#context.sessionTarget) throw new Error("the host named no transcript");
    return this.#context.sessionTarget;
  }
}

/**
 * @param {PluginApi} api
 * @param {string} key
 * @returns {Log}
 */
function sessionLog({ logger }, key) {
  return {
    notice: (line) => logger.info(`session-index: ${key}: ${line}`),
    fault(reason) {
      if (shared.faults.get(key) !== reason) logger.warn(`session-index: ${key}: ${reason}`);
      shared.faults.set(key, reason);
    },
    clearFault: () => shared.faults.delete(key),
  };
}
