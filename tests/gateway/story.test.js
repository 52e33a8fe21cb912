/** @file One developer's day and night: two agents, two projects, jobs, a subagent, a restart and a hand-over. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { call, fromGuest, GUEST_ID, scratchFolder, Telegram, testGateway, typed } from "../host/index.js";
import { nextRequest, toolResult } from "./support.js";

const [CODE, OPS] = ["agent:code:main", "agent:ops:main"];
const DATABASE = "Never restart the production database.";

const telegram = new Telegram();
const config = await telegram.listen();
config.channels.telegram.allowFrom.push(`${GUEST_ID}`);
const gateway = await testGateway({
  ...config,
  session: { dmScope: "per-channel-peer" },
  tools: { agentToAgent: { enabled: true, allow: ["code", "ops"] }, sessions: { visibility: "all" } },
});
const workspaces = { code: scratchFolder(), ops: scratchFolder() };
const hosts = (id, args) => call("tool_call", { id, args });
const say = async (key, text) => (await gateway.send(key, text)).text;

/** What the model does when a prompt has certain words, a reply a request. */
const scripts = new Map();
gateway.model.respond = ({ prompt, history }) => {
  const calls = history
    .slice(history.findLastIndex(({ text }) => text === prompt))
    .filter(({ role }) => role === "tool");
  return [...scripts].find(([words]) => prompt.includes(words))?.[1][calls.length] ?? "Noted.";
};

/** The first request whose prompt has some words, as soon as there is one. */
async function requestFor(words) {
  for (let waited = 0; waited < 1200; waited++) {
    const request = gateway.model.requests.find(({ prompt }) => prompt.includes(words));
    if (request) return request;
    await sleep(100);
  }
  throw new Error(`no prompt had "${words}"`);
}

async function addJob(name, message, delivery) {
  const schedule = { kind: "cron", expr: "0 3 * * *" };
  const job = { agentId: "code", name, schedule, sessionTarget: "isolated", wakeMode: "now", delivery };
  return (await gateway.rpc("cron.add", { ...job, payload: { kind: "agentTurn", message } })).id;
}

/** Returns the run's requests. */
async function runJob(id) {
  const seen = gateway.model.requests.length;
  await Promise.all([
    gateway.event("cron", ({ action, jobId }) => action === "finished" && jobId === id),
    gateway.rpc("cron.run", { id, mode: "force" }),
  ]);
  return gateway.model.requests.slice(seen);
}

before(async () => {
  const git = (...args) => execFileSync("git", ["-C", workspaces.code, ...args]);
  git("init", "--quiet", "--initial-branch=coupons");
  git("config", "user.name", "Olive");
  git("config", "user.email", "olive@example.com");
  writeFileSync(join(workspaces.code, "AGENTS.md"), "# Agent\n\nBe brief.\n");
  writeFileSync(join(workspaces.ops, "AGENTS.md"), `# Agent\n\n${"Watch the disks. ".repeat(700)}\n`);
  const entries = Object.fromEntries(
    Object.entries(workspaces).map(([agent, workspace]) => [agent, { workspace }]),
  );
  gateway.configure({
    agents: { ownership: "explicit", entries },
    bindings: [{ agentId: "code", match: { channel: "telegram" } }],
  });
  await gateway.install();
  gateway.configure({ plugins: { slots: { contextEngine: "session-index" } } });
  await gateway.start();
});

test("a switch parks one project and brings the other back, with no /new", async () => {
  await gateway.send(CODE, "Add refunds to the billing service. Always use pnpm in this repository.", [
    call("write", { path: "refund.ts", content: "x" }),
    "Wrote it. Next I'll add tests for partial refunds.",
  ]);
  await say(CODE, "Always answer in Portuguese.");
  assert.match(await say(CODE, "/index move R2"), /in all your projects/);
  assert.match(await say(CODE, "/index project shop"), /^Started/);
  const { requests } = await gateway.send(
    CODE,
    `Add coupons to the web shop's basket. Always use yarn here. ${DATABASE}`,
    [call("write", { path: "coupon.ts", content: "x" }), "Wrote it. Next I'll add the expiry of coupons."],
  );
  for (const { text } of [...requests, await nextRequest(gateway, CODE)]) {
    assert.match(text, /Portuguese.*Add coupons/s);
    assert.doesNotMatch(text, /pnpm|refund/);
  }

  await say(CODE, "/index project default");
  const { text } = await nextRequest(gateway, CODE);
  assert.match(text, /pnpm.*refund\.ts/s);
  assert.doesNotMatch(text, /yarn|coupon/);
  await say(CODE, "/index project shop");
});

test("a subagent gets the rules, and its commit and its file are indexed when it ends", async () => {
  scripts.set("A background task completed", ["NO_REPLY"]);
  scripts.set("Fix the rounding", [
    call("write", { path: "round.ts", content: "x" }),
    call("exec", { command: "git add round.ts && git commit -m 'Round half up'" }),
    "The totals now round half up.",
  ]);
  scripts.set("Have a helper", [
    hosts("sessions_spawn", { task: "Fix the rounding", label: "rounding" }),
    "A helper is on it.",
  ]);
  await say(CODE, "Have a helper mend the totals.");
  const { text } = await requestFor("Fix the rounding");
  assert.ok(text.includes(DATABASE) && !/pnpm|coupon\.ts/.test(text), text);
  await requestFor("A background task completed");
  let shown = "running:";
  for (let tries = 0; tries < 100 && shown.includes("running:"); tries++)
    shown = await sleep(200).then(() => say(CODE, "/index show"));
  assert.doesNotMatch(shown, /running:/);
  assert.match(shown, /commit [0-9a-f]{7}: Round half up.*round\.ts/s);
});

