/** @file The shim's loop with the real core, where a test needs the clock. The rest is in `tests/gateway`. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import * as activity from "../../js-shim/host/editor/activity.js";
import * as agenda from "../../js-shim/host/editor/agenda.js";
import { runEditor } from "../../js-shim/host/editor/loop.js";
import { Chat, MINUTE } from "./chat.js";
import { answerTo, lineOn, longTalk } from "./long-talk.js";

/** A running loop, and a chat on `model` whose turn has just ended with a call due. */
async function editing(t, model) {
  const chat = new Chat({ now: Date.now() });
  for (const [text, reply] of longTalk("apple")) await chat.say(text, { reply });
  t.mock.timers.enable({ apis: ["Date", "setTimeout"], now: chat.now });
  const turn = {};
  activity.seen(turn, chat.sessionKey);
  activity.ended(turn);

  const calls = [];
  const visit = {
    run: (work) => work(chat.events()).catch((error) => void chat.faults.push(error.message)),
    locate: () => true,
    route: async () => ({ answered: model, primary: model, runtime: "openclaw-embedded", isCurrent: true }),
    complete: ({ messages: [{ content }], signal }) =>
      new Promise((resolve) => {
        const answer = (fields) => {
          resolve({ text: answerTo({ prompt: content }), ...fields });
          return settle();
        };
        calls.push({ signal, answer });
      }),
    announce: async () => {},
  };
  const stop = new AbortController();
  const loop = runEditor(() => visit, stop.signal);
  const end = () => {
    stop.abort();
    return loop;
  };
  t.after(() => end().then(() => agenda.drop(chat.sessionKey)));
  agenda.add(chat.sessionKey, {});
  await settle();

  async function pass(minutes) {
    for (let minute = 0; minute < minutes; minute += 1) {
      chat.wait(MINUTE);
      t.mock.timers.tick(MINUTE);
      await settle();
    }
  }
  return { chat, calls, visit, pass, end };
}

const hasLine = async (chat) => (await chat.command("show")).includes(lineOn("apple"));

test("a local model is called only when the gateway is idle, and a turn in any chat aborts it", async (t) => {
  const { chat, calls, pass } = await editing(t, "ollama/small");
  await pass(1);
  assert.equal(calls.length, 0);
  await pass(1);
  assert.equal(calls.length, 1);

  const turn = {};
  activity.seen(turn, "agent:main:elsewhere");
  assert.ok(calls[0].signal.aborted);
  await pass(10);
  assert.equal(calls.length, 1);
  activity.ended(turn);
  await pass(4);
  await calls[1].answer();
  assert.ok(await hasLine(chat));
  assert.doesNotMatch(chat.log.join("\n"), /failed/);
});

test("a turn that never ends holds a local model back for a while only", async (t) => {
  const { calls, pass } = await editing(t, "ollama/small");
  activity.seen({}, "agent:main:elsewhere");
  await pass(29);
  assert.equal(calls.length, 0);
  await pass(7);
  assert.equal(calls.length, 1);
});

test("a hosted model's call goes on through a turn, and the next one waits for that turn's end", async (t) => {
  const { chat, calls, pass } = await editing(t, "acme/large");
  const turn = {};
  activity.seen(turn, chat.sessionKey);
  assert.ok(!calls[0].signal.aborted);
  await calls[0].answer({ text: "", stopReason: "error" });
  await pass(5);
  assert.equal(calls.length, 1);
  activity.ended(turn);
  await pass(1);
  assert.equal(calls.length, 2);
});

test("a call that hangs is given up, and made again later", async (t) => {
  const { chat, calls, pass } = await editing(t, "acme/large");
  await pass(2);
  assert.ok(calls[0].signal.aborted);
  assert.match(await chat.command("status"), /did not answer in time/);
  assert.equal(calls.length, 1);
  await pass(1);
  await calls[1].answer({ usage: { totalTokens: 1234.5 } });
  assert.ok(await hasLine(chat));
});

test("a stop ends the loop in mid-call, and counts as no failure", async (t) => {
  const { chat, calls, end } = await editing(t, "acme/large");
  await end();
  assert.ok(calls[0].signal.aborted);
  assert.doesNotMatch(await chat.command("status"), /⚠/);
});

test("after a fault the session rests until it is woken, and the loop goes on", async (t) => {
  const { chat, calls, visit, pass } = await editing(t, "ollama/small");
  const route = t.mock.method(visit, "route", () => Promise.reject(new Error("the store is locked")));
  await pass(10);
  assert.deepEqual([chat.faults, calls.length], [["the store is locked"], 0]);
  route.mock.restore();
  agenda.wake(chat.sessionKey);
  await settle();
  assert.equal(calls.length, 1);
});
