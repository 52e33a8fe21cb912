/** @file One agent for each way in which people run the host: tool policies, code mode, a command line, prices. */

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { call, MAIN, testGateway } from "../host/index.js";
import { log, nextRequest, RULE, toolResult } from "./support.js";

const paths = ["echo-cli", "long-report"].map((name) => fileURLToPath(new URL(name, import.meta.url)));
const gateway = await testGateway({ plugins: { load: { paths } } });
const workspaceOf = (agent) => join(gateway.home, agent);

before(async () => {
  await gateway.install();
  const cost = { input: 1, output: 2, cacheRead: 0.02, cacheWrite: 0 };
  const models = [{ id: "cheap", name: "Cheap to read", contextWindow: 200_000, maxTokens: 4096, cost }];
  const entries = {
    main: {},
    coder: { tools: { profile: "coding" } },
    talker: { tools: { profile: "messaging" } },
    narrow: { tools: { allow: ["exec", "read"] } },
    scripter: { tools: { codeMode: { enabled: true } } },
    vendor: { model: "mock/plain", models: { "mock/plain": { agentRuntime: { id: "echo-cli" } } } },
    thrifty: { model: "priced/cheap" },
  };
  for (const [agent, entry] of Object.entries(entries)) {
    entry.workspace = workspaceOf(agent);
    mkdirSync(entry.workspace);
  }
  const { mock } = JSON.parse(readFileSync(join(gateway.stateDir, "openclaw.json"))).models.providers;
  gateway.configure({
    agents: { ownership: "explicit", entries, defaults: { heartbeat: { agentId: "main" } } },
    models: { providers: { priced: { ...mock, models } } },
    plugins: { entries: { "session-index": { config: { editor: false } } } },
  });
  await gateway.start();
});

/** A session's first turn by the route that `openclaw agent` takes, in which the host does not announce it. */
async function firstTurn(sessionKey) {
  const { runId } = await gateway.rpc("agent", {
    sessionKey,
    message: "Hello",
    idempotencyKey: randomUUID(),
  });
  assert.equal((await gateway.rpc("agent.wait", { runId, timeoutMs: 100_000 })).status, "ok");
}

for (const agent of ["coder", "talker"]) {
  test(`the ${agent}'s profile offers our tools`, async () => {
    const key = `agent:${agent}:main`;
    await gateway.send(key, RULE);
    assert.match(await toolResult(gateway, key, "index_recall", { query: "landlord" }), /Never email/);
  });
}

test("where an allow list hides them, nothing is shortened and nothing names them", async () => {
  const key = "agent:narrow:main";
  for (const first of [100_000, 200_000])
    await toolResult(gateway, key, "exec", { command: `seq ${first} ${first + 7000}` });
  const { system, text } = await nextRequest(gateway, key);
  assert.ok(text.includes("\n101000\n") && text.includes("\n201000\n"));
  assert.doesNotMatch(system + text, /index_recall/);
});

test("a result over 100,000 characters keeps its end, in its turn and after it", async () => {
  assert.match(await toolResult(gateway, MAIN, "long_report", {}), /FINAL TOTAL 424242/);
  const [, ref] = (await nextRequest(gateway, MAIN)).text.match(/ref=(\w+) offset=.*FINAL TOTAL 424242/s);
  assert.match(await toolResult(gateway, MAIN, "index_recall", { ref }), /row 0 of the ledger/);
});

test("a first turn that the host does not announce gets its restore", async () => {
  await gateway.send(MAIN, RULE);
  await firstTurn("agent:main:explicit:first");
  assert.ok(gateway.model.requests.at(-1).printed("PROJECT_INDEX").includes(RULE));
});

test("in code mode a script's files are indexed, and the one being edited outlasts a cut", async () => {
  const key = "agent:scripter:main";
  const script = (code) => call("exec", { title: "Work on a file", code });
  const reading = (path) => script(`return await read({ path: "${path}" });`);
  writeFileSync(join(workspaceOf("scripter"), "plan.md"), log("plan", 600));
  await gateway.send(key, "Fix the wording of plan.md", [reading("plan.md"), "It has typos."]);
  const edit =
    'return await edit({ path: "plan.md", edits: [{ oldText: "plan step 7 ", newText: "plan stage 7 " }] });';
  await gateway.send(key, "Go on", [script(edit), "One is mended. Shall I go on?"]);
  let request;
  for (let n = 0; !request?.index && n < 10; n++) {
    writeFileSync(join(workspaceOf("scripter"), `${n}.log`), log(`log${n}`, 5000));
    [request] = (
      await gateway.send(key, `First look at ${n}.log`, [reading(`${n}.log`), "Clean. Shall I go on?"])
    ).requests;
  }
  assert.match(request.index, /path:plan\.md.*status:edited/);
  assert.ok(request.text.includes("plan step 40 ") && !request.text.includes("log0 step 40 "));
  assert.ok(request.toolNames.includes("index_recall") && !request.toolNames.includes("read"));
});

test("a vendor's command line gets the restore in its first turn, and no saving is claimed", async () => {
  const key = "agent:vendor:main";
  const given = () => readFileSync(join(workspaceOf("vendor"), "echo-cli.txt"), "utf8");
  await gateway.send(key, `From now on: ${RULE}`);
  for (const name of ["alpha", "beta", "gamma"]) await gateway.send(key, log(name, 9000));
  const { text } = await gateway.send(key, "/index status");
  assert.match(text, /echo-cli keeps this chat's history/);
  assert.doesNotMatch(text + gateway.log.split("\n").filter((line) => line.includes(key)), /Saved|cut \(/);

  await gateway.send(key, "/new");
  await gateway.send(key, "Good morning");
  assert.match(given(), /::PROJECT_INDEX\{.*Never email the landlord.*Good morning/s);
  await firstTurn("agent:vendor:explicit:first");
  assert.match(given(), /::PROJECT_INDEX\{.*Never email the landlord.*Hello/s);
});

test("the ceiling follows the prices in the host's catalogue", async () => {
  const key = "agent:thrifty:main";
  await gateway.send(key, "Hello", [{ text: "Hello.", cachedTokens: 1000 }]);
  assert.match((await gateway.send(key, "/index")).text, /cut by 41,2\d\d at the latest/);
});

test("doctor says how each agent stands, and its advice works", async () => {
  const lines = (await gateway.cli("index", "doctor")).split("\n");
  const at = (agent) => lines.findIndex((line) => line.includes(`agent: ${agent}: `));
  for (const agent of ["main", "coder", "talker", "scripter"])
    assert.match(lines[at(agent)], /^ok .* working/);
  assert.match(lines[at("vendor")], /^advice .* not slimmed/);
  assert.match(lines[at("narrow")], /^advice .*narrow\.tools\.allow lacks index_recall/);

  const [, key, value] = lines[at("narrow") + 1].match(/openclaw config set (\S+) '(.*)'/);
  await gateway.cli("config", "set", key, value);
  await gateway.restart();
  assert.ok((await nextRequest(gateway, "agent:narrow:main")).toolNames.includes("index_recall"));
  assert.ok((await nextRequest(gateway, "agent:narrow:main")).index);
});
