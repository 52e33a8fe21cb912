import assert from "node:assert/strict";
import { test } from "node:test";
import { dispatch } from "../../js-shim/dispatch.js";
import * as files from "../../js-shim/files.js";
import { archive } from "../../js-shim/host/archive.js";
import { records } from "../../js-shim/host/records.js";
import plugin from "../../package.json" with { type: "json" };
import { scratchFolder } from "../host/cleanup.js";
import pinned from "../host/package.json" with { type: "json" };

const FLOOR = plugin.openclaw.install.minHostVersion;

/** What `openclaw index COMMAND` prints under a release of the host, with an engine selected. */
async function printed(command, version, contextEngine = "session-index") {
  const world = {
    ...files,
    ...records,
    archive,
    config: () => ({ json: { version, plugins: { slots: { contextEngine } } } }),
    window: () => ({ entries: [] }),
    fault: ({ reason }) => assert.fail(reason),
  };
  const host = {
    sessionKey: "agent:main:main",
    stateDir: scratchFolder(),
    workspaceDir: scratchFolder(),
    now: 0,
  };
  return (await dispatch({ type: "commandLine", args: [command] }, world, host)).stdout;
}

test("the oldest release that the package admits, and the pinned one, are in the tested range", async () => {
  assert.equal(plugin.openclaw.compat.pluginApi, FLOOR);
  for (const version of [FLOOR.replace(">=", ""), pinned.dependencies.openclaw]) {
    assert.match(await printed("doctor", version), /is in the tested range/);
    assert.doesNotMatch(await printed("status", version), /⚠/);
  }
});

for (const [version, message] of [
  ["2026.7.35", /2026\.7\.35 is too old for this plugin, which needs 2026\.8 or later/],
  ["2026.10.1-beta.1", /is newer than this plugin was tested with \(2026\.8 to 2026\.9\)/],
  ["2027.1.1", /is newer than this plugin was tested with/],
]) {
  test(`the status and the doctor both speak up under ${version}`, async () => {
    for (const command of ["status", "doctor"]) assert.match(await printed(command, version), message);
  });
}

test("and when the host has not selected the engine", async () => {
  for (const command of ["status", "doctor"]) {
    assert.match(await printed(command, "2026.8.1", null), /engine is legacy, so no session is slimmed/);
  }
});
