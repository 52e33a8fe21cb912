/** @file The agent's tools, the archive's part in the host's memory tools, and the shortening of other tools' results. */

import { readFileSync } from "node:fs";
import { Link } from "./link.js";

/** @import { MemoryCall, PluginApi, ToolSpec } from "./openclaw.d.ts" */

/** @type {ToolSpec[]} */
const TOOLS = JSON.parse(readFileSync(new URL("../../plugin-manifest/tools.json", import.meta.url), "utf8"));

/** @param {PluginApi} api */
export function registerTools(api) {
  for (const spec of TOOLS) {
    api.registerTool(
      (context) => ({
        ...spec,
        catalogMode: "direct-only",
        async execute(_callId, args) {
          const { text, isError } = await new Link(api, context).run(
            (events) => events.tool(spec.name, args),
            (text) => ({ text, isError: true }),
          );
          return { content: [{ type: "text", text }], details: { status: isError ? "error" : "ok" } };
        },
      }),
      { name: spec.name },
    );
  }

  const memory = (/** @type {MemoryCall} */ { agentId, agentSessionKey = "" }) =>
    new Link(api, { agentId, sessionKey: agentSessionKey });
  api.registerMemoryCorpusSupplement({
    search: async (call) =>
      (await memory(call).run((events) => events.memorySearch(call.query, call.maxResults))) ?? [],
    get: async (call) => (await memory(call).run((events) => events.memoryGet(call))) ?? null,
  });

  // Not a middleware, which would reach the turn in progress too: while any plugin has one, the host cuts the end off
  // every long result, and drops big images and details.
  api.on("tool_result_persist", ({ toolName = "", message }, context) => {
    if (!context.sessionKey) return undefined;
    const text = message.content.flatMap((block) => block.text ?? []).join("\n");
    const shortened = new Link(api, context).runNow((events) => events.freshResult(toolName, text));
    if (shortened === undefined) return undefined;
    const others = message.content.filter((block) => block.type !== "text");
    return { message: { ...message, content: [{ type: "text", text: shortened }, ...others] } };
  });
}
