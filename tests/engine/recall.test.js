import assert from "node:assert/strict";
import { test } from "node:test";
import { Chat, MINUTE } from "./chat.js";
import { exec, filler, MANUAL, recall, recallWhole, references, shown, work } from "./samples.js";

/** A chat that is told each text on a day of its own. */
async function told(...texts) {
  const chat = new Chat({ settings: MANUAL });
  for (const text of texts) {
    await chat.say(text);
    chat.wait(24 * 60 * MINUTE);
  }
  return chat;
}

/** The user's messages among the evidence for a query. */
async function search(chat, query, more = {}) {
  return [...(await recall(chat, { query, speaker: "user", ...more })).matchAll(/^m\d+ user: (.*)/gm)].map(
    ([, words]) => words,
  );
}

test("a query gives the best exchanges first, each in the order said, sourced and marked as past", async () => {
  const chat = await told(
    "the printer is out of toner",
    "we booked the printer in Leeds for June",
    "lunch is at noon",
  );
  assert.deepEqual(await search(chat, "printer booking Leeds"), [
    "we booked the printer in Leeds for June",
    "the printer is out of toner",
  ]);
  assert.match(
    await recall(chat, { query: "lunch" }),
    /^Past material.*\n\[2026-05-06\]\nm5 user: lunch is at noon\nm6 agent: OK\.$/,
  );
  assert.match(await chat.command("recall toner"), /the printer is out of toner/);
  assert.equal(await recall(chat, { query: "submarine" }), "Nothing in the archive matches.");
});

test("an answer is found by the words of its question, and a secret given so is masked", async () => {
  const chat = new Chat();
  await chat.say("The dog is off to the vet", { reply: "How much does he weigh?" });
  await chat.say("Fourteen kilos.", { reply: "What is the password of the vet's portal?" });
  await chat.say("Zq81-hollyhock");
  const evidence = await recall(chat, { query: "dog weight" });
  assert.match(evidence, /m3 user: Fourteen kilos\.\n.*portal\?\nm5 user: /);
  assert.doesNotMatch(evidence, /hollyhock/);
});

test("a speaker and days narrow a search, and a time in the query only favours", async () => {
  const chat = await told(
    "the roof quote is 900",
    "the roof quote is 700 after all",
    "the roof is done, roof roof",
  );
  assert.deepEqual(await search(chat, "roof", { since: "2026-05-05", until: "2026-05-05" }), [
    "the roof quote is 700 after all",
  ]);
  assert.equal(await recall(chat, { query: "roof", speaker: "tool" }), "Nothing in the archive matches.");
  assert.match(await recall(chat, { query: "roof", since: "Tuesday" }), /^`since` must be a day/);
  chat.now = Date.UTC(2026, 4, 5, 12);
  const found = await search(chat, "what did I say of the roof yesterday?");
  assert.deepEqual([found[0], found.length], ["the roof quote is 900", 3]);
});

test("C++, C#, a small sum and a Korean noun before its particle are found", async () => {
  const said = [
    "The driver is in C++.",
    "The tool is in C#, not C.",
    "It costs $5 a month, 5 days late.",
    "서울에서 만나요",
  ];
  const chat = await told(...said);
  for (const [n, query] of ["c++", "C#", "$5", "서울"].entries())
    assert.deepEqual(await search(chat, query), [said[n]]);
});

test("Chinese is found by a phrase, by two characters and by one", async () => {
  const [backup, cat] = ["数据库每天凌晨三点备份到杭州机房", "周末记得喂小猫，粮食放阳台"];
  const chat = await told(backup, cat);
  for (const query of ["什么时候备份数据库", "备份", "机房", "杭", "房"]) {
    assert.deepEqual(await search(chat, query), [backup], query);
  }
  for (const query of ["猫", "阳台"]) assert.deepEqual(await search(chat, query), [cat], query);
});

