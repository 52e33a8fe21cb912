import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { parse } from "../../js-shim/index.js";
import { call, MAIN, testGateway } from "../host/index.js";
import { extendsHistory, nextRequest, readLog, storedFiles, toolResult } from "./support.js";

const RULE = "Never email the landlord without asking me.";

const gateway = await testGateway();
before(async () => {
  await gateway.install();
  await gateway.start();
});

/** A rule, three logs and some talk: too small to be cut unasked, and big enough to be worth cutting. */
async function work(key) {
  await gateway.send(key, `I need the boiler inspection report finished. ${RULE}`);
  for (const name of ["alpha", "beta", "gamma"]) await readLog(gateway, key, name, 2000);
  await gateway.send(key, "Draft a title for it", ["How about: Boiler in Good Health"]);
}

function thousands(text) {
  return Number.parseFloat(text) * (text.endsWith("k") ? 1000 : 1);
}

describe("/compact", () => {
  const key = "agent:main:compact";
  let fat;
  let reply;
  let slim;

  test("writes the index as a boundary with no model call, and keeps the recent exchange", async () => {
    await work(key);
    fat = await nextRequest(gateway, key);
    reply = await gateway.send(key, "/compact");
    assert.deepEqual(reply.requests, []);

    const again = await gateway.send(key, "/compact");
    assert.match(again.text, /skipped.*already compacted/);
    assert.deepEqual(again.requests, []);

    slim = await nextRequest(gateway, key);
    assert.deepEqual(parse(slim.index).diagnostics, []);
    assert.equal(parse(slim.index).indexes[0].rules[0].desc, RULE);
    assert.match(slim.text, /How about: Boiler in Good Health/);
    assert.match(fat.text, /gamma step 100/);
    assert.doesNotMatch(slim.text, /step 100/);
  });

  test("reports the true sizes", () => {
    const [, was, is] = reply.text.match(/Compacted \((\S+) → (\S+)\)/);
    for (const [reported, request] of [
      [was, fat],
      [is, slim],
    ]) {
      assert.ok(
        Math.abs(thousands(reported) / request.tokens.total - 1) < 0.06,
        `${reported} for ${request.tokens.total}`,
      );
    }
  });

  test("leaves the history growing only at its end, in mid-turn and over a restart", async () => {
    const { requests } = await readLog(gateway, key, "delta", 300);
    await gateway.restart();
    const all = [slim, ...requests, await nextRequest(gateway, key, "Still there?")];
    for (const [n, later] of all.slice(1).entries())
      assert.ok(extendsHistory(later, all[n]), `request ${n + 1}`);
    assert.equal(all.at(-1).index, slim.index);
  });

  test("takes a focus", async () => {
    await readLog(gateway, key, "epsilon");
    assert.match((await gateway.send(key, "/compact the flue")).text, /Compacted/);
    const { index, text } = await nextRequest(gateway, key);
    assert.equal(parse(index).indexes[0].meta.topic, "the flue");
    assert.equal(text.match(/::SESSION_INDEX/g).length, 1);
  });

  test("says why it leaves a tiny session alone", async () => {
    await gateway.send("agent:main:tiny", "Hello");
    assert.match((await gateway.send("agent:main:tiny", "/compact")).text, /skipped.*would not be smaller/);
  });
});

test("a heartbeat on a fat session is already small, and still runs its check", async () => {
  await work(MAIN);
  await readLog(gateway, MAIN, "omega", 3000);
  const fat = await nextRequest(gateway, MAIN);
  const check = "Is the disk full?";
  const { requests } = await gateway.heartbeat({
    check,
    replies: [call("exec", { command: "echo 41%" }), "NO_REPLY"],
  });

  assert.ok(requests[0].prompt.includes(check));
  assert.match(requests[1].text, /41%/);
  for (const request of requests) {
    assert.ok(request.index.includes(RULE));
    assert.ok(
      request.tokens.history < fat.tokens.history / 3,
      `${request.tokens.history} of ${fat.tokens.history}`,
    );
  }
  const after = await nextRequest(gateway, MAIN);
  assert.ok(after.index.includes(RULE));
  assert.ok(after.tokens.history < fat.tokens.history / 3);
});

describe("/new", () => {
  function assertRestored(request) {
    assert.match(request.history[0].text, /It is a record, not a request/);
    assert.ok(request.index.includes(RULE));
    assert.equal(request.text.match(/::SESSION_INDEX/g).length, 1);
    assert.doesNotMatch(request.text, /step 100/);
  }

  test("gives the first request the index of the conversation that ended", async () => {
    const key = "agent:main:fresh";
    await work(key);
    assert.deepEqual((await gateway.send(key, "/new")).requests, []);
    const { requests } = await readLog(gateway, key, "zeta", 300);
    requests.forEach(assertRestored);
    assert.ok(extendsHistory(await nextRequest(gateway, key), requests[0]));
  });

  test("does so with text after the command, and a compaction after it does not bring the old talk back", async () => {
    const key = "agent:main:fresh-with-text";
    await work(key);
    const first = await nextRequest(gateway, key, "/new What shall we cook tonight?");
    assertRestored(first);
    assert.match(first.prompt, /What shall we cook/);

    await readLog(gateway, key, "eta");
    await gateway.send(key, "/compact");
    const { index, text } = await nextRequest(gateway, key);
    assert.ok(index.includes(RULE));
    assert.doesNotMatch(text.replace(index, ""), /Boiler in Good Health/);
  });
});

test("the host's memory-recall prompt is still sent, beside ours", async () => {
  const { system, toolNames } = await nextRequest(gateway, "agent:main:prompt");
  assert.match(system, /## Memory Recall/);
  assert.match(system, /## Session index/);
  assert.ok(toolNames.includes("index_note") && toolNames.includes("index_recall"));
});

test("the agent's notes reach the index, and can't touch a rule", async () => {
  const key = "agent:main:notes";
  await work(key);
  const note = (args) => toolResult(gateway, key, "index_note", args);
  assert.match(
    await note({ kind: "fact", name: "flue", text: "The flue was relined in 2019" }),
    /Noted in STATE/,
  );
  assert.match(await note({ kind: "decision", replaces: "R1" }), /Only the owner/);
  await gateway.send(key, "/compact");
  const [index] = parse((await nextRequest(gateway, key)).index).indexes;
  assert.equal(index.state.find(({ key }) => key === "flue").by, "agent");
  assert.equal(index.rules[0].desc, RULE);
});

test("a deleted session leaves nothing behind", async () => {
  const key = "agent:main:doomed";
  const isStored = () => storedFiles(gateway).some(({ text }) => text.includes("periwinkle"));
  await gateway.send(key, "Always paint the shed periwinkle.");
  assert.ok(isStored());
  await gateway.rpc("sessions.delete", { key });
  await gateway.send("agent:main:tiny", "Hello again");
  assert.ok(!isStored());
});

test("no turn was a fault, or reread its transcript", () => {
  const lines = gateway.log.split("\n").filter((line) => line.includes("session-index: "));
  assert.deepEqual(
    lines.filter((line) => !line.includes(": cut (")),
    [],
  );
  assert.ok(lines.length > 0);
});
