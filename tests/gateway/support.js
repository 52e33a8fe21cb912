/** @file What the gateway tests have in common. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ignoring } from "../../js-shim/disk.js";
import { call } from "../host/index.js";

export const RULE = "Never email the landlord without asking me.";

/** A log of about `tokens` tokens whose every line names it. */
export function log(name, tokens) {
  return Array.from({ length: tokens / 12 }, (_, n) => `${name} step ${n} finished in ${n * 7} ms ok`).join(
    "\n",
  );
}

/** A turn in which the agent reads a log of about `tokens` tokens. */
export function readLog(gateway, key, name, tokens = 3000) {
  writeFileSync(join(gateway.workspace, `${name}.log`), log(name, tokens));
  return gateway.send(key, `Read the ${name} log please`, [
    call("read", { path: `${name}.log` }),
    `The ${name} log is clean.`,
  ]);
}

/** A rule, three logs and some talk: too small to be cut unasked, and big enough to be worth cutting. */
export async function work(gateway, key) {
  await gateway.send(key, `I need the boiler inspection report finished. ${RULE}`);
  for (const name of ["alpha", "beta", "gamma"]) await readLog(gateway, key, name, 2000);
  await gateway.send(key, "Draft a title for it", ["How about: Boiler in Good Health"]);
}

/** The request that a plain message causes. */
export async function nextRequest(gateway, key, message = "And now?") {
  const { requests } = await gateway.send(key, message);
  assert.equal(requests.length, 1);
  return requests[0];
}

/** Takes a session back to before its first prompt that has a text. */
export async function rewindTo(gateway, key, text) {
  const { messages } = await gateway.rpc("chat.history", { sessionKey: key });
  const prompt = messages.find(
    ({ role, content }) => role === "user" && JSON.stringify(content).includes(text),
  );
  await gateway.rpc("sessions.rewind", { sessionKey: key, entryId: prompt.__openclaw.id });
}

/** A reply that calls `memory_search`, which the host keeps behind `tool_call`. */
export function searchMemory(query) {
  return call("tool_call", { id: "memory_search", args: { query } });
}

/** What the model is told by a tool that it calls. */
export async function toolResult(gateway, key, name, args) {
  const { requests } = await gateway.send(key, "Go on.", [call(name, args), "Fine."]);
  return requests[1].history.findLast(({ role }) => role === "tool").text;
}

/**
 * Whether a later request starts with the history of an earlier one. The user messages at the end of that are
 * not compared: the host joins them, and adds one of its own.
 */
export function extendsHistory(later, earlier) {
  const end = Math.max(
    earlier.history.findLastIndex(({ role }) => role !== "user"),
    0,
  );
  const settled = earlier.history.slice(0, end + 1);
  return later.system === earlier.system && settled.every(({ text }, n) => later.history[n]?.text === text);
}

/** Every file that the plugin keeps in the state folder, with its content. */
export function storedFiles(gateway) {
  const entries = readdirSync(join(gateway.stateDir, "session-index"), {
    recursive: true,
    withFileTypes: true,
  });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  // A draft may be gone by the time that it is read.
  return paths.map((path) => ({
    path,
    text: ignoring(["ENOENT"], () => readFileSync(path, "latin1")) ?? "",
  }));
}

export async function until(what, isSo) {
  for (let tries = 0; !isSo(); tries += 1) {
    assert.ok(tries < 600, `waited in vain for ${what}`);
    await sleep(50);
  }
}
