/**
 * @file History size and input cost, with and without the plugin, over a corpus's long real sessions.
 *
 *     node bench/replay.js CORPUS_DIR
 */

import { basename } from "node:path";
import { median } from "./figures.js";
import { longSessions, replay } from "./sessions.js";

/** @import { Replay } from "./sessions.js" */
/** @typedef {{ name: string, balanced: Replay, lean: Replay }} Session */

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

const sessions = longSessions(corpus).map((file) => ({
  name: basename(file, ".jsonl"),
  balanced: replay(file),
  lean: replay(file, "--profile", "lean"),
}));

printRow(["Session", ...Object.keys(COLUMNS)]);
printRow(["---", ...Object.keys(COLUMNS).map(() => "--:")]);
for (const session of sessions) printMedians(session.name, [session]);
printMedians("**Median**", sessions);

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
