/**
 * @file What the editor gains and costs. COMMAND is a model: it reads a brief and prints the answer.
 *
 *     node bench/editor.js CORPUS_DIR COMMAND
 */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../tests/host/paths.js";
import { median, report, sum } from "./figures.js";
import { longSessions, replay } from "./sessions.js";

const PROBED = { "Real sessions": "^(cc|pi|teich)", Chats: "^chat" };

const [corpus, command] = process.argv.slice(2);
if (!corpus || !command) {
  console.error("usage: node bench/editor.js CORPUS_DIR COMMAND");
  process.exit(2);
}

for (const [label, only] of Object.entries(PROBED)) {
  const compact = [process.execPath, join(ROOT, "js-shim/bin.js"), "compact", "{}", "--editor", command];
  const args = [join(corpus, "score.mjs"), "--only", only, "--", ...compact];
  const lines = execFileSync(process.execPath, args, { encoding: "utf8" }).trim().split("\n");
  const { kept, stale, meanTokens } = JSON.parse(lines.at(-1) ?? "");
  report(label, `${kept}% kept in ${meanTokens} tokens, ${stale}% stale`);
}

const replays = longSessions(corpus).map((file) => replay(file, "--editor", command));
const total = (/** @type {"calls" | "accepted" | "dropped" | "inputTokens" | "outputTokens"} */ key) =>
  sum(replays.map(({ editor }) => editor?.[key] ?? 0));
report("Cost over stock, median", median(replays.map(({ costRatio }) => costRatio)).toFixed(3));
report("Calls", `${total("calls")}, with ${total("inputTokens")} tokens in and ${total("outputTokens")} out`);
report("Lines", `${total("accepted")} accepted, ${total("dropped")} dropped`);
report("Failed calls", String(sum(replays.map(({ editor }) => editor?.failures.length ?? 0))));
