/**
 * @file The async scope in which the host takes the editor's calls.
 *
 * The host ties a call to the scope that it is made in. A service that it starts in a running gateway has the scope
 * of that reload or install, from which no model can be prepared once it has ended. The scope of the gateway's own
 * start lasts.
 */

import { AsyncLocalStorage } from "node:async_hooks";
import { reasonOf } from "../../module.js";
import { processWide } from "../shared.js";

/** @typedef {ReturnType<typeof AsyncLocalStorage.snapshot>} Scope */

/** The host says this before it has sent anything. */
const ENDED = "Plugin inventory has retired";

/** @type {{ service?: Scope, turn?: { key: string, scope: Scope } }} */
const state = processWide("scope.v1", () => ({}));

export function serviceStarted() {
  state.service ??= AsyncLocalStorage.snapshot();
}

/**
 * Only the latest turn's scope is kept, since it holds all of that turn in memory.
 *
 * @param {string} key
 */
export function turnClosed(key) {
  state.turn = { key, scope: AsyncLocalStorage.snapshot() };
}

/**
 * Calls in the scope of the service's first start. If the plugin came later than the gateway, that has ended, and
 * the session's own last turn lends its scope.
 *
 * @template T
 * @param {string} key
 * @param {() => Promise<T>} call
 */
export async function run(key, call) {
  try {
    return await (state.service ? state.service(call) : call());
  } catch (error) {
    if (!reasonOf(error).includes(ENDED)) throw error;
    if (state.turn?.key === key) return state.turn.scope(call);
    throw new Error("the gateway needs a restart, since the plugin was enabled while it ran", {
      cause: error,
    });
  }
}
