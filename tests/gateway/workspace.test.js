import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { call, MAIN, testGateway } from "../host/index.js";
import { ROOT } from "../host/paths.js";
import { nextRequest, searchMemory, storedFiles } from "./support.js";

const FIXTURE = join(ROOT, "crates/bootstrap/tests/fixtures/lifelike");
const MEMORY = readFileSync(join(FIXTURE, "MEMORY.md"), "utf8");

const gateway = await testGateway();
before(async () => {
  cpSync(FIXTURE, gateway.workspace, { recursive: true });
  await gateway.install();
  await gateway.start();
});

const WARNING = /Tell the owner.*?MEMORY\.md has/g;
let guarded;
let warned;

test("a file over the limit is cut by sections, the same in every turn, and not on the disk", async () => {
  guarded = await nextRequest(gateway, MAIN);
  assert.doesNotMatch(guarded.system, /truncated/i);
  assert.ok(guarded.system.includes(MEMORY.split("\n")[0]) && !guarded.system.includes(MEMORY));
  warned = await nextRequest(gateway, MAIN);
  assert.equal(warned.system, guarded.system);
  assert.equal(readFileSync(join(gateway.workspace, "MEMORY.md"), "utf8"), MEMORY);
});

test("the log and the status say so, and one turn is asked to tell the owner", async () => {
  assert.equal(gateway.log.match(/session-index: \S+ MEMORY\.md has/g).length, 1);
  assert.match((await gateway.send(MAIN, "/index status")).text, /⚠ MEMORY\.md has/);
  assert.match((await gateway.send(MAIN, "/index audit")).text, /MEMORY\.md/);
  const { text } = (await gateway.heartbeat({ check: "Any news?" })).requests[0];
  assert.ok((text.match(WARNING) ?? []).length <= 1);
  assert.equal(warned.text.match(WARNING).length, 1);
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

const memory = () => readFileSync(join(gateway.workspace, "MEMORY.md"), "utf8");

async function agentAdds(text) {
  await gateway.send(MAIN, "Note it.", [
    call("write", { path: "MEMORY.md", content: memory() + text }),
    "Noted.",
  ]);
  assert.ok((await nextRequest(gateway, MAIN)).system.includes(text.trim().slice(0, 60)));
}

test("a MEMORY.md that the agent writes is slimmed and restored, and the host goes on injecting it", async () => {
  const diary = `\n## Diary\n\n${"We swept the yard and counted the spokes. ".repeat(150)}Swept.\n`;
  await agentAdds(diary);
  const grown = memory();
  assert.match((await gateway.send(MAIN, "/index slim apply")).text, /Done\./);
  assert.ok(memory().length <= 3500);

  const rule = "\n## Van\n\nNever park the van on the towpath.\n";
  await agentAdds(rule);
  await gateway.cli("index", "undo");
  assert.equal(memory(), grown + rule);
  await gateway.cli("index", "slim", "--apply");
  await agentAdds("\nNever lend the van.\n");
});

test("a weekly slim that has come due follows a turn, and the next is asked to tell the owner", async () => {
  const diary = `\n## Diary\n\n${"We oiled the chains and sorted the bells. ".repeat(150)}Oiled.\n`;
  await agentAdds(diary);
  await gateway.send(MAIN, "/index slim weekly");
  await gateway.send(MAIN, "Good night.");
  assert.ok(memory().includes(diary));

  const schedule = storedFiles(gateway).find(({ path }) => path.endsWith("weekly-slim.json"));
  writeFileSync(schedule.path, JSON.stringify({ ...JSON.parse(schedule.text), data: Date.now() }));
  await gateway.send(MAIN, "Good morning.");
  assert.ok(memory().length <= 3500);
  const { system, text } = await nextRequest(gateway, MAIN);
  // The host closes up blank lines.
  for (const line of memory().split("\n")) assert.ok(system.includes(line), line);
  assert.ok(!system.includes(diary.trim()));
  assert.match(text, /weekly slim has moved/);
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
