/** @file A turn that does not wait for a long history to be read again. */

import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Chat, textOf } from "./chat.js";
import { slowDown } from "./slow-machine.js";

slowDown(mock);

const RULE = "Never email the landlord without asking me.";

async function long() {
  const chat = new Chat({ settings: { editor: false } });
  await chat.say(RULE);
  for (let crate = 0; crate < 200; crate++) {
    chat.append({ role: "user", content: [{ type: "text", text: `Where does crate ${crate} go?` }] });
    chat.append({ role: "assistant", content: [{ type: "text", text: `On shelf ${crate}.` }] });
  }
  await chat.send([{ type: "sync" }]);
  await chat.say("Read the log.", {
    calls: [{ name: "read", args: { path: "a.log" }, result: "step ok\n".repeat(900) }],
  });
  await chat.compact();
  return chat;
}

const isAhead = async (chat) => (await chat.send([{ type: "turnOpened" }])).isAhead;

test("after a rewind it is sent the same history as before, and its recall waits for the archive", async () => {
  const chat = await long();
  const before = await chat.say("The gate code is on the fridge.");
  assert.match(textOf(before.history), /tokens archived/);
  chat.rewind(1);
  assert.equal(await isAhead(chat), true);
  const after = await chat.say("Look it up.", {
    calls: [{ name: "index_recall", args: { query: "fridge" } }],
  });
  assert.deepEqual([after.history, after.epoch], [before.history, before.epoch]);
  assert.doesNotMatch(after.results[0], /gate code/);
  assert.equal(await isAhead(chat), false);
  assert.deepEqual(chat.faults, []);
});

test("after a forget it is sent nothing forgotten", async () => {
  const chat = await long();
  await chat.command("forget landlord confirm");
  assert.equal(await isAhead(chat), true);
  assert.doesNotMatch(textOf((await chat.say("Go on.")).history), /landlord/);
  await chat.send([{ type: "sync" }]);
});

test("it waits if its restore has yet to be made, and is shown one again that has been", async () => {
  const chat = await long();
  await chat.say("A slip.");
  chat.rewind(1);
  await chat.reset();
  assert.ok(textOf((await chat.say("Good morning.")).history).includes(RULE));
  await chat.say("Another slip.");
  chat.rewind(1);
  assert.equal(await isAhead(chat), true);
  assert.ok(textOf((await chat.say("Go on.")).history).includes(RULE));
  await chat.send([{ type: "sync" }]);
});

test("a session that is deleted while it is read leaves nothing in the archive", async () => {
  const chat = await long();
  chat.rewind(1);
  assert.equal(await isAhead(chat), true);
  await chat.send([{ type: "sessionEnded", reason: "deleted" }]);
  const other = new Chat({ stateDir: chat.stateDir, sessionKey: "agent:main:dashboard:1" });
  await chat.send([{ type: "tool", name: "index_note", arguments: {} }]);
  assert.doesNotMatch(await other.command("recall crate"), /shelf|Where does/);
});
