import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { CONTEXT_OVERFLOW, call, MAIN, testGateway } from "../host/index.js";
import { withoutSpareMemory } from "./starve.js";
import { extendsHistory, log, nextRequest, RULE, readLog, toolResult, work } from "./support.js";

const gateway = await testGateway({ agents: { defaults: { maxConcurrent: 8 } } });
before(async () => {
  await gateway.install();
  await gateway.start();
});

const PLUGIN = { pluginId: "session-index" };
const reload = () => gateway.rpc("plugins.reload", { plugins: [PLUGIN] });
const command = async (key, text) => (await gateway.send(key, text)).text;

/** Runs `act` while the gateway has loaded the plugin with one of its installed files changed. */
async function withChanged(file, change, act) {
  const path = join(gateway.stateDir, "extensions/session-index", file);
  const original = readFileSync(path);
  writeFileSync(path, change(original));
  try {
    await reload();
    await act();
  } finally {
    writeFileSync(path, original);
    await reload();
  }
}

/** After `work` and a fault: we compact again, the rule stands once, and the logs can be recalled. */
async function assertWhole(key) {
  await readLog(gateway, key, "last");
  const { text, requests } = await gateway.send(key, "/compact");
  assert.deepEqual(requests, []);
  assert.match(text, /Compacted|already compacted/);
  assert.equal((await nextRequest(gateway, key)).index.split(`desc:${RULE}`).length, 2);
  assert.match(await toolResult(gateway, key, "index_recall", { query: "beta step 150" }), /beta step 150/);
}

test("a heartbeat that fails hides nothing from the next turn, and the next one runs", async () => {
  await work(gateway, MAIN);
  await readLog(gateway, MAIN, "omega", 3600);
  const failed = await gateway.heartbeat({ replies: [{ error: { status: 400, message: "Refused" } }] });
  assert.equal(failed.status, "failed");
  assert.ok(failed.requests[0].index, "the heartbeat was not slimmed");

  const { text } = await nextRequest(gateway, MAIN);
  assert.match(text, /How about: Boiler in Good Health/);
  assert.match(text, /The omega log is clean/);
  assert.match((await gateway.heartbeat()).status, /^ok/);
  await assertWhole(MAIN);
});

