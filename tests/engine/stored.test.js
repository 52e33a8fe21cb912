/** @file What users stored with a release must open in every later one. `stored/N` is never changed. */

import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Chat, textOf } from "./chat.js";

const STORED = join(import.meta.dirname, "stored");

async function chatOver(version) {
  const stored = (name) => join(STORED, version, name);
  // A project's journals are filed under a hash of the workspace's path, which a first chat reveals.
  const first = new Chat();
  await first.say("Hello");
  await first.command("pin Anything");
  const [workspace] = readdirSync(join(first.stateDir, "session-index/workspaces"));

  const chat = new Chat({ workspaceDir: first.workspaceDir });
  cpSync(stored("state"), chat.stateDir, { recursive: true });
  cpSync(stored("workspace"), chat.workspaceDir, { recursive: true });
  cpSync(stored("project-journals"), join(chat.stateDir, "session-index/workspaces", workspace), {
    recursive: true,
  });
  return chat;
}

for (const version of readdirSync(STORED)) {
  test(`format ${version}: the archive, the project, the pins and what was forgotten all hold`, async () => {
    const chat = await chatOver(version);
    const restored = textOf((await chat.say("The gate code is quince-4471.")).history);
    assert.match(restored, /Never deploy on a Friday/);
    assert.match(restored, /Use British spelling/);
    assert.match(await chat.command("recall Skarvik"), /berth Skarvik closed/);
    assert.match(await chat.command("show"), /R1001.*Use British spelling/);
    // The chat's clock is before the time of the forgetting, so this counts as an old mention.
    assert.match(textOf((await chat.say("Thanks")).history), /\[forgotten\]/);
    assert.deepEqual(chat.faults, []);
  });
}
