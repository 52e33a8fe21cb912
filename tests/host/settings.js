/** @file The config and environment that keep a gateway on loopback and away from the user's own OpenClaw. */

import { delimiter, dirname, join } from "node:path";
import { HOST, HOST_NODE } from "./paths.js";

/** @typedef {Record<string, any>} Config */

/** @param {{ port: number, token: string, modelUrl: string, workspace: string, home: string }} gateway */
export function baseConfig({ port, token, modelUrl, workspace, home }) {
  const model = {
    id: "scripted",
    name: "Scripted model",
    reasoning: true,
    input: ["text", "image"],
    contextWindow: 200_000,
    maxTokens: 4096,
  };
  return {
    gateway: {
      mode: "local",
      port,
      bind: "loopback",
      auth: { mode: "token", token },
      controlUi: { enabled: false },
    },
    update: { checkOnStart: false },
    telemetry: { enabled: false },
    discovery: { mdns: { mode: "off" } },
    logging: { file: join(home, "openclaw.log") },
    // Otherwise a job that falls due takes a scripted reply. Forced runs still work.
    cron: { enabled: false },
    memory: { search: { provider: "none" } },
    models: {
      catalogRefresh: { enabled: false },
      providers: {
        mock: {
          baseUrl: modelUrl,
          apiKey: "unused",
          api: "openai-completions",
          models: [model, { ...model, id: "plain", reasoning: false }],
        },
      },
    },
    agents: {
      defaults: {
        model: { primary: "mock/scripted" },
        workspace,
        skipBootstrap: true,
        heartbeat: { every: "24h", target: "none" },
      },
    },
  };
}

/**
 * Inherits `PATH` alone, so that no provider key or `OPENCLAW_*` setting of the user's gets in.
 *
 * @param {{ home: string, stateDir: string, tmp: string }} folders
 */
export function environment({ home, stateDir, tmp }) {
  return {
    PATH: dirname(HOST_NODE) + delimiter + process.env.PATH,
    HOME: home,
    TMPDIR: tmp,
    TZ: "UTC",
    NO_COLOR: "1",
    NODE_COMPILE_CACHE: join(HOST, "node_modules/.cache/node"),
    OPENCLAW_STATE_DIR: stateDir,
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_NO_RESPAWN: "1",
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
}

/**
 * Lays `patch` over `base`: objects merge, all else replaces.
 *
 * @param {Config} base
 * @param {Config} patch
 * @returns {Config}
 */
export function merge(base, patch) {
  const merged = { ...base };
  for (const [key, value] of Object.entries(patch)) {
    merged[key] = value?.constructor === Object ? merge(base[key] ?? {}, value) : value;
  }
  return merged;
}