test("eight chats at once keep their own words, while the command line reads the archive", async (t) => {
  const fruits = ["apple", "cherry", "damson", "guava", "lemon", "mango", "papaya", "quince"];
  const keyOf = (fruit) => `agent:main:telegram:group:${fruit}`;
  const named = (text) => fruits.filter((fruit) => text.includes(`${fruit} harvest`));
  writeFileSync(join(gateway.workspace, "beta.log"), log("beta", 2000));
  const [arrived, together] = [new Set(), Promise.withResolvers()];
  t.mock.method(gateway.model, "respond", async ({ prompt, history }) => {
    // No chat is answered before all eight are in mid-turn.
    if (arrived.add(named(prompt)[0]).size >= fruits.length) together.resolve();
    await together.promise;
    const isDue = history.findLast(({ role }) => role !== "user")?.role !== "tool";
    return isDue && prompt.includes("Read") ? call("read", { path: "beta.log" }) : "Done.";
  });

  const logged = gateway.log.length;
  const play = async (fruit) => {
    const key = keyOf(fruit);
    await gateway.send(key, `Never sell the ${fruit} harvest. Read the log.`);
    await gateway.send(key, "Read it once more.");
    assert.match(await command(key, "/compact"), /Compacted|already compacted/);
    await gateway.send(key, `And the ${fruit} trees?`);
    const request = gateway.model.requests.findLast(({ prompt }) => prompt.includes(`${fruit} trees`));
    assert.deepEqual([named(request.index), named(request.text)], [[fruit], [fruit]]);
    assert.deepEqual(named(await command(key, "/index recall harvest")), [fruit]);
  };
  const [recalled, status] = await Promise.all([
    gateway.cli("index", "recall", "landlord"),
    gateway.cli("index", "status"),
    ...fruits.map(play),
  ]);
  assert.ok(recalled.includes(RULE));
  assert.match(status, /^History: .*Archive: [^⚠]*$/s);
  assert.doesNotMatch(gateway.log.slice(logged), /session-index: \S+ (?!cut \(|trigger: )/);
});

test("messages that the host appends again under new ids count once, and keep their numbers", async () => {
  const key = "agent:main:rewritten";
  await work(gateway, key);
  await gateway.send(key, "Is that too cheerful?", [{ thinking: "It passed, after all.", text: "No." }]);
  await gateway.send(key, "/compact");
  await gateway.rpc("sessions.patch", { key, model: "mock/plain" });
  const earlier = await nextRequest(gateway, key, "Is the flue lined?");
  const hits = async (word) => (await command(key, `/index recall ${word}`)).match(/^m\d+ · user/gm);
  const flue = await hits("flue");
  assert.equal(flue.length, 1);

  // The host strips the thinking, and so has to write every later entry again, our boundary too.
  const refusal = { error: { status: 400, message: "Invalid signature in thinking block" } };
  assert.equal((await gateway.send(key, "Is the tank lagged?", [refusal, "It is."])).text, "It is.");
  await gateway.logs("stripped thinking blocks");
  assert.ok(extendsHistory(await nextRequest(gateway, key), earlier));
  assert.deepEqual(await hits("flue"), flue);
  assert.equal((await hits("tank")).length, 1);
  await assertWhole(key);
});

test("a reload, even in mid-turn, leaves the history as it was", async () => {
  const key = "agent:main:reloaded";
  await work(gateway, key);
  await gateway.send(key, "/compact");
  const earlier = await nextRequest(gateway, key);
  let reloaded;
  const reloading = () => {
    reloaded = reload();
    return call("index_recall", { query: "beta step 150" });
  };
  const { text, requests } = await gateway.send(key, "Look it up", [reloading, "Found."]);
  await reloaded;
  assert.equal(text, "Found.");
  assert.match(requests[1].text, /beta step 150 finished/);
  assert.ok(extendsHistory(await nextRequest(gateway, key), earlier));
  await assertWhole(key);
});

test("while the core traps the agent answers, even after an overflow, and then it catches up", async () => {
  const key = "agent:main:trapped";
  await withChanged("js-shim/wasm/core_bg.wasm", withoutSpareMemory, async () => {
    await work(gateway, key);
    assert.match(await command(key, "/index status"), /core crashed/);
    assert.match(await command(key, "/compact"), /core crashed/);
    await readLog(gateway, key, "long", 12_000);
    const { text, requests } = await gateway.send(key, "Sum it up", [CONTEXT_OVERFLOW]);
    assert.equal(text, "Noted.");
    assert.match(requests.at(-1).text, /## Open TODOs/);
  });
  await assertWhole(key);
});

test("where the undocumented call is gone, the host compacts, and the status and the doctor say so", async () => {
  const key = "agent:main:fallen-back";
  await work(gateway, key);
  // The host needs its own method, so it is our side that gets the name wrong.
  const renamed = (source) => String(source).replaceAll("appendCompaction", "appendCompactionOfOld");
  await withChanged("js-shim/host/boundary.js", renamed, async () => {
    const printed = Promise.all(["status", "doctor"].map((name) => gateway.cli("index", name)));
    for (const report of [await command(key, "/index status"), ...(await printed)]) {
      assert.match(report, /takes no compaction from a plugin/);
    }
    await assertHostCompacts(key);
  });
  assert.doesNotMatch(await command(key, "/index status"), /⚠/);
  await assertWhole(key);
});

async function assertHostCompacts(key) {
  await readLog(gateway, key, "long", 12_000);
  const { text, requests } = await gateway.send(key, "/compact");
  assert.match(text, /Compacted/);
  assert.ok(requests.length > 0);
  assert.match((await nextRequest(gateway, key)).text, /## Open TODOs/);
}

test("kill -9 just after a boundary is written loses nothing", async () => {
  const key = "agent:main:killed";
  await work(gateway, key);
  await gateway.send(key, "/index pin The meter is behind the shed");
  const killed = gateway.logs(`${key}: cut (manual)`).then(() => gateway.stop("SIGKILL"));
  await Promise.allSettled([gateway.send(key, "/compact")]);
  await killed;
  await gateway.start();

  const { index, text } = await nextRequest(gateway, key);
  assert.match(index, /The meter is behind the shed/);
  assert.match(text, /How about: Boiler in Good Health/);
  await assertWhole(key);
});

test("disabled, a session goes on from its index, and what was said meanwhile is read later", async () => {
  const key = "agent:main:disabled";
  await work(gateway, key);
  await gateway.send(key, "/compact");
  await gateway.rpc("plugins.setEnabled", { ...PLUGIN, enabled: false });
  const stock = await nextRequest(gateway, key, "Always give pressures in bar.");
  assert.ok(stock.index.includes(RULE));
  assert.ok(!stock.toolNames.includes("index_recall"));

  await gateway.rpc("plugins.setEnabled", { ...PLUGIN, enabled: true });
  await assertWhole(key);
  assert.match((await nextRequest(gateway, key)).index, /desc:Always give pressures in bar/);
});

test("uninstalled, a session goes on under the stock engine, with its stubs in full", async () => {
  const key = "agent:main:uninstalled";
  await work(gateway, key);
  await readLog(gateway, key, "delta");
  await gateway.send(key, "/compact");
  assert.doesNotMatch((await nextRequest(gateway, key)).text, /delta step 100/);

  await gateway.rpc("plugins.uninstall", PLUGIN);
  const stock = await nextRequest(gateway, key);
  assert.ok(stock.index.includes(RULE));
  assert.match(stock.text, /delta step 100/);
  assert.doesNotMatch(stock.system, /## Session index/);
  await assertHostCompacts(key);
});
