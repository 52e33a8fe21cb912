/** @file Texts, calls and stretches of conversation that the engine's tests share. */

import { textOf } from "./chat.js";

/** @import { Call, Chat } from "./chat.js" */

const NOUNS =
  `river garden window market ladder candle harbor pencil bridge forest button carpet engine meadow
  basket castle farmer island jacket kitchen lemon mirror needle orange pocket rabbit silver ticket valley wagon
  anchor bottle camera dinner eagle finger guitar hammer insect jungle kettle letter monkey number ocean pepper
  queen rocket saddle table uncle violin winter yellow zebra apple butter circle doctor energy`.split(/\s+/);

/** Settings under which only the ceiling and `/compact` cut. */
export const NO_TRIGGERS = {
  triggers: Object.fromEntries(
    ["messages", "largeFile", "conclusion", "heartbeat", "reset", "risingCost", "milestone", "repeat"].map(
      (name) => [name, false],
    ),
  ),
};

/** Settings under which only `/compact` cuts. */
export const MANUAL = { ...NO_TRIGGERS, ceiling: 1_000_000 };

/**
 * About so many tokens that start with `name`. Texts of different names are not alike.
 *
 * @param {string} name
 * @param {number} tokens
 */
export function filler(name, tokens) {
  let seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65_521, 1) + 1;
  const pick = (/** @type {string[]} */ words) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return words[seed % words.length];
  };
  const own = Array.from({ length: 12 }, () => pick(NOUNS));
  return [name, ...Array.from({ length: tokens }, () => pick(own))].join(" ");
}

/** @type {(command: string, result?: string) => Call} */
export const exec = (command, result) => ({ name: "exec", args: { command }, result });

/** @type {(path: string, result?: string) => Call} */
export const read = (path, result) => ({ name: "read", args: { path }, result });

/** @type {(path: string) => Call} */
export const edit = (path) => ({ name: "edit", args: { path, edits: [{ oldText: "a", newText: "b" }] } });

/**
 * Plays turns that each add about `tokens` of tool output, and fire no trigger by what they say or do.
 *
 * @param {Chat} chat
 * @param {number} turns
 * @param {number} tokens
 */
export async function work(chat, turns, tokens) {
  for (let turn = 0; turn < turns; turn++) {
    const name = `log${chat.transcript.entries.length}`;
    await chat.say(`check ${name}`, { calls: [exec(`cat ${name}`, filler(name, tokens))] });
  }
}

/** The text of the history that the next turn is shown. @param {Chat} chat */
export async function shown(chat) {
  return textOf((await chat.say("ok")).history);
}

/** The same without the index. @param {Chat} chat */
export async function shownTail(chat) {
  return textOf((await chat.say("ok")).history.filter(({ role }) => role !== "compactionSummary"));
}

/** The names of the triggers in the log. @param {Chat} chat */
export function triggers(chat) {
  return chat.log.flatMap((line) => line.match(/: trigger: (.*)/)?.[1].split(", ") ?? []);
}

/** The reason of each cut in the log. @param {Chat} chat */
export function reasons(chat) {
  return chat.log.flatMap((line) => line.match(/: cut \((\w+)\)/)?.[1] ?? []);
}

/** A figure in tokens from `/index status`. @param {Chat} chat @param {string} label */
export async function statusFigure(chat, label) {
  const figure = (await chat.command("status")).match(new RegExp(`${label}: ([\\d,]+)`))?.[1];
  return Number(figure?.replaceAll(",", ""));
}

/** The references of the stubs in a text. @param {string} text */
export function references(text) {
  return [...text.matchAll(/ref=(r[0-9a-f]{10})/g)].map(([, reference]) => reference);
}

/**
 * Calls `index_recall` in a turn of its own, which leaves no trace in the transcript.
 *
 * @param {Chat} chat
 * @param {{ query?: string, ref?: string, offset?: number }} args
 */
export async function recall(chat, args) {
  const answer = await chat.send([
    { type: "sync" },
    { type: "turnStarted" },
    { type: "tool", name: "index_recall", arguments: args },
  ]);
  return /** @type {string} */ (answer.text);
}

/**
 * Reads all pages of a reference.
 *
 * @param {Chat} chat
 * @param {string} ref
 * @param {number} [offset]
 * @returns {Promise<string>}
 */
export async function recallWhole(chat, ref, offset = 0) {
  const [, caption = "", ...lines] = (await recall(chat, { ref, offset })).split("\n");
  const next = caption.match(/go on with offset=(\d+)/)?.[1];
  return lines.join("\n") + (next ? await recallWhole(chat, ref, Number(next)) : "");
}
