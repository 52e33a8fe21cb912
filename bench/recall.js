/**
 * @file How often `index_recall` finds a corpus's probes. It needs `node:sqlite`, so run it on the host's Node:
 *
 *     tests/host/node_modules/node/bin/node bench/recall.js CORPUS_DIR [--misses]
 *
 * A session is archived up to the case's line, and each probe's sentence is the query. The probe is found if a
 * line in the first 600 tokens of the result holds a key from each of its groups within 300 characters.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Chat } from "../tests/engine/chat.js";
import { opening } from "./tokens.js";

/** @typedef {{ kind: string, fact: string, groups: string[][] }} Probe */

const WINDOW = 300;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: "boolean" } },
});
const [corpus] = positionals;
if (!corpus) {
  console.error("usage: node bench/recall.js CORPUS_DIR [--misses]");
  process.exit(2);
}

/** @type {{ session: string, lines: number, probes: Probe[] }[]} */
const cases = JSON.parse(readFileSync(join(corpus, "probes.json"), "utf8"));
/** @type {Record<string, boolean[]>} */
const tallies = { English: [], "Other languages": [] };

for (const { session, lines, probes } of cases) {
  const chat = await archived(session, lines);
  const found = [];
  for (const { fact, groups } of probes.filter(({ kind }) => kind !== "closed")) {
    found.push((await snippets(chat, fact)).some((snippet) => matches(snippet, groups)));
    if (values.misses && !found.at(-1)) console.log(`  missed: ${fact}`);
  }
  report(`${session}@${lines}`, found);
  tallies[/^chat-(?!en-)/.test(session) ? "Other languages" : "English"].push(...found);
}
for (const [name, found] of Object.entries(tallies)) report(name, found);

/**
 * @param {string} session
 * @param {number} lines
 */
async function archived(session, lines) {
  const chat = new Chat();
  const log = readFileSync(join(corpus, "sessions", `${session}.jsonl`), "utf8");
  chat.transcript.entries = log.split("\n", lines).flatMap((line) => (line ? JSON.parse(line) : []));
  await chat.send([{ type: "sync" }]);
  if (chat.faults.length > 0) throw new Error(`${session}: ${chat.faults[0]}`);
  return chat;
}

/**
 * Each query has a turn of its own, since a turn may recall only so much.
 *
 * @param {Chat} chat
 * @param {string} query
 */
async function snippets(chat, query) {
  const answer = await chat.send([
    { type: "turnStarted" },
    { type: "tool", name: "index_recall", arguments: { query } },
  ]);
  return opening(answer.text).split("\n");
}

/**
 * @param {string} snippet
 * @param {string[][]} groups
 */
function matches(snippet, groups) {
  const text = plain(snippet);
  const keys = groups.map((group) => group.map(plain));
  const holdsAll = (/** @type {string} */ part) =>
    keys.every((group) => group.some((key) => part.includes(key)));
  return Array.from({ length: text.length }, (_, start) => text.slice(start, start + WINDOW)).some(holdsAll);
}

/** @param {string} text */
function plain(text) {
  return text
    .toLowerCase()
    .replace(/\\n/g, " ")
    .replace(/[`*\\]/g, "")
    .replace(/\s+/g, " ");
}

/**
 * @param {string} name
 * @param {boolean[]} found
 */
function report(name, found) {
  const hits = found.filter(Boolean).length;
  console.log(`${name}: ${hits}/${found.length} (${((100 * hits) / found.length).toFixed(1)}%)`);
}
