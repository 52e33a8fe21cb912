import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { Chat } from "./chat.js";
import { afternoon, FLUSHING, legacy, morning } from "./morning.js";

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
