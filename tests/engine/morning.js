/** @file A model-written session for the tests of faults, and all that can be seen of it afterwards. */

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { exec, filler, MANUAL, recallWhole, work } from "./samples.js";

/** @import { Chat } from "./chat.js" */

/** Settings under which a compaction writes every file that one can. */
export const FLUSHING = { ...MANUAL, memoryFlush: true };

/**
 * Ends with a compaction due that adds lines to both indexes and drops others, and a turn yet to be read.
 *
 * @param {Chat} chat
 */
export async function morning(chat) {
  await chat.say("I need the boiler report finished. Never email the landlord without asking me.");
  await chat.say("Don't change any file until I say so.");
  await chat.command("pin The meter is behind the shed");
  await chat.say("run the checks", {
    calls: [{ ...exec("make check", "Error: no flue data"), isError: true }],
  });
  await work(chat, 2, 1500);
  await chat.compact();

  await chat.say("OK, go ahead.");
  await chat.say("Don't print anything until I say so.");
  await chat.say("From now on, never use the January readings.");
  await chat.say("run the checks again", { calls: [exec("make check", filler("passed", 1500))] });
  await work(chat, 1, 1500);
  chat.append({ role: "user", content: "Always give pressures in bar." });
  chat.append({ role: "assistant", content: [{ type: "text", text: "Understood." }] });
}

/**
 * Goes on to end a rule and bring back a failure. A line that a fault made pass for an edit by hand would outlast
 * the one, and a line that it made pass for struck would hide the other.
 *
 * @param {Chat} chat
 */
export async function afternoon(chat) {
  await chat.say("OK, go ahead.");
  await chat.say("run the checks", {
    calls: [{ ...exec("make check", "Error: no flue data"), isError: true }],
  });
  await chat.say("read the manual", { calls: [exec("man boiler", filler("manual", 3000))] });
  await chat.say("thanks");
  await chat.compact();
}

/**
 * The latest boundary, the files that a person reads, and every message as the archive has it.
 *
 * @param {Chat} chat
 */
export async function legacy(chat) {
  const files = [chat.stateDir, chat.workspaceDir].flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((path) => /\.md|\.tmp$/.test(path))
      .map((path) => [basename(path), readFileSync(join(root, path), "utf8")]),
  );
  const archived = [];
  const { length } = chat.transcript.branch.filter(({ type }) => type === "message");
  for (let number = 1; number <= length; number++) archived.push(await recallWhole(chat, `m${number}`));
  return { summary: chat.cuts.at(-1)?.summary, files: Object.fromEntries(files), archived };
}
