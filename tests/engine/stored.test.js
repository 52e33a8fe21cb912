/** @file What users stored with a release must open in every later one. `stored/N` is never changed. */

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Chat, textOf } from "./chat.js";

const STORED = join(import.meta.dirname, "stored");

async function chatOver(version) {
  const stored = (name) => join(STORED, version, name);
  // A project's journals are filed under a hash of the workspace's path, which a first chat reveals.
  const first = new Chat();
  await first.say("Hello");
  await first.command("pin Anything");
  const [workspace] = readdirSync(join(first.stateDir, "session-index/workspaces"));

  const chat = new Chat({ workspaceDir: first.workspaceDir });
  cpSync(stored("state"), chat.stateDir, { recursive: true });
  cpSync(stored("workspace"), chat.workspaceDir, { recursive: true });
  cpSync(stored("project-journals"), join(chat.stateDir, "session-index/workspaces", workspace), {
    recursive: true,
  });
  return chat;
}

for (const version of readdirSync(STORED)) {
  test(`format ${version}: the archive, the project, the pins and what was forgotten all hold`, async () => {
    const chat = await chatOver(version);
    const restored = textOf((await chat.say("The gate code is quince-4471.")).history);
    assert.match(restored, /Never deploy on a Friday/);
    assert.match(restored, /Use British spelling/);
    assert.match(await chat.command("recall Skarvik"), /berth Skarvik closed/);
    assert.match(await chat.command("show"), /R1001.*Use British spelling/);
    // The chat's clock is before the time of the forgetting, so this counts as an old mention.
    assert.match(textOf((await chat.say("Thanks")).history), /\[forgotten\]/);
    assert.deepEqual(chat.faults, []);
  });
}

test("format 1: the editor's lines, the rule that it ended and its switch all hold", async () => {
  const stored = (name) => join(STORED, "1/editor", name);
  const chat = new Chat();
  for (const line of readFileSync(stored("transcript.jsonl"), "utf8").trim().split("\n")) {
    chat.append(JSON.parse(line).message);
  }
  const root = join(chat.stateDir, "session-index");
  cpSync(stored("editions.json"), join(root, "sessions/agent-main-main-235d49bb3f531194/editions.json"));
  cpSync(stored("editor.json"), join(root, "editor.json"));

  assert.match(await chat.command("status"), /Editor: off/);
  assert.match(await chat.command("editor on"), /5 lines accepted.*\n.*1,500 of/);
  const shown = await chat.command("show");
  assert.match(shown, /Rules\n• ✎ E1 payments go through me\n\nTo do\n• ✎ E3 Pay for the morning/);
  assert.match(shown, /has ended.*\n• R1 Never book the night ferry/);
  assert.deepEqual(chat.faults, []);
});

test("format 1: the choices, the names, a hand-over, a strike, a report and the rules for everywhere all hold", async () => {
  const chat = new Chat({ now: Date.UTC(2026, 4, 5) });
  cpSync(join(STORED, "1/projects/state"), join(chat.stateDir, "session-index"), { recursive: true });
  cpSync(join(STORED, "1/projects/workspace"), chat.workspaceDir, { recursive: true });

  assert.match(await chat.command("project"), /• default\n• store \(in use, shared with ops\)/);
  assert.match(
    await chat.command("preview"),
    /Portuguese.*everywhere.*Coupons never stack.*The disk is full/s,
  );
  assert.match(await chat.command("pin R1003"), /^Brought back:\n• The basket is blue/);
  await chat.command("project default");
  assert.match(await chat.command("show"), /R1001 Billing stays on Node 20/);
  assert.deepEqual(chat.faults, []);
});

for (const [name, beds] of [
  ["once", [1, 2]],
  ["twice", [3]],
]) {
  test(`format 1: a workspace that was slimmed ${name} gets back what its latest slim moved`, async () => {
    const chat = new Chat();
    cpSync(join(STORED, "1/diet", name), chat.workspaceDir, { recursive: true });
    await chat.say("Hello");
    assert.match(await chat.command("undo"), /is undone/);
    const memory = readFileSync(join(chat.workspaceDir, "MEMORY.md"), "utf8");
    assert.deepEqual(
      memory.match(/Row 6 of bed \d/g),
      beds.map((bed) => `Row 6 of bed ${bed}`),
    );
  });
}

test("format 1: a weekly slim stays on", async () => {
  const chat = new Chat();
  await chat.say("Hello");
  await chat.command("slim weekly off");
  const folders = join(chat.stateDir, "session-index/workspaces");
  const file = readdirSync(folders, { recursive: true }).find((path) => path.endsWith("weekly-slim.json"));
  cpSync(join(STORED, "1/diet/weekly-slim.json"), join(folders, file));
  assert.match(await chat.command("slim"), /weekly slim is on/);
});
