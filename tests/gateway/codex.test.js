/** @file Codex keeps a thread of its own, so what counts is what the real Codex sends to its model. */

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { Codex, pluginCall, shell } from "../host/codex.js";
import { testGateway } from "../host/index.js";
import { log, RULE } from "./support.js";

const CEILING = 6000;
const OPENING = `I need the boiler inspection report finished. ${RULE}`;

const gateway = await testGateway();
const codex = new Codex(gateway);

before(async () => {
  await codex.install();
  await gateway.install();
  gateway.configure({
    plugins: {
      slots: { contextEngine: "session-index" },
      entries: { "session-index": { config: { ceiling: CEILING, editor: false } } },
    },
  });
  await gateway.start();
});

/** The request that a plain message causes. */
async function say(key, message = "And now?", reply = "Noted.") {
  const { requests } = await codex.send(key, message, [reply]);
  assert.equal(requests.length, 1);
  return requests[0];
}

const copies = (request, text) => request.text.split(text).length - 1;

test("the history is sent once", async () => {
  const key = "agent:main:once";
  const first = await say(key, OPENING);
  await say(key, "Draft a title for it", "How about: Boiler in Good Health");
  const last = await say(key);
  assert.equal(last.thread, first.thread);
  assert.deepEqual([copies(last, RULE), copies(last, "Boiler in Good Health")], [1, 1]);
});

test("a cut starts a thread that is smaller and has the index", async () => {
  const key = "agent:main:cut";
  const requests = [await say(key, OPENING)];
  for (const name of ["alpha", "beta", "gamma", "delta", "epsilon", "zeta"]) {
    requests.push(await say(key, `Show me the ${name} log`, log(name, CEILING / 4)));
    if (requests.at(-1).thread !== requests[0].thread) break;
  }
  const [old, fresh] = requests.slice(-2);
  assert.notEqual(fresh.thread, old.thread);
  assert.ok(fresh.tokens.history < old.tokens.history, `${fresh.tokens.history} ≥ ${old.tokens.history}`);
  assert.ok(fresh.index?.includes(RULE));
  assert.doesNotMatch(fresh.text, /alpha step 100 /);

  const next = await say(key);
  assert.equal(next.thread, fresh.thread);
  assert.equal(copies(next, "::SESSION_INDEX{"), 1);
});

test("/new gets its restore", async () => {
  const key = "agent:main:fresh";
  await say(key, OPENING);
  const old = await say(key, "Show me the alpha log", log("alpha", 1500));
  await codex.send(key, "/new");
  const requests = [await say(key), await say(key)];
  for (const request of requests) {
    assert.notEqual(request.thread, old.thread);
    assert.match(request.text, /It is a record, not a request/);
    assert.equal(copies(request, "::SESSION_INDEX{"), 1);
    assert.ok(request.text.includes(RULE));
    assert.doesNotMatch(request.text, /alpha step 100 /);
  }
  assert.equal(requests[1].thread, requests[0].thread);
  // Codex touches up the log in each turn, which must not have it read anew.
  assert.equal(gateway.log.split(`${key}: trigger: reset`).length, 2);
});

test("a forgotten text is in no later thread", async () => {
  const key = "agent:main:forget";
  await say(key, OPENING);
  assert.match((await say(key, "My dentist is Dr Quorvath.", "Dr Quorvath it is.")).text, /Quorvath/);
  assert.match((await codex.send(key, "/index forget Quorvath confirm")).text, /^Forgotten/);
  for (const request of [await say(key), await say(key)]) {
    assert.doesNotMatch(JSON.stringify(request.body), /Quorvath/);
    assert.match(request.text, /boiler inspection report/);
  }
});

test("Codex can recall what its own shell printed, and a forget reaches that too", async () => {
  const key = "agent:main:tools";
  await codex.send(key, "Whose gym is it?", [shell("printf 'The gym is Zend%s' rick"), "Found it."]);
  const { requests } = await codex.send(key, "Look it up", [pluginCall("index_recall", { query: "gym" })]);
  assert.match(requests[1].history.at(-1).text, /Zendrick/);
  assert.doesNotMatch((await codex.send(key, "/index status")).text, /Last fault/);

  await codex.send(key, "/index forget Zendrick confirm");
  assert.doesNotMatch(JSON.stringify((await say(key)).body), /Zendrick/);
});
