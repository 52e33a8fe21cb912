/** @file What `forget` reaches and spares, and what leaves with a session or a rewind. */

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { scratchFolder } from "../host/cleanup.js";
import { Chat, MINUTE } from "./chat.js";
import { beside, coined, holders, OWNER, projectPath, projectText, rule, shown, tell } from "./owner.js";

const NAME = "Quorvath";
const DOCTOR = `Never mention Dr ${NAME} to my mother.`;
const INCOGNITO = "agent:main:dashboard:incognito-1";
const DAY = 24 * 60 * MINUTE;

const onDisk = (chat) => holders(NAME, chat.stateDir, chat.workspaceDir);
const filler = (words, from = 0) => Array.from({ length: words }, (_, n) => coined(from + n)).join(" ");
const exec = (chat, result) =>
  chat.say("Run it.", { calls: [{ name: "exec", args: { command: "job" }, result }] });
/** The reference of a result whose middle is only in the archive. */
const shortened = async (chat, from = 0) =>
  (await exec(chat, `${filler(5000, from)}\n${NAME} owes 900\n${filler(5000)}`)).results[0].match(
    /ref=(\w+)/,
  )?.[1];

function forget(chat, text = NAME) {
  chat.wait(MINUTE);
  return chat.command(`forget ${text} confirm`);
}

describe("forget reaches", () => {
  test("every project, every agent's workspace and every chat of the owner's, at once", async () => {
    const chat = await rule(new Chat({ config: { ownerAllowFrom: ["telegram:42"] } }), DOCTOR);
    await chat.command("project garden");
    const direct = await rule(beside(chat, "agent:main:telegram:direct:42"), DOCTOR, OWNER);
    const work = Object.assign(beside(chat, "agent:work:main"), { workspaceDir: scratchFolder() });
    await work.command(`pin Bill ${NAME} monthly`);
    chat.hostConfig = { workspaces: { main: chat.workspaceDir, work: work.workspaceDir } };

    assert.match(await chat.command(`forget ${NAME}`), /Bill Quorvath monthly/);
    await forget(chat);
    assert.deepEqual([...onDisk(chat), ...onDisk(work)], []);
    assert.doesNotMatch(
      (await shown(direct, OWNER)) + (await direct.command("recall mother", OWNER)),
      /Quorvath/,
    );
    assert.deepEqual([onDisk(chat), chat.faults], [[], []]);
  });

  test("each line that has a sentence of a text which runs across two", async () => {
    const chat = new Chat({ settings: { memoryFlush: true } });
    await tell(chat, "Always say thank you to the postman.");
    await tell(chat, `${DOCTOR} Always say I was at the zebra fair.`);
    await exec(chat, filler(900));
    assert.equal((await chat.compact()).type, "compacted");
    const other = beside(chat, "agent:main:dashboard:2");
    assert.match(await shown(other), /Quorvath.*\n.*zebra/);
    assert.ok(onDisk(chat).some((path) => /memory.\d{4}/.test(path)));

    await forget(chat, "my mother. Always say");
    assert.deepEqual([...onDisk(chat), ...holders("zebra", chat.stateDir, chat.workspaceDir)], []);
    for (const each of [chat, other]) {
      const history = await shown(each);
      assert.doesNotMatch(history, /Quorvath|zebra/);
      assert.match(history, /Always say thank you/);
    }
  });

  test("no group but the one that it is typed in", async () => {
    const chat = await rule(new Chat(), DOCTOR);
    const group = await rule(beside(chat, "agent:main:telegram:group:9"), DOCTOR, OWNER);
    assert.match(await forget(group), /^Forgotten in this chat/);
    assert.match(projectText(chat), /Quorvath/);
  });

  test("the copies of damaged files, and names that of a damaged archive", async () => {
    const chat = await rule(new Chat(), DOCTOR);
    const [own] = onDisk(chat).filter((path) => path.endsWith("SESSION_INDEX.md"));
    for (const path of [own, projectPath(chat)])
      writeFileSync(path, projectText(chat).replace("::RULES{\n", "$&::ITEM{id\n"));
    await rule(chat, "Hello");
    assert.equal(onDisk(chat).filter((path) => path.includes(".damaged")).length, 2);
    await forget(chat);
    assert.deepEqual(onDisk(chat), []);

    writeFileSync(join(chat.stateDir, "session-index/archive.sqlite.damaged"), NAME);
    assert.match(await forget(chat), /archive\.sqlite\.damaged \(delete it\)/);
  });

  test("the host's memory flush, and a chat whose settings are invalid", async () => {
    const chat = new Chat();
    await tell(chat, DOCTOR);
    await forget(chat);
    const copy = Object.assign(beside(chat, "agent:main:internal-session-effects:1"), {
      transcript: chat.transcript,
    });
    assert.match(await shown(copy), /^\[forgotten\]/);
    chat.restart();
    chat.settings = { budget: "large" };
    assert.doesNotMatch(await shown(chat), /Quorvath/);
  });

  test("the project from incognito, but leaves no trace of what was said only there", async () => {
    const chat = await rule(new Chat(), DOCTOR);
    const incognito = beside(chat, INCOGNITO);
    await tell(incognito, "My locker is at the Zendrick gym.");
    await forget(incognito, "Zendrick");
    assert.ok(!existsSync(join(chat.stateDir, "session-index/forgotten.json")));
    await forget(incognito);
    assert.deepEqual(onDisk(chat), []);
    assert.doesNotMatch(await shown(incognito), /Zendrick|Quorvath/);
  });
});

