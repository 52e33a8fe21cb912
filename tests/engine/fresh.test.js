import assert from "node:assert/strict";
import { test } from "node:test";
import { Chat } from "./chat.js";
import { exec, filler, read, recall, recallWhole, references } from "./samples.js";

async function seen(call, options) {
  return (await new Chat(options).say("go on", { calls: [call] })).results[0];
}

test("a big result is stored as head, tail and a reference to the rest", async () => {
  const chat = new Chat();
  const whole = `${filler("first", 6000)} the kumquat valve leaks ${filler("second", 6000)} THE END`;
  const [result] = (await chat.say("run it", { calls: [exec("make", whole)] })).results;
  assert.match(result, /^first .*\n\[… the middle .* …\]\n.* THE END$/);
  assert.ok(result.length < whole.length / 3 && !result.includes("kumquat"));

  const rest = await recallWhole(chat, references(result)[0], Number(result.match(/offset=(\d+)/)[1]));
  assert.equal(result.split("\n")[0] + rest, whole);
  assert.match(await recall(chat, { query: "kumquat" }), /the kumquat valve leaks/);
});

test("a result under the limit is left whole", async () => {
  assert.equal(await seen(exec("make", filler("out", 7000))), filler("out", 7000));
});

test("a file is left whole up to four times the limit", async () => {
  assert.equal(await seen(read("book.md", filler("book", 25_000))), filler("book", 25_000));
  assert.match(await seen(read("book.md", filler("book", 40_000))), /is archived/);
});

test("the setting and the profile each lower the limit", async () => {
  for (const options of [{ settings: { maxResultTokens: 2000 } }, { settings: { profile: "lean" } }]) {
    assert.match(await seen(exec("make", filler("out", 5000)), options), /is archived/);
  }
});

test("a result that the archive could not keep is left whole", async () => {
  const whole = filler("dump", 200_000);
  assert.ok((await seen(exec("dump", whole), { settings: { archiveMegabytes: 1 } })) === whole);
});
