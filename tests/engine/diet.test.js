/** @file The bootstrap files' diet from a chat. That the host edits the files that it tracks is for `tests/gateway`. */

import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../host/paths.js";
import { press, STALE } from "./buttons.js";
import { Chat, MINUTE } from "./chat.js";

const FIXTURE = join(ROOT, "crates/bootstrap/tests/fixtures/lifelike");
const ORIGINAL = readFileSync(join(FIXTURE, "MEMORY.md"), "utf8");
const DAY = 24 * 60 * MINUTE;
const memory = (chat) => readFileSync(join(chat.workspaceDir, "MEMORY.md"), "utf8");
const jot = (chat, text) => appendFileSync(join(chat.workspaceDir, "MEMORY.md"), text);

async function fat() {
  const chat = new Chat();
  cpSync(FIXTURE, chat.workspaceDir, { recursive: true });
  await chat.say("Good morning.");
  return chat;
}

test("buttons preview, apply and undo a slim, and each only the one that it was shown with", async () => {
  const chat = await fat();
  const outdated = await press(chat, await chat.reply("audit"), "Slim the files");
  assert.match(outdated.text, /MEMORY\.md: from 26,755 to [\d,]+ characters\n→ memory\/: Depot fleet/);
  jot(chat, "\n## Van\n\nNever park it on the towpath.\n");
  const edited = memory(chat);
  assert.match((await press(chat, outdated, "Apply")).text, STALE);
  assert.equal(memory(chat), edited);

  const applied = await press(chat, await chat.reply("slim"), "Apply");
  assert.ok(memory(chat).length <= 3500);
  jot(chat, "It is due for its test in June.\n");
  await press(chat, applied, "Undo");
  assert.equal(memory(chat), `${edited}It is due for its test in June.\n`);
  assert.match((await press(chat, applied, "Undo")).text, STALE);
});

test("a guest, or the owner in a group, can neither see a plan nor change a file", async () => {
  const chat = await fat();
  const { stateDir, workspaceDir } = chat;
  const group = new Chat({ stateDir, workspaceDir, sessionKey: "agent:main:telegram:group:1" });
  for (const typed of ["slim", "slim apply", "slim weekly", "undo"]) {
    assert.match(
      await chat.command(typed, { id: "7", channel: "telegram", isOwner: false }),
      /Only the owner/,
    );
    assert.match(await group.command(typed), /only in the owner's own chat/);
  }
  assert.equal(memory(chat), ORIGINAL);
});

test("nothing is slimmed unasked, and once asked it is every week until that is ended", async () => {
  const chat = await fat();
  const after = (days) => {
    chat.wait(days * DAY);
    return chat.events().tendWorkspace();
  };
  assert.equal(await after(30), undefined);
  await chat.command("slim weekly");
  assert.equal(await after(6), undefined);
  assert.equal(memory(chat), ORIGINAL);

  chat.restart();
  assert.match(await after(1), /weekly slim has moved 3\d,\d+ characters/);
  assert.ok(memory(chat).length <= 3500);
  jot(chat, `\n## Diary\n\n${"We swept the yard and counted the spokes. ".repeat(100)}\n`);
  assert.equal(await after(1), undefined);
  await chat.command("slim weekly off");
  assert.equal(await after(30), undefined);
  assert.match(memory(chat), /counted the spokes/);
});
