import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { test } from "node:test";
import { Chat, textOf } from "./chat.js";
import { afternoon, FLUSHING, legacy, morning } from "./morning.js";
import { MANUAL, recall, work } from "./samples.js";

test("a locked archive blocks no reply, and catches up when it is free", async () => {
  const chat = new Chat();
  await chat.say("first words");
  const other = new DatabaseSync(join(chat.stateDir, "session-index/archive.sqlite"));
  other.exec("BEGIN IMMEDIATE");
  await chat.say("the toner is in the cupboard");
  assert.match(textOf((await chat.say("where?")).history), /toner is in the cupboard/);
  other.close();
  await chat.say("ok");
  assert.match(await recall(chat, { query: "toner" }), /the toner is in the cupboard/);
});

test("eight chats at once each keep their own rules and words", async () => {
  const { stateDir, workspaceDir } = new Chat();
  const fruits = ["apple", "cherry", "damson", "guava", "lemon", "mango", "papaya", "quince"];
  const play = async (fruit) => {
    const sessionKey = `agent:main:telegram:group:${fruit}`;
    const chat = new Chat({ stateDir, workspaceDir, sessionKey, settings: MANUAL });
    await chat.say(`Never sell the ${fruit} harvest.`);
    await work(chat, 3, 2000);
    assert.equal((await chat.compact()).type, "compacted");
    for (const text of [chat.cuts[0].summary, await recall(chat, { query: "harvest" })]) {
      assert.deepEqual(
        fruits.filter((name) => text.includes(`${name} harvest`)),
        [fruit],
      );
    }
    assert.deepEqual(chat.faults, []);
  };
  await Promise.all(fruits.map(play));
});

test("messages that the host appends again under new ids count once, and keep their numbers", async () => {
  const play = async (copied) => {
    const chat = new Chat({ settings: FLUSHING });
    await morning(chat);
    await chat.say("ok");
    const { transcript } = chat;
    const copies = transcript.branch.splice(transcript.branch.length - copied);
    for (const entry of copies) transcript.append(Date.parse(entry.timestamp), entry);
    transcript.append(chat.now, { type: "leaf", targetId: transcript.branch.at(-1).id });
    transcript.branch.pop();
    await afternoon(chat);
    return { faults: chat.faults, ...(await legacy(chat)) };
  };
  const undisturbed = await play(0);
  for (const copied of [1, 6, 13]) assert.deepEqual(await play(copied), undisturbed);
});

test("the host's values may nest without end", async () => {
  const chat = new Chat();
  await chat.say("Never push to main.");
  await work(chat, 2, 2000);
  await chat.compact();
  await chat.say("ok");
  const cyclic = { type: "message" };
  Object.assign(cyclic, { message: cyclic, provenance: [cyclic, cyclic], details: { result: cyclic } });
  const deep = Array.from({ length: 100_000 }).reduce((inner) => ({ inner }), {});
  const calling = (args) => ({
    role: "assistant",
    content: [{ type: "toolCall", name: "x", arguments: args }],
  });

  const messages = [{ role: "compactionSummary", summary: "index" }, cyclic, calling(cyclic), calling(deep)];
  assert.equal((await chat.send([{ type: "assemble", messages }])).slots.at(-1).index, messages.length);
  assert.deepEqual(chat.faults, []);
  assert.match(await recall(chat, deep), /nested more than 128 deep/);
});