test("a nightly job gets the rules and recalls its last run, and one that tells a guest gets nothing", async () => {
  const nightly = await addJob("nightly", "Check the backups and fix what you can.", { mode: "none" });
  scripts.set("Check the backups", ["The Quorvath volume would not mount."]);
  assert.ok((await runJob(nightly))[0].text.includes(DATABASE));

  scripts.set("Check the backups", [
    call("index_recall", { query: "volume" }),
    { error: { status: 400, message: "boom" } },
  ]);
  const [first, second] = await runJob(nightly);
  assert.match(first.text, /production database.*has run before/s);
  assert.match(
    second.history.findLast(({ role }) => role === "tool").text,
    /Quorvath volume would not mount/,
  );

  const [outside] = await runJob(
    await addJob("forecast", "Tell the weather.", {
      mode: "announce",
      channel: "telegram",
      to: `${GUEST_ID}`,
    }),
  );
  assert.doesNotMatch(outside.text, /_INDEX|database/);
});

test("after a restart, the morning's restore tells of the night", async () => {
  await gateway.restart();
  await say(CODE, "/new");
  const { text } = await nextRequest(gateway, CODE, "Good morning");
  assert.match(text, /name:shop.*yarn/s);
  assert.match(text, /key:subagent rounding\|value:The totals now round.*key:job nightly.*status:failed/s);
  assert.doesNotMatch(text, /pnpm/);
});

test("an agent's message is its request, and hands nothing over", async () => {
  const send = (message) => hosts("sessions_send", { sessionKey: OPS, message, timeoutSeconds: 60 });
  scripts.set("Inter-session message", ["REPLY_SKIP"]);
  scripts.set("Ask ops", [send("Deploy build 41 to staging, never to production."), "Asked."]);
  await say(CODE, "Ask ops to deploy it.");
  scripts.set("Take the project", [
    hosts("sessions_send", { sessionKey: CODE, message: "/index handover ops", timeoutSeconds: 60 }),
    "Tried.",
  ]);
  await say(OPS, "Take the project.");
  await assert.rejects(
    gateway.cli("index", "handover", "ops", "--agent", "code"),
    /Only the owner can do that, in a chat/,
  );

  await say(OPS, "/new");
  const { text } = await nextRequest(gateway, OPS);
  assert.match(text, /note:Deploy build 41 to staging, never to production\.\|by:agent code/);
  assert.doesNotMatch(text, /coupon|yarn|desc:Deploy/);
});

test("a hand-over shares one project and its sources, until it is taken back", async () => {
  assert.match(await say(CODE, "/index handover ops"), /now shares project shop/);
  const { text } = await nextRequest(gateway, OPS, "Always deploy the shop with the blue script.");
  for (const words of [DATABASE, "Add coupons", "Round half up", join(workspaces.code, "coupon.ts")])
    assert.ok(text.includes(words), text);
  const found = await toolResult(gateway, OPS, "index_recall", { query: "coupons refunds" });
  assert.match(found, /in agent:code:main.*coupons/s);
  assert.doesNotMatch(found, /refund/);

  await say(CODE, "/index project shop");
  const preview = await say(CODE, "/index preview");
  assert.match(preview, /blue script/);
  await say(CODE, "/index handover ops off");
  assert.doesNotMatch((await nextRequest(gateway, OPS)).text, /coupon|database/);
  assert.match(readFileSync(join(workspaces.code, "index/shop/PROJECT_INDEX.md"), "utf8"), /blue script/);
});

test("a guest and a guest's subagent get nothing, and the owner's own direct chat does", async () => {
  scripts.set("Spawn one", [hosts("sessions_spawn", { task: "List what you know" }), "Spawned."]);
  telegram.send(fromGuest(typed("Spawn one for me")), typed("Hello from my phone"));
  for (const words of ["Spawn one", "List what you know"])
    assert.doesNotMatch((await requestFor(words)).text, /_INDEX|Portuguese|nightly/);
  assert.match((await requestFor("Hello from my phone")).text, /Portuguese.*pnpm/s);
});

test("the terminal finds the agents, and covers them all or asks which", async () => {
  const { agents } = JSON.parse(await gateway.cli("index", "status", "--json"));
  assert.deepEqual([agents.code.project, agents.ops.project], ["shop", "default"]);
  assert.ok(agents.code.cuts > 0);
  assert.match(await gateway.cli("index", "audit"), /Agent code.*AGENTS\.md.*Agent ops.*AGENTS\.md/s);

  const { findings } = JSON.parse(await gateway.cli("index", "doctor", "--json"));
  const limits = findings
    .flatMap(({ commands }) => commands)
    .filter(({ key }) => key.endsWith("bootstrapMaxChars"));
  assert.deepEqual(
    limits.map(({ key }) => key),
    ["agents.entries.code.bootstrapMaxChars"],
  );

  await assert.rejects(gateway.cli("index", "project", "garden"), /say which agent with --agent: code, ops/);
  await gateway.cli("index", "project", "garden", "--agent", "ops");
  assert.ok(existsSync(join(workspaces.ops, "index/garden/PROJECT_INDEX.md")));
});
