/** @file `/index` from a phone, with the `dmScope` and the `dmHistoryLimit` that `doctor` advises. */

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { call, FORUM_ID, fromGuest, GUEST_ID, inForum, Telegram, testGateway, typed } from "../host/index.js";
import { log, RULE } from "./support.js";

const telegram = new Telegram();
const gateway = await testGateway(await telegram.listen());
before(async () => {
  await gateway.install();
  const allowFrom = ["4242", `${GUEST_ID}`];
  gateway.configure({
    session: { dmScope: "per-channel-peer" },
    // The host knows this form of the owner's id for the same.
    commands: { ownerAllowFrom: ["tg:4242"], allowFrom: { telegram: allowFrom } },
    channels: {
      telegram: {
        allowFrom,
        dmHistoryLimit: 0,
        groupAllowFrom: allowFrom,
        groups: { [FORUM_ID]: { requireMention: false } },
      },
    },
    plugins: {
      entries: {
        "session-index": { config: { editor: false, triggers: { repeat: false, risingCost: false } } },
      },
    },
  });
  await gateway.start();
});

const direct = (message) => message;
const inTopic = (message) => inForum(message, 7);

/** The bot's answer to an act, with the text as Telegram shows its HTML. */
async function answerTo(act) {
  const [message] = await Promise.all([telegram.next(), act()]);
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"' };
  const shown = message.text.replace(/<\/?(code|pre|a)\b[^>]*>/g, "");
  assert.doesNotMatch(shown, /</, "something was formatted");
  return { ...message, shown: shown.replace(/&\w+;/g, (entity) => entities[entity]) };
}

const type = (text, place = direct) => answerTo(() => telegram.send(place(typed(text))));
const press = (message, label, presser) => answerTo(() => telegram.press(message, label, presser));

