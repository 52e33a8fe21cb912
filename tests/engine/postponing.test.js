/** @file What a reply need not wait for. */

import assert from "node:assert/strict";
import { test } from "node:test";
import * as postponed from "../../js-shim/host/postponed.js";
import { Chat, MINUTE } from "./chat.js";
import { filler } from "./samples.js";

const turn = (chat, reply) => [
  { role: "user", content: "What is new?", timestamp: chat.now },
  { role: "assistant", content: [{ type: "text", text: reply }], timestamp: chat.now },
];
const canEndLater = (chat, reply = "Nothing.") => chat.events().canEndLater(turn(chat, reply));

test("a reply waits only for a turn that may be followed by a cut", async () => {
  const chat = new Chat();
  await chat.say("Good morning.");
  assert.equal(canEndLater(chat), true);
  assert.equal(canEndLater(chat, filler("news", 25_000)), false);
  assert.equal(chat.events().canEndLater([]), false);
});

test("it waits in a subagent, and for a weekly slim", async () => {
  assert.equal(canEndLater(new Chat({ sessionKey: "agent:main:subagent:1" })), false);
  const chat = new Chat();
  await chat.command("slim weekly");
  assert.equal(canEndLater(chat), true);
  chat.wait(7 * 24 * 60 * MINUTE);
  assert.equal(canEndLater(chat), false);
});

test("a cut that is found due after the reply is made as the next turn starts", async () => {
  const chat = new Chat();
  for (let day = 0; day < 10; day++)
    for (const message of turn(chat, filler(`day ${day}`, 3000))) chat.append(message);
  await chat.events().turnEndedEarlier();
  assert.equal(chat.cuts.length, 0);
  assert.match((await chat.say("And now?")).history[0].summary, /::SESSION_INDEX/);
});

test("work is done once: after a while, at the next event, or as the gateway stops", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const done = [];
  const add = (name) => postponed.add(async () => done.push(name));
  postponed.open({});
  add("waited");
  assert.deepEqual(done, []);
  context.mock.timers.tick(postponed.AFTER_THE_REPLY_MS);
  assert.deepEqual(done, ["waited"]);
  add("hurried");
  await postponed.finish();
  add("last");
  await postponed.close();
  context.mock.timers.tick(postponed.AFTER_THE_REPLY_MS);
  assert.deepEqual(done, ["waited", "hurried", "last"]);
  assert.equal(postponed.isOpen(), false);
});
