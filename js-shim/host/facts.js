/** @file What the core is told of the host. */

import { listAgentIds, tryResolveDefaultAgentId } from "openclaw/plugin-sdk/agent-scope-runtime";
import { perConfig } from "./per-config.js";
import { agentOf, isSandboxed, storeOf } from "./session.js";

/** @import { Facts } from "../wasm/core.js" */
/** @import { PluginApi, SessionContext } from "./openclaw.d.ts" */

/** @type {ReturnType<typeof perConfig<Pick<Facts, "stateDir" | "workspaceDir">>>} */
const folders = perConfig();

/**
 * @param {PluginApi} api
 * @param {string} sessionKey
 * @param {SessionContext} context
 * @returns {Facts}
 */
export function hostFacts({ pluginConfig, runtime }, sessionKey, context) {
  const config = runtime.config.current();
  const channels = Object.entries(config.channels ?? {});
  const agentId = agentOf(context, sessionKey);
  return {
    sessionKey,
    agentId,
    ...folders(config, agentId ?? "", () => ({
      stateDir: runtime.state.resolveStateDir(),
      workspaceDir: agentId && runtime.agent.resolveAgentWorkspaceDir(config, agentId),
    })),
    utcOffsetMinutes: utcOffsetMinutes(config.agents?.defaults?.userTimezone),
    window: context.runtimeContext?.tokenBudget ?? context.tokenBudget,
    runtime: context.runtimeSettings?.executionHost?.id,
    tools: context.availableTools && [...context.availableTools],
    sender: {
      isOwner: context.senderIsOwner,
      id: context.senderId ?? context.requesterSenderId,
      channel: context.channel ?? context.messageChannel,
      scopes: context.gatewayClientScopes,
    },
    settings: pluginConfig,
    admitted: {
      ownerAllowFrom: config.commands?.ownerAllowFrom,
      allowFrom: Object.fromEntries(channels.map(([name, section]) => [name, section?.allowFrom])),
      groupScopes: [config, ...(config.bindings ?? [])].map(({ session }) => session?.groupScope),
    },
  };
}

/**
 * The host's version and the parts of its config that bear on context.
 *
 * @param {PluginApi} api
 * @param {{ agentId?: string, sessionKey: string }} asker
 */
export function contextConfig(api, asker) {
  const { runtime } = api;
  const config = runtime.config.current();
  const { agents, memory, memorySearch, plugins, session, tools, channels: { telegram } = {} } = config;
  return {
    version: runtime.version,
    agents,
    memory,
    memorySearch,
    session,
    tools,
    telegram: telegram && { historyLimit: telegram.historyLimit, dmHistoryLimit: telegram.dmHistoryLimit },
    isSandboxed: asker.agentId !== undefined && isSandboxed(api, asker),
    hasRoles: Boolean(config.gateway?.roles),
    defaultAgent: tryResolveDefaultAgentId(config),
    workspaces: Object.fromEntries(
      listAgentIds(config).map((id) => [id, runtime.agent.resolveAgentWorkspaceDir(config, id)]),
    ),
    plugins: { slots: plugins?.slots, llm: plugins?.entries?.["session-index"]?.llm },
  };
}

/**
 * The keys of each configured agent's sessions.
 *
 * @param {PluginApi} api
 */
export function sessionKeys(api) {
  const keys = (/** @type {string} */ agentId) =>
    api.runtime.agent.session
      .listSessionEntries({ agentId, storePath: storeOf(api, agentId) })
      .map(({ sessionKey }) => sessionKey);
  return Object.fromEntries(listAgentIds(api.runtime.config.current()).map((id) => [id, keys(id)]));
}

/** The running gateway's report on its health, if it answers. */
export function gatewayHealth() {
  return import("openclaw/plugin-sdk/gateway-runtime")
    .then(({ callGatewayFromCli }) => callGatewayFromCli("health", { json: true, timeout: "10000" }))
    .catch(() => undefined);
}

/** @type {Map<string, Intl.DateTimeFormat>} One is slow to make. */
const formats = new Map();

/** @param {string} [timeZone] By default, or if it is unknown, the machine's. */
function utcOffsetMinutes(timeZone) {
  try {
    if (!timeZone) return -new Date().getTimezoneOffset();
    const format =
      formats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
    formats.set(timeZone, format);
    const [, sign, hours = 0, minutes = 0] = format.format().match(/GMT([+-])(\d+):(\d+)/) ?? [];
    return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  } catch {
    return utcOffsetMinutes();
  }
}
