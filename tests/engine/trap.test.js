import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { sqlite } from "../../js-shim/host/sqlite.js";
import { Chat } from "./chat.js";
import { afternoon, FLUSHING, legacy, morning } from "./morning.js";
import { recall } from "./samples.js";

// The module, which is loaded at its first use, gets 32 MB. Rust aborts when an allocation fails, and that traps.
setFlagsFromString("--wasm-max-mem-pages=512");

test("a core that runs out of memory costs one event, and changes nothing that comes after", async () => {
  const [spared, chat] = [new Chat({ settings: FLUSHING }), new Chat({ settings: FLUSHING })];
  for (const each of [spared, chat]) await morning(each);

  for (let time = 0; time < 3; time++) {
    const outcome = await chat.send([{ type: "freshResult", name: "exec", text: "x".repeat(40e6) }]);
    assert.match(outcome.text, /core crashed \(unreachable\)/);
  }
  const { text: status } = await chat.send([{ type: "command", text: "status" }]);
  assert.match(status, /Last fault: the session-index core crashed/);

  for (const each of [spared, chat]) await afternoon(each);
  assert.deepEqual(await legacy(chat), await legacy(spared));
  assert.equal(chat.faults.length, 3);
});

test("a trap in one chat, in mid-transaction, leaves another that is waiting unharmed", async (t) => {
  const [spared, waiting] = [new Chat({ settings: FLUSHING }), new Chat({ settings: FLUSHING })];
  const trapped = new Chat({ stateDir: waiting.stateDir, sessionKey: "agent:main:telegram:group:9" });
  for (const each of [spared, waiting]) await morning(each);

  // One chat has asked the host for a page, in the middle of a compaction.
  const [asked, answer] = [Promise.withResolvers(), Promise.withResolvers()];
  const page = waiting.transcript.page.bind(waiting.transcript);
  t.mock.method(waiting.transcript, "page").mock.mockImplementationOnce((request) => {
    asked.resolve();
    return answer.promise.then(() => page(request));
  });
  const compacting = waiting.compact();
  await asked.promise;

  // The other is answered with more than the module can hold, once it has stored a row in their common archive.
  const { query } = sqlite;
  const flood = t.mock.method(sqlite, "query", (path, sql, parameters) =>
    sql.startsWith("INSERT INTO passages") ? [["x".repeat(40e6)]] : query(path, sql, parameters),
  );
  trapped.append({ role: "user", content: "The kumquat valve leaks." });
  assert.match((await trapped.send([{ type: "sync" }])).text, /core crashed/);
  flood.mock.restore();

  answer.resolve();
  assert.deepEqual(await compacting, await spared.compact());
  assert.deepEqual(waiting.faults, []);
  assert.match(await recall(trapped, { query: "kumquat" }), /valve leaks/);
  await trapped.send([{ type: "sessionEnded", reason: "deleted" }]);
  for (const each of [spared, waiting]) await afternoon(each);
  assert.deepEqual(await legacy(waiting), await legacy(spared));
});
