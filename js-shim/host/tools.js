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
          const outcome = await new Link(api, context).send({
            type: "tool",
            name: spec.name,
            arguments: args,
          });
          const failed = outcome.type !== "reply" || outcome.isError;
          const text = "text" in outcome ? outcome.text : "The session index is not available here.";
          return { content: [{ type: "text", text }], details: { status: failed ? "error" : "ok" } };
        },
      }),
      { name: spec.name },
    );
  }

  api.registerAgentToolResultMiddleware(
    async ({ toolName, result }, context) => {
      const text = result.content.flatMap((block) => block.text ?? []).join("\n");
      const outcome = await new Link(api, context).send({ type: "freshResult", name: toolName, text });
      if (outcome.type !== "shortened") return undefined;
      const others = result.content.filter((block) => block.type !== "text");
      return { result: { ...result, content: [{ type: "text", text: outcome.text }, ...others] } };
    },
    { runtimes: ["openclaw"] },
  );
}
