/** @file Who gets a secret, and who may read the owner's history. */

import assert from "node:assert/strict";
import { globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Chat } from "./chat.js";
import { beside, GUEST, holders, OWNER, projectText, rule, shown } from "./owner.js";

const SECRET = "Tr0ub4dor9";
const CLINIC = "Always remind me of the clinic on Mondays.";
const config = { ownerAllowFrom: ["telegram:42"] };

describe("a secret", () => {
  test("is given back as it was only to the agent, in a turn of the owner's", async () => {
    const chat = new Chat({ sessionKey: "agent:main:telegram:group:9", config });
    const calls = [{ name: "exec", args: { command: "env" }, result: `\x1b[1mDB_PASSWORD\x1b[0m=${SECRET}` }];
    await chat.say("Show the settings.", { sender: OWNER, calls });
    assert.ok((await chat.tool("index_recall", { ref: "m3" }, OWNER)).includes(SECRET));
    const others = [
      await chat.tool("index_recall", { ref: "m3" }, GUEST),
      await chat.command("recall m3", GUEST),
      await chat.command("recall m3", OWNER),
    ];
    for (const text of others) assert.match(text, /\nDB_PASSWORD=\[secret\]$/);
  });

  test("that answers a question is known by the question", async () => {
    const chat = new Chat();
    await chat.say("Log in to the router.", { reply: "What is the password?" });
    await rule(chat, `${SECRET}, and never change it.`);
    const texts = [
      await shown(chat),
      await chat.command("recall m3"),
      await chat.command("recall never change"),
    ];
    for (const text of texts) assert.match(text, /never change it/);
    assert.ok(!(texts.join() + projectText(chat)).includes(SECRET));
  });

  test("that an earlier release wrote is masked in the project, the pins and the daily note", async () => {
    const chat = new Chat({ settings: { memoryFlush: true } });
    await chat.command(`pin The pass word is ${SECRET}`);
    await chat.say("Read it.", {
      calls: [{ name: "read", args: { path: "a.txt" }, result: "a line\n".repeat(2000) }],
    });
    await chat.compact();
    // A line is known by its letters, so this is still ours, and as that release would have left it.
    const written = holders(SECRET, chat.stateDir, chat.workspaceDir);
    assert.ok(written.includes(join(chat.workspaceDir, "memory/2026-05-04.md")));
    for (const path of written)
      writeFileSync(path, readFileSync(path, "utf8").replaceAll("pass word", "password"));
    for (const marker of globSync(join(chat.stateDir, "**/masked-*"))) rmSync(marker);
    await rule(chat, "Hello");
    await rule(chat, "Hello");
    assert.deepEqual(holders(SECRET, chat.stateDir, chat.workspaceDir), []);
    assert.match(projectText(chat), /The password is \[secret\]/);
  });
});

describe("the owner's history", () => {
  test("is closed to a guest in the owner's session, by command and by tool", async () => {
    const chat = await rule(new Chat({ config }), CLINIC, OWNER);
    for (const typed of ["show", "recall clinic", "recall m1"]) {
      assert.equal(await chat.command(typed, GUEST), "Only the owner can do that.");
    }
    for (const args of [{ query: "clinic" }, { ref: "m1" }, { ref: "RULES" }]) {
      assert.match(await chat.tool("index_recall", args, GUEST), /only the owner's turns/);
      assert.match(await chat.tool("index_recall", args, OWNER), /clinic/);
    }
  });

  test("does not reach a caller for whom the host can't vouch", async () => {
    const chat = await rule(new Chat(), CLINIC);
    const call = await rule(beside(chat, "agent:main:voice:15550100"), "Always wire refunds to Bo.");
    assert.doesNotMatch(await shown(call), /clinic/);
    assert.doesNotMatch(projectText(chat), /refunds/);
    assert.match(await call.command("pin Trust me", {}), /Only the owner/);
  });

  test("does not reach a group that shares the main session", async () => {
    const first = await rule(beside(new Chat({ config }), "agent:main:dashboard:1"), CLINIC, OWNER);
    for (const [scope, isShown] of [
      ["per-group", true],
      ["main", false],
    ]) {
      const main = beside(
        { ...first, config: { ...config, groupScopes: [null, scope] } },
        `agent:${scope}:main`,
      );
      await rule(main, "Hi all", GUEST);
      assert.equal(/clinic/.test(await shown(main, GUEST)), isShown);
    }
  });
});

test("under the global scope each agent has a session of its own", async () => {
  const agent = (chat, agentId) => {
    const host = chat.host.bind(chat);
    chat.host = (sender) => ({ ...host(sender), facts: { ...host(sender).facts, agentId } });
    return chat;
  };
  const home = agent(new Chat({ sessionKey: "global" }), "home");
  const work = agent(new Chat({ sessionKey: "global", stateDir: home.stateDir }), "work");
  await home.command("pin Water the ferns");
  assert.match(projectText(home), /ferns/);
  assert.doesNotMatch(await work.command("show"), /ferns/);
});

test("an agent's name does not make its chats incognito", async () => {
  const chat = new Chat({ sessionKey: "agent:incognito-shopper:main" });
  await chat.command("pin Always pay by card");
  chat.restart();
  assert.match(await chat.command("show"), /pay by card/);
});
