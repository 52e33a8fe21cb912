/** @file The agent's tools, and the shortening of other tools' results. */

import { readFileSync } from "node:fs";
import { Link } from "./link.js";

/** @import { PluginApi, ToolSpec } from "./openclaw.d.ts" */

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

  api.registerAgentToolResultMiddleware(
    async ({ toolName, result }, context) => {
      const text = result.content.flatMap((block) => block.text ?? []).join("\n");
      const shortened = await new Link(api, context).run((events) => events.freshResult(toolName, text));
      if (shortened === undefined) return undefined;
      const others = result.content.filter((block) => block.type !== "text");
      return { result: { ...result, content: [{ type: "text", text: shortened }, ...others] } };
    },
    { runtimes: ["openclaw"] },
  );
}
