/**
 * @file History size and input cost, with and without the plugin, over a corpus's long real sessions.
 *
 *     node bench/replay.js CORPUS_DIR
 */

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tests/host/paths.js";
import { median } from "./figures.js";

/** @typedef {{ medianHistory: number }} Side */
/** @typedef {{ messages: number, rereads: number, costRatio: number, stock: Side, plugin: Side }} Replay */
/** @typedef {{ name: string, balanced: Replay, lean: Replay }} Session */

const MIN_MESSAGES = 200;

/** @type {Record<string, (session: Session) => number>} */
const COLUMNS = {
  Messages: ({ balanced }) => balanced.messages,
  "History, stock": ({ balanced }) => balanced.stock.medianHistory,
  "History, balanced": ({ balanced }) => balanced.plugin.medianHistory,
  "History, lean": ({ lean }) => lean.plugin.medianHistory,
  "Cost, balanced": ({ balanced }) => balanced.costRatio,
  "Cost, lean": ({ lean }) => lean.costRatio,
  "Re-reads, balanced": ({ balanced }) => balanced.rereads,
  "Re-reads, lean": ({ lean }) => lean.rereads,
};

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error("usage: node bench/replay.js CORPUS_DIR");
  process.exit(2);
}

// A model wrote the `chat-*` sessions.
const sessions = readdirSync(join(corpus, "sessions"))
  .filter((file) => file.endsWith(".jsonl") && !file.startsWith("chat-"))
  .map((file) => ({
    name: file.replace(".jsonl", ""),
    balanced: replay(file, "balanced"),
    lean: replay(file, "lean"),
  }))
  .filter(({ balanced }) => balanced.messages >= MIN_MESSAGES);

printRow(["Session", ...Object.keys(COLUMNS)]);
printRow(["---", ...Object.keys(COLUMNS).map(() => "--:")]);
for (const session of sessions) printMedians(session.name, [session]);
printMedians("**Median**", sessions);

/**
 * @param {string} file
 * @param {string} profile
 * @returns {Replay}
 */
function replay(file, profile) {
  const args = ["replay", join(corpus, "sessions", file), "--profile", profile, "--json"];
  const command = [join(ROOT, "js-shim/bin.js"), ...args];
  return JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
}

/**
 * @param {string} label
 * @param {Session[]} group
 */
function printMedians(label, group) {
  const cells = Object.entries(COLUMNS).map(([title, figure]) => {
    const value = median(group.map(figure));
    return title.startsWith("Cost") ? value.toFixed(2) : Math.round(value).toLocaleString("en");
  });
  printRow([label, ...cells]);
}

/** @param {string[]} cells */
function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}
