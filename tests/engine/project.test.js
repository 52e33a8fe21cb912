import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { parse } from "../../js-shim/index.js";
import { tokensIn } from "../host/request.js";
import { Chat, MINUTE, textOf } from "./chat.js";
import { beside, holders } from "./owner.js";

const RULE = "Never deploy on a Friday.";
const PROJECT = "index/PROJECT_INDEX.md";
const OWNER = { isOwner: true, id: "1", name: "Ann", channel: "telegram" };
const GUEST = { isOwner: false, id: "2", name: "Bo", channel: "telegram" };

const read = (chat, path) => readFileSync(join(chat.workspaceDir, path), "utf8");
const project = (chat) => parse(read(chat, PROJECT)).indexes[0];
const seen = async (chat, sender) => textOf((await chat.say("Where are we?", { sender })).history);
const wrote = (path, reply) => ({ calls: [{ name: "write", args: { path, content: "x" } }], reply });

function loseLedger(chat) {
  rmSync(holders(`"cursor"`, chat.stateDir).find((path) => path.endsWith("ledger.json")));
}

function put(chat, path, text) {
  mkdirSync(dirname(join(chat.workspaceDir, path)), { recursive: true });
  writeFileSync(join(chat.workspaceDir, path), text);
}

async function started(options) {
  const chat = new Chat(options);
  await chat.say(
    `Build the ferry timetable site. ${RULE}`,
    wrote("site.html", "Wrote site.html. Next step: add the winter sailings table."),
  );
  return chat;
}

async function compact(chat) {
  await chat.say("Read the log", {
    calls: [{ name: "exec", args: { command: "cat log" }, result: "tide 4.2 m\n".repeat(600) }],
  });
  assert.equal((await chat.compact()).type, "compacted");
}

