/** @file With `session.scope: "global"` the host gives every agent's session the same key. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { scratchFolder, testGateway } from "../host/index.js";

const gateway = await testGateway({ session: { scope: "global" } });
const work = scratchFolder();
before(async () => {
  const entries = { main: { workspace: gateway.workspace }, work: { workspace: work } };
  gateway.configure({ agents: { ownership: "explicit", entries } });
  await gateway.install();
  gateway.configure({ plugins: { slots: { contextEngine: "session-index" } } });
  await gateway.start();
});

const send = async (agent, text) => (await gateway.send("global", text, [], agent)).text;

test("what is said or pinned stays with its agent, and reaches its project", async () => {
  await send("work", "Never ship on a Friday.");
  await send("main", "Hello.");
  await send("work", "/index pin Water the ferns");
  assert.match(await send("work", "/index show"), /Friday.*ferns|ferns.*Friday/s);
  assert.doesNotMatch(await send("main", "/index show"), /ferns|Friday/);
  assert.match(readFileSync(join(work, "index/PROJECT_INDEX.md"), "utf8"), /ferns/);
});
