/** @file What the host says of a chat's model and account. The core decides whether its words may go there. */

import { isDeepStrictEqual } from "node:util";
import { chosenModel, sessionEntry } from "../session.js";

/** @import { Route } from "../../wasm/core.js" */
/** @import { PluginApi, SessionEntry } from "../openclaw.d.ts" */
/** @import { LastTurn } from "./turn.js" */

/**
 * @param {PluginApi} api
 * @param {LastTurn} turn
 * @returns {Promise<Omit<Route, "idleMs">>} As it is now.
 */
export async function routeOf(api, { target, model, runtime, config, llmConfig, pins }) {
  const primary = api.runtime.modelConfig.resolveDefaultModelForAgent({
    cfg: llmConfig,
    agentId: target.agentId,
  });
  const entry = sessionEntry(api, target);
  const chosen = await chosenModel(api, target, primary.provider, entry);
  return {
    answered: model,
    chosen: modelName(chosen?.provider, chosen?.model),
    primary: modelName(primary.provider, primary.model),
    runtime,
    isCurrent: pins === pinsOf(entry) && isDeepStrictEqual(config, api.runtime.config.current()),
  };
}

/**
 * The account and the runtime that a person has chosen for a chat, in a form to compare. The host also pins
 * accounts by itself, as it takes them in rotation.
 *
 * @param {SessionEntry} [entry]
 */
export function pinsOf({ authProfileOverride, authProfileOverrideSource, agentRuntimeOverride } = {}) {
  const account = authProfileOverrideSource === "auto" ? undefined : authProfileOverride;
  return JSON.stringify([account, agentRuntimeOverride]);
}

/**
 * The host ignores the case of a provider's id, and not that of a model's.
 *
 * @param {string | null} [provider]
 * @param {string | null} [model]
 */
export function modelName(provider, model) {
  return provider && model ? `${provider.toLowerCase()}/${model}` : undefined;
}
