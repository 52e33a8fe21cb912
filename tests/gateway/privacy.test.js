/** @file Who may read what, and what leaves with a session, as the real host names senders, agents and sessions. */

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { before, test } from "node:test";
import {
  call,
  fromGuest,
  GUEST_ID,
  MAIN,
  scratchFolder,
  Telegram,
  testGateway,
  typed,
} from "../host/index.js";
import { storedFiles } from "./support.js";

const SECRET = "Tr0ub4dor9";
const AGENTS = ["main", "work", "temp"];

const telegram = new Telegram();
const config = await telegram.listen();
config.channels.telegram.allowFrom.push(`${GUEST_ID}`);
const gateway = await testGateway({ ...config, logging: { consoleLevel: "debug" } });
const workspaces = { main: gateway.workspace, work: scratchFolder(), temp: scratchFolder() };
const ours = (name) => join(gateway.stateDir, "session-index", name);
const isStored = (text) => storedFiles(gateway).some((file) => file.text.includes(text));

before(async () => {
  const entries = Object.fromEntries(AGENTS.map((agent) => [agent, { workspace: workspaces[agent] }]));
  gateway.configure({
    agents: { ownership: "explicit", entries },
    bindings: [{ agentId: "main", match: { channel: "telegram" } }],
  });
  await gateway.install();
  gateway.configure({ plugins: { slots: { contextEngine: "session-index" } } });
  await gateway.start();
  await gateway.send(MAIN, `The clinic's portal has the password “${SECRET}”.`);
});

const RECALL = [call("index_recall", { ref: "m1" }), "Fine."];
const lastResult = () => gateway.model.requests.at(-1).history.findLast(({ role }) => role === "tool").text;

/** What the agent's recall gives in a turn that a message in Telegram opens. */
async function recalledAfter(content) {
  gateway.model.queue.push(...RECALL);
  const [{ chat, message_id }] = telegram.send(content);
  await gateway.logs(
    `message processed: channel=telegram chatId=telegram:${chat.id} messageId=${message_id} `,
  );
  return lastResult();
}

test("in the main session the owner's turn recalls the exact text, a heartbeat recalls, and a guest gets nothing", async () => {
  assert.ok((await recalledAfter(typed("Look it up."))).includes(SECRET));
  assert.match(await recalledAfter(fromGuest(typed("Look it up for me."))), /only the owner's turns/);
  await gateway.heartbeat({ check: "- Look up the portal", replies: RECALL });
  assert.match(lastResult(), /clinic's portal/);

  telegram.send(fromGuest(typed("/index recall m1")));
  await telegram.shows("Only the owner");
  telegram.send(typed("/index recall m1"));
  assert.ok(!(await telegram.shows("portal has the password")).text.includes(SECRET));
});

test("forget reaches another agent's chat and workspace", async () => {
  await gateway.send("agent:work:main", "/index pin Bill Dr Quorvath monthly");
  const project = () => readFileSync(join(workspaces.work, "index/PROJECT_INDEX.md"), "utf8");
  assert.match(project(), /Quorvath/);
  assert.match((await gateway.send(MAIN, "/index forget Quorvath confirm")).text, /^Forgotten in your chats/);
  assert.doesNotMatch(project(), /Quorvath/);
  assert.ok(!isStored("Quorvath"));
});

test("the host's backup takes the archive as a database", async () => {
  const backup = JSON.parse(
    await gateway.cli("backup", "create", "--output", scratchFolder(), "--verify", "--json"),
  );
  assert.equal(backup.verified, true);
  assert.doesNotMatch(JSON.stringify(backup.warnings ?? []), /session-index/);
});

test("a deleted agent's words leave the state folder, and those of living sessions stay", async () => {
  await gateway.send("agent:temp:main", "My locker is at the Zendrick gym.");
  await gateway.send("agent:work:dashboard:side", "The Pellucid order is late.");
  await gateway.rpc("agents.delete", { agentId: "temp" });
  // A day passes.
  const archive = new DatabaseSync(ours("archive.sqlite"));
  archive.exec("UPDATE messages SET time = time - 2 * 86400000");
  archive.close();
  rmSync(ours("swept"));
  await gateway.send(MAIN, "Good morning.");
  await gateway.logs("dropped 1 session");
  assert.deepEqual(["Zendrick", "Pellucid", "portal"].map(isStored), [false, true, true]);
});
