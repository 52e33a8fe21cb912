/**
 * @file Input cost over stock's at each family's terms for its prompt cache, over a corpus's long real sessions.
 *
 *     node bench/prices.js CORPUS_DIR
 */

import { median } from "./figures.js";
import { longSessions, replay } from "./sessions.js";

/** @type {[string, number, number, number][]} The price of a read and of a write, and the minutes that a cache lasts. */
const TERMS = [
  ["Claude, and any model not listed", 0.1, 1.25, 5],
  ["Claude Opus 5.5", 0.05, 1.25, 5],
  ["Claude Fable 5.1", 0.025, 1.25, 5],
  ["Claude, long", 0.1, 2, 60],
  ["Claude Fable 5.1, long", 0.025, 2, 60],
  ["GPT-5.6 and later", 0.1, 1.25, 10],
  ["GPT-5.6 and later, long", 0.1, 1.25, 30],
  ["Earlier GPT", 0.1, 1, 10],
  ["Earlier GPT, long", 0.1, 1, 1440],
  ["xAI", 0.2, 1, 60],
  ["DeepSeek", 0.02, 1, 1440],
  ["Gemini", 0.1, 1, 5],
  ["Gemini, long", 0.1, 1, 60],
  ["Local", 0.02, 1, Number.POSITIVE_INFINITY],
];

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error("usage: node bench/prices.js CORPUS_DIR");
  process.exit(2);
}

const sessions = longSessions(corpus);
console.log("| Model | Read | Write | Minutes | Cost, median | Cost, highest |\n|---|--:|--:|--:|--:|--:|");
for (const [name, ...terms] of TERMS) {
  const costs = sessions.map((file) => replay(file, "--cache", terms.join()).costRatio);
  const figures = [median(costs), Math.max(...costs)].map((cost) => cost.toFixed(2));
  console.log(`| ${[name, ...terms.map((term) => term.toLocaleString("en")), ...figures].join(" | ")} |`);
}
