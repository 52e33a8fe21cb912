/** @file A rule ends only when the owner ends it. */

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { scratchFolder } from "../host/cleanup.js";
import { Chat, MINUTE } from "./chat.js";
import { beside, coinedRule, projectPath, projectText, rule, shown, tell } from "./owner.js";

const MONEY = "Never send money without asking me first.";
const ENGLISH = "Always write commit messages in English.";
const budget = (euros) => `From now on keep the daily ad budget under ${euros} euros, always.`;

test("a full project keeps every rule, and tells the agent and the owner of those not shown", async () => {
  const chat = await rule(new Chat(), MONEY);
  // More than a session's ledger holds.
  for (let n = 0; n < 130; n++) await (n % 10 === 9 ? rule : tell)(chat, coinedRule(n));
  assert.equal(projectText(chat).match(/id:PR\d+/g).length, 131);

  const other = beside(chat, "agent:work:main");
  assert.match(await shown(other), /OMITTED\{RULES:\d+\|.*index_recall ref=PROJECT/);
  const first = await other.tool("index_recall", { ref: "RULES" });
  const offset = Number(first.match(/offset=(\d+)/)?.[1] ?? 0);
  assert.ok((first + (await other.tool("index_recall", { ref: "RULES", offset }))).includes(MONEY));
  assert.match(await chat.command("status"), /⚠ \d+ of the rules in index\/PROJECT_INDEX.md don't fit/);
});

test("a struck rule stands once it is said again, in any chat", async () => {
  const chat = await rule(new Chat(), MONEY);
  await chat.command("unpin R1");
  await chat.reset();
  assert.doesNotMatch(projectText(chat), /money/);
  await rule(beside(chat, "agent:work:main"), MONEY);
  await chat.reset();
  assert.match(projectText(chat), /money/);
});

test("struck words that had no label are back once they are said again, but not if they are asked about", async () => {
  const chat = new Chat();
  await tell(chat, "Invoices go out in Welsh too.");
  await chat.command("unpin m1");
  await tell(chat, "Invoices go out in Welsh too?");
  assert.doesNotMatch(await chat.command("show"), /Welsh/);
  await tell(chat, "Invoices go out in Welsh too.");
  assert.match(await chat.command("show"), /Welsh/);
});

test("a fresh start leaves the project's pins, even one that was once struck", async () => {
  const chat = new Chat();
  await tell(chat, "Hello");
  await chat.command("pin Invoices go out on Fridays");
  await chat.command("unpin R1001");
  await chat.command("pin Invoices go out on Fridays");
  await chat.command("fresh");
  await chat.reset();
  await rule(chat, ENGLISH);
  assert.match(projectText(chat), /Invoices go out.*English/s);
});

test("a deleted session leaves its rules and pins, though its key is used again", async () => {
  const chat = await rule(new Chat(), MONEY);
  await chat.command("pin Invoices go out on Fridays");
  await chat.send([{ type: "sessionEnded", reason: "deleted" }]);
  await rule(beside(chat, chat.sessionKey), ENGLISH);
  assert.match(projectText(chat), /money.*Invoices go out.*English/s);
});

describe("a project's file in git", () => {
  test("an older copy ends no rule, and brings back none that has ended", async () => {
    const chat = await rule(await rule(new Chat(), budget(50)), ENGLISH);
    const older = projectText(chat);
    await rule(await rule(chat, MONEY), budget(20));
    await chat.command("unpin R2");
    writeFileSync(projectPath(chat), older);
    await rule(chat, "Hello");
    assert.deepEqual(projectText(chat).match(/money|\d0 euros|English/g), ["money", "20 euros"]);
  });

  test("deleting the newest line by hand is no older copy", async () => {
    const chat = await rule(await rule(new Chat(), ENGLISH), MONEY);
    writeFileSync(projectPath(chat), projectText(chat).replace(/.*money.*\n/, ""));
    await rule(chat, "Hello");
    assert.doesNotMatch(projectText(chat), /money/);
  });

  test("in mid-merge it is left alone, the owner is told, and nothing is lost", async () => {
    const chat = await rule(new Chat(), ENGLISH);
    const clean = projectText(chat);
    const sides = "<<<<<<< HEAD\n::ITEM{desc:Use tabs.}\n=======\n::ITEM{desc:Use spaces.}\n>>>>>>> b\n";
    const conflicted = clean.replace("::RULES{\n", `$&${sides}`);
    writeFileSync(projectPath(chat), conflicted);
    await rule(chat, MONEY);
    assert.equal(projectText(chat), conflicted);
    assert.match(await chat.command("status"), /has a merge conflict/);

    writeFileSync(projectPath(chat), clean);
    await rule(chat, "Hello");
    assert.match(projectText(chat), /English.*money/s);
  });

  for (const keepsOld of [false, true]) {
    test(`a ${keepsOld ? "copied" : "moved"} workspace keeps its project in use, and takes changes`, async () => {
      const chat = new Chat();
      await chat.command("project ads");
      await rule(chat, budget(50));
      const old = chat.workspaceDir;
      chat.workspaceDir = scratchFolder();
      cpSync(old, chat.workspaceDir, { recursive: true });
      if (!keepsOld) rmSync(old, { recursive: true });
      await rule(chat, budget(20));
      assert.deepEqual((await chat.command("preview")).match(/\d0 euros/g), ["20 euros"]);
    });
  }
});

describe("two processes", () => {
  const PINNER = join(import.meta.dirname, "pinner.js");

  test("lose none of each other's writes", async () => {
    const chat = new Chat();
    const pin = (name) =>
      promisify(execFile)(process.execPath, [PINNER, chat.stateDir, chat.workspaceDir, name]);
    await Promise.all(["alpha", "beta"].map(pin));
    assert.equal(projectText(chat).match(/Never (alpha|beta)/g).length, 40);
  });

  test("one that is killed at any step of a write holds up nobody, and costs the other nothing", async () => {
    for (let step = 1; ; step++) {
      const chat = await rule(new Chat(), MONEY);
      const other = spawn(process.execPath, [PINNER, chat.stateDir, chat.workspaceDir, "alpha", step]);
      const [, signal] = await once(other, "exit");
      chat.wait(MINUTE);
      await chat.command("pin Use metric units");
      assert.match(projectText(chat), /money.*metric/s, `step ${step}`);
      assert.deepEqual(chat.faults, []);
      if (!signal) return assert.ok(step > 5, `only ${step} steps`);
    }
  });
});
