import assert from "node:assert/strict";
import { test } from "node:test";
import { Chat, MINUTE, textOf } from "./chat.js";
import { edit, exec, filler, MANUAL, NO_TRIGGERS, read, shown, shownTail, work } from "./samples.js";

const SKILL = filler("skilltext", 800);
const CHAPTER = filler("chaptertext", 1200);
const SOURCE = filler("sourcetext", 1200);

/** Which of ten replies of a size are still shown after a cut. */
async function keptReplies(tokens, profile) {
  const chat = new Chat({ settings: { ...MANUAL, profile } });
  await work(chat, 2, 3000);
  const replies = Array.from({ length: 12 }, (_, turn) => filler(`reply${turn}`, tokens));
  for (const [turn, reply] of replies.entries()) await chat.say(`question ${turn}`, { reply });
  await chat.compact();
  const tail = await shownTail(chat);
  return replies.flatMap((reply, turn) => (tail.includes(`question ${turn}\n${reply}`) ? [turn] : []));
}

async function editing(settings) {
  const chat = new Chat({ settings: { ...NO_TRIGGERS, ...settings } });
  await chat.say("I need you to typeset the handbook as a PDF for the printer", {
    calls: [
      read("skills/pdf/SKILL.md", SKILL),
      read("source.md", SOURCE),
      read("ch1.md", CHAPTER),
      edit("ch1.md"),
    ],
  });
  return chat;
}

async function untilCut(chat, play) {
  for (const cuts = chat.cuts.length; chat.cuts.length === cuts; ) await play();
}

test("a cut keeps six exchanges word for word", async () => {
  assert.deepEqual(await keptReplies(100), [6, 7, 8, 9, 10, 11]);
});

test("it keeps fewer when they pass 4,000 tokens", async () => {
  assert.deepEqual(await keptReplies(1100), [9, 10, 11]);
});

test("it keeps the last whatever its size", async () => {
  assert.deepEqual(await keptReplies(5000), [11]);
});

test("lean keeps three and roomy ten", async () => {
  assert.equal((await keptReplies(100, "lean")).length, 3);
  assert.equal((await keptReplies(100, "roomy")).length, 10);
});

test("a cut at a turn's start does not take the new prompt for the last exchange", async () => {
  const chat = new Chat({ settings: MANUAL });
  await work(chat, 5, 3000);
  await chat.say("write the long version", { reply: filler("draft", 5000) });
  chat.settings = NO_TRIGGERS;
  const { history } = await chat.say("shorten its second half");
  assert.equal(history[0].role, "compactionSummary");
  assert.ok(textOf(history).includes(filler("draft", 5000)));
});

test("a big result becomes a stub, a big argument is left out with none in its place, and small ones stay", async () => {
  const chat = new Chat({ settings: MANUAL });
  const write = { name: "write", args: { path: "out.md", content: CHAPTER } };
  await chat.say("build it", { calls: [exec("make", SOURCE), write, exec("date", "Monday the 4th")] });
  await chat.compact();
  const tail = await shownTail(chat);
  assert.match(tail, /^\[[\d,]+ tokens archived: index_recall ref=r\w{10}\]$/m);
  assert.match(
    tail,
    /^\{"path":"out.md"\}\nok\n\[the call also had `content`, now archived: index_recall ref=r\w{10}\]$/m,
  );
  assert.match(tail, /Monday the 4th/);
  assert.doesNotMatch(tail, /sourcetext|chaptertext/);
});

test("a skill that is too big to keep is still named after a cut", async () => {
  const chat = new Chat();
  const read = (path, result) => ({ calls: [{ name: "read", args: { path }, result }] });
  await chat.say(
    "Do the month's books.",
    read("/skills/books/SKILL.md", "Post each receipt twice. ".repeat(900)),
  );
  for (let n = 0; n < 30; n++)
    await chat.say(`Receipt ${n} next.`, read(`receipts/${n}.txt`, "an item\n".repeat(300)));
  await chat.compact();
  assert.match(chat.cuts.at(-1).summary, /path:\/skills\/books\/SKILL.md\|role:skill/);
});

test("an open task keeps its skill and the file being edited over several cuts, and no other file", async () => {
  const chat = await editing({ ceiling: 9000 });
  for (let cut = 0; cut < 3; cut++) {
    await untilCut(chat, () =>
      chat.say("go on", { calls: [exec("make", filler("out", 2000)), edit("ch1.md")] }),
    );
    const tail = await shownTail(chat);
    assert.deepEqual(
      [tail.includes(SKILL), tail.includes(CHAPTER), tail.includes(SOURCE)],
      [true, true, false],
    );
  }
});

test("files are given up before holding them would near the host's load cap", async () => {
  const chat = await editing();
  for (let cut = 0; cut < 3; cut++) {
    await untilCut(chat, () =>
      chat.say("go on", { calls: [exec("make", filler("out", 4000)), edit("ch1.md")] }),
    );
    assert.ok(JSON.stringify(chat.transcript.window()).length < 2 * chat.window);
  }
  assert.doesNotMatch(await shownTail(chat), /skilltext|chaptertext/);
});

test("a file that is no longer edited goes", async () => {
  const chat = await editing();
  await untilCut(chat, () => work(chat, 1, 2000));
  const tail = await shownTail(chat);
  assert.deepEqual([tail.includes(SKILL), tail.includes(CHAPTER)], [true, false]);
});

test("the files stay within their cap, the latest edited first", async () => {
  const chat = await editing();
  const files = ["a", "b", "c"].map((name) => [`${name}.md`, filler(`file${name}`, 1400)]);
  await chat.say("go on", { calls: files.flatMap(([path, text]) => [read(path, text), edit(path)]) });
  await untilCut(chat, () => work(chat, 1, 6000));
  const tail = await shownTail(chat);
  assert.deepEqual(
    [SKILL, ...files.map(([, text]) => text)].map((text) => tail.includes(text)),
    [true, false, true, true],
  );
});

test("a manual /compact keeps no files", async () => {
  const chat = await editing();
  await chat.compact();
  assert.doesNotMatch(await shownTail(chat), /skilltext|chaptertext/);
});

test("nor does one that directly follows a cut that kept them", async () => {
  const chat = await editing();
  await untilCut(chat, () => work(chat, 1, 6000));
  await chat.compact();
  assert.doesNotMatch(await shownTail(chat), /skilltext|chaptertext/);
});

test("a heartbeat is shown no files, and the next turn has them again", async () => {
  const chat = await editing({ triggers: { ...NO_TRIGGERS.triggers, heartbeat: true } });
  await untilCut(chat, () => work(chat, 1, 6000));
  chat.wait(30 * MINUTE);
  assert.doesNotMatch(textOf((await chat.heartbeat()).history.slice(1)), /skilltext|chaptertext/);
  assert.ok((await shown(chat)).includes(CHAPTER));
});

test("a cut at a turn's start shows no file that the next turn would lack", async () => {
  const chat = await editing(MANUAL);
  await work(chat, 8, 4000);
  chat.settings = NO_TRIGGERS;
  const first = await shown(chat);
  assert.equal(chat.cuts.length, 1);
  assert.ok((await shown(chat)).startsWith(first));
});
