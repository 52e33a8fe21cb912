import assert from "node:assert/strict";
import { test } from "node:test";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { Chat, MINUTE, textOf } from "./chat.js";
import {
  edit,
  exec,
  filler,
  MANUAL,
  NO_TRIGGERS,
  read,
  recall,
  recallWhole,
  references,
  shown,
  statusFigure,
  triggers,
  work,
} from "./samples.js";

const tokens = (text) => encode(text).length;
const words = (text) => ({ type: "text", text });
const call = (id) => ({ type: "toolCall", id, name: "exec", arguments: { command: `make ${id}` } });
const user = (text) => ({ role: "user", content: [words(text)] });
const agent = (...content) => ({ role: "assistant", content });
const result = (id, text) => ({
  role: "toolResult",
  toolCallId: id,
  toolName: "exec",
  content: [words(text)],
});

function stored(messages, options) {
  const chat = new Chat(options);
  for (const message of messages) chat.append(message);
  return chat;
}

function rounds(name, count, size) {
  const ids = Array.from({ length: count }, (_, round) => `${name}x${round}`);
  return ids.flatMap((id) => [agent(call(id)), result(id, filler(id, size))]);
}

function assertPaired(history) {
  const calls = history.flatMap(({ content = [] }) => content.filter(({ type }) => type === "toolCall"));
  const answered = history.filter(({ role }) => role === "toolResult").map(({ toolCallId }) => toolCallId);
  assert.deepEqual(answered, [...new Set(calls.map(({ id }) => id))]);
  assert.equal(answered.length, calls.length);
}

test("a 4 MB session, three compactions: the first fits the budget, the others change nothing", async () => {
  const turn = (_, at) => [
    user(`build part ${at}`),
    ...rounds(`p${at}`, 3, 2000),
    agent(words(`Built p${at}.pdf.`)),
  ];
  const chat = stored(Array.from({ length: 100 }, turn).flat());
  assert.ok(JSON.stringify(chat.transcript.entries).length > 4e6);
  const outcomes = [await chat.compact(), await chat.compact(), await chat.compact()];
  assert.deepEqual(
    outcomes.map(({ type }) => type),
    ["compacted", "skipped", "skipped"],
  );
  assert.equal(chat.cuts.length, 1);
  assert.ok(tokens(chat.cuts[0].summary) <= 2000);
  assert.ok(tokens(await shown(chat)) < 4000);
});

test("the fixed prompt alone is over the window: no loop, no throw, and the cause is named", async () => {
  const chat = new Chat({ window: 16_000, fixedTokens: 20_000 });
  await chat.say("hello");
  for (const trigger of ["budget", "overflow", "overflow"]) {
    assert.match(
      (await chat.compact({ trigger })).reason,
      /the system prompt, the tools and the bootstrap files/,
    );
  }
  await work(chat, 4, 300);
  assert.deepEqual([chat.cuts, chat.faults], [[], []]);
});

test("one token under the ceiling, then a memory flush: one cut, and the flush is not indexed", async () => {
  const chat = new Chat({ settings: MANUAL });
  await work(chat, 4, 3000);
  // The status command itself is about to join the history.
  const first = await statusFigure(chat, "History");
  const second = await statusFigure(chat, "History");
  chat.settings = { ceiling: 2 * second - first + 1, ...NO_TRIGGERS };
  await chat.send([{ type: "sync" }, { type: "turnEnded" }]);
  assert.equal(chat.cuts.length, 0);

  const flush = "Pre-compaction memory flush. Always store durable memories in the zeppelin file.";
  await chat.say(flush, { reply: "NO_REPLY" });
  await chat.compact({ trigger: "budget" });
  await chat.say("ok");
  assert.equal(chat.cuts.length, 1);
  assert.doesNotMatch(chat.cuts[0].summary, /zeppelin/);
  assert.match(await recall(chat, { query: "zeppelin" }), /^Nothing/);
});