test("an incognito chat keeps its forgets and its pins, however many other sessions have turns", async () => {
  const incognito = new Chat({ sessionKey: INCOGNITO });
  await tell(incognito, "My locker is at the Zendrick gym.");
  await forget(incognito, "Zendrick");
  await incognito.command("pin Call me Wren");
  for (let run = 0; run < 300; run++) {
    await beside(incognito, `agent:main:cron:job:run:${run}`).send([{ type: "turnStarted" }]);
  }
  assert.doesNotMatch(await shown(incognito), /Zendrick/);
  assert.match(await incognito.command("show"), /Call me Wren/);
  assert.deepEqual(holders("Wren", incognito.stateDir, incognito.workspaceDir), []);

  await incognito.send([{ type: "sessionEnded", reason: "deleted" }]);
  assert.doesNotMatch(await beside(incognito, INCOGNITO).command("show"), /Wren/);
});

describe("forget spares", () => {
  test("words that only contain the text", async () => {
    const chat = await rule(
      new Chat(),
      "Ann swims on Monday. Never post in the public channel without asking me.",
    );
    await forget(chat, "Ann");
    assert.match(projectText(chat), /public channel/);
    assert.doesNotMatch(await chat.command("recall m1"), /swims/);
  });

  test("all, for a text that ends in confirm, until that too is confirmed", async () => {
    const chat = await rule(new Chat(), "Always check the amount when I ask you to pay.");
    await tell(chat, "The garage will ask you to confirm.");
    assert.match(await forget(chat, "ask you to"), /would go:\n• The garage[^•]*$/);
    assert.match(await forget(chat, "ask you to confirm"), /^Forgotten/);
    assert.match(projectText(chat), /check the amount/);
  });
});

describe("a result of which the archive has the only copy", () => {
  test("outlasts all that the host still has, and with no room for another none is shortened", async () => {
    const chat = new Chat({ settings: { archiveMegabytes: 1 } });
    const first = await shortened(chat);
    let count = 1;
    while (await shortened(chat, count * 10)) assert.ok(++count < 20);
    for (let n = 0; n < 40; n++) await exec(beside(chat, `agent:main:telegram:group:${n}`), filler(1500, n));
    assert.match(await chat.command(`recall ${first}`), /^\[r\w+ · exec output/);
    assert.match(await chat.command("recall m3"), /has expired/);
  });

  test("goes with a rewind that takes it back, and only then", async () => {
    const chat = new Chat();
    await tell(chat, "Hello");
    const [kept, taken] = [await shortened(chat), await shortened(chat, 10)];
    chat.rewind(1);
    await tell(chat, "Something else.");
    assert.match(await chat.command(`recall ${kept}`), /^\[r\w+ · exec output/);
    assert.match(await chat.command(`recall ${taken}`), /has expired/);
  });
});

test("a session or an agent that the host no longer has is swept a day later, and never on an empty list", async () => {
  const chat = new Chat();
  const keys = ["main:main", "main:telegram:group:9", "deleted:main", "unlisted:main", "failing:main"];
  for (const key of keys) await tell(beside(chat, `agent:${key}`), `I am ${NAME}-${key}.`);
  mkdirSync(join(chat.stateDir, "agents/unlisted/agent"), { recursive: true });
  const sweep = async (listed, after) => {
    chat.wait(after);
    await chat.events().sweep(() => listed);
    return keys.filter((key) => holders(`${NAME}-${key}`, chat.stateDir).length > 0);
  };
  const listed = { main: ["agent:main:main"], failing: [] };
  assert.deepEqual(await sweep(listed, MINUTE), keys);
  assert.deepEqual(await sweep({ main: [] }, 2 * DAY), keys);
  assert.deepEqual(await sweep(listed, DAY), ["main:main", "unlisted:main", "failing:main"]);
  assert.equal(readdirSync(join(chat.stateDir, "session-index/sessions")).length, 3);
});

test("a later result that quotes the command does not bring the text back", async () => {
  const chat = new Chat();
  await chat.say("My dentist is Dr Quorvath.");
  await chat.command("forget Quorvath confirm");
  for (const prompt of ["Thanks", "Good morning"]) await chat.say(prompt);
  const result = "09:14 /index forget Quorvath confirm";
  await chat.say("Read the log", { calls: [{ name: "read", args: { path: "chat.log" }, result }] });
  const { history } = await chat.say("And now?");
  assert.ok(history.some(({ role }) => role === "toolResult"));
  assert.doesNotMatch(JSON.stringify(history), /Quorvath/);
});
