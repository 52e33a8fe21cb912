/**
 * @file How often the message that answers a question comes back, by `index_recall` beside plain BM25, and unasked. It
 * needs `node:sqlite`, so run it on the host's Node:
 *
 *     tests/host/node_modules/node/bin/node bench/questions.js
 *
 * All in `chats/` is model-written, each kind of file by another model. A line of a `.tsv` starts with the number of the
 * chat's line that answers it, or with `-` if it needs none.
 */

import { readFileSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { Chat, textOf } from "../tests/engine/chat.js";
import { opening } from "./tokens.js";

/** @typedef {{ text: string, answer?: string }} Asked */

const DAY_MS = 86_400_000;
const SETS = {
  "Tuned on": ["move", "retirement", "startup"],
  "Held out": ["bakery", "renovation", "thesis"],
};

const asked = ["| Chats | Query | Count | Plain BM25 | `index_recall` |", "|---|---|--:|--:|--:|"];
const unasked = [
  "| Chats | Need something | Got a quotation | Got the message | Need nothing | Got a quotation |",
  "|---|--:|--:|--:|--:|--:|",
];
for (const [set, names] of Object.entries(SETS)) {
  /** @type {Record<string, boolean[][]>} */
  const outcomes = {};
  const [needy, idle] = /** @type {boolean[][][]} */ ([[], []]);
  for (const name of names) {
    const { lines, forms, prompts } = material(name);
    const [chat, plain] = [await archived(lines), plainSearch(lines)];
    for (const [form, queries] of Object.entries(forms)) {
      outcomes[form] ??= [];
      for (const { text, answer = "" } of queries) {
        const results = [plain(text), await recalled(chat, text)];
        outcomes[form].push(results.map((result) => opening(result).includes(answer)));
      }
    }
    await chat.reset();
    for (const { text, answer } of prompts) {
      const quoted = await quotedBeside(chat, text);
      (answer ? needy : idle).push(answer ? [quoted !== "", quoted.includes(answer)] : [quoted !== ""]);
    }
  }
  for (const [form, found] of Object.entries(outcomes)) asked.push(`| ${set} | ${form} | ${shares(found)} |`);
  unasked.push(`| ${set} | ${shares(needy)} | ${shares(idle)} |`);
}
console.log([...asked, "", ...unasked].join("\n"));

/** @param {string} name */
function material(name) {
  const read = (/** @type {string} */ ending) =>
    readFileSync(new URL(`chats/${name}.${ending}`, import.meta.url), "utf8")
      .trim()
      .split("\n");
  const lines = read("txt");
  /** @type {(line: string) => Asked} */
  const labelled = (line) => {
    const [number, text] = line.split("\t");
    return { text, answer: lines[Number(number) - 1]?.slice("U: ".length) };
  };
  const [questions, prompts] = [read("questions.tsv").map(labelled), read("prompts.tsv").map(labelled)];
  const forms = {
    "An everyday prompt": prompts.filter(({ answer }) => answer),
    "A hard question, as an agent puts it": read("queries.txt").map((text, n) => ({ ...questions[n], text })),
    "A hard question as it stands": questions,
  };
  return { lines, forms, prompts };
}

/**
 * @param {Chat} chat
 * @param {string} query
 * @returns {Promise<string>}
 */
async function recalled(chat, query) {
  return (
    await chat.send([{ type: "turnStarted" }, { type: "tool", name: "index_recall", arguments: { query } }])
  ).text;
}

/**
 * What is put beside a prompt, which is then taken back.
 *
 * @param {Chat} chat
 * @param {string} prompt
 */
async function quotedBeside(chat, prompt) {
  const { history } = await chat.say(prompt);
  chat.rewind(1);
  await chat.send([{ type: "sync" }]);
  return textOf(history.filter(({ reminder }) => reminder));
}

/**
 * The number of some cases, and for each of their outcomes the share that have it.
 *
 * @param {boolean[][]} cases
 */
function shares(cases) {
  const share = (/** @type {number} */ column) =>
    (100 * cases.filter((row) => row[column]).length) / cases.length;
  return [cases.length, ...cases[0].map((_, column) => `${share(column).toFixed(1)}%`)].join(" | ");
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
