/** @file What the page is given to draw. That a browser draws it is for `tests/gateway/page.test.js`. */

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Chat } from "./chat.js";
import { answerTo, lineOn, longTalk } from "./long-talk.js";
import { beside, holders } from "./owner.js";
import { exec, MANUAL, work } from "./samples.js";

const RULE = "Never push to main.";

async function used() {
  const chat = new Chat({ settings: MANUAL });
  chat.hostConfig = { workspaces: { main: chat.workspaceDir } };
  await chat.say(`${RULE} The deploy has password=Tr0ub4dor9xq`);
  await chat.say("Commit it", { calls: [exec("git commit -m tidy", "[main 3f2a91c] tidy")] });
  await chat.command("pin The office shuts at six");
  return chat;
}

const view = (chat, parameters = {}) => chat.events().page(parameters);
const chatView = async (chat) => (await view(chat, { chat: chat.sessionKey })).chat;

test("each line says whose words it is, and has its source, masked", async () => {
  const chat = await used();
  for (const [text, reply] of longTalk("apple")) await chat.say(text, { reply });
  await chat.edit((prompt) => answerTo({ prompt }));
  const shown = await chatView(chat);
  const line = (words) => shown.lines.find((line) => line.words.includes(words));
  const kinds = [RULE, "3f2a91c", lineOn("apple"), "shuts at six"].map((words) => line(words).kind);
  assert.deepEqual(kinds, ["quotation", "tool", "editor", "pin"]);
  assert.match(line(RULE).source.text, /^Never push to main. The deploy has password=/);
  assert.match(line(lineOn("apple")).source.text, /^The apple harvest/);
  assert.doesNotMatch(JSON.stringify(shown), /Tr0ub4dor9xq/);

  await chat.reset();
  const other = beside(chat, "agent:main:dashboard:b");
  await other.say("Hello");
  const { lines } = await view(chat, { agent: "main", project: "default" });
  const edited = lines.find(({ words }) => words === lineOn("apple"));
  assert.deepEqual([edited.kind, edited.source.chat], ["editor", chat.sessionKey]);
});

test("what the editor closed is listed, and its cost is taken from the saving", async () => {
  const chat = await used();
  for (const [text, reply] of longTalk("apple")) await chat.say(text, { reply });
  await chat.edit((prompt) => answerTo({ prompt }));
  for (const [text, reply] of longTalk("pear")) await chat.say(text, { reply });
  await chat.edit((prompt) => {
    const at = prompt.match(/^(m\d+) owner: .*The pear/m)[1];
    return answerTo({ prompt }).replace(/\}$/, `::CLOSED{\n::ITEM{id:E1|at:${at}}\n}\n}`);
  });
  const { closed, summary } = await chatView(chat);
  assert.deepEqual(
    closed.map(({ words }) => words),
    [lineOn("apple")],
  );
  const { costs, editor, net } = summary.savings;
  assert.ok(editor > 2000, `${editor}`);
  assert.equal(net, costs.stock - costs.plugin - editor);
});

test("the turns show a cut, what it removed, and a saving once it has repaid itself", async () => {
  const chat = await used();
  await work(chat, 10, 3000);
  assert.ok((await chatView(chat)).summary.savings.net < 0);
  await chat.compact();
  await work(chat, 20, 100);
  const { turns, lastCut, summary } = await chatView(chat);
  assert.equal(turns.length, 32);
  const [[, , history, stock]] = turns.filter((turn) => turn[4]);
  assert.ok(turns[12][4] && history < 3000 && stock > 25_000, `${turns[12]}`);
  assert.equal(lastCut.exchanges, 6);
  assert.match(lastCut.prompts[0].text, /^Never push/);
  assert.ok(summary.savings.net > 0);
});

test("the overview has every chat but an incognito one, the projects, and the files against their limits", async () => {
  const chat = await used();
  writeFileSync(join(chat.workspaceDir, "AGENTS.md"), "word ".repeat(5000));
  await chat.command("project new garden");
  await beside(chat, "agent:main:telegram:group:1").say("Hello all");
  await beside(chat, "agent:main:dashboard:incognito-1").say("Hello");
  const [{ chats, projects, files }] = (await view(chat)).agents;
  assert.deepEqual(chats.map(({ key, project }) => [key, project]).sort(), [
    ["agent:main:main", "garden"],
    ["agent:main:telegram:group:1", null],
  ]);
  assert.deepEqual(projects.map(({ name }) => name).sort(), ["default", "garden"]);
  assert.deepEqual(files[0], { name: "AGENTS.md", size: 24_999, limit: 20_000, isCut: true });
});

test("a search leads to the message, and an address that names nothing makes nothing", async () => {
  const chat = await used();
  const [hit] = (await view(chat, { q: 'deploy" OR' })).hits;
  assert.match((await view(chat, { chat: hit.chat, message: hit.name })).source.text, /^Never push/);
  assert.deepEqual((await view(chat, { q: "?!" })).hits, []);
  for (const parameters of [
    { chat: "../stray" },
    { agent: "main", project: "../stray" },
    { chat: hit.chat, message: "m999" },
  ]) {
    assert.equal((await view(chat, parameters)).status, 404);
  }
  assert.deepEqual(holders("stray", chat.stateDir, chat.workspaceDir), []);
});

test("a gateway with roles shows nobody the page", async () => {
  const chat = await used();
  chat.hostConfig.hasRoles = true;
  assert.equal((await view(chat, { chat: chat.sessionKey })).status, 403);
});
