import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyCheckout, run, scratchFolder } from "../host/index.js";
import { HOST, HOST_NODE } from "../host/paths.js";

test("ClawHub packs the package", async () => {
  const [checkout, packed, home] = [scratchFolder(), scratchFolder(), scratchFolder()];
  await copyCheckout(checkout);
  const clawhub = [HOST_NODE, join(HOST, "node_modules/.bin/clawhub")];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    npm_config_offline: "true",
    npm_config_update_notifier: "false",
  };
  await run([...clawhub, "package", "pack", checkout, "--pack-destination", packed], { cwd: home, env });
  assert.match(readdirSync(packed).join(), /^openclaw-session-index-[\d.]+\.tgz$/);
});
