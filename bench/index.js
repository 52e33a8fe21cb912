/**
 * @file `node bench/index.js CORPUS_DIR`: checks the shipped module on every session in `CORPUS_DIR/sessions`.
 *
 * Prints the error of the token estimate and the true size of the index, and exits with 1 if a figure is
 * out of bounds, an index does not parse back unchanged, or two runs differ.
 */

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { compact, parse } from "../js-shim/index.js";

const BUDGETS = [150, 300, 860, 2000, 4000];
const MAX_ERROR = 0.12;
const MAX_EXCESS = 0.1;

const corpus = process.argv[2];
if (!corpus) {
  console.error("usage: node bench/index.js CORPUS_DIR");
  process.exit(2);
}
const folder = join(corpus, "sessions");
const files = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
const rows = files.sort().map((name) => measure(join(folder, name)));

console.log("estimate  over budget  session");
for (const { name, error, excess } of rows) {
  console.log(`${percent(error).padStart(8)}  ${percent(excess).padStart(11)}  ${name}`);
}
const errors = rows.map(({ error }) => error);
const excess = Math.max(...rows.map((row) => row.excess));
const roundTrips = rows.filter((row) => row.parsesBack).length;
const repeats = rows.filter((row) => row.repeats).length;
console.log(`
Estimate against o200k: ${percent(Math.min(...errors))} to ${percent(Math.max(...errors))}
Worst true size against budget: ${percent(excess)}
Parse back unchanged: ${roundTrips} of ${rows.length}
Same bytes twice: ${repeats} of ${rows.length}`);
const isInBounds = errors.every((error) => Math.abs(error) <= MAX_ERROR) && excess <= MAX_EXCESS;
process.exitCode = isInBounds && roundTrips === rows.length && repeats === rows.length ? 0 : 1;

/** @param {string} file */
function measure(file) {
  const transcript = readFileSync(file, "utf8");
  const indexes = BUDGETS.map((budget) => ({ budget, text: compact(transcript, { budget }).text }));
  const content = transcript.split("\n").flatMap(texts).join("\n");
  const estimate = compact([{ role: "toolResult", content }]).figures.tokensBefore;
  return {
    name: basename(file, ".jsonl"),
    error: estimate / tokens(content) - 1,
    excess: Math.max(...indexes.map(({ budget, text }) => tokens(text) / budget - 1)),
    parsesBack: indexes.every(({ text }) => parse(text).text === text),
    repeats: indexes.every(({ budget, text }) => compact(transcript, { budget }).text === text),
  };
}

/**
 * The talk, thinking, tool arguments and tool output in one line of a transcript.
 *
 * @param {string} line
 * @returns {string[]}
 */
function texts(line) {
  /** @type {string | { text?: string, thinking?: string, arguments?: unknown }[]} */
  let content;
  try {
    content = JSON.parse(line).message?.content ?? [];
  } catch {
    return [];
  }
  if (typeof content === "string") return [content];
  return content.map((block) => block.text ?? block.thinking ?? JSON.stringify(block.arguments) ?? "");
}

/** @param {string} text */
function tokens(text) {
  return countTokens(text, { disallowedSpecial: new Set() });
}

/** @param {number} share */
function percent(share) {
  return `${share < 0 ? "" : "+"}${(100 * share).toFixed(1)}%`;
}
