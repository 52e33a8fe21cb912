import assert from "node:assert/strict";
import { test } from "node:test";
import { compact } from "../../js-shim/index.js";
import { tokensIn } from "../host/request.js";
import { MACHINE_TEXT } from "./machine-text.js";
import { PROSE } from "./prose.js";
import { talk, talkWithNotes } from "./sessions.js";

/** The least and the most that the estimate may be, in percent of the o200k count. */
const USUAL = [94, 106];

/** Where it is known to do worse. These record the error; they are no target to fit the prices to. */
const WORSE = {
  Chinese: [100, 112],
  German: [90, 100],
  French: [100, 122],
  Arabic: [100, 122],
  Hindi: [100, 110],
  Vietnamese: [100, 230],
  Polish: [80, 100],
  emoji: [100, 110],
  "a Markdown table": [88, 100],
  "indented JSON": [91, 100],
  "a stack trace": [100, 123],
  paths: [100, 126],
  base64: [91, 100],
};
const INDEX = [90, 108];

/** The estimate of a text alone, without the framing of the message that carries it. */
function estimate(text) {
  const size = (content) => compact([{ role: "toolResult", content }]).figures.tokensBefore;
  return size(text) - size("");
}

function assertWithin([least, most], text) {
  const percent = (100 * estimate(text)) / tokensIn(text);
  assert.ok(percent >= least && percent <= most, `${percent.toFixed(1)}% of ${tokensIn(text)} tokens`);
}

for (const [kind, text] of Object.entries({ ...PROSE, ...MACHINE_TEXT })) {
  const bounds = WORSE[kind] ?? USUAL;
  test(`the estimate is ${bounds.join("% to ")}% of the o200k count: ${kind}`, () => {
    assertWithin(bounds, text);
  });
}

for (const language of ["English", "Portuguese", "Chinese"]) {
  test(`the estimate is ${INDEX.join("% to ")}% of the o200k count: an index in ${language}`, () => {
    for (const session of [talk, talkWithNotes]) assertWithin(INDEX, compact(session(PROSE[language])).text);
  });
}
