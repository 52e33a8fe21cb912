import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mock, test } from "node:test";
import { records } from "../../js-shim/host/records.js";
import { withModule } from "../../js-shim/module.js";
import { Chat } from "./chat.js";
import { MANUAL, read, recall, shown } from "./samples.js";

/** A long chat whose last 40 turns were taken back, and replaced by one. */
async function rewound() {
  const chat = new Chat({ settings: MANUAL });
  await chat.say("Never push to main.");
  for (let turn = 0; turn < 200; turn++) {
    const content = turn < 160 ? `The lamp on shelf ${turn} is dim.` : "Always polish the kumquat valve.";
    chat.append({ role: "user", content });
    chat.append({ role: "assistant", content: [{ type: "text", text: "OK." }] });
  }
  await chat.say("ok");
  assert.match(await chat.command("recall kumquat"), /kumquat/);
  chat.rewind(42);
  chat.append({ role: "user", content: "Always oil the quince hinge." });
  return chat;
}

async function assertOnlyTheLiveBranchIsKept(chat) {
  const index = await chat.command("show");
  assert.match(index, /Never push to main/);
  assert.match(index, /R2 Always oil the quince hinge/);
  assert.doesNotMatch(index, /kumquat/);
  assert.match(await recall(chat, { ref: "m323" }), /quince/);
  assert.match(await recall(chat, { ref: "m203" }), /shelf 100 /);
  assert.match(await recall(chat, { query: "kumquat" }), /Nothing/);
}

function ledgerFile(chat) {
  const sessions = join(chat.stateDir, "session-index/sessions");
  return join(sessions, readdirSync(sessions)[0], "ledger.json");
}

test("after a rewind the log is read again a page at a time", async () => {
  const chat = await rewound();
  const page = mock.method(chat.transcript, "page");
  await chat.send([{ type: "sync" }]);

  const sizes = page.mock.calls.map(({ result }) => result.entries.length);
  assert.ok(sizes.length > 8 && Math.max(...sizes) <= 64, String(sizes));
  await assertOnlyTheLiveBranchIsKept(chat);
  assert.deepEqual(chat.faults, []);
});

test("reading again goes on after a restart at any page", async () => {
  for (let pages = 0, wasStopped = true; wasStopped; pages++) {
    const chat = await rewound();
    const page = mock.method(chat.transcript, "page");
    page.mock.mockImplementationOnce(() => assert.fail("stopped"), pages);
    wasStopped = (await chat.send([{ type: "sync" }])).type === "fault";
    page.mock.restore();
    chat.restart();
    await assertOnlyTheLiveBranchIsKept(chat);
  }
});

/** A chat of 1,200 messages, none of which has been read. */
function unread() {
  const chat = new Chat();
  for (let shelf = 0; shelf < 600; shelf++) {
    chat.append({ role: "user", content: `The lamp on shelf ${shelf} is dim.` });
    chat.append({ role: "assistant", content: [{ type: "text", text: "OK." }] });
  }
  return chat;
}

test("a long history is saved now and then, and not after each page", async (context) => {
  const save = context.mock.method(records, "save");
  await unread().send([{ type: "sync" }]);

  const saves = (name) => save.mock.calls.filter((call) => call.arguments[0].endsWith(name)).length;
  assert.deepEqual([saves("ledger.json"), saves("backlog-end.json")], [4, 4]);
});

test("a reading whose module is replaced between two pages comes to the same", async () => {
  const files = (chat) =>
    ["ledger.json", "backlog.json", "backlog-end.json"].map((name) =>
      readFileSync(join(ledgerFile(chat), "..", name), "utf8"),
    );
  const spared = unread();
  await spared.send([{ type: "sync" }]);

  for (const pages of [1, 5, 25]) {
    const chat = unread();
    const page = chat.transcript.page.bind(chat.transcript);
    const afterReset = (request) => {
      withModule((core) => core.__wbg_reset_state());
      return page(request);
    };
    mock.method(chat.transcript, "page").mock.mockImplementationOnce(afterReset, pages);
    await chat.send([{ type: "sync" }]);

    assert.deepEqual(files(chat), files(spared));
    for (const shelf of [100, 400, 599]) {
      assert.match(await recall(chat, { ref: `m${2 * shelf + 1}` }), new RegExp(`shelf ${shelf} `));
    }
    assert.deepEqual(chat.faults, []);
  }
});

test("a reading that ends where the host had promised more keeps all that it has read", async () => {
  for (const isReplaced of [false, true]) {
    const chat = unread();
    chat.append({ role: "user", content: "Always oil the quince hinge." });
    const page = chat.transcript.page.bind(chat.transcript);
    let ends = 0;
    mock.method(chat.transcript, "page", (request) => {
      const given = page(request);
      if (given.entries.length > 0) return { ...given, hasMore: true };
      if (isReplaced && ends++ === 0) withModule((core) => core.__wbg_reset_state());
      return undefined;
    });

    assert.match(await chat.command("show"), /Always oil the quince hinge/);
    assert.deepEqual(chat.faults, []);
  }
});

test("an ordinary turn loads the ledger once", async (context) => {
  const chat = new Chat({ settings: MANUAL });
  await chat.say("Never push to main.");
  const load = context.mock.method(records, "load");
  await chat.say("What is in the notes?", { calls: [read("notes.md", "nothing")] });

  assert.equal(load.mock.calls.filter((call) => call.arguments[0].endsWith("ledger.json")).length, 1);
});

test("a ledger that was cut short is rebuilt", async () => {
  const chat = new Chat({ settings: MANUAL });
  await chat.say("Never push to main.");
  const whole = readFileSync(ledgerFile(chat), "utf8");
  for (const length of [0, 100, whole.indexOf("\n"), whole.length - 1]) {
    writeFileSync(ledgerFile(chat), whole.slice(0, length));
    assert.match(await chat.command("show"), /Never push to main/);
  }
  assert.deepEqual(chat.faults, []);
});

test("a ledger that is damaged within is never taken for an empty one", async () => {
  const chat = new Chat({ settings: MANUAL });
  await chat.say("Never push to main.");
  await chat.say("What is in the notes?", { calls: [read("notes.md", "a long line\n".repeat(2000))] });
  const damage = () => writeFileSync(ledgerFile(chat), readFileSync(ledgerFile(chat)).fill(0, 10, 50));

  damage();
  assert.match((await chat.send([{ type: "compact" }])).text, /damaged.*rebuilt/);
  assert.equal(chat.cuts.length, 0);
  await chat.say("ok");
  damage();
  await chat.say("ok");
  await chat.compact();
  assert.match(await shown(chat), /desc:Never push to main/);
});
