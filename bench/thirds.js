/**
 * @file Plays a session in three parts with a `/new` after each, and prints what another chat is then given.
 *
 *     node bench/thirds.js FILE [COMMAND]
 */

import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Chat, textOf } from "../tests/engine/chat.js";

/** @import { Message } from "../js-shim/host/openclaw.d.ts" */

const [file, command] = process.argv.slice(2);
const lines = readFileSync(file, "utf8").split("\n");
/** @type {{ timestamp?: string, message: Message }[]} */
const entries = lines
  .filter((line) => line.trim())
  .map((line) => JSON.parse(line))
  .filter(({ message }) => message);
const prompts = entries.flatMap(({ message }, n) => (message.role === "user" ? [n] : []));
/** The first prompt in or after a third. */
const startOf = (/** @type {number} */ third) =>
  prompts.find((n) => n >= (third * entries.length) / 3) ?? entries.length;

const chat = new Chat({ settings: { editor: Boolean(command) }, now: 0 });
for (const [start, end] of [
  [0, startOf(1)],
  [startOf(1), startOf(2)],
  [startOf(2), entries.length],
]) {
  for (const { timestamp, message } of entries.slice(start, end)) {
    chat.now = Math.max(chat.now, Date.parse(timestamp ?? "") || 0);
    chat.append(message, 0);
  }
  const { now } = chat;
  await chat.edit((prompt, instructions) =>
    execSync(command, { input: `${instructions}\n\n${prompt}\n`, encoding: "utf8" }),
  );
  chat.now = now;
  await chat.reset();
}
const { stateDir, workspaceDir, settings, now } = chat;
const stranger = new Chat({ stateDir, workspaceDir, settings, now, sessionKey: "agent:main:dashboard:new" });
console.log(textOf((await stranger.say("Hello")).history));
if (chat.faults.length + stranger.faults.length > 0)
  throw new Error([...chat.faults, ...stranger.faults].join("\n"));