test("a name of two letters is found", async () => {
  const chat = await told("the CI runs nightly", "the city sleeps");
  assert.deepEqual(await search(chat, "ci"), ["the CI runs nightly"]);
});

test("full-text syntax in a query is plain text", async () => {
  const chat = await told("the toner is in the cupboard");
  for (const query of [
    '"toner',
    "toner*",
    "NOT toner",
    "terms:toner",
    "NEAR(toner x, 2)",
    "-toner ^(",
    "toner'; --",
  ]) {
    assert.deepEqual(await search(chat, query), ["the toner is in the cupboard"], query);
  }
  assert.match(await recall(chat, { query: '"*" ()' }), /^Give a query/);
});

test("a search finds no earlier search, nor its results", async () => {
  const chat = await told("the toner is in the cupboard");
  await chat.tool("index_recall", { query: "toner submarine" });
  await chat.command("recall toner submarine");
  assert.deepEqual(await search(chat, "toner"), ["the toner is in the cupboard"]);
  assert.deepEqual(await search(chat, "submarine"), []);
});

test("every at and every stub resolves", async () => {
  const chat = await told(
    "I need the handbook as a PDF by Friday",
    "Never install anything without asking me.",
  );
  const texts = [0, 1, 2, 3].map((part) => filler(`part${part}`, 600));
  await chat.command("status");
  await chat.heartbeat();
  await chat.say("write the cover and build it", {
    calls: [
      { name: "write", args: { path: "cover.md", content: texts[0] } },
      ...texts.slice(1).map((text, part) => exec(`make part${part}`, text)),
    ],
    reply: "Built the cover in out/cover.pdf.",
  });
  await chat.compact();
  const history = await shown(chat);

  const sources = [...history.matchAll(/\bat:(m\d+)/g)].map(([, at]) => at);
  assert.ok(sources.length >= 3);
  for (const ref of sources) assert.match(await recall(chat, { ref }), new RegExp(`^Past .*\\n\\[${ref} `));
  const rule = history.match(/Never install.*at:(m\d+)/)[1];
  assert.equal(await recallWhole(chat, rule), "Never install anything without asking me.");

  assert.equal(references(history).length, texts.length);
  for (const [part, ref] of references(history).entries()) {
    assert.ok((await recallWhole(chat, ref)).includes(texts[part]));
  }
});

test("pages add up to the exact bytes", async () => {
  const chat = await told();
  const text = `  \r\n${'naïve 猫😀\t\\n "q"\r\n'.repeat(900)}\n\n`;
  await chat.say("dump it", { calls: [{ name: "read", args: { path: "odd.txt" }, result: text }] });
  assert.match(await recall(chat, { ref: "m3" }), /go on with offset=\d+/);
  assert.equal(await recallWhole(chat, "m3"), text);
  assert.match(await recall(chat, { ref: "m3", offset: 1e6 }), /past the end/);
});

test("a turn can recall only so much, and the next can again", async () => {
  const chat = await told();
  await work(chat, 1, 6000);
  const call = { name: "index_recall", args: { ref: "m3" } };
  const { results } = await chat.say("read it all", { calls: Array(20).fill(call) });
  assert.match(results.at(-1), /recalled all that it may/);
  assert.ok(results.join("").length < 14_000 * 7);
  assert.match(await chat.tool(call.name, call.args), /^Past material/);
});

test("a section's name gives its items", async () => {
  const chat = await told("Never install anything without asking me.");
  assert.match(await recall(chat, { ref: "rules" }), /RULES.*\n.*Never install anything/);
});

test("a reference that leads nowhere says why", async () => {
  const chat = await told("hello there");
  assert.match(await recall(chat, { ref: "m99" }), /There is no m99/);
  assert.match(await recall(chat, { ref: "r0123456789" }), /expired .* or is not from this chat/);
  assert.match(await recall(chat, { ref: "yesterday" }), /`ref` must be/);
  assert.match(await recall(chat, {}), /Give `query`/);
});
