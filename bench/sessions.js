/** @file Replays a corpus's long real sessions through the command line. */

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tests/host/paths.js";

/**
 * @typedef {{ medianHistory: number }} Side
 * @typedef {{ calls: number, accepted: number, dropped: number, inputTokens: number, outputTokens: number,
 *   failures: string[] }} EditorUse
 * @typedef {{ messages: number, rereads: number, costRatio: number, stock: Side, plugin: Side, editor?: EditorUse }} Replay
 */

const MIN_MESSAGES = 200;

/**
 * Their paths. A model wrote the `chat-*` sessions.
 *
 * @param {string} corpus
 */
export function longSessions(corpus) {
  return readdirSync(join(corpus, "sessions"))
    .filter((file) => file.endsWith(".jsonl") && !file.startsWith("chat-"))
    .map((file) => join(corpus, "sessions", file))
    .filter((file) => replay(file).messages >= MIN_MESSAGES);
}

/**
 * @param {string} file
 * @param {string[]} flags
 * @returns {Replay}
 */
export function replay(file, ...flags) {
  const command = [join(ROOT, "js-shim/bin.js"), "replay", file, "--json", ...flags];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
}