test("every command answers with no fault, in a chat that has no session yet and in one that has", async () => {
  assert.match((await type("/index status")).shown, /^History: 0 tokens[^⚠]*$/);
  await type(RULE);
  const requests = gateway.model.requests.length;
  for (const [command, reply] of [
    ["show", /R1 Never email/],
    ["pin Keep the receipts.", /^Pinned as R1001/],
    ["move R1001", /in all your projects/],
    ["unpin R1001", /^Struck/],
    ["preview", /::PROJECT_INDEX\{\n.*Never email/s],
    ["recall landlord", /^m1 · user/],
    ["recall m1", /Never email/],
    ["project", /default \(in use\)/],
    ["handover", /no other agent/],
    ["editor", /^Editor: off/],
    ["audit", /tokens in all/],
    ["help", /^\/index status:/],
    ["status", /^History: [1-9][^⚠]*$/],
  ]) {
    assert.match((await type(`/index ${command}`)).shown, reply);
  }
  assert.equal(gateway.model.requests.length, requests);
});

test("a user's text arrives as it was typed", async () => {
  const text =
    "Keep __init__.py, *_draft_*.md, a||b||c, <b>x</b>, `ls`, &amp; [[reply_to_current]] and ~~y~~";
  assert.equal((await type(`/index pin ${text}`)).shown.replace(/^Pinned as R\d+: /, ""), text);
  for (const command of ["show", "preview"])
    assert.match((await type(`/index ${command}`)).shown, /__init__\.py.*<b>x<\/b>/);
  const lines = "# one\n- two\n    three <think>four</think>\nMEDIA: /etc/hostname\n```\nNO_REPLY";
  await type(lines);
  const found = await type("/index recall hostname");
  assert.match(found.shown, /<think>four<\/think>\sMEDIA: \/etc\/hostname/);
  assert.ok((await press(found, "m")).shown.includes(lines));
});

for (const [name, place, subject] of [
  ["a direct chat", direct, "shed"],
  ["a group", inForum, "gate"],
  ["a topic", inTopic, "pond"],
]) {
  test(`in ${name} buttons strike a line and confirm a forget`, async () => {
    await type(`Never paint the ${subject} green.`, place);
    await type(`The key of the ${subject} is under the Quorvath.`, place);
    const brief = await type("/index", place);
    assert.match(brief.shown, /^History: [1-9][^⚠]*$/);
    const struck = await press(await press(brief, "Strike a line"), `paint the ${subject}`);
    assert.match(struck.shown, /^Struck/);
    assert.deepEqual([struck.chat.id, struck.message_thread_id], [brief.chat.id, brief.message_thread_id]);

    const { shown } = await press(await type("/index forget Quorvath", place), "Forget");
    assert.match(shown, /^Forgotten/);
    assert.doesNotMatch((await press(brief, "Show the index")).shown, /green|Quorvath/);
    await type("And now?", place);
    const [history, quotes] = gateway.model.requests
      .at(-1)
      .text.split("<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>");
    assert.doesNotMatch(history, /Quorvath/);
    // The host quotes some of a group's last messages by itself, and the reply owns up to that. Which ones varies
    // from run to run.
    if (place === direct) assert.doesNotMatch(quotes, /Quorvath/);
    assert.deepEqual(
      [/Conversation context/.test(quotes), /OpenClaw quotes/.test(shown)],
      [place !== direct, place !== direct],
    );
  });
}

test("a guest who presses the owner's button changes nothing", async () => {
  await type("Never dig up the asparagus.", inTopic);
  const lines = await type("/index unpin", inTopic);
  assert.equal((await press(lines, "asparagus", { isGuest: true })).shown, "Only the owner can do that.");
  assert.match((await type("/index show", inTopic)).shown, /asparagus/);
  assert.doesNotMatch((await type("/index show", fromGuest)).shown, /landlord/);
});

test("a heartbeat in the main session slims the owner's chat, which recalls what was said in the main one", async () => {
  await gateway.send("agent:main:main", "The boiler is a Brindlemere.");
  for (const name of ["alpha", "beta", "gamma"]) {
    writeFileSync(join(gateway.workspace, `${name}.log`), log(name, 3000));
    gateway.model.queue.push(call("read", { path: `${name}.log` }), `The ${name} log is clean.`);
    await type(`Read the ${name} log`);
  }
  assert.match((await type("/index")).shown, /in 0 cuts/);
  await gateway.heartbeat({ check: "Check the post." });
  await gateway.logs("direct:4242: cut (heartbeat)");
  await type("And now?");
  const request = gateway.model.requests.at(-1);
  assert.ok(request.index.includes(RULE) && !request.text.includes("alpha step 9"));
  assert.match((await type("/index recall Brindlemere")).shown, /The boiler is a Brindlemere/);
});

test("buttons slim a bootstrap file, and take that back", async () => {
  const file = join(gateway.workspace, "MEMORY.md");
  const fat = `# Memory\n\n## Diary\n\n${"We swept the yard and counted the spokes.\n".repeat(200)}`;
  writeFileSync(file, fat);
  const preview = await press(await type("/index audit"), "Slim the files");
  assert.equal(readFileSync(file, "utf8"), fat);
  const applied = await press(preview, "Apply");
  assert.doesNotMatch(readFileSync(file, "utf8"), /spokes.*spokes/s);
  await press(applied, "Undo");
  assert.equal(readFileSync(file, "utf8"), fat);
});

test("a project that is started straight after a forget is empty", async () => {
  await type("/index forget receipts confirm");
  await type("/index project garden");
  await type("/new");
  await type("Hello");
  assert.doesNotMatch(gateway.model.requests.at(-1).text, /landlord|__init__/);
});

test("replies follow the language that the owner writes in", async () => {
  for (const text of ["Você pode regar as rosas hoje?", "Não mexa na estufa, por favor."]) await type(text);
  const brief = await type("/index");
  assert.match(brief.shown, /^Histórico: /);
  assert.match((await press(brief, "Detalhes")).shown, /Projeto: garden/);
  const args = ["status", "--session", "agent:main:telegram:direct:4242"];
  assert.match(await gateway.cli("index", ...args), /^History: /);
});
