import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { withModule } from "../../js-shim/module.js";
import { Chat, MINUTE } from "./chat.js";
import { beside, holders, projectPath, rule } from "./owner.js";
import { MANUAL, shown } from "./samples.js";

const TURNS = 30;

/** A chat whose window has some 1.5 MB, all of which has been read. */
async function bulky(crop) {
  const chat = new Chat({ settings: MANUAL });
  await chat.say("Never mention Dr Quorvath to my mother.");
  for (let turn = 0; turn < TURNS; turn++) {
    const id = `call-${turn}`;
    const call = { type: "toolCall", id, name: "read", arguments: { path: `${crop}-${turn}.csv` } };
    chat.append({ role: "user", content: `What does sheet ${turn} say of the ${crop} harvest?` });
    chat.append({ role: "assistant", content: [call] });
    chat.append({ role: "toolResult", toolCallId: id, content: `${crop},${turn},crates\n`.repeat(3000) });
    chat.append({ role: "assistant", content: `It lists ${turn} crates of ${crop}.` });
  }
  await chat.send([{ type: "sync" }]);
  return chat;
}

/** Compacts the chat, and runs `meanwhile` at each turn of the event loop. Returns the boundary. */
async function cut(chat, meanwhile = () => {}) {
  let timer = setImmediate(function tick() {
    meanwhile();
    timer = setImmediate(tick);
  });
  const verdict = await chat.compact().finally(() => clearImmediate(timer));
  assert.equal(verdict.type, "compacted");
  assert.deepEqual(chat.faults, []);
  const { summary, details } = chat.transcript.branch.findLast(({ type }) => type === "compaction");
  return { summary, details };
}

test("the event loop turns while a big window is converted, and no entry is converted twice", async () => {
  const chat = await bulky("quince");
  const window = chat.transcript.window.bind(chat.transcript);
  let converted = 0;
  const counted = (entry) => ({
    toJSON() {
      converted++;
      return entry;
    },
  });
  chat.transcript.window = () => window().map(counted);

  const seen = new Set();
  await cut(chat, () => seen.add(converted));
  assert.equal(converted, 2 + 4 * TURNS);
  assert.ok([...seen].filter((count) => count > 0 && count < converted).length >= 3, [...seen].join());
});

test("a cut comes to the same if the module is replaced between its slices", async () => {
  const replaced = await cut(await bulky("quince"), () => withModule((core) => core.__wbg_reset_state()));
  assert.deepEqual(replaced, await cut(await bulky("quince")));
});

test("two chats that are cut at once each get their own history", async () => {
  const alone = [await cut(await bulky("quince")), await cut(await bulky("medlar"))];
  const chats = [await bulky("quince"), await bulky("medlar")];
  assert.deepEqual(await Promise.all(chats.map((chat) => cut(chat))), alone);
});

test("the boundary is written in one slice, and the index files in the next", async () => {
  const chat = await bulky("quince");
  const hasBoundary = () => chat.transcript.branch.some(({ type }) => type === "compaction");
  const hasProject = () => existsSync(projectPath(chat));
  const stages = new Set();
  await cut(chat, () => stages.add(`${hasBoundary()} ${hasProject()}`));
  assert.ok(stages.has("true false") && hasProject(), [...stages].join());
});

test("a boundary that the host refuses is followed by no index file", async () => {
  const chat = await bulky("quince");
  chat.transcript.append = () => {
    throw new Error("fenced");
  };
  const verdict = await chat.send([{ type: "compact", trigger: "manual" }]);
  assert.deepEqual(verdict, { type: "fault", text: "session-index failed: fenced" });
  assert.ok(!existsSync(projectPath(chat)));
});

test("a cut is made without what another chat forgets between any two of its slices", async () => {
  for (let slice = 0, isOver = false; !isOver; slice++) {
    const chat = await bulky("quince");
    chat.wait(MINUTE);
    const other = beside(chat, "agent:main:second");
    let [ticks, forgetting, isInTime] = [0, undefined, false];
    const { summary } = await cut(chat, () => {
      if (ticks++ !== slice) return;
      isInTime = chat.cuts.length === 0;
      forgetting = other.command("forget Quorvath confirm");
      chat.wait(MINUTE);
    });
    isOver = !forgetting;
    assert.ok(!isOver || slice > 4, "the cut has too few slices");
    await (forgetting ?? other.command("forget Quorvath confirm"));
    assert.match(summary, /quince/, `slice ${slice}`);
    assert.equal(summary.includes("Quorvath"), !isInTime, `slice ${slice}`);
    assert.deepEqual(holders("Quorvath", chat.workspaceDir), [], `slice ${slice}`);
    assert.doesNotMatch(await shown(chat), /Quorvath/, `slice ${slice}`);
  }
});

test("an empty chat is not cut, whatever has been forgotten before", async () => {
  const earlier = await rule(new Chat(), "Never mention Dr Quorvath to my mother.");
  await earlier.command("forget Quorvath confirm");
  assert.equal((await beside(earlier, "agent:main:second").compact()).type, "skipped");
});
