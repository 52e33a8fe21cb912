/**
 * @file How often `index_recall` shows the message that answers a question in other words, beside plain BM25. It needs
 * `node:sqlite`, so run it on the host's Node:
 *
 *     tests/host/node_modules/node/bin/node bench/questions.js
 *
 * The chats in `chats/` are model-written, and so are the questions beside each, by another model. A question's line has
 * the number of the chat's line that answers it. That message is found if all of it is in the first 600 tokens.
 */

import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { Chat } from "../tests/engine/chat.js";
import { opening } from "./tokens.js";

const DAY_MS = 86_400_000;
const SETS = {
  "Tuned on": ["move", "retirement", "startup"],
  "Held out": ["bakery", "renovation", "thesis"],
};

console.log("| Chats | Questions | Plain BM25 | `index_recall` |\n|---|--:|--:|--:|");
for (const [set, names] of Object.entries(SETS)) {
  /** @type {boolean[][]} */
  const outcomes = [];
  for (const name of names) outcomes.push(...(await ask(name)));
  const shares = [0, 1].map(
    (side) => (100 * outcomes.filter((found) => found[side]).length) / outcomes.length,
  );
  console.log(
    `| ${set} | ${outcomes.length} | ${shares.map((share) => `${share.toFixed(1)}%`).join(" | ")} |`,
  );
}

/**
 * @param {string} name
 * @returns {Promise<boolean[][]>} For each question, whether plain BM25 finds its answer and whether we do.
 */
async function ask(name) {
  const read = (/** @type {string} */ file) =>
    readFileSync(new URL(`chats/${file}`, import.meta.url), "utf8")
      .trim()
      .split("\n");
  const lines = read(`${name}.txt`);
  const [chat, plain] = [await archived(lines), plainSearch(lines)];
  const outcomes = [];
  for (const [number, query] of read(`${name}.questions.tsv`).map((line) => line.split("\t"))) {
    const ours = await chat.send([
      { type: "turnStarted" },
      { type: "tool", name: "index_recall", arguments: { query } },
    ]);
    const answer = lines[Number(number) - 1].slice("U: ".length);
    outcomes.push([plain(query), ours.text].map((text) => opening(text).includes(answer)));
  }
  return outcomes;
}

/**
 * A chat that has been through these lines, on the day after the last.
 *
 * @param {string[]} lines
 */
async function archived(lines) {
  const chat = new Chat({ settings: { editor: false, ceiling: 1_000_000 } });
  for (const line of lines) {
    const content = [{ type: "text", text: line.slice("U: ".length) }];
    if (line.startsWith("#")) chat.now = Date.parse(`${line.slice(2)} UTC`);
    else chat.append({ role: line.startsWith("U") ? "user" : "assistant", content }, 30_000);
  }
  chat.wait(DAY_MS);
  await chat.send([{ type: "sync" }]);
  if (chat.faults.length > 0) throw new Error(chat.faults[0]);
  return chat;
}

/**
 * SQLite's BM25 over lone messages, with Porter's stemmer. It spends no token on sources or dates.
 *
 * @param {string[]} lines
 */
function plainSearch(lines) {
  const db = new DatabaseSync(":memory:");
  db.exec("CREATE VIRTUAL TABLE messages USING fts5 (body, tokenize = 'porter')");
  for (const line of lines.filter((line) => !line.startsWith("#")))
    db.prepare("INSERT INTO messages VALUES (?)").run(line.slice("U: ".length));
  const search = db.prepare("SELECT body FROM messages WHERE messages MATCH ? ORDER BY rank LIMIT 100");
  return (/** @type {string} */ query) => {
    const terms = query.match(/\w+/g)?.map((word) => `"${word}"`) ?? [];
    return search
      .all(terms.join(" OR "))
      .map(({ body }) => body)
      .join("\n");
  };
}