for (const trigger of ["manual", "overflow"]) {
  test(`one prompt, then 400 tool calls: it can be compacted (${trigger}), and the prompt survives`, async () => {
    const prompt = "Migrate every invoice to the new schema, oldest first";
    const chat = stored([user(prompt), ...rounds("invoice", 400, 300)]);
    assert.equal((await chat.compact({ trigger })).type, "compacted");
    const { history } = await chat.say("ok");
    assert.ok(textOf(history).includes(prompt));
    assert.ok(tokens(textOf(history)) < 4000);
    assertPaired(history);
  });
}

const LINE = JSON.stringify(Array.from({ length: 16_000 }, (_, id) => ({ id, name: `é${id}` })));

test("the newest result is 400 KB on one line: it fits, and recall pages it back byte for byte", async () => {
  const chat = new Chat();
  const { requests, results } = await chat.say("dump it", { calls: [exec("dump", LINE)] });
  assert.ok(LINE.length > 400_000 && tokens(textOf(requests.at(-1))) < 4000);
  assert.ok((await recallWhole(chat, references(results[0])[0])) === LINE);
});

test("so too if the host stored it whole", async () => {
  const chat = stored([user("dump it"), agent(call("dump")), result("dump", LINE)]);
  await chat.compact({ trigger: "overflow" });
  const history = await shown(chat);
  assert.ok(tokens(history) < 1000);
  assert.ok((await recallWhole(chat, references(history)[0])) === LINE);
});

test("a history over the ceiling is cut only from a window that shows the turn that has been read", async () => {
  const chat = new Chat();
  await chat.say("hello");
  const beforeTheTurn = chat.transcript.window();
  for (const message of [user("build them all"), ...rounds("part", 10, 3000)]) chat.append(message);
  await chat.send([{ type: "sync" }]);
  chat.transcript.window = () => beforeTheTurn;
  await chat.send([{ type: "turnOpened" }]);
  assert.deepEqual([chat.cuts, chat.faults], [[], []]);

  delete chat.transcript.window;
  await chat.send([{ type: "turnOpened" }]);
  assert.equal(chat.cuts.length, 1);
});

test("seven images of 450 KB are not counted or indexed as text, and their paths are kept", async () => {
  const chat = new Chat();
  const images = [{ type: "image", mimeType: "image/png", data: "iVBORw0K".repeat(56_250) }];
  const paths = Array.from({ length: 7 }, (_, page) => `scans/page${page}.png`);
  await chat.say("compare the scans", {
    calls: paths.map((path) => ({ ...read(path, "Read image"), images })),
  });
  assert.ok(chat.cuts[0].tokensBefore < chat.fixedTokens + 8000);
  const { history } = await chat.say("ok");
  assert.doesNotMatch(JSON.stringify(history), /iVBORw0K/);
  assert.deepEqual(
    paths.filter((path) => !textOf(history).includes(path)),
    [],
  );
  assert.match(await recall(chat, { query: "iVBORw0K" }), /^Nothing/);
});

test("an aborted call, and three parallel calls with one result: no cut leaves a result without its call", async () => {
  const messages = [
    user("build it"),
    ...rounds("first", 1, 3000),
    { ...agent(words("Trying."), call("aborted")), stopReason: "aborted" },
    user("try all three"),
    agent(call("one"), call("two"), call("three")),
    result("two", filler("two", 900)),
    result("two", filler("two", 900)),
    user("and again"),
    agent(call("four"), call("five")),
    result("four", filler("four", 1500)),
    result("five", "fine"),
    ...rounds("last", 2, 700),
    agent(words("Built.")),
  ];
  for (let length = 3; length <= messages.length; length++) {
    for (const trigger of ["manual", "overflow"]) {
      const chat = stored(messages.slice(0, length), { settings: MANUAL });
      assert.equal((await chat.compact({ trigger })).type, "compacted");
      assertPaired((await chat.say("ok")).history);
    }
  }
});

