/**
 * @file What a session that is new altogether is given of a project. COMMAND is the editor's model: it reads a brief
 * and prints the answer. Without it no model is used.
 *
 *     node bench/takeover.js CORPUS_DIR [COMMAND]
 */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { HOST_NODE } from "../tests/host/paths.js";
import { report } from "./figures.js";

const PROBED = { "Real sessions": "^(cc|pi|teich)", Chats: "^chat" };

const [corpus, ...command] = process.argv.slice(2);
if (!corpus) {
  console.error("usage: node bench/takeover.js CORPUS_DIR [COMMAND]");
  process.exit(2);
}

for (const [label, only] of Object.entries(PROBED)) {
  const thirds = [HOST_NODE, join(import.meta.dirname, "thirds.js"), "{}", ...command];
  const args = [join(corpus, "score.mjs"), "--only", only, "--", ...thirds];
  const lines = execFileSync(process.execPath, args, { encoding: "utf8" }).trim().split("\n");
  const { kept, stale, meanTokens, maxTokens } = JSON.parse(lines.at(-1) ?? "");
  report(label, `${kept}% kept in ${meanTokens} tokens (at most ${maxTokens}), ${stale}% stale`);
}
