import assert from "node:assert/strict";
import { test } from "node:test";
import { withModule } from "../../js-shim/module.js";
import plugin from "../../package.json" with { type: "json" };
import pinned from "../host/package.json" with { type: "json" };
import { Chat } from "./chat.js";

const FLOOR = plugin.openclaw.install.minHostVersion;

/** What `openclaw index COMMAND` prints under a release of the host, with an engine selected. */
function printed(command, version, contextEngine = "session-index") {
  const chat = new Chat();
  chat.hostConfig = { version, plugins: { slots: { contextEngine } } };
  const host = chat.host();
  const exit = withModule((core) =>
    core.inTerminal(command.split(" "), {}, host.files, { takesBoundaries: true }, host),
  );
  assert.deepEqual([exit.stderr, chat.faults], ["", []]);
  return exit.stdout;
}

test("the oldest release that the package admits, and the pinned one, are in the tested range", () => {
  assert.equal(plugin.openclaw.compat.pluginApi, FLOOR);
  for (const version of [FLOOR.replace(">=", ""), pinned.dependencies.openclaw]) {
    assert.match(printed("doctor --json", version), /is in the tested range/);
    assert.doesNotMatch(printed("status", version), /⚠/);
  }
});

for (const [version, message] of [
  ["2026.10.1-beta.1", /is newer than this plugin was tested with \(2026\.9\)/],
  ["2027.1.1", /is newer than this plugin was tested with/],
]) {
  test(`the status and the doctor both speak up under ${version}`, () => {
    for (const command of ["status", "doctor"]) assert.match(printed(command, version), message);
  });
}

test("and when the host has not selected the engine", () => {
  for (const command of ["status", "doctor"]) {
    assert.match(printed(command, "2026.9.6", null), /engine is legacy, so no session is slimmed/);
  }
});
