/** @file What the core is told of the host. */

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
  const { senderIsOwner: isOwner, senderId: id, channel, gatewayClientScopes: scopes } = context;
  const agentId = sessionKey.match(/^agent:([^:]+):/)?.[1];
  return {
    sessionKey,
    stateDir: runtime.state.resolveStateDir(),
    workspaceDir: agentId && runtime.agent.resolveAgentWorkspaceDir(config, agentId),
    now: Date.now(),
    utcOffsetMinutes: utcOffsetMinutes(config.agents?.defaults?.userTimezone),
    window: context.runtimeContext?.tokenBudget ?? context.tokenBudget,
    sender: { isOwner, id, channel, scopes },
    settings: pluginConfig,
    admitted: {
      ownerAllowFrom: config.commands?.ownerAllowFrom,
      allowFrom: Object.fromEntries(channels.map(([name, section]) => [name, section?.allowFrom])),
    },
  };
}

/**
 * The host's version and the parts of its config that bear on context.
 *
 * @param {PluginApi} api
 */
export function contextConfig({ runtime }) {
  const { agents, memory, memorySearch, plugins, session, models } = runtime.config.current();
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
    plugins: { slots: plugins?.slots, llm: plugins?.entries?.["session-index"]?.llm },
  };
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
