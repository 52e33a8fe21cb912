import assert from "node:assert/strict";
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { Chat, MINUTE } from "./chat.js";
import { exec, filler, MANUAL, recall, recallWhole, references, shown, work } from "./samples.js";
import { slowDown } from "./slow-machine.js";

const archivePath = (chat) => join(chat.stateDir, "session-index/archive.sqlite");

function sql(chat, statement) {
  const db = new DatabaseSync(archivePath(chat));
  const rows = db.prepare(statement).all();
  db.close();
  return rows.flatMap(Object.values);
}

function store(chat, prompt, reply) {
  chat.append({ role: "user", content: prompt });
  chat.append({ role: "assistant", content: [{ type: "text", text: reply }] });
}

test("the archive is the owner's alone, in WAL mode, and at format 1", async () => {
  const chat = new Chat();
  await work(chat, 1, 100);
  const modes = ["", "-wal", "-shm"].map((suffix) => statSync(archivePath(chat) + suffix).mode & 0o777);
  assert.deepEqual(modes, [0o600, 0o600, 0o600]);
  assert.equal(statSync(dirname(archivePath(chat))).mode & 0o777, 0o700);
  assert.deepEqual([...sql(chat, "PRAGMA journal_mode"), ...sql(chat, "PRAGMA user_version")], ["wal", 1]);
});

test("an archive of a newer format is left alone, and the status says so", async () => {
  const chat = new Chat();
  await chat.say("first words");
  chat.restart();
  sql(chat, "PRAGMA user_version = 2");
  await chat.say("more words");
  assert.match(await chat.command("status"), /format 2, from a newer release/);
  assert.deepEqual(sql(chat, "SELECT count(*) FROM messages"), [2]);
});

for (const [title, spoil] of [
  ["deleted", rmSync],
  ["damaged", (path) => writeFileSync(path, "no database ".repeat(500))],
]) {
  test(`a ${title} archive is filled again from the transcript`, async () => {
    const chat = new Chat();
    await chat.say("the toner is in the cupboard");
    chat.restart();
    spoil(archivePath(chat));
    await chat.say("ok");
    assert.match(await recall(chat, { query: "toner" }), /m1 user: the toner is in the cupboard/);
  });
}

test("a long session from before the install is indexed, archived and cut behind its first turn", async (t) => {
  slowDown(t.mock);
  const chat = new Chat();
  store(chat, "Never install anything without asking me.", "Understood.");
  for (let turn = 0; turn < 500; turn++) store(chat, `and part${turn}?`, filler(`answer${turn}`, 100));
  assert.match(await shown(chat), /answer0 /);
  assert.ok(sql(chat, "SELECT count(*) FROM messages")[0] < 500, "the first turn waited for all of it");
  await chat.send([{ type: "sync" }]);
  const history = await shown(chat);
  assert.match(history, /::RULES\{\n.*Never install anything without asking me/);
  assert.ok(history.length < 25_000);
  assert.match(await recall(chat, { query: "part7" }), /^m17 user/m);
  assert.deepEqual(sql(chat, "SELECT count(*) FROM messages"), [1006]);
});

test("an archive that can't be written blocks no cut, replaces no result, shows in the status and catches up", async () => {
  const chat = new Chat({ settings: MANUAL });
  // A folder in the file's place stops root too, which a file mode would not.
  mkdirSync(archivePath(chat), { recursive: true });
  const whole = `${filler("out", 10_000)} the kumquat valve leaks`;
  assert.ok((await chat.say("run it", { calls: [exec("make", whole)] })).results[0] === whole);
  assert.match(await chat.command("status"), /archive can't be/);
  assert.equal((await chat.compact()).type, "compacted");

  rmSync(archivePath(chat), { recursive: true });
  assert.ok((await recallWhole(chat, references(await shown(chat))[0])) === whole);
  assert.match(await recall(chat, { query: "kumquat" }), /valve leaks/);
});

test("a turn delivered twice is stored once, and three equal results are all kept", async () => {
  const chat = new Chat();
  await chat.say("poll it", { calls: Array(3).fill(exec("status", "still running")) });
  await chat.send([{ type: "sync" }, { type: "turnEnded" }]);
  rmSync(join(chat.stateDir, "session-index/sessions"), { recursive: true });
  await chat.send([{ type: "sync" }, { type: "turnEnded" }]);
  assert.deepEqual(sql(chat, "SELECT number FROM messages"), [1, 2, 3, 4, 5, 6, 7, 8]);
  assert.deepEqual(sql(chat, "SELECT number FROM messages WHERE body = 'still running'"), [3, 5, 7]);
});

test("over 90 days the cap holds, a turn's work does not grow, and an expired reference says so", async () => {
  const chat = new Chat({ settings: { archiveMegabytes: 1 } });
  const sessions = join(chat.stateDir, "session-index/sessions");
  const [ledgers, windows] = [[], []];
  for (let day = 0; day < 90; day++) {
    await work(chat, 2, 3000);
    chat.wait(24 * 60 * MINUTE);
    ledgers.push(statSync(join(sessions, readdirSync(sessions)[0], "ledger.json")).size);
    windows.push(chat.transcript.window().length);
    const [pages, pageSize] = ["page_count", "page_size"].flatMap((name) => sql(chat, `PRAGMA ${name}`));
    assert.ok(pages * pageSize <= 1e6, `${pages * pageSize} bytes on day ${day}`);
  }
  // A turn reads the ledger and the window, and nothing else that could grow.
  for (const sizes of [ledgers, windows]) {
    assert.ok(Math.max(...sizes.slice(60)) < 1.2 * Math.max(...sizes.slice(0, 60)), String(sizes));
  }
  assert.match(await recall(chat, { ref: "m3" }), /m3 has expired/);
  assert.equal(await recallWhole(chat, "m1"), "check log0");
  assert.match(await recall(chat, { ref: "m719" }), /exec output/);
  assert.deepEqual(chat.faults, []);
});

test("an archive that has filled with talk still keeps the newest output", async () => {
  const chat = new Chat({ settings: { archiveMegabytes: 1 } });
  for (let turn = 0; turn < 300; turn++) store(chat, `and part${turn}?`, filler(`answer${turn}`, 600));
  const whole = filler("out", 30_000);
  const [result] = (await chat.say("run it", { calls: [exec("make", whole)] })).results;
  await work(chat, 2, 1000);
  assert.ok((await recallWhole(chat, references(result)[0])) === whole);
  assert.match(await recall(chat, { ref: "m1" }), /expired/);
});
