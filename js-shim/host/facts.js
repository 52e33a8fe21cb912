/** @file What the core is told of the host. */

import { listAgentIds, tryResolveDefaultAgentId } from "openclaw/plugin-sdk/agent-scope-runtime";

/** @import { Facts } from "../wasm/core.js" */
/** @import { PluginApi, SessionContext } from "./openclaw.d.ts" */

/**
 * @param {PluginApi} api
 * @param {string} sessionKey
 * @param {SessionContext} context
 * @returns {Facts}
 */
export function hostFacts({ pluginConfig, runtime }, sessionKey, context) {
  const config = runtime.config.current();
  const channels = Object.entries(config.channels ?? {});
  const agentId =
    sessionKey.match(/^agent:([^:]+):/)?.[1] ?? context.agentId ?? context.sessionTarget?.agentId;
  return {
    sessionKey,
    agentId,
    stateDir: runtime.state.resolveStateDir(),
    workspaceDir: agentId && runtime.agent.resolveAgentWorkspaceDir(config, agentId),
    now: Date.now(),
    utcOffsetMinutes: utcOffsetMinutes(config.agents?.defaults?.userTimezone),
    window: context.runtimeContext?.tokenBudget ?? context.tokenBudget,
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
 */
export function contextConfig({ runtime }) {
  const config = runtime.config.current();
  const { agents, memory, memorySearch, plugins, session, models } = config;
  const providers = Object.values(models?.providers ?? {}).flatMap((provider) => [
    provider,
    ...(provider.models ?? []),
  ]);
  const runtimes = providers.map(({ agentRuntime }) => ({ agentRuntime }));
  return {
    version: runtime.version,
    agents,
    memory,
    memorySearch,
    session,
    runtimes,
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
export function sessionKeys({ runtime }) {
  const config = runtime.config.current();
  const { session } = runtime.agent;
  const keys = (/** @type {string} */ agentId) => {
    const storePath = session.resolveStorePath(config.session?.store, { agentId });
    return session.listSessionEntries({ agentId, storePath }).map(({ sessionKey }) => sessionKey);
  };
  return Object.fromEntries(listAgentIds(config).map((id) => [id, keys(id)]));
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
