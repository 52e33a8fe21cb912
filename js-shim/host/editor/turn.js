/** @file Follows one turn, for what the editor must know of it afterwards. */

import { reasonOf } from "../../module.js";
import { Link } from "../link.js";
import { AFTER_THE_REPLY_MS } from "../postponed.js";
import { sessionEntry } from "../session.js";
import * as activity from "./activity.js";
import * as agenda from "./agenda.js";
import { modelName, pinsOf } from "./route.js";
import * as scope from "./scope.js";

/** @import { Config, Llm, PluginApi, SessionContext, SessionTarget } from "../openclaw.d.ts" */

/**
 * What the host says only as a turn opens.
 *
 * @typedef {object} Opening
 * @property {Llm} [llm] Bound to the session's agent and its pinned account, and to `llmConfig`.
 * @property {Config} llmConfig
 * @property {Config} config The gateway's, at the time.
 * @property {string} pins
 * @property {string} [runtime]
 * @property {string} [model]
 */

/** @typedef {Opening & { llm: Llm, target: SessionTarget, window?: number, endedAt: number }} LastTurn */

/** None of its methods throws. */
export class Turn {
  #api;
  /** @type {Link | undefined} */
  #link;
  /** @type {Opening | undefined} */
  #opening;

  /** @param {PluginApi} api */
  constructor(api) {
    this.#api = api;
  }

  /**
   * The host is about to try a model. A fallback opens the turn again.
   *
   * @param {SessionContext} params
   */
  opened(params) {
    this.#opening = undefined;
    this.continued(params);
    this.#guard(() => {
      this.#opening = this.#read(params);
    });
  }

  /**
   * The host is making a request.
   *
   * @param {SessionContext} params
   */
  continued(params) {
    this.#link = new Link(this.#api, params);
    activity.seen(this, this.#link.key);
  }

  /**
   * @param {SessionContext} params
   * @param {boolean} isHeartbeat
   */
  closed({ runtimeContext: closing, sessionTarget: target }, isHeartbeat) {
    const opening = this.#opening;
    this.#opening = undefined;
    activity.ended(this);
    this.#guard((key) => {
      // The closing `llm` knows no pinned account. It serves a runtime that opens with none, for which the core
      // calls only a model that the owner has named.
      const llm = opening?.llm ?? closing?.llm;
      // A new session's first turn may not have been opened. Its second will be.
      if (!opening || !llm || !target) return agenda.drop(key);

      scope.turnClosed(key);
      const [model, earlier] = [modelName(closing?.provider, closing?.modelId), agenda.lastTurn(key)];
      // A heartbeat may have a model of its own, which is not the chat's.
      if (isHeartbeat && earlier && earlier.model !== model) return agenda.wake(key);
      const runtime = opening.llm && opening.runtime;
      const [window, endedAt] = [closing?.tokenBudget, Date.now()];
      agenda.add(key, { ...opening, llm, runtime, model, target, window, endedAt }, AFTER_THE_REPLY_MS);
    });
  }

  /** The host is done with the turn, which has not closed if it failed or was stopped. */
  disposed() {
    const opening = this.#opening;
    this.#opening = undefined;
    activity.ended(this);
    this.#guard((key) => {
      // Its words are in the transcript, and may have been meant for another model than the last turn's.
      if (opening && opening.model !== agenda.lastTurn(key)?.model) agenda.drop(key);
    });
  }

  /**
   * @param {SessionContext} params
   * @returns {Opening}
   */
  #read({ runtimeContext, runtimeSettings, sessionTarget }) {
    const config = this.#api.runtime.config.current();
    return {
      llm: runtimeContext?.llm,
      llmConfig: runtimeContext?.config ?? config,
      config,
      pins: pinsOf(sessionTarget && sessionEntry(this.#api, sessionTarget)),
      runtime: runtimeSettings?.executionHost?.id,
      model: modelName(runtimeSettings?.model?.provider, runtimeSettings?.model?.resolved),
    };
  }

  /**
   * After a fault, what is known of the session's last turn can't be trusted.
   *
   * @param {(key: string) => void} act
   */
  #guard(act) {
    if (!this.#link) return;
    try {
      act(this.#link.key);
    } catch (error) {
      agenda.drop(this.#link.key);
      this.#link.log.fault(`the editor can't follow the turn: ${reasonOf(error)}`);
    }
  }
}
