/** @file What the tests of keeping, forgetting and privacy share. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Chat, textOf } from "./chat.js";

export const OWNER = { isOwner: true, id: "42", channel: "telegram" };
export const GUEST = { isOwner: false, id: "7", channel: "telegram", name: "Bo" };

export const projectPath = (chat, name = "") => join(chat.workspaceDir, "index", name, "PROJECT_INDEX.md");
export const projectText = (chat, name) =>
  existsSync(projectPath(chat, name)) ? readFileSync(projectPath(chat, name), "utf8") : "";
/** A turn in which the agent writes a file, and has more to do. */
export const wrote = (path) => ({
  calls: [{ name: "write", args: { path, content: "x" } }],
  reply: `Wrote ${path}. Next I'll add tests for the edge cases.`,
});
export const tell = (chat, text, sender) => chat.say(text, { reply: "Understood.", sender });
/** What the next turn is sent before its prompt. */
export const shown = async (chat, sender) => textOf((await chat.say("Where are we?", { sender })).history);

/** Another session of the same gateway's. */
export function beside({ stateDir, workspaceDir, settings, config, now }, sessionKey) {
  return new Chat({ stateDir, workspaceDir, settings, config, now, sessionKey });
}

/** Says a rule, and ends the conversation so that the project gets it. */
export async function rule(chat, text, sender) {
  await tell(chat, text, sender);
  await chat.reset();
  return chat;
}

/**
 * Lets the editor catch up, and returns its briefs. `sections` is given one and the number of its first prompt, and
 * answers with the sections of an index.
 */
export async function edit(chat, sections) {
  const briefs = [];
  await chat.edit((prompt) => {
    briefs.push(prompt);
    return `::SESSION_INDEX{ ${sections(prompt, prompt.match(/^m(\d+) owner/m)[1])} }`;
  });
  return briefs;
}

/** The files under some folders that hold a text. */
export function holders(text, ...folders) {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((file) => join(file.parentPath, file.name))
    .filter((path) => readFileSync(path).includes(text));
}

/** A word that no other number gives, and that is like no other. */
export function coined(number) {
  const digits = [...((number * 7_368_787 + 12_345) % 20 ** 5).toString(20).padStart(5, "0")];
  return digits.map((digit, n) => "bcdfghjklmnpqrstvwxz"[Number.parseInt(digit, 20)] + "aeiou"[n]).join("");
}

/** A rule that shares no matter with another number's. */
export const coinedRule = (n) =>
  `Always put ${coined(3 * n)} ${coined(3 * n + 1)} in the ${coined(3 * n + 2)}.`;

/** Picks one of some choices at each call, always the same for a seed. */
export function picker(seed) {
  let state = seed * 7919 + 1;
  return (choices) => {
    state = (state * 48_271) % 2_147_483_647;
    return [...choices][state % [...choices].length];
  };
}
