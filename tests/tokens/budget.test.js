import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { compact } from "../../js-shim/index.js";
import { tokensIn } from "../host/request.js";
import { MACHINE_TEXT } from "./machine-text.js";
import { PROSE } from "./prose.js";
import { talk, talkWithNotes } from "./sessions.js";

const BUDGETS = [150, 300, 860, 1200, 2000];

/**
 * The core keeps to a budget by its estimate, so the true size is off by the estimate's error. These are the least
 * and the most o200k tokens of an index that has more to say than it has room for, in percent of its budget.
 */
const USUAL = [85, 110];
const WORSE = {
  "traditional Chinese": [85, 115],
  Japanese: [85, 115],
  German: [85, 115],
  Polish: [85, 125],
  Vietnamese: [60, 100],
};

/** Below this budget one line more or less is a large share, so only the upper bound holds. */
const FINE_GRAINED = 860;

function percentOfBudget(session, budget) {
  const { text } = compact(session, { budget });
  assert.ok(text.isWellFormed() && !text.includes("\ufffd"), `a character is split at ${budget}`);
  return (100 * tokensIn(text)) / budget;
}

for (const [kind, text] of Object.entries({ ...PROSE, base64: MACHINE_TEXT.base64 })) {
  const [least, most] = WORSE[kind] ?? USUAL;
  const mostForTalk = kind === "Polish" ? most : USUAL[1];

  test(`an index of talk is at most ${mostForTalk}% of its budget and splits no character: ${kind}`, () => {
    const session = talk(text);
    for (const budget of BUDGETS) {
      const percent = percentOfBudget(session, budget);
      assert.ok(percent <= mostForTalk, `${percent.toFixed(1)}% of ${budget}`);
    }
  });

  test(`a full index is ${least}% to ${most}% of its budget: ${kind}`, () => {
    const session = talkWithNotes(text);
    for (const budget of BUDGETS) {
      const percent = percentOfBudget(session, budget);
      const isFull = percent >= least || budget < FINE_GRAINED;
      assert.ok(isFull && percent <= most, `${percent.toFixed(1)}% of ${budget}`);
    }
  });
}

test("the addition to the system prompt is at most 150 tokens", () => {
  const prompt = readFileSync(new URL("../../plugin-manifest/system-prompt.md", import.meta.url), "utf8");
  assert.ok(tokensIn(prompt) <= 150, `${tokensIn(prompt)} tokens`);
});
