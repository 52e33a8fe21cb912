/** @file Several projects in one chat, and the owner's rules for all of them. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Chat, textOf } from "./chat.js";
import { beside, edit, GUEST, holders, OWNER, projectText, rule, shown, tell, wrote } from "./owner.js";
import { exec } from "./samples.js";

const PNPM = "Always use pnpm in this repository.";
const YARN = "Always use yarn in this repository.";
const PORTUGUESE = "Always answer in Portuguese.";

/** A chat that has worked in `default`, and is now at work in `shop`. */
async function inShop(options) {
  const chat = new Chat(options);
  await chat.say(`Add refunds to the billing service. ${PNPM}`, wrote("refund.ts"));
  await chat.command("pin Billing stays on Node 20");
  await chat.command("project shop");
  await chat.say(`Add coupons to the web shop's basket. ${YARN}`, wrote("coupon.ts"));
  return chat;
}
const BILLING = /pnpm|refund|Node 20/;
const SHOP = /yarn|coupon/;
const rebuild = (chat) =>
  holders('"cursor"', chat.stateDir)
    .filter((path) => path.endsWith("ledger.json"))
    .forEach((path) => void rmSync(path));

describe("projects are apart", () => {
  test("a switch parks all that was said, and switching back brings it back, with no /new", async () => {
    const chat = await inShop();
    assert.doesNotMatch(await shown(chat), BILLING);
    await chat.command("project default");
    for (const _ of ["the turn of the cut", "the next"]) {
      const text = await shown(chat);
      for (const said of [/project default/, /Add refunds/, /pnpm/, /refund\.ts/, /Node 20/])
        assert.match(text, said);
      assert.doesNotMatch(text, SHOP);
    }
    assert.doesNotMatch(projectText(chat), SHOP);
    assert.doesNotMatch(projectText(chat, "shop"), BILLING);
    assert.deepEqual([chat.cuts.length, chat.faults], [2, []]);
  });

  test("a rebuild, a restart, a /compact and a rewind across the switch mix nothing", async () => {
    const chat = await inShop();
    await chat.command("project default");
    const before = await chat.command("show");
    rebuild(chat);
    chat.restart();
    assert.equal(await chat.command("show"), before);
    await chat.compact();
    assert.doesNotMatch(await shown(chat), SHOP);
    chat.rewind(7);
    await tell(chat, "Never log card numbers.");
    await chat.reset();
    assert.match(projectText(chat), /card numbers/);
    assert.doesNotMatch(projectText(chat, "shop"), /card numbers/);
  });

  test("a switch moves no other chat, and a chat of release 0.1.0 keeps the workspace's choice", async () => {
    const chat = await rule(new Chat(), PNPM);
    const [records] = readdirSync(join(chat.stateDir, "session-index/workspaces"));
    writeFileSync(
      join(chat.stateDir, "session-index/workspaces", records, "active.json"),
      '{"version":1,"data":{"name":"shop"}}',
    );
    const other = beside(chat, "agent:main:other");
    assert.match(await other.command("status"), /Project: shop/);
    await chat.command("project garden");
    await rule(other, YARN);
    assert.match(projectText(chat, "shop"), /yarn/);
    assert.match(await chat.command("status"), /Project: garden/);
  });

  test("the editor files what it reads late under the project in which it was said", async () => {
    const chat = await inShop();
    const briefs = await edit(
      chat,
      (prompt, at) =>
        `::DECISIONS{ ::ITEM{id:E${at}|desc:Add ${prompt.match(/refunds|coupons/)[0]} first|at:m${at}} }`,
    );
    assert.deepEqual(
      briefs.map((brief) => [BILLING.test(brief), SHOP.test(brief)]),
      [
        [true, false],
        [false, true],
      ],
    );
    assert.doesNotMatch(await chat.command("show"), BILLING);
    await chat.command("project default");
    assert.match(await chat.command("show"), /✎ E1 Add refunds first/);
  });

  test("a strike touches one project, and can be undone", async () => {
    const chat = await inShop();
    await tell(chat, PNPM);
    assert.match(await chat.command("unpin R2"), /in project shop.*pnpm.*\/index pin R2$/s);
    await chat.command("project default");
    assert.match(await chat.command("preview"), /pnpm/);

    await chat.reset();
    const other = beside(chat, "agent:main:other");
    const before = projectText(chat);
    for (const [id, words] of [
      ["PR1", /pnpm/],
      ["PR2", /Node 20/],
    ]) {
      await other.command(`unpin ${id}`);
      assert.doesNotMatch(projectText(chat), words);
      assert.match(await other.command(`pin ${id}`), /^Brought back:\n• /);
    }
    assert.deepEqual(projectText(chat).split("\n").sort(), before.split("\n").sort());
  });

  test("forget reaches a parked project, a struck line and the rules for everywhere", async () => {
    const chat = await inShop();
    await chat.command("pin Quorvath gets no coupons");
    await chat.command("unpin R1002");
    await tell(chat, "Never mention Quorvath to anyone.");
    await chat.command("move R2");
    await chat.command("project default");
    await chat.command("forget Quorvath confirm");
    assert.deepEqual(holders("Quorvath", chat.stateDir, chat.workspaceDir), []);
    await chat.command("project shop");
    assert.match(await shown(chat), /yarn/);
  });

  test("a listed group's topics each choose a project, and any other group is told how", async () => {
    const group = "agent:main:telegram:group:-1";
    const chat = await rule(new Chat({ settings: { projectChats: [group] } }), PNPM);
    const [one, two] = [1, 2].map((topic) => beside(chat, `${group}:topic:${topic}`));
    await two.command("project shop", OWNER);
    await rule(two, YARN, OWNER);
    assert.deepEqual(
      [await shown(one, OWNER), await shown(two, OWNER)].map((text) => text.match(/pnpm|yarn/g)),
      [["pnpm"], ["yarn"]],
    );
    assert.match(await two.command("project archive shop", OWNER), /owner's own chat/);
    assert.match(
      await beside(chat, `${group}0:topic:1`).command("project shop", OWNER),
      /add "agent:main:telegram:group:-10" to/,
    );
  });
});

describe("a rule for everywhere", () => {
  test("stays where it was said until it is moved, and one command moves it either way", async () => {
    const chat = await inShop();
    await tell(chat, PORTUGUESE);
    const other = beside(chat, "agent:main:other");
    assert.doesNotMatch(await other.command("preview"), /Portuguese/);
    assert.match(await chat.command("move R2"), /in all your projects.* as OR1/);
    assert.match(await shown(other), /id:OR1\|desc:Always answer in Portuguese.*scope:everywhere/);
    assert.doesNotMatch(projectText(chat, "shop"), /Portuguese/);
    assert.doesNotMatch(await shown(beside(chat, "agent:main:telegram:group:-1"), GUEST), /Portuguese/);

    assert.match(await chat.command("move OR1"), /in project shop alone/);
    assert.doesNotMatch(await other.command("preview"), /Portuguese/);
    assert.match(await chat.command("preview"), /Portuguese/);
  });

  test("is proposed by the editor, and the owner's word outlasts that", async () => {
    const chat = new Chat();
    await tell(chat, PORTUGUESE);
    await tell(chat, PNPM);
    await edit(chat, () => `::RULES{ ::ITEM{id:R1|desc:${PORTUGUESE}|scope:everywhere|at:m1} }`);
    await chat.command("project shop");
    assert.deepEqual((await shown(chat)).match(/Portuguese|pnpm/g), ["Portuguese"]);
    await chat.command("move OR1");
    await chat.command("project default");
    await chat.reset();
    await chat.command("project garden");
    assert.doesNotMatch(await shown(chat), /Portuguese/);
  });

  test("outlives a strike in one project and work in another, and ends where it is lifted", async () => {
    const chat = new Chat();
    await tell(chat, "Never deploy on a Friday.");
    await chat.command("move R1");
    await chat.command("unpin R1");
    await chat.reset();
    assert.doesNotMatch(await chat.command("preview"), /Friday/);
    await chat.command("project shop");
    await rule(chat, YARN);
    assert.match(await chat.command("preview"), /Friday/);
    await rule(chat, "You can now deploy on a Friday.");
    assert.doesNotMatch(await chat.command("preview"), /Friday/);
  });
});

describe("managing projects", () => {
  test("no slip starts one, and a name may be in any script", async () => {
    const chat = await inShop();
    for (const typed of [
      "shpo",
      "sho",
      "delete shop",
      "apagar shop",
      "delete",
      "lsit",
      "archive",
      "rename shpo store",
      "a/b",
      "nul",
    ]) {
      assert.doesNotMatch(await chat.command(`project ${typed}`), /^Started|is now/, typed);
    }
    assert.deepEqual(readdirSync(join(chat.workspaceDir, "index")), ["PROJECT_INDEX.md", "shop"]);
    for (const typed of ["हिन्दी", "โครงการใหม่", "特训营", "می‌خواهم", "new shop2", "new Garden shed"]) {
      assert.match(await chat.command(`project ${typed}`), /^Started/, typed);
    }
    assert.match(await chat.command("project garden  SHED"), /^Switched to project Garden shed/);
  });

  test("a new name keeps the lines, the strikes and every chat in it", async () => {
    const chat = await inShop();
    const other = beside(chat, "agent:main:other");
    assert.equal(await chat.command("project rename default to billing"), "Project default is now billing.");
    await chat.command("project rename store");
    assert.match(await chat.command("project rename billing"), /There is a project billing already/);
    assert.deepEqual(readdirSync(join(chat.workspaceDir, "index")), ["billing", "store"]);
    assert.match(await shown(other), /name:billing.*pnpm/s);
    await rule(
      other,
      "You can now use something other than pnpm in this repository, no need to always use pnpm.",
    );
    assert.match(await shown(chat), SHOP);
    await chat.command("project new shop");
    assert.doesNotMatch(await shown(chat), /pnpm|yarn/);
    await chat.command("project default");
    assert.doesNotMatch(await shown(chat), /pnpm|yarn/);
    assert.deepEqual(chat.faults, []);
  });

  test("an archived project's chats leave it, and its name brings it back whole", async () => {
    const chat = await inShop();
    const other = beside(chat, "agent:main:other");
    await other.command("project archive shop");
    assert.match(await chat.command("project"), /• default \(in use\)\nArchived: shop/);
    assert.doesNotMatch(await shown(chat), SHOP);
    await other.command("project shop");
    assert.match(await shown(other), /yarn.*coupon/s);
    assert.doesNotMatch(await chat.command("project"), /Archived/);
  });

  test("choices that can't be read are never written over", async () => {
    const chat = await inShop();
    const path = join(chat.stateDir, "session-index/choices.json");
    writeFileSync(path, "{");
    assert.match(await chat.command("project default"), /choices\.json can't be read: it is damaged/);
    assert.equal(readFileSync(path, "utf8"), "{");
  });
});

describe("enough to take over from", () => {
  async function atWork() {
    const chat = new Chat();
    await chat.say("Add idempotency keys to the refunds API of the billing service.", {
      calls: [
        exec("cd /srv/billing && git switch -c keys", "Switched to a new branch 'keys'"),
        { name: "edit", args: { path: "/tmp/billing/refunds.ts", oldText: "a", newText: "b" } },
        exec("git -C /srv/billing commit -am 'Add keys'", "[keys 1a2b3c4] Add keys"),
        { name: "exec", args: { command: "git status", workdir: "/srv/shop" }, result: "On branch keys" },
      ],
      reply:
        "Added the check. Next I'll store the keys somewhere durable. Should the keys be stored in Redis?",
    });
    await chat.say("Yes, Redis with a 24h TTL", {
      calls: [{ ...exec("pnpm test", "FAIL a duplicate refund is charged twice"), isError: true }],
      reply:
        "One test fails. Next I'll fix the race in the refund handler. The disk is nearly full; shall I prune docker images?",
    });
    await chat.say("yes", { reply: "Will do." });
    return chat;
  }

  test("a new session gets where things stand, with no /new before it, and preview is that text", async () => {
    const chat = await atWork();
    const preview = await chat.command("preview");
    assert.equal(await shown(beside(chat, "agent:main:other")), preview);
    const lines = [
      "Add idempotency keys",
      "keys in /srv/billing",
      "keys in /srv/shop",
      "commit 1a2b3c4",
      "/tmp/billing/refunds.ts",
      "Redis with a 24h TTL",
      "charged twice",
      "fix the race",
    ];
    for (const words of lines) assert.match(preview, new RegExp(`${words}.*on:2026-05-04`));
    assert.doesNotMatch(preview, /docker/);
    assert.equal(await chat.command("preview", GUEST), "Only the owner can do that.");
  });

  test("another chat's work ends the failure, the branch and the file", async () => {
    const other = beside(await atWork(), "agent:main:other");
    await other.say("Tidy up and go back to the main branch of billing", {
      calls: [
        exec("pnpm test", "12 passed"),
        exec("rm /tmp/billing/refunds.ts", ""),
        exec("git -C /srv/billing switch main", "Switched to branch 'main'"),
      ],
    });
    const preview = await other.command("preview");
    assert.deepEqual(preview.match(/\w+ in \/srv\/\w+/g), ["keys in /srv/shop", "main in /srv/billing"]);
    assert.doesNotMatch(preview, /charged twice|refunds\.ts|passed/);
  });

  test("recall covers the owner's chats, this project first, and is promised only where it reaches", async () => {
    const chat = await inShop();
    await tell(chat, "The staging cache here is Redis.");
    const billing = beside(chat, "agent:main:billing");
    await tell(billing, "Redis keys expire after 24 hours, Redis is the staging cache.");
    await tell(beside(chat, "agent:main:telegram:direct:7"), "My Redis staging cache is my secret.", GUEST);
    const found = await chat.command("recall Redis staging cache");
    assert.match(found, /cache here.*billing.*another project\nRedis keys/s);
    assert.doesNotMatch(found, /secret/);

    assert.match(await shown(beside(chat, "agent:main:new")), /raw history is there/);
    for (const key of ["agent:ops:main", "agent:main:dashboard:incognito-1"]) {
      assert.doesNotMatch(
        textOf((await beside(chat, key).say("Hello")).history).match(/pnpm.*/s)[0],
        /index_recall/,
      );
    }
  });
});
