/** @file Sends one session's events to the core. */

import { dispatch, reasonOf } from "../dispatch.js";
import { change, inspect } from "../files.js";
import { archive } from "./archive.js";
import { boundaries } from "./boundary.js";
import { contextConfig, gatewayHealth, hostFacts } from "./facts.js";
import { records } from "./records.js";
import { shared } from "./shared.js";
import { readTranscript } from "./transcript.js";

/** @import { World } from "../dispatch.js" */
/** @import { Event, Host, Outcome } from "../wasm/core.js" */
/** @import { Message, PluginApi, SessionContext } from "./openclaw.d.ts" */

/** The core, as seen from one call of the host's. */
export class Link {
  #api;
  #context;
  #key;

  /**
   * @param {PluginApi} api
   * @param {SessionContext & { messages?: Message[] }} context
   */
  constructor(api, context) {
    this.#api = api;
    this.#context = context;
    this.#key = context.sessionKey ?? context.sessionTarget?.sessionKey ?? context.sessionId ?? "";
  }

  /**
   * Sends events in order, after the session's earlier ones. Never throws: a reply must not be blocked.
   *
   * @param {Event[]} events
   * @returns {Promise<Outcome | { type: "fault", text: string }>} The last one's outcome.
   */
  async send(...events) {
    const mine = (shared.queues.get(this.#key) ?? Promise.resolve()).then(() => this.#run(events));
    shared.queues.set(this.#key, mine);
    const outcome = await mine;
    if (shared.queues.get(this.#key) === mine) shared.queues.delete(this.#key);
    return outcome;
  }

  /** Forgets the session's fault, once the user has been told of it. */
  clearFault() {
    shared.faults.delete(this.#key);
  }

  /**
   * @param {Event[]} events
   * @returns {ReturnType<Link["send"]>}
   */
  async #run(events) {
    try {
      /** @type {Outcome} */
      let outcome = { type: "nothing" };
      for (const event of events) outcome = await dispatch(event, this.world(), this.host());
      return outcome;
    } catch (error) {
      this.#failed(reasonOf(error));
      return { type: "fault", text: `session-index failed: ${reasonOf(error)}` };
    }
  }

  /** @param {string} reason */
  #failed(reason) {
    if (shared.faults.get(this.#key) !== reason)
      this.#api.logger.warn(`session-index: ${this.#key}: ${reason}`);
    shared.faults.set(this.#key, reason);
  }

  /** @returns {Host} */
  host() {
    return { ...hostFacts(this.#api, this.#key, this.#context), fault: shared.faults.get(this.#key) };
  }

  /** @returns {World} */
  world() {
    const target = () => {
      if (!this.#context.sessionTarget) throw new Error("the host named no transcript");
      return this.#context.sessionTarget;
    };
    return {
      ...records,
      archive,
      inspect,
      change,
      config: () => contextConfig(this.#api),
      health: gatewayHealth,
      ...boundaries(this.#context.sessionTarget),
      transcript: (query) => readTranscript(target(), query),
      messages: ({ start, end }) => ({ entries: this.#context.messages?.slice(start, end) ?? [] }),
      log: ({ text }) => this.#api.logger.info(`session-index: ${text}`),
      fault: ({ reason }) => this.#failed(reason),
    };
  }
}
