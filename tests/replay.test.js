import assert from "node:assert/strict";
import { test } from "node:test";
import { file, sessionIndex } from "./command-line.js";

const words = (text) => [{ type: "text", text }];
const user = (text) => ({ role: "user", content: text });
const agent = (text) => ({ role: "assistant", content: words(text) });

function round(id, name, args, text) {
  return [
    { role: "assistant", content: [{ type: "toolCall", id, name, arguments: args }] },
    { role: "toolResult", toolCallId: id, toolName: name, content: words(text) },
  ];
}

function builds(turns) {
  return Array.from({ length: turns }, (_, turn) => [
    user(`check part ${turn}`),
    ...round(`c${turn}`, "exec", { command: `make part${turn}` }, "one more line of output\n".repeat(500)),
    agent("It builds."),
  ]).flat();
}

function session(messages, seconds = 10) {
  const line = (message, at) =>
    JSON.stringify({ type: "message", timestamp: 1.7e12 + at * seconds * 1000, message });
  return messages.map(line).join("\n");
}

function replay(text, ...flags) {
  return JSON.parse(sessionIndex(["replay", "-", "--json", ...flags], text).stdout);
}

const LONG = file("long.jsonl", session(builds(40)));

test("it prints what fills a session, a chart, the triggers and the cost", () => {
  const { status, stdout, stderr } = sessionIndex(["replay", LONG]);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /^What fills the session \(160 messages\)\n +tool output +[\d,]+ +9\d% █+/);
  assert.match(stdout, /│.*░\n(.*\n)+ +0 └─{40} 40 turns/);
  assert.match(stdout, /Triggers: risingCost \d+\nCuts: .*risingCost \d+/);
  assert.match(stdout, /The plugin costs 0\.\d\d of stock/);
});

test("--json gives each turn's history, and --profile changes it", () => {
  const [lean, balanced, roomy] = ["lean", "balanced", "roomy"].map((profile) =>
    replay(session(builds(40)), "--profile", profile),
  );
  assert.equal(balanced.turns.length, 40);
  assert.ok(balanced.turns.every(({ plugin }) => plugin < 20_000));
  const medians = [lean.plugin, balanced.plugin, roomy.plugin, roomy.stock].map((side) => side.medianHistory);
  assert.deepEqual(
    medians,
    [...new Set(medians)].sort((a, b) => a - b),
  );
});

test("a request is priced at 0.1 for what the cache holds and 1.25 for the rest, for five minutes", () => {
  const messages = [user("hello"), agent("Hello."), user("hello"), agent("Hello.")];
  const [warm, cold] = [140, 160].map((seconds) => replay(session(messages, seconds)));
  const first = 12_000 + warm.roles.user / 2;
  const added = warm.turns[1].stock;
  assert.ok(Math.abs(warm.stock.cost - (1.25 * first + 0.1 * first + 1.25 * added)) <= 1);
  assert.ok(Math.abs(cold.stock.cost - 1.25 * (2 * first + added)) <= 1);
  assert.ok(warm.plugin.cost > warm.stock.cost, "the plugin pays for its prompt and its tools");
});

test("stock compacts near 170,000 tokens", () => {
  const sizes = replay(session(builds(70))).turns.map(({ stock }) => 12_000 + stock);
  assert.ok(Math.max(...sizes) > 160_000 && Math.max(...sizes) < 175_000);
  assert.ok(sizes.at(-1) < 120_000);
});

test("an edit to a file that a cut took away is charged as a read", () => {
  const opening = [
    user("read it"),
    ...round("r", "read", { path: "a.md" }, "some text ".repeat(900)),
    agent("OK."),
  ];
  const editing = (path) => [user("fix it"), ...round("e", "edit", { path }, "ok"), agent("Fixed.")];
  const [cut, other] = ["a.md", "b.md"].map((path) =>
    replay(session([...opening, ...builds(10), ...editing(path)])),
  );
  assert.deepEqual([cut.rereads, other.rereads], [1, 0]);
  assert.ok(cut.plugin.cost > other.plugin.cost + 1.25 * 1500);
  assert.equal(replay(session([...opening, ...editing("a.md")])).rereads, 0);
});

test("a trigger in the last turn is counted", () => {
  const messages = [
    user("commit it"),
    ...round("c", "exec", { command: "git commit -a" }, "ok"),
    agent("Done."),
  ];
  assert.deepEqual(replay(session(messages)).triggers, { milestone: 1 });
});

test("--svg draws both histories, and none of the session's words", () => {
  const { stdout } = sessionIndex(["replay", LONG, "--svg"]);
  assert.match(stdout, /^<svg xmlns=.*<\/svg>\n$/s);
  const lines = [...stdout.matchAll(/<polyline points="([^"]+)"/g)];
  assert.deepEqual(
    lines.map(([, points]) => points.split(" ").length),
    [40, 40],
  );
  assert.doesNotMatch(stdout, /NaN|check part/);
});

test("a session with no reply still draws", () => {
  for (const flags of [[], ["--svg"]]) {
    const { status, stdout } = sessionIndex(["replay", "-", ...flags], session([user("hello")]));
    assert.equal(status, 0);
    assert.doesNotMatch(stdout, /NaN|\binf\b/);
  }
});

test("bad input exits 1 and bad usage 2, with the reason on standard error", () => {
  for (const [args, code, reason] of [
    [["missing.jsonl"], 1, /missing.jsonl: no such file/],
    [[file("prose.txt", "Dear diary")], 1, /prose.txt: /],
    [[LONG, "--profile", "tiny"], 2, /lean, balanced, roomy/],
    [[], 2, /FILE/],
  ]) {
    const { status, stdout, stderr } = sessionIndex(["replay", ...args]);
    assert.deepEqual([status, stdout], [code, ""]);
    assert.match(stderr, reason);
  }
});

test("--editor bills the editor's calls, and says when one fails", () => {
  const slow = session(builds(3), 3 * 3600);
  const answer = "echo '::SESSION_INDEX{ ::SUMMARY{one_line:It builds} }'";
  const [plain, edited] = [replay(slow), replay(slow, "--editor", answer)];
  assert.equal(plain.editor, undefined);
  assert.equal(edited.editor.calls, 3);
  assert.equal(edited.editor.cost, edited.editor.inputTokens + 5 * edited.editor.outputTokens);
  assert.equal(edited.plugin.cost, plain.plugin.cost + edited.editor.cost);
  assert.match(
    sessionIndex(["replay", "-", "--editor", "false"], slow).stderr,
    /^warning: the editor failed/,
  );
});
