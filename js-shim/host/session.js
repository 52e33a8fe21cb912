/** @file What the host has on record about a session, for a call that is told little more than its key. */

import { perConfig } from "./per-config.js";

/** @import { CommandContext, PluginApi, SessionContext, SessionTarget } from "./openclaw.d.ts" */

/** @type {Promise<typeof import("openclaw/plugin-sdk/command-auth-native")> | undefined} */
let sdk;
/** @type {ReturnType<typeof perConfig<boolean>>} */
const sandboxes = perConfig();

function commandSdk() {
  sdk ??= import("openclaw/plugin-sdk/command-auth-native");
  return sdk;
}

/**
 * @param {SessionContext} context
 * @param {string} key
 */
export function agentOf(context, key) {
  return key.match(/^agent:([^:]+):/)?.[1] ?? context.agentId ?? context.sessionTarget?.agentId;
}

/**
 * @param {PluginApi} api
 * @param {Omit<SessionTarget, "sessionId">} target
 */
export function sessionEntry(api, { agentId, sessionKey, storePath = storeOf(api, agentId) }) {
  return api.runtime.agent.session.getSessionEntry({ agentId, sessionKey, storePath });
}

/**
 * @param {PluginApi} api
 * @param {string} [agentId]
 */
export function storeOf({ runtime }, agentId) {
  return runtime.agent.session.resolveStorePath(runtime.config.current().session?.store, { agentId });
}

/**
 * Where a session's transcript is, unless it has none yet.
 *
 * @param {PluginApi} api
 * @param {{ agentId?: string, sessionKey: string }} session
 * @returns {SessionTarget | undefined}
 */
export function targetOf(api, session) {
  const target = { ...session, storePath: storeOf(api, session.agentId) };
  const sessionId = sessionEntry(api, target)?.sessionId;
  return sessionId ? { ...target, sessionId } : undefined;
}

/**
 * The model that a chat has been switched to, if it has. A thread follows the one that was chosen in its parent.
 *
 * @param {PluginApi} api
 * @param {Omit<SessionTarget, "sessionId">} target
 * @param {string} defaultProvider
 * @param {ReturnType<typeof sessionEntry>} entry
 */
export async function chosenModel(api, target, defaultProvider, entry) {
  const { resolveStoredModelOverride } = await commandSdk();
  const chosen = resolveStoredModelOverride({
    sessionEntry: entry,
    sessionKey: target.sessionKey,
    parentSessionKey: entry?.parentSessionKey,
    loadSessionEntry: (parent) => sessionEntry(api, { ...target, sessionKey: parent }),
    defaultProvider,
  });
  return chosen && { provider: chosen.provider ?? defaultProvider, model: chosen.model };
}

/**
 * The provider and the runtime that the host will try first in a session's next turn.
 *
 * @param {PluginApi} api
 * @param {{ agentId?: string, sessionKey: string }} session
 */
export async function plannedRoute(api, session) {
  const { resolveEffectiveAgentRuntime } = await commandSdk();
  const cfg = api.runtime.config.current();
  const primary = api.runtime.modelConfig.resolveDefaultModelForAgent({ cfg, agentId: session.agentId });
  const entry = sessionEntry(api, session);
  const { provider, model: modelId } = (await chosenModel(api, session, primary.provider, entry)) ?? primary;
  return [
    provider,
    resolveEffectiveAgentRuntime({ cfg, provider, modelId, ...session, sessionEntry: entry }),
  ];
}

/**
 * Whether the host counts a command's sender as an owner, under any form of their id. It does not tell a plugin's
 * command, unless that is for owners alone.
 *
 * @param {PluginApi} api
 * @param {CommandContext} context
 */
export async function isOwner(api, { channel, senderId, from, to, accountId }) {
  const { resolveCommandAuthorization } = await commandSdk();
  const ctx = { Provider: channel, SenderId: senderId, From: from, To: to, AccountId: accountId };
  return resolveCommandAuthorization({ ctx, cfg: api.runtime.config.current(), commandAuthorized: true })
    .senderIsOwner;
}

/**
 * @param {PluginApi} api
 * @param {{ agentId?: string, sessionKey: string }} session
 */
export function isSandboxed({ runtime }, session) {
  const config = runtime.config.current();
  const ask = () => runtime.sandbox.resolveWorkspaceAuthority({ config, ...session }).sandboxed;
  return sandboxes(config, `${session.agentId}/${session.sessionKey}`, ask);
}
