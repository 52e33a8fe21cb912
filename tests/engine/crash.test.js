import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Chat } from "./chat.js";
import { afternoon, FLUSHING, legacy } from "./morning.js";

/** Kills a compaction before one of its steps. Then the user asks for it again, and the session goes on. */
async function surviveKill(step) {
  const chat = new Chat({ settings: FLUSHING });
  const doomed = [join(import.meta.dirname, "doomed.js"), chat.stateDir, chat.workspaceDir, step];
  const { signal, status, stderr } = spawnSync(process.execPath, doomed, { encoding: "utf8" });
  assert.ok(signal === "SIGKILL" || status === 0, stderr);

  const entries = JSON.parse(readFileSync(join(chat.stateDir, "transcript.json"), "utf8"));
  for (const entry of entries) chat.transcript.append(Date.parse(entry.timestamp), entry);
  chat.wait(600_000);
  await chat.compact();
  await afternoon(chat);
  const seen = await legacy(chat);
  // An id that was set aside for a line is never given out again, even if the line was not written.
  seen.files["PROJECT_INDEX.md"] = seen.files["PROJECT_INDEX.md"].replaceAll(/id:PR\d+/g, "id");
  return {
    wasKilled: signal === "SIGKILL",
    cuts: chat.cuts.length,
    faults: chat.faults,
    ...seen,
  };
}

test("kill -9 before any step of a compaction changes nothing that comes after", async (t) => {
  const spared = await surviveKill(0);
  assert.deepEqual([spared.cuts, spared.faults], [3, []]);
  assert.match(spared.summary, /Never email the landlord.*pressures in bar/s);
  assert.match(spared.summary, /The meter is behind the shed/);

  for (let step = 1; ; step++) {
    const outcome = await surviveKill(step);
    if (!outcome.wasKilled) return assert.ok(step > 15, `only ${step} steps`);
    await t.test(`step ${step}`, () => assert.deepEqual(outcome, { ...spared, wasKilled: true }));
  }
});
