/** @file Follows one turn, for what the editor must know of it afterwards. */

import { Link } from "../link.js";
import * as activity from "./activity.js";
import * as agenda from "./agenda.js";
import { modelName, pinsOf, sessionEntry } from "./route.js";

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

/** @typedef {Opening & { llm: Llm, target: SessionTarget, window?: number }} LastTurn */

/** None of its methods throws. */
export class Turn {
  #api;
  #key = "";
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
  }

  /**
   * The host is making a request. A new session's first turn may not have been opened.
   *
   * @param {SessionContext} params
   */
  continued(params) {
    this.#guard(params, () => {
      activity.seen(this, this.#key);
      this.#opening ??= this.#read(params);
    });
  }

  /**
   * @param {SessionContext} params
   * @param {boolean} isHeartbeat
   */
  closed(params, isHeartbeat) {
    activity.ended(this);
    this.#guard(params, () => {
      const { runtimeContext: closing, sessionTarget: target } = params;
      // The closing `llm` knows no pinned account. A turn with no other is not the host's own, so the core will
      // call only a model that the owner has named.
      const opening = this.#opening?.llm ? this.#opening : { ...this.#read(params), runtime: undefined };
      const [model, earlier] = [modelName(closing?.provider, closing?.modelId), agenda.lastTurn(this.#key)];
      // A heartbeat may have a model of its own, which is not the chat's.
      if (isHeartbeat && earlier && earlier.model !== model) agenda.wake(this.#key);
      else if (opening.llm && target) {
        agenda.add(this.#key, { ...opening, llm: opening.llm, model, target, window: closing?.tokenBudget });
      }
    });
    this.#opening = undefined;
  }

  /** The host is done with the turn, which has not closed if it failed or was stopped. */
  disposed() {
    activity.ended(this);
    // Its words are in the transcript, and may have been meant for another model than the last turn's.
    if (this.#opening && this.#opening.model !== agenda.lastTurn(this.#key)?.model) agenda.drop(this.#key);
    this.#opening = undefined;
  }

  /**
   * @param {SessionContext} params
   * @returns {Opening}
   */
  #read({ runtimeContext, runtimeSettings, sessionTarget }) {
    const config = this.#api.runtime.config.current();
    const target = sessionTarget ?? runtimeContext?.sessionTarget ?? { sessionKey: this.#key };
    return {
      llm: runtimeContext?.llm,
      llmConfig: runtimeContext?.config ?? config,
      config,
      pins: pinsOf(sessionEntry(this.#api, target)),
      runtime: runtimeSettings?.executionHost?.id,
      model: modelName(runtimeSettings?.model?.provider, runtimeSettings?.model?.resolved),
    };
  }

  /**
   * After a fault, what is known of the session's last turn can't be trusted.
   *
   * @param {SessionContext} params
   * @param {() => void} act
   */
  #guard(params, act) {
    const link = new Link(this.#api, params);
    this.#key = link.key;
    try {
      act();
    } catch (error) {
      agenda.drop(link.key);
      link.log.fault(`the editor can't follow the turn: ${error}`);
    }
  }
}
