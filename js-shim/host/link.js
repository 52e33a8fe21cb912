/** @file Connects one call of the host's to its session's events. */

import { files } from "../files.js";
import { openWindow, takesBoundaries } from "./boundary.js";
import { Events } from "./events.js";
import { contextConfig, hostFacts } from "./facts.js";
import { originOf } from "./origin.js";
import * as postponed from "./postponed.js";
import { records } from "./records.js";
import { agentOf, targetOf } from "./session.js";
import { shared } from "./shared.js";
import { sqlite } from "./sqlite.js";
import { readPageUntil } from "./transcript.js";

/** @import { Facts, Host, Log, PageRequest } from "../wasm/core.js" */
/** @import { Session } from "./events.js" */
/** @import { PluginApi, SessionContext } from "./openclaw.d.ts" */

/** @implements {Session} */
export class Link {
  #api;
  #context;
  /** They are gathered once for each event. @type {Facts | undefined} */
  #facts;
  /** Work between two turns must not read the next one's prompt. */
  readsUntil = () => Infinity;

  /**
   * @param {PluginApi} api
   * @param {SessionContext} context
   */
  constructor(api, context) {
    this.#api = api;
    this.#context = context;
    this.key = context.sessionKey ?? context.sessionTarget?.sessionKey ?? context.sessionId ?? "";
    this.session = { agentId: agentOf(context, this.key), sessionKey: this.key };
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
  run(work, otherwise) {
    return this.#enqueue(postponed.finish(), work, otherwise);
  }

  /**
   * Runs `work` when the reply has gone out, or before the next event if that comes sooner.
   *
   * @param {(events: Events) => Promise<void>} work
   */
  runLater(work) {
    const { sessionTarget: target, runtimeContext } = this.#context;
    const context = {
      ...this.session,
      sessionTarget: target && { ...target },
      tokenBudget: runtimeContext?.tokenBudget,
    };
    const now = Date.now();
    postponed.add((api) => {
      const link = new Link(api, context);
      link.readsUntil = () => now;
      return link.#enqueue(undefined, work);
    });
  }

  /**
   * @template T, F
   * @param {Promise<unknown> | undefined} other What else must end first.
   * @param {(events: Events) => T | Promise<T>} work
   * @param {(text: string) => F} [otherwise]
   */
  async #enqueue(other, work, otherwise) {
    const events = new Events(this);
    const mine = Promise.all([shared.queues.get(this.key), other])
      .then(() => {
        this.#facts = undefined;
        return work(events);
      })
      .catch((error) => {
        const text = events.failed(error);
        return /** @type {F} */ (otherwise?.(text));
      });
    shared.queues.set(this.key, mine);
    const result = await mine;
    if (shared.queues.get(this.key) === mine) shared.queues.delete(this.key);
    return result;
  }

  /**
   * Runs `work` at once, for a host that can't wait. Never throws.
   *
   * @template T
   * @param {(events: Events) => T} work
   */
  runNow(work) {
    const events = new Events(this);
    try {
      return work(events);
    } catch (error) {
      events.failed(error);
    }
  }

  /** @returns {Host} */
  host() {
    this.#facts ??= hostFacts(this.#api, this.key, this.#context);
    return {
      facts: { ...this.#facts, fault: shared.faults.get(this.key) },
      now: Date.now(),
      config: () => contextConfig(this.#api, this.session),
      files,
      records,
      sqlite,
      log: this.log,
    };
  }

  /** @param {Parameters<typeof readPageUntil>[1]} request */
  async readPage(request) {
    const target = this.#target();
    return target && readPageUntil(target, request, this.readsUntil());
  }

  async openWindow() {
    const target = this.#target();
    return target && openWindow(target);
  }

  origin() {
    return originOf(this.#api, this.key);
  }

  takesBoundaries = takesBoundaries;

  /**
   * Has the host put a note beside the session's next prompt. Never throws.
   *
   * @param {string} text
   */
  async announce(text) {
    try {
      const injection = { ...this.session, text, placement: "append_context" };
      const { enqueued } = await this.#api.session.workflow.enqueueNextTurnInjection(injection);
      if (!enqueued) throw new Error("the host took no note for the next turn");
    } catch (error) {
      this.log.notice(`the owner could not be told: ${text} (${error})`);
    }
  }

  /** A hook is given none, nor is a command that a channel takes as its own. */
  #target() {
    return this.#context.sessionTarget ?? targetOf(this.#api, this.session);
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
