/**
 * @file The plugin's own time in a real gateway, with its calls to the host.
 *
 *     tests/host/node_modules/node/bin/node bench/live.js CORPUS_DIR
 */

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AFTER_THE_REPLY_MS } from "../js-shim/host/postponed.js";
import manifest from "../package.json" with { type: "json" };
import { scratchFolder } from "../tests/host/cleanup.js";
import { Gateway } from "../tests/host/index.js";
import { ROOT } from "../tests/host/paths.js";
import { median, ms, parseLines, ratio, report, reportSlices, SESSION } from "./figures.js";

/** @import { Lap } from "./stopwatch.js" */

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error("usage: node bench/live.js CORPUS_DIR");
  process.exit(2);
}
const messages = parseLines(readFileSync(join(corpus, SESSION))).flatMap((entry) => entry.message ?? []);

const gateway = await Gateway.create();
await gateway.install(withStopwatch());
await gateway.start();

const OLD = "agent:main:old";
await fill(OLD, 10_000);
const firstSight = await lap(() => gateway.send(OLD, "Where were we?"));
report("The first turn waits", ms(firstSight.awaited));
reportSlices("Catching up on 10,000 messages", firstSight.slices);
reportSlices("Of that, the plugin's own", firstSight.calls);
reportSlices("Its own in cutting that history", (await lap(() => gateway.send(OLD, "/compact"))).calls);

// Each young session is measured as it passes 100 messages, against the old one, which goes on.
const [young, old] = /** @type {Lap[][]} */ ([[], []]);
for (let round = 0; round < 3; round++) {
  const key = `agent:main:young-${round}`;
  await fill(key, 80);
  await gateway.send(key, "/compact");
  for (let count = 0; count < 10; count++) {
    young.push(await ordinaryTurn(key, `${round}-${count}`));
    old.push(await ordinaryTurn(OLD, `${round}-${count}`));
  }
}
const usual = (/** @type {Lap[]} */ laps, /** @type {"all" | "awaited" | "reads" | "stall"} */ part) =>
  median(laps.map((turn) => turn[part]));
report("A turn at 10,000 messages ÷ at 100", ratio(usual(old, "all"), usual(young, "all")));
report("The same, of what the host waits for", ratio(usual(old, "awaited"), usual(young, "awaited")));
report("That wait ÷ the host's reads", ratio(usual(old, "awaited"), usual(old, "reads")));
report("The event loop's longest gap in a turn", ms(usual(young, "stall")));
await gateway.stop();

/** A copy of the package whose entry is `stopwatch.js`. */
function withStopwatch() {
  const folder = scratchFolder();
  const parts = [
    "js-shim",
    "plugin-manifest",
    "openclaw.plugin.json",
    "bench/stopwatch.js",
    "bench/figures.js",
  ];
  for (const part of parts) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  const { name, version, type } = manifest;
  const openclaw = { extensions: ["./bench/stopwatch.js"] };
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name, version, type, openclaw }));
  return folder;
}

/**
 * @param {string} key
 * @param {number} count How many of the session's messages to store, going round as often as it takes.
 */
async function fill(key, count) {
  // That turn must be over, or its end would start to read them.
  await lap(() => gateway.send(key, "Good morning."));
  const file = join(gateway.home, "messages.json");
  const start = Date.now() - count;
  const stamped = (/** @type {number} */ at) => ({
    ...messages[at % messages.length],
    timestamp: start + at,
  });
  writeFileSync(file, JSON.stringify(Array.from({ length: count }, (_, at) => stamped(at))));
  assert.equal((await gateway.send(key, `/fill ${file}`)).text, "filled");
}

/**
 * The plugin's time in a turn with one tool call.
 *
 * @param {string} key
 * @param {string} day
 */
async function ordinaryTurn(key, day) {
  const path = `day-${day}.md`;
  writeFileSync(join(gateway.workspace, path), "The supplier ships on Monday.\n".repeat(30));
  const replies = [
    { calls: [{ name: "read", args: { path } }] },
    "It says that the supplier ships on Monday.",
  ];
  return lap(() => gateway.send(key, `What does ${path} say?`, replies));
}

/**
 * The plugin's work during `act`.
 *
 * @param {() => Promise<unknown>} act
 * @returns {Promise<Lap>}
 */
async function lap(act) {
  const file = join(gateway.home, "lap.json");
  await gateway.send("agent:main:stopwatch", "/start");
  await act();
  await sleep(AFTER_THE_REPLY_MS + 100);
  await gateway.send("agent:main:stopwatch", `/lap ${file}`);
  return JSON.parse(readFileSync(file, "utf8"));
}
