import assert from "node:assert/strict";
import { test } from "node:test";
import { accept, brief, compact, parse, restore } from "../js-shim/index.js";

const MESSAGES = [
  { role: "user", content: "Build the landing page. Never push to main." },
  {
    role: "assistant",
    content: [{ type: "toolCall", id: "c", name: "write", arguments: { path: "首页.html", content: "<p>" } }],
  },
  { role: "toolResult", toolCallId: "c", toolName: "write", content: [{ type: "text", text: "cut \ud83d" }] },
  { role: "assistant", content: [{ type: "text", text: "Wrote 首页.html with the hero section." }] },
];
const JSONL = MESSAGES.map((message) => JSON.stringify({ type: "message", message })).join("\n");

test("compact gives one result for messages, text and bytes", () => {
  const compacted = compact(MESSAGES);
  assert.equal(compacted.index.rules[0].desc, "Never push to main.");
  assert.equal(compacted.index.artifacts[0].path, "首页.html");
  assert.equal(compacted.figures.messages, 4);
  assert.deepEqual(compact(JSONL), compacted);
  assert.deepEqual(compact(Buffer.from(JSONL)), compacted);
});

test("compact leaves frozen input alone, and names what it skips", () => {
  const frozen = Object.freeze([...MESSAGES.map((message) => Object.freeze({ ...message })), 7]);
  assert.deepEqual(compact(frozen).warnings, ["element 5 skipped: not a session entry or a message"]);
});

test("parse gives back the text and the model of an index", () => {
  const { text, index } = compact(MESSAGES, { sessionKey: "agent:main:main" });
  assert.deepEqual(parse(`Here it is:\n\`\`\`\n${text}\n\`\`\``), {
    text,
    indexes: [{ kind: "session", ...index }],
    diagnostics: [],
  });
});

test("restore puts the project first, under a note that it is background", () => {
  const project = "::PROJECT_INDEX{ ::GOAL{primary:launch} }";
  assert.match(
    restore(compact(MESSAGES).text, { project }).text,
    /^Background.*::PROJECT_INDEX.*::SESSION_INDEX/s,
  );
});

test("bad input is an error that says why, and the next call works", () => {
  assert.throws(() => compact("hello"), /not a transcript/);
  assert.throws(() => compact(42), /transcript must be/);
  assert.throws(() => compact(MESSAGES, { budget: 10 }), /budget must be a whole number from 150/);
  assert.throws(() => compact(MESSAGES, { budget: "big" }), /options: .*"big"/);
  assert.throws(() => parse("hello"), /not an index/);
  assert.throws(() => parse(undefined), /text: /);
  assert.throws(() => restore(compact(MESSAGES).text, { project: "hello" }), /not a project index/);
  assert.equal(compact(MESSAGES).figures.messages, 4);
});

test("brief and accept are the editor's two steps, and compact shows their edits", () => {
  const { instructions, prompt } = brief(MESSAGES);
  assert.match(instructions, /^You edit the index/);
  assert.match(prompt, /m1 owner: Build the landing page/);
  assert.throws(() => accept(MESSAGES, "It is about a page."), /the answer holds no index/);

  const answer = "::SESSION_INDEX{ ::DONE{ ::ITEM{desc:Landing page has its hero section|at:m4} } }";
  const { edits, accepted, dropped } = accept(MESSAGES, answer);
  assert.deepEqual([accepted, dropped], [1, []]);
  assert.equal(brief(MESSAGES, { edits }), undefined);
  assert.match(compact(MESSAGES, { edits }).text, /Landing page has its hero section/);
  assert.throws(() => compact(MESSAGES, { edits: "{" }), /edits must be/);
});
