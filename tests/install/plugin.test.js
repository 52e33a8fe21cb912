import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, it } from "node:test";
import { play } from "../../demo/play.js";
import { AFTERNOON } from "../../demo/session.js";
import { copyCheckout, gitRepository, MAIN, testGateway } from "../host/index.js";

async function assertCompacts(gateway) {
  await gateway.start();
  await play(gateway, MAIN, AFTERNOON);

  const compaction = await gateway.send(MAIN, "/compact");
  assert.equal(compaction.requests.length, 0, "/compact called the model");

  const { requests } = await gateway.send(MAIN, "What is left to do?");
  assert.ok(requests[0].index, `no index after: ${compaction.text}`);
}

describe("from a git URL", async () => {
  const gateway = await testGateway();

  it("installs with one command, and compacts", async () => {
    await gateway.install(`git:${await gitRepository()}`);
    await assertCompacts(gateway);
  });
});

describe("as a dropped-in folder", async () => {
  const gateway = await testGateway();

  it("is found by a refresh, and compacts once enabled", async () => {
    await copyCheckout(join(gateway.stateDir, "extensions/session-index"));
    await gateway.cli("plugins", "registry", "--refresh");
    await gateway.cli("plugins", "enable", "session-index");
    await assertCompacts(gateway);
  });
});