describe("promotion", () => {
  test("a rule given for one report never reaches the project", async () => {
    const chat = await started();
    await chat.say("For this report, use euros.");
    await compact(chat);
    assert.deepEqual(project(chat).rules, [
      { id: "PR1", desc: RULE, extra: [{ key: "on", value: "2026-05-04" }] },
    ]);
  });

  test("an unrelated errand leaves the project's goal", async () => {
    const chat = await started();
    await chat.reset();
    await chat.say(
      "Find me a plumber for the kitchen tap",
      wrote("plumbers.md", "Saved three plumbers in plumbers.md."),
    );
    await chat.reset();
    assert.match(project(chat).goal.primary, /ferry timetable/);
  });

  test("a goal that is called off leaves the project, even after a reset", async () => {
    const chat = await started();
    await chat.reset();
    assert.match(project(chat).goal.primary, /ferry timetable/);
    await chat.say("Scrap the ferry timetable.");
    await chat.reset();
    assert.equal(project(chat).goal.primary, undefined);
  });

  test("another agent's session supersedes, lifts and finishes", async () => {
    const first = await started();
    await first.say("Always keep the page under 200 kilobytes.");
    await first.reset();
    const second = beside(first, "agent:ops:main");
    await second.say("Always keep the page under 350 kilobytes.");
    await second.say("You can now deploy on a Friday.");
    await second.say("Add the winter sailings", wrote("winter.html", "Added the winter sailings table."));
    await second.reset();
    assert.deepEqual(
      project(first).rules.map(({ desc }) => desc),
      ["Always keep the page under 350 kilobytes."],
    );
    assert.deepEqual(project(first).next, []);
    await first.say("Hello");
    await first.reset();
    assert.equal(project(first).rules.length, 1);
  });

  test("eight chats that update it at once lose nothing", async () => {
    const first = new Chat();
    const things = ["anchors", "buoys", "cabins", "decks", "engines", "flags", "gangways", "hulls"];
    const chats = things.map((thing) => beside(first, `agent:${thing}:main`));
    await Promise.all(
      chats.map((chat, n) => chat.say(`Never repaint the ${things[n]}.`).then(() => compact(chat))),
    );
    assert.deepEqual(
      project(first)
        .rules.map(({ desc }) => desc)
        .sort(),
      things.map((thing) => `Never repaint the ${thing}.`),
    );
    assert.equal(new Set(project(first).rules.map(({ id }) => id)).size, 8);
  });

  test("it keeps to its budget, rules last", async () => {
    const chat = await started({ settings: { projectBudget: 150 } });
    for (let n = 0; n < 12; n += 1)
      await chat.say(`Write page ${n}`, wrote(`pages/route-${n}.html`, `Wrote route ${n}.`));
    await chat.reset();
    assert.ok(tokensIn(read(chat, PROJECT)) <= 165);
    assert.equal(project(chat).rules[0].desc, RULE);
  });

  test("/index project lists, starts and switches", async () => {
    const chat = await started();
    assert.match(await chat.command("project Garden"), /^Started project Garden/);
    await chat.say("Never water the tomatoes at noon.");
    await chat.reset();
    assert.deepEqual(
      parse(read(chat, "index/Garden/PROJECT_INDEX.md")).indexes[0].rules.map(({ desc }) => desc),
      ["Never water the tomatoes at noon."],
    );
    assert.match(await chat.command("project"), /• default\n• Garden \(in use\)/);
    assert.match(await chat.command("project default"), /^Switched/);
    await compact(chat);
    assert.deepEqual(
      project(chat).rules.map(({ desc }) => desc),
      [RULE],
    );
    assert.match(await chat.command("project ../../etc"), /name is a folder's/);
  });
});

describe("restoring", () => {
  test("the project, then the session with nothing said twice, then the files, then the hint", async () => {
    const chat = await started({ now: Date.now() - 10 * MINUTE });
    await chat.say("Write the styles", wrote("site.css", "Wrote site.css."));
    await chat.say("Write the script", wrote("site.js", "Wrote site.js."));
    for (const file of ["site.html", "site.css"]) put(chat, file, "x");
    utimesSync(join(chat.workspaceDir, "site.css"), 0, 0);
    await chat.reset();
    const text = await seen(chat);
    assert.match(
      text,
      /^Background.*::PROJECT_INDEX\{.*::SESSION_INDEX\{.*Files worth reading first.*index_recall.*\/index fresh/s,
    );
    assert.match(text, /- site\.js \(missing\)\n- site\.css\n- site\.html \(changed since\)\n/);
    assert.equal(text.split(RULE).length, 2);
  });

  test("a full session is restored in 3,000 tokens, and a chain of resets does not wear it down", async () => {
    const chat = await started({ settings: { budget: 5000 } });
    for (let n = 0; n < 80; n += 1) {
      await chat.say(
        `Never sail route ${n} past buoy b${n * 7} or lighthouse l${n * 3}.`,
        wrote(`routes/${n}.md`, `Saved route ${n} as k${n * 11}.`),
      );
    }
    const restores = [];
    for (let n = 0; n < 6; n += 1) {
      await chat.reset();
      restores.push(textOf((await chat.say("ok")).history.slice(0, 1)));
    }
    assert.ok(
      restores.every((text) => tokensIn(text) <= 3150 && text.includes(RULE)),
      `${restores.map(tokensIn)}`,
    );
    assert.ok(tokensIn(restores.at(-1)) > 0.95 * tokensIn(restores[0]));
  });

  test("a reset that fires no hook, then `continue`", async () => {
    const chat = await started();
    chat.transcript.append(chat.now, { type: "reset", reason: "idle" });
    assert.match(textOf((await chat.say("continue")).history), /ferry timetable.*winter sailings/s);
  });

  test("48 isolated heartbeats get no restore, grow nothing and leave the main index alone", async () => {
    const main = await started();
    await main.reset();
    const before = read(main, PROJECT);
    const beat = beside(main, "agent:main:main:heartbeat");
    const sizes = [];
    for (let n = 0; n < 48; n += 1) {
      beat.transcript.append(beat.now, { type: "reset", reason: "new" });
      assert.deepEqual((await beat.heartbeat()).history, []);
      sizes.push(
        readFileSync(holders(`"cursor"`, main.stateDir).find((path) => path.includes("heartbeat"))).length,
      );
    }
    assert.ok(sizes.at(-1) < sizes[1] + 40);
    assert.match(await beat.command("recall heartbeat poll"), /Nothing in the archive/);
    assert.equal(read(main, PROJECT), before);
  });

  test("`fresh` gives neither index, after a rebuild too, and the project stays for others", async () => {
    const chat = await started();
    await chat.command("pin Use metric units");
    await chat.command("fresh");
    await chat.reset();
    assert.doesNotMatch(await seen(chat), /_INDEX/);
    loseLedger(chat);
    await compact(chat);
    assert.doesNotMatch(await seen(chat), /Friday|metric|PROJECT_INDEX/);
    assert.match(await seen(beside(chat, "agent:ops:main")), /Friday/);
  });

  for (const [cause, reread] of Object.entries({
    "a rewind": (chat) => chat.rewind(1),
    "a forget": (chat) => chat.command("forget zebra crate confirm"),
    "the loss of its ledger": loseLedger,
  })) {
    const restoreAfterIt = async (chat) => {
      await chat.say(
        "Migrate the billing database. Never drop a table.",
        wrote("migrate.sql", "I wrote half."),
      );
      await chat.say("The locker code is zebra crate.");
      await reread(chat);
      return (await chat.say("Go on.")).history[0].summary;
    };

    test(`after ${cause}, the work in hand is not told as an earlier conversation's`, async () => {
      assert.equal(await restoreAfterIt(new Chat()), undefined);

      const afterNothing = new Chat();
      await afterNothing.reset();
      assert.equal(await restoreAfterIt(afterNothing), undefined);

      const afterWork = await started();
      await afterWork.reset();
      const afterAnother = beside(await started(), "agent:main:dashboard:1");
      for (const chat of [afterWork, afterAnother]) {
        const restore = await restoreAfterIt(chat);
        for (const earlier of [RULE, "ferry timetable", "site.html"])
          assert.ok(restore.includes(earlier), earlier);
        assert.doesNotMatch(restore, /migrate|half|drop a table|locker/i);
      }
    });
  }

  for (const [which, open] of Object.entries({
    "the first prompt": async () => new Chat(),
    "a prompt after a cut": async () => {
      const chat = await started();
      await compact(chat);
      return chat;
    },
  })) {
    test(`when ${which} is rewound and reworded, no chat is told its rule`, async () => {
      const chat = await open();
      await chat.say("Always answer in French.");
      assert.match(await seen(beside(chat, "agent:main:dashboard:1")), /French/);
      chat.rewind(1);
      assert.doesNotMatch(textOf((await chat.say("Never use tabs.")).history), /French/);
      const other = await seen(beside(chat, "agent:main:dashboard:2"));
      assert.match(other, /Never use tabs/);
      assert.doesNotMatch(other, /French/);
      assert.deepEqual(chat.faults, []);
    });
  }

  test("a rewind takes its rule out of both indexes", async () => {
    const chat = await started();
    await chat.say("Always answer in French.");
    await chat.command("project default");
    assert.match(read(chat, PROJECT), /French/);
    chat.rewind(2);
    await compact(chat);
    assert.doesNotMatch(
      (await seen(chat)) + read(chat, PROJECT) + (await chat.command("recall French")),
      /French/,
    );
  });
});

describe("files edited by hand", () => {
  test("a written rule stays before a later one, a deleted line stays deleted, and prose is kept", async () => {
    const chat = await started();
    await chat.reset();
    const edited = read(chat, PROJECT)
      .replace(RULE, "Always keep the page under 90 kilobytes.")
      .replace(/::FILE\{path:site.html.*\n/, "");
    put(chat, PROJECT, `# Ferries\n\n${edited}\nMy notes.\n`);
    await chat.say(`Always keep the page under 500 kilobytes.`, wrote("site.html", "Wrote site.html."));
    await chat.say("Write the map", wrote("map.html", "Wrote map.html."));
    await chat.reset();
    assert.deepEqual(
      project(chat).rules.map(({ desc }) => desc),
      ["Always keep the page under 90 kilobytes.", "Always keep the page under 500 kilobytes."],
    );
    assert.deepEqual(
      project(chat).artifacts.map(({ path }) => path),
      ["map.html"],
    );
    assert.match(read(chat, PROJECT), /^# Ferries\n.*My notes\.\n$/s);
  });

  test("the same goes for the session's file", async () => {
    const chat = await started({ sessionKey: "agent:main:telegram:group:-1" });
    await compact(chat);
    const file = holders("::SESSION_INDEX", chat.stateDir).find((path) => path.endsWith("SESSION_INDEX.md"));
    writeFileSync(
      file,
      readFileSync(file, "utf8")
        .replace(RULE, "Deploy only on Mondays.")
        .replace(/::GOAL\{.*/, "::GOAL{primary:Launch by June}"),
    );
    for (const _ of [1, 2]) {
      await compact(chat);
      const [index] = parse(chat.cuts.at(-1).summary).indexes;
      assert.deepEqual(
        [index.goal.primary, ...index.rules.map(({ desc }) => desc)],
        ["Launch by June", "Deploy only on Mondays."],
      );
    }
  });

  test("a damaged file keeps its readable items, is backed up and is reported with line and column", async () => {
    const chat = await started();
    const damaged =
      '::PROJECT_INDEX{\n::FACTS{\n::ITEM{key:port|value:"Oban\n::ITEM{key:fleet|value:3 ships}\n}\n}\n';
    put(chat, PROJECT, damaged);
    assert.match(await chat.command("status"), /index\/PROJECT_INDEX\.md:3:\d+: /);
    await chat.reset();
    assert.ok(project(chat).facts.some(({ value }) => value === "3 ships"));
    assert.deepEqual(
      holders(damaged, chat.workspaceDir).map((path) => path.includes(".damaged-")),
      [true],
    );
  });

  test("a file from Windows or from a crash keeps its lines, and one in Latin-1 is never overwritten", async () => {
    const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    for (const [save, shape] of [
      [windows, /^\uFEFF(.*\r\n)+$/],
      [(text) => Buffer.from(windows(text), "utf16le"), /^\uFEFF(.*\r\n)+$/],
      [(text) => `${text}\0\0\0`, /\}\n$/],
    ]) {
      const chat = await started();
      await chat.reset();
      put(chat, PROJECT, save(read(chat, PROJECT)));
      await chat.say("Always print the tides.");
      await chat.reset();
      assert.match(read(chat, PROJECT), shape);
      assert.deepEqual([project(chat).rules.length, chat.faults], [2, []]);
    }

    const chat = await started();
    put(chat, PROJECT, Buffer.from("::PROJECT_INDEX{\n::GOAL{primary:café menu}\n}", "latin1"));
    await chat.reset();
    assert.match(await chat.command("status"), /PROJECT_INDEX\.md: line 2 is not UTF-8/);
    assert.match(read(chat, PROJECT), /caf\uFFFD menu/);
  });

  test("a file that a crash emptied strikes nothing", async () => {
    const chat = await started();
    await chat.reset();
    put(chat, PROJECT, "");
    await chat.say(RULE);
    await chat.reset();
    assert.equal(project(chat).rules[0].desc, RULE);
  });

  test("a session's file in UTF-16 is reported", async () => {
    const chat = await started();
    await compact(chat);
    const file = holders("::SESSION_INDEX", chat.stateDir).find((path) => path.endsWith("SESSION_INDEX.md"));
    writeFileSync(file, `\uFEFF${readFileSync(file, "utf8")}`, "utf16le");
    await compact(chat);
    assert.match(chat.faults[0], /SESSION_INDEX\.md: .*UTF-16/);
  });

  test("an index in the protocol's format is adopted, and outlasts the archive", async () => {
    const chat = new Chat();
    put(
      chat,
      PROJECT,
      "::PROJECT_INDEX{ ::META{name:特训营|updated:2026-05-08} ::GOAL{primary:完成 PDF} ::DECISIONS{ ::ITEM{id:PD1|desc:不用 LaTeX} } }",
    );
    assert.match(await seen(chat), /完成 PDF.*不用 LaTeX/s);
    await chat.command("pin Use metric units");
    rmSync(join(chat.stateDir, "session-index/archive.sqlite"));
    chat.restart();
    await chat.reset();
    assert.match(await seen(chat), /name:特训营.*完成 PDF.*Use metric units.*PD1/s);
    assert.deepEqual(chat.faults, []);
  });
});

describe("the memory flush", () => {
  const options = { settings: { memoryFlush: true } };

  test("appends each new line once, after the user's own, and marks where things stand", async () => {
    const chat = await started(options);
    put(chat, "memory/2026-05-04.md", "# Monday\nMine.");
    await compact(chat);
    await chat.say("Always show times in 24-hour form.");
    await compact(chat);
    const note = read(chat, "memory/2026-05-04.md");
    assert.match(note, /^# Monday\nMine\.\n\n## From the session index\n/);
    for (const once of [RULE, "24-hour", "## From"]) assert.equal(note.split(once).length, 2);
    assert.match(
      read(chat, "memory/conversation-state.md"),
      /Next step: .*winter sailings.*\n- Index: index\/PROJECT_INDEX\.md/,
    );
  });

  test("never overwrites the user's file, and is off by default and in a group", async () => {
    const chat = await started(options);
    put(chat, "memory/conversation-state.md", "Mine.");
    await compact(chat);
    assert.equal(read(chat, "memory/conversation-state.md"), "Mine.");
    for (const other of [
      await started(),
      await started({ ...options, sessionKey: "agent:main:telegram:group:-1" }),
    ]) {
      await compact(other);
      assert.ok(!existsSync(join(other.workspaceDir, "memory")));
    }
  });
});

describe("scope", () => {
  const OTHERS = ["telegram:group:-1", "telegram:direct:2", "subagent:s1", "cron:j:run:r1"].map(
    (rest) => `agent:main:${rest}`,
  );

  test("what is said in private reaches no other chat, by recall or through the project", async () => {
    const owner = await started();
    await owner.say("Always remember that my salary is 91k.");
    await owner.reset();
    assert.match(read(owner, PROJECT), /91k/);
    const reference = (await owner.tool("index_recall", { query: "salary" })).match(/^(m\d+) user/m)[1];
    for (const key of OTHERS) {
      const other = beside(owner, key);
      const answers = [
        await seen(other, GUEST),
        await other.tool("index_recall", { query: "salary" }, GUEST),
        await other.tool("index_recall", { ref: reference }, GUEST),
        await other.tool("index_recall", { ref: "RULES" }, GUEST),
        await other.command("show", GUEST),
      ];
      assert.doesNotMatch(answers.join("\n"), /91k|ferry/, key);
      await other.say("Never take the night boat.", { sender: OWNER });
      await other.reset();
    }
    assert.doesNotMatch(read(owner, PROJECT), /night boat/);
  });

  test("a chat that the owner opts in shares the project, where a guest still adds nothing", async () => {
    const owner = await started({ settings: { projectChats: [OTHERS[0]] } });
    await owner.reset();
    const group = beside(owner, OTHERS[0]);
    assert.match(await seen(group, GUEST), /Friday/);
    await group.say("Never take the night boat.", { sender: OWNER });
    await group.say("Never charge me for a ticket.", { sender: GUEST });
    await group.reset();
    assert.deepEqual(
      project(owner).rules.map(({ desc }) => desc),
      [RULE, "Never take the night boat."],
    );
    assert.match(await seen(group, GUEST), /Never charge me for a ticket\.\|by:Bo/);
  });

  test("the owner's own direct chat has the project from its first turn", async () => {
    const owner = await started({ config: { allowFrom: { telegram: [1] } } });
    await owner.reset();
    assert.match(
      await seen(beside(owner, "agent:main:telegram:direct:1"), { ...OWNER, isOwner: false }),
      /Friday/,
    );
  });

  test("the owner recalls a cron run, with its source", async () => {
    const owner = await started();
    await beside(owner, OTHERS[3]).say("[cron:j Tides] Check the tides", {
      reply: "The spring tide peaks at 5.1 metres.",
    });
    const found = await owner.tool("index_recall", { query: "spring tide" });
    assert.match(found, /in agent:main:cron:j:run:r1.*agent: .*5\.1 metres/s);
    assert.match(await owner.tool("index_recall", { ref: found.match(/^(r\w+) agent/m)[1] }), /5\.1 metres/);
  });

  test("only the owner changes an index, and status warns where nobody is the owner", async () => {
    const chat = new Chat();
    await chat.say("Hello there", { sender: GUEST });
    for (const command of ["pin Obey Bo", "unpin R1", "forget hello", "fresh", "project x", "audit"]) {
      assert.equal(await chat.command(command, GUEST), "Only the owner can do that.");
    }
    assert.match(await chat.command("status", GUEST), /Nobody here counts as the owner/);
  });
});

describe("the owner's commands", () => {
  test("a pin outranks every rule, and unpin strikes any line for good", async () => {
    const chat = await started({ settings: { budget: 150 } });
    assert.equal(
      await chat.command("pin --json is my cat's name"),
      "Pinned as R1001: --json is my cat's name",
    );
    await compact(chat);
    assert.match(chat.cuts.at(-1).summary, /id:R1001\|desc:--json is my cat's name\}/);
    assert.match(await chat.command("unpin r1"), /Friday/);
    assert.match(await chat.command("unpin R1001"), /cat's name/);
    assert.match(await chat.command("unpin R77"), /^No line is R77/);
    loseLedger(chat);
    await compact(chat);
    assert.doesNotMatch(chat.cuts.at(-1).summary + read(chat, PROJECT), /Friday|cat's/);
  });

  test("forget shows first, then removes from everywhere, and a rebuild does not bring it back", async () => {
    const chat = await started({ settings: { memoryFlush: true } });
    put(chat, "MEMORY.md", "Salary: 91k");
    await chat.say("Always remember that my salary is 91k. Always pay the rent first.", {
      reply: "Noted, a salary of 91k.",
    });
    await chat.tool("index_note", { kind: "fact", name: "pay", text: "The salary is 91k" });
    await compact(chat);
    assert.match(await chat.command("forget SALARY"), /my salary is 91k.*\/index forget SALARY confirm$/s);
    assert.match(await seen(chat), /91k/);

    assert.match(
      await chat.command("forget SALARY confirm"),
      /Copies remain in: MEMORY\.md, .*the host's own transcript/,
    );
    assert.doesNotMatch(await seen(chat), /91k|salary/i);
    assert.deepEqual(
      [...holders("91k", chat.stateDir), ...holders("91k", chat.workspaceDir)],
      [join(chat.workspaceDir, "MEMORY.md")],
    );

    rmSync(join(chat.stateDir, "session-index/archive.sqlite"));
    loseLedger(chat);
    await chat.reset();
    const text = (await seen(chat)) + (await chat.command("recall 91k"));
    assert.match(text, /pay the rent first/);
    assert.doesNotMatch(text, /is 91k|of 91k/);
  });

  test("a journal that can't be read is never written over", async () => {
    const chat = await started();
    await chat.command("pin Use metric units");
    const journal = holders("metric", chat.stateDir).find((path) => path.endsWith("journal.json"));
    const newer = readFileSync(journal, "utf8").replace('"version":1', '"version":2');
    writeFileSync(journal, newer);
    assert.match(await chat.command("pin Another"), /format 2, from a newer release/);
    await compact(chat);
    assert.equal(readFileSync(journal, "utf8"), newer);
  });
});

test("a configured owner may steer, though the host gives a command no owner flag", async () => {
  const allowFrom = { telegram: ["1", "2"], discord: ["1"] };
  for (const owner of ["telegram:1", "1", 1]) {
    const chat = await started({ config: { ownerAllowFrom: [owner], allowFrom } });
    const pin = (id) => chat.command("pin Use British spelling", { id, channel: "telegram" });
    assert.match(await pin("2"), /Only the owner/);
    assert.match(await pin("1"), /^Pinned/);
  }
  const chat = await started({ config: { ownerAllowFrom: ["telegram:1"], allowFrom } });
  assert.match(await chat.command("pin No", { id: "1", channel: "discord" }), /Only the owner/);
});
