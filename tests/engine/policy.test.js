import assert from "node:assert/strict";
import { test } from "node:test";
import { Chat, MINUTE, textOf } from "./chat.js";
import { exec, filler, MANUAL, NO_TRIGGERS, reasons, statusFigure, triggers, work } from "./samples.js";

const ON_MILESTONE = { triggers: { ...NO_TRIGGERS.triggers, milestone: true } };

const commit = (chat) => chat.say("commit it", { calls: [exec("git commit -am wip")] });

/** A history past the floor, of which a cut would keep about half. */
async function talkative() {
  const chat = new Chat({ settings: ON_MILESTONE });
  for (let turn = 0; turn < 14; turn++)
    await chat.say(`essay ${turn}`, { reply: filler(`essay${turn}`, 640) });
  await commit(chat);
  return chat;
}

test("a trigger cuts when the saving repays rewriting the cache", async () => {
  const chat = new Chat({ settings: ON_MILESTONE });
  await work(chat, 4, 3000);
  assert.deepEqual(reasons(chat), []);
  await commit(chat);
  assert.deepEqual(reasons(chat), ["milestone"]);
  assert.ok((await statusFigure(chat, "History")) < 1500);
});

test("a cut that does not pay waits while the cache is warm", async () => {
  const chat = await talkative();
  chat.wait(4 * MINUTE);
  await chat.say("ok");
  assert.deepEqual([triggers(chat), reasons(chat)], [["milestone"], []]);
});

test("it is made once the cache is cold, and the same turn is shown it", async () => {
  const chat = await talkative();
  chat.wait(6 * MINUTE);
  const { history } = await chat.say("ok");
  assert.deepEqual(reasons(chat), ["milestone"]);
  assert.match(history[0].summary, /^::SESSION_INDEX/);
  assert.deepEqual((await chat.say("ok")).history.slice(0, history.length), history);
});

test("a cold cache alone cuts nothing", async () => {
  const chat = new Chat({ settings: ON_MILESTONE });
  await work(chat, 4, 3000);
  chat.wait(60 * MINUTE);
  await chat.say("ok");
  assert.deepEqual(reasons(chat), []);
});

test("a small history is never cut, whatever fires", async () => {
  const chat = new Chat();
  await work(chat, 2, 2500);
  await commit(chat);
  chat.wait(60 * MINUTE);
  await chat.heartbeat();
  await chat.say("thanks, that works");
  assert.deepEqual([triggers(chat), reasons(chat)], [["milestone", "conclusion"], []]);
});

for (const [title, options, ceiling] of [
  ["20,000 tokens", {}, 20_000],
  ["its setting", { settings: { ...NO_TRIGGERS, ceiling: 6000 } }, 6000],
  ["half of what a small window leaves", { window: 32_000 }, 10_000],
  ["4,000 tokens when lean", { settings: { ...NO_TRIGGERS, profile: "lean" } }, 4000],
  ["60,000 tokens when roomy", { settings: { ...NO_TRIGGERS, profile: "roomy" } }, 60_000],
]) {
  test(`with no trigger, the ceiling cuts at ${title}`, async () => {
    const chat = new Chat({ settings: NO_TRIGGERS, ...options });
    let before = 0;
    for (let turn = 0; turn < 20 && chat.cuts.length === 0; turn++) {
      before = await statusFigure(chat, "History");
      await work(chat, 1, ceiling / 10);
    }
    assert.deepEqual(reasons(chat), ["ceiling"]);
    assert.ok(before > 0.8 * ceiling && before < 1.05 * ceiling, `cut after ${before}`);
  });
}

test("few tokens in many bytes are cut before the host's load cap skips any", async () => {
  const chat = new Chat({ settings: MANUAL });
  const images = [{ type: "image", mimeType: "image/png", data: "A".repeat(300_000) }];
  for (let turn = 0; turn < 8; turn++) {
    await chat.say(`look at page ${turn}`, { calls: [{ name: "screenshot", images }] });
    assert.ok(JSON.stringify(chat.transcript.window()).length < 8 * chat.window);
  }
  assert.deepEqual(reasons(chat), ["ceiling", "ceiling"]);
});

test("a trigger in every turn does not cut in every turn", async () => {
  const chat = new Chat();
  for (let turn = 0; turn < 40; turn++) {
    await chat.say(`ship part ${turn}`, { calls: [exec("git commit -a", filler(`diff${turn}`, 1500))] });
  }
  assert.ok(chat.cuts.length >= 3 && chat.cuts.length <= 10, `${chat.cuts.length} cuts`);
});

test("a last exchange over the ceiling is not cut again and again", async () => {
  const chat = new Chat({ settings: { profile: "lean" } });
  await chat.say("write it all out", { reply: filler("saga", 6000) });
  for (let beat = 0; beat < 5; beat++) {
    chat.wait(30 * MINUTE);
    assert.ok(textOf((await chat.heartbeat()).history).includes(filler("saga", 6000)));
  }
  assert.deepEqual(reasons(chat), []);
});

test("a heartbeat in a fat session is shown the index, and its cut is then written", async () => {
  const chat = new Chat({ fixedTokens: 50_000 });
  await work(chat, 4, 3000);
  const { requests } = await chat.heartbeat({ calls: [exec("uptime"), exec("df")] });
  assert.ok(textOf(requests[0]).length < 4000);
  assert.deepEqual(requests[2].slice(0, requests[0].length), requests[0]);
  assert.deepEqual(reasons(chat), ["heartbeat"]);
});
