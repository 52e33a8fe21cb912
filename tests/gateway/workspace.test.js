import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { MAIN, testGateway } from "../host/index.js";
import { ROOT } from "../host/paths.js";
import { nextRequest, searchMemory } from "./support.js";

const FIXTURE = join(ROOT, "crates/bootstrap/tests/fixtures/lifelike");
const MEMORY = readFileSync(join(FIXTURE, "MEMORY.md"), "utf8");

const gateway = await testGateway();
before(async () => {
  cpSync(FIXTURE, gateway.workspace, { recursive: true });
  await gateway.install();
  await gateway.start();
});

let guarded;

test("a file over the limit is cut by sections, the same in every turn, and not on the disk", async () => {
  guarded = await nextRequest(gateway, MAIN);
  assert.doesNotMatch(guarded.system, /truncated/i);
  assert.ok(guarded.system.includes(MEMORY.split("\n")[0]) && !guarded.system.includes(MEMORY));
  assert.equal((await nextRequest(gateway, MAIN)).system, guarded.system);
  assert.equal(readFileSync(join(gateway.workspace, "MEMORY.md"), "utf8"), MEMORY);
});

test("the log and the status say so, and one heartbeat is asked to tell the owner", async () => {
  assert.equal(gateway.log.match(/session-index: \S+ MEMORY\.md has/g).length, 1);
  assert.match((await gateway.send(MAIN, "/index status")).text, /⚠ MEMORY\.md has/);
  assert.match((await gateway.send(MAIN, "/index audit")).text, /MEMORY\.md/);
  const asks = async () =>
    /Tell the owner.*MEMORY\.md/.test((await gateway.heartbeat({ check: "Any news?" })).requests[0].text);
  assert.deepEqual([await asks(), await asks()], [true, false]);
});

test("slimming makes the request smaller, and memory_search finds a moved fact", async () => {
  await gateway.cli("index", "slim", "--apply");
  const search = searchMemory("sump pump Tidewell");
  const { requests } = await gateway.send(MAIN, "Which pump do we have?", [search, "A Brandt."]);
  assert.ok(requests[0].system.length < guarded.system.length - 15_000);
  assert.doesNotMatch(requests[0].system, /Tidewell/);
  assert.match(
    requests[1].history.findLast(({ role }) => role === "tool").text,
    /memory\/projects\.md.*Tidewell/s,
  );
  assert.doesNotMatch((await gateway.send(MAIN, "/index status")).text, /⚠/);
});

test("doctor finds the engine at work, and suggests only what the host accepts", async () => {
  const doctor = async () => JSON.parse(await gateway.cli("index", "doctor", "--json")).findings;
  const findings = await doctor();
  for (const subject of ["engine", "gateway", "host", "compaction", "agent", "archive"]) {
    assert.equal(findings.find((finding) => finding.subject === subject).status, "ok", subject);
  }

  const commands = findings.flatMap((finding) => finding.commands);
  assert.ok(commands.some(({ key }) => key.endsWith("bootstrapMaxChars")));
  assert.ok(commands.some(({ key }) => key.endsWith("config.memoryFlush")));
  await gateway.stop();
  for (const { key, value } of commands) {
    gateway.configure(key.split(".").reduceRight((inner, name) => ({ [name]: inner }), value));
  }
  await gateway.cli("config", "validate");
  const left = (await doctor()).filter(({ status }) => status !== "ok");
  assert.deepEqual(
    left.map(({ subject }) => subject),
    ["agent", "gateway"],
  );
});
