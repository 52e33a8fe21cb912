/** Buttons, pages and languages in `/index`. That Telegram carries them is for `tests/gateway/telegram.test.js`. */

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { press, STALE } from "./buttons.js";
import { Chat } from "./chat.js";

const GUEST = { id: "7", channel: "telegram" };
const RULE = "Never email the landlord without asking me.";

async function told(...texts) {
  const chat = new Chat();
  for (const text of texts) await chat.say(text);
  return chat;
}

describe("buttons", () => {
  test("strike a line and bring it back, and each does so once", async () => {
    const chat = await told(RULE);
    const lines = await press(chat, await chat.reply(""), "Strike a line");
    const struck = await press(chat, lines, "Never email");
    assert.doesNotMatch(await chat.command("show"), /landlord/);
    assert.match((await press(chat, lines, "Never email")).text, STALE);

    assert.match((await press(chat, struck, "Undo")).text, /Brought back.*landlord/s);
    assert.match((await press(chat, struck, "Undo")).text, STALE);
    assert.equal(await chat.command("show"), `Rules\n• R1 ${RULE}`);
  });

  test("do not strike the line that has their id in another project", async () => {
    const chat = await told(RULE);
    const lines = await chat.reply("unpin");
    await chat.command("project garden");
    await chat.say("Never water the roses at noon.");
    assert.match((await press(chat, lines, "Never email")).text, STALE);
    assert.match(await chat.command("show"), /roses/);
  });

  test("confirm only the last preview of a forget, and hold none of its words", async () => {
    const chat = await told("The door code is Quorvath.", "The cat is called Brindlemere.");
    const [first, second] = [await chat.reply("forget Quorvath"), await chat.reply("forget Brindlemere")];
    assert.doesNotMatch(JSON.stringify(second.buttons), /Brindlemere/i);
    assert.match((await press(chat, first, "Forget")).text, STALE);
    assert.match((await press(chat, second, "Forget")).text, /^Forgotten/);
    assert.match(await chat.command("recall Quorvath"), /door code/);
    assert.match(await chat.command("recall Brindlemere"), /^Nothing/);

    await chat.say("The new cat is called Brindlemere too.");
    assert.match((await press(chat, second, "Forget")).text, STALE);
  });

  test("turn the pages of a long index, of its lines and of a message, and skip nothing", async () => {
    const chat = new Chat({ settings: { budget: 6000 } });
    const rules = Array.from(
      { length: 60 },
      (_, n) => `Keep crate ${n} of the shipment in the dry corner of the north shed.`,
    );
    for (const rule of rules) await chat.command(`pin ${rule}`);
    await chat.say(rules.join(" ").replaceAll("Keep", "We kept"));
    const whole = async (typed, onward) => {
      const pages = [await chat.reply(typed)];
      while (JSON.stringify(pages.at(-1).buttons).includes(onward))
        pages.push(await press(chat, pages.at(-1), onward));
      assert.ok(pages.length > 1 && pages.every(({ text }) => text.length <= 4000));
      return pages.map(({ text }) => text);
    };
    for (const typed of ["show", "unpin"]) {
      const text = (await whole(typed, "›")).join("\n");
      assert.deepEqual(
        rules.filter((rule) => !text.includes(rule)),
        [],
      );
    }
    const parts = (await whole("recall m121", "Read on")).map((text) => text.replace(/^.*\n|…$/g, ""));
    assert.equal(parts.join(""), rules.join(" ").replaceAll("Keep", "We kept"));
    assert.equal(await chat.command("show 2"), (await press(chat, await chat.reply("show"), "›")).text);
  });

  test("switch to a project, and start none that has since been renamed", async () => {
    const chat = await told(RULE);
    await chat.command("project garden");
    await press(chat, await chat.reply("project"), "default");
    const list = await chat.reply("project");
    assert.match(list.text, /default \(in use\)/);
    await chat.command("project rename garden yard");
    assert.match((await press(chat, list, "garden")).text, STALE);
  });

  test("do for a guest only what the guest could type", async () => {
    const chat = await told(RULE);
    await chat.command("project garden");
    await chat.command("project default");
    const offers = [
      [await chat.reply(""), "Show"],
      [await chat.reply("unpin"), "Never email"],
      [await chat.reply("recall landlord"), "m1"],
      [await chat.reply("project"), "garden"],
      [await chat.reply("forget landlord"), "Forget"],
    ];
    for (const [reply, label] of offers) {
      assert.equal((await press(chat, reply, label, GUEST)).text, "Only the owner can do that.");
    }
    assert.deepEqual(
      (await chat.reply("", GUEST)).buttons.flat().map(({ label }) => label),
      ["Details", "Help"],
    );
  });
});

describe("the language of replies", () => {
  test("is the one that the owner writes in, also in a chat where they have yet to", async () => {
    const chat = await told("Nunca mande e-mail ao senhorio sem falar com a Marta.");
    assert.match(await chat.command("status"), /^Histórico: \d+ tokens, cortado no máximo em 20\.000\n/);
    const group = new Chat({ sessionKey: "agent:main:telegram:group:-1", stateDir: chat.stateDir });
    await group.say("What is the state of the roof?", { sender: GUEST });
    assert.equal(await group.command("fresh", GUEST), "Só o dono pode fazer isso.");

    for (const text of ["请帮我检查一下合同。", "以后不要给房东发邮件。"]) await chat.say(text);
    assert.match(await chat.command("help"), /^\/index status: 当前大小/);
    assert.match(await chat.command("recall m999"), /^没有 m999/);
  });

  test("follows the setting first, and the agent is still answered in English", async () => {
    const chat = new Chat({ settings: { language: "zh" } });
    await chat.say(RULE);
    assert.equal(await chat.command("show"), `规则\n• R1 ${RULE}`);
    assert.match(await chat.tool("index_recall", { ref: "m999" }), /^There is no m999/);
    chat.settings = { language: "fr" };
    assert.match(await chat.command(""), /setting `language` must be auto, en, pt or zh/);
  });
});
