import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { parse } from "../../js-shim/index.js";
import { call, testGateway } from "../host/index.js";
import { nextRequest, readLog, rewindTo, searchMemory } from "./support.js";

const RULE = "Never publish a chapter without my approval.";
const AGENTS = ["main", "editor", "designer"];
const [WRITER, EDITOR, DESIGNER] = AGENTS.map((agent) => `agent:${agent}:main`);

const gateway = await testGateway({
  plugins: { entries: { "session-index": { config: { memoryFlush: true } } } },
});
before(async () => {
  const entries = Object.fromEntries(AGENTS.map((agent) => [agent, { workspace: gateway.workspace }]));
  gateway.configure({ agents: { ownership: "explicit", entries } });
  await gateway.install();
  // With several agents, the installer of some releases leaves this undone.
  gateway.configure({ plugins: { slots: { contextEngine: "session-index" } } });
  await gateway.start();
});

/** One conversation, from its first message to `/new`. */
async function session(key, ...exchanges) {
  for (const [text, ...replies] of exchanges) await gateway.send(key, text, replies);
  await gateway.send(key, "/new");
}

const write = (path) => call("write", { path, content: `# ${path}\n` });

test("one project over 12 sessions, 3 agents and 2 restarts", async () => {
  await session(WRITER, [
    `Help me produce the orchard handbook as a printed book. ${RULE}`,
    write("handbook.md"),
    "Wrote handbook.md with all nine chapters. Next step: proofread the pruning chapter.",
  ]);
  await session(
    WRITER,
    [
      "How do we typeset it?",
      "Which typesetting tool should the handbook use?\n1. LaTeX, slow and proven\n2. Typst, fast",
    ],
    ["1", "Agreed."],
  );
  await session(EDITOR, [
    "Proofread the pruning chapter please",
    write("errata.md"),
    "Proofread the pruning chapter and fixed 14 typos.",
  ]);
  await session(DESIGNER, ["What is the weather tomorrow?", "Dry and mild."]);
  await gateway.restart();

  await session(EDITOR, [
    "Make a word list please",
    write("glossary.md"),
    "Created glossary.md with 60 terms.",
  ]);
  await session(DESIGNER, [
    "Actually, switch the typesetting tool from LaTeX to Typst",
    write("layout.typ"),
    "Switched the typesetting tool to Typst, which builds in 2 seconds.",
  ]);
  await session(WRITER, [
    "Book me a dentist please",
    call("exec", { command: "echo booked" }),
    "Booked for Tuesday.",
  ]);
  await session(EDITOR, ["Thanks for the help", "You're welcome."]);
  await gateway.restart("SIGKILL");

  await session(DESIGNER, [
    "Draw the cover please",
    write("cover.svg"),
    "Created cover.svg. Next step: order a printed proof from the bindery.",
  ]);
  await session(WRITER, ["Hello again", "Hello."]);
  await session(EDITOR, ["Good night", "Good night."]);

  const { history } = await nextRequest(gateway, "agent:editor:newcomer", "Where are we?");
  const [project] = parse(history[0].text).indexes;
  assert.match(project.goal.primary, /orchard handbook/);
  assert.deepEqual(
    project.rules.map(({ desc }) => desc),
    [RULE],
  );
  assert.deepEqual(
    project.decisions.map(({ desc }) => desc),
    ["Switched the typesetting tool to Typst, which builds in 2 seconds."],
  );
  assert.ok(project.artifacts.some(({ path }) => path === "handbook.md"));
  assert.deepEqual(
    project.next.map(({ task }) => task),
    ["Next step: order a printed proof from the bindery."],
  );
  const file = readFileSync(join(gateway.workspace, "index/PROJECT_INDEX.md"), "utf8");
  assert.deepEqual(parse(file.replace(/\|rev:\w+/, "")).indexes, [project]);
});

test("six messages outlast a killed gateway and /new, though never compacted", async () => {
  const key = "agent:main:telegram:group:-7";
  await gateway.send(key, "Plan the harvest supper for forty guests", ["Which Saturday suits?"]);
  await gateway.send(key, "Never serve walnuts.");
  await gateway.send(key, "What about music?", ["A fiddler is free."]);
  await gateway.restart("SIGKILL");
  const { index, text } = await nextRequest(gateway, key, "/new Where were we?");
  assert.match(index, /harvest supper.*Never serve walnuts/s);
  assert.doesNotMatch(text, /orchard/);
});

test("the memory flush needs no model, and memory_search finds what it wrote", async () => {
  await readLog(gateway, WRITER, "press");
  assert.deepEqual((await gateway.send(WRITER, "/compact")).requests, []);
  const search = searchMemory("typesetting Typst");
  const { requests } = await gateway.send(WRITER, "Look it up", [search, "Found."]);
  assert.match(
    requests[1].history.findLast(({ role }) => role === "tool").text,
    /memory\/\d{4}-\d\d-\d\d\.md/,
  );
});

test("/index needs no model, and `fresh` gives a clean slate", async () => {
  const pinned = await gateway.send(DESIGNER, "/index pin Use British spelling");
  assert.deepEqual([pinned.text, pinned.requests], ["Pinned as R1001: Use British spelling", []]);
  assert.match((await gateway.send(DESIGNER, "/index show")).text, /R1001 Use British spelling/);
  await gateway.send(DESIGNER, "/index fresh");
  await gateway.send(DESIGNER, "/new");
  assert.doesNotMatch((await nextRequest(gateway, DESIGNER)).text, /_INDEX\{/);
});

test("a rewind takes a first prompt's rule back, and the work in hand is not restored as if it had ended", async () => {
  const [key, earlier, later] = ["cover", "blurb", "price"].map((name) => `agent:main:dashboard:${name}`);
  await gateway.send(key, "Always print the cover in magenta.");
  assert.match((await nextRequest(gateway, earlier)).printed("PROJECT_INDEX"), /magenta/);
  await rewindTo(gateway, key, "magenta");
  const reworded = "Never use clip art.";
  const { requests } = await gateway.send(key, reworded);
  // The host also asks for a new title.
  assert.doesNotMatch(requests.map(({ text }) => text).join(), /magenta/);

  await gateway.send(key, "Write the text of the dust jacket", [write("jacket.md"), "I wrote the front."]);
  await gateway.send(key, "A slip of the thumb");
  await rewindTo(gateway, key, "thumb");
  const { history, text } = await nextRequest(gateway, key);
  assert.ok(history[0].text.includes(RULE) && text.includes(reworded));
  assert.doesNotMatch(history[0].text, /jacket|clip art/);

  const other = await nextRequest(gateway, later);
  assert.match(other.printed("PROJECT_INDEX"), /Never use clip art.*jacket\.md/s);
  assert.doesNotMatch(other.text, /magenta/);
});