test("signed or redacted thinking in the kept tail is wholly dropped, and frozen input is never changed", async () => {
  const signed = { type: "thinking", thinking: "Let me see.", thinkingSignature: "c2lnbmVk" };
  const redacted = { type: "thinking", thinking: "", thinkingSignature: "aGlkZGVu", redacted: true };
  const before = [user("build it"), agent(signed, call("a")), result("a", filler("a", 3000))];
  const chat = stored([...before, agent(redacted, words("Built."))]);
  await chat.compact();
  chat.append(user("once more"));
  const later = chat.append(agent(signed, redacted, words("Built again.")));
  const { history } = await chat.say("ok");
  const responses = history.filter(({ role }) => role === "assistant");
  assert.deepEqual(
    responses.map(({ content }) => content),
    [[call("a")], [words("Built.")], later.content],
  );
  assert.deepEqual(chat.faults, []);
});

test("48 quiet heartbeats and one alert: only the alert stays, and the quiet ones fire nothing", async () => {
  const chat = new Chat();
  await work(chat, 1, 500);
  for (let beat = 0; beat < 49; beat++) {
    chat.wait(30 * MINUTE);
    await chat.heartbeat(beat === 20 ? { reply: "The disk on db2 is 97% full." } : {});
  }
  assert.deepEqual(triggers(chat), []);
  await chat.compact();
  const history = await shown(chat);
  assert.match(history, /heartbeat poll\]\nThe disk on db2 is 97% full/);
  assert.equal(history.match(/heartbeat poll|NO_REPLY/g).length, 1);
});

test("three drafts, an hour's pause and a heartbeat: the drafts are still there word for word", async () => {
  const chat = new Chat({ fixedTokens: 50_000 });
  await work(chat, 4, 3000);
  const drafts = [1, 2, 3].map((draft) => filler(`Draft${draft}`, 500)).join("\n\n");
  await chat.say("write three drafts of the letter", { reply: drafts });
  chat.wait(60 * MINUTE);
  await chat.heartbeat();
  assert.equal(chat.cuts.length, 1);
  assert.ok(textOf((await chat.say("use the second one")).history).includes(drafts));
});

test("200 turns with a restart: each history is a prefix of the next, except at a counted cut", async () => {
  const chat = new Chat();
  let previous = { blocks: [], cuts: 0 };
  let breaks = 0;
  for (let turn = 0; turn < 200; turn++) {
    if (turn === 101) chat.restart();
    if (turn % 17 === 0) await chat.command("status");
    chat.wait(turn % 7 === 0 ? 20 * MINUTE : MINUTE);
    const path = `part${turn % 5}.md`;
    const calls = [read(path, filler(`text${turn}`, 700)), edit(path)].slice(0, turn % 3);
    const { history, requests } = await chat.say(`please revise ${path}`, {
      calls,
      reply: filler(`r${turn}`, 60),
    });
    for (const request of requests) assert.deepEqual(request.slice(0, history.length), history);

    // A cut at the end of this turn is not yet in its history.
    const cuts = chat.cuts.length - Number(chat.transcript.branch.at(-1).type === "compaction");
    // The host joins a command to the next prompt, so it is blocks that are compared and not messages.
    const blocks = history.flatMap(({ summary, content }) => summary ?? content);
    if (cuts === previous.cuts) assert.deepEqual(blocks.slice(0, previous.blocks.length), previous.blocks);
    else breaks++;
    previous = { blocks, cuts };
  }
  assert.ok(breaks >= 5 && breaks <= 30, `${breaks} cuts`);
  assert.match(await chat.command("status"), new RegExp(`in ${chat.cuts.length} cuts`));
});

test("a kept message that the host hands over in another form than last time is laid out anew", async () => {
  const thinking = { type: "thinking", thinking: "Let me see." };
  const chat = stored([user("build it"), agent(thinking, call("a")), result("a", filler("a", 3000))]);
  chat.append(agent(thinking, words("Built.")));
  await chat.compact();
  await chat.say("ok");
  const messages = chat.transcript.history();
  const assembled = async (given) => {
    const outcome = await chat.send([{ type: "turnOpened" }, { type: "assemble", messages: given }]);
    return outcome.messages;
  };
  const first = await assembled(messages);
  assert.deepEqual(await assembled(structuredClone(messages)), first);

  // For another provider the host drops the thinking, which moves each block after it.
  const unthinking = ({ content, ...message }) =>
    content ? { ...message, content: content.filter(({ type }) => type !== "thinking") } : message;
  assert.deepEqual(await assembled(messages.map(unthinking)), first);
});
