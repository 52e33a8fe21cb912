/**
 * @file The same day in a real gateway, under the stock engine and then under ours.
 *
 *     tests/host/node_modules/node/bin/node bench/day.js
 */

import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { writeAtomically } from "../js-shim/disk.js";
import { Gateway, MAIN } from "../tests/host/index.js";
import { FILES, TURNS } from "./day-script.js";

/** @import { ModelRequest } from "../tests/host/index.js" */

/** @typedef {{ ms: number, requests: ModelRequest[] }} Sample */
/** @typedef {Record<"turns" | "heartbeats" | "compactions", Sample[]>} Day */

/** Neither is a multiple of a job's ten turns, so most fall in the middle of one. */
const [HEARTBEAT_EVERY, COMPACT_EVERY] = [12, 33];
/** The host defers a heartbeat that follows five others within a minute. */
const HEARTBEAT_GAP_MS = 13_000;

/** @type {(samples: Sample[]) => ModelRequest[]} */
const requestsOf = (samples) => samples.flatMap(({ requests }) => requests);
/** @type {(day: Day) => ModelRequest[]} */
const allRequests = (day) => requestsOf(Object.values(day).flat());

/** @type {Record<string, (day: Day) => number>} */
const FIGURES = {
  "Sent to the model, kB": (day) => allRequests(day).reduce((sum, { bytes }) => sum + bytes, 0) / 1000,
  "The largest request, kB": (day) => Math.max(...allRequests(day).map(({ bytes }) => bytes)) / 1000,
  "Model calls": (day) => allRequests(day).length,
  "Model calls for `/compact`": ({ compactions }) => requestsOf(compactions).length,
  "A turn, median ms": ({ turns }) => percentile(turns, 50),
  "A turn, p95 ms": ({ turns }) => percentile(turns, 95),
  "A heartbeat, median ms": ({ heartbeats }) => percentile(heartbeats, 50),
  "`/compact`, median ms": ({ compactions }) => percentile(compactions, 50),
};

const stock = await playDay({ withPlugin: false });
const ours = await playDay({ withPlugin: true });

console.log("| | Stock | Plugin | Plugin ÷ stock |\n| --- | --: | --: | --: |");
for (const [title, figure] of Object.entries(FIGURES)) {
  const [before, after] = [stock, ours].map((day) => Math.round(figure(day)).toLocaleString("en"));
  console.log(`| ${title} | ${before} | ${after} | ${(figure(ours) / figure(stock)).toFixed(2)} |`);
}
console.log(`
${stock.turns.length} model-written turns, ${stock.heartbeats.length} heartbeats and ${stock.compactions.length} times \`/compact\`.
The model is a mock that reports true usage. Its own time is taken out, so no time holds a model's latency.
Its summaries are as short as the host accepts, which favours stock. It never recalls or rereads what was cut,
and bytes take no account of a prompt cache, both of which favour the plugin.`);

/**
 * @param {{ withPlugin: boolean }} side
 * @returns {Promise<Day>}
 */
async function playDay({ withPlugin }) {
  console.error(`Playing the day ${withPlugin ? "with" : "without"} the plugin`);
  const gateway = await Gateway.create();
  for (const [path, text] of FILES) writeAtomically(join(gateway.workspace, path), text);
  if (withPlugin) await gateway.install();
  await gateway.start();
  // The host loads much of itself in its first turn.
  await gateway.send("agent:main:warm-up", "Good morning.");

  /** @type {Day} */
  const day = { turns: [], heartbeats: [], compactions: [] };
  let rested = Promise.resolve();
  for (const { user, replies } of TURNS) {
    const turn = await timed(gateway, () => gateway.send(MAIN, user, replies));
    assert.equal(turn.text, replies.at(-1), "the turn left its script");
    const played = day.turns.push(turn);
    if (played % HEARTBEAT_EVERY === 0) {
      await rested;
      const heartbeat = await timed(gateway, () => gateway.heartbeat({ check: "Is any service down?" }));
      assert.match(heartbeat.status, /^ok/);
      day.heartbeats.push(heartbeat);
      rested = sleep(HEARTBEAT_GAP_MS);
    }
    if (played % COMPACT_EVERY === 0) {
      const compaction = await timed(gateway, () => gateway.send(MAIN, "/compact"));
      console.error(`  after turn ${played}: ${compaction.text}`);
      assert.doesNotMatch(compaction.text, /failed/i);
      day.compactions.push(compaction);
    }
  }
  await gateway.stop();
  return day;
}

/**
 * Counting a big request's tokens takes the mock longer, which must not be charged to the engine that sent it.
 *
 * @template T
 * @param {Gateway} gateway
 * @param {() => Promise<T>} act
 */
async function timed({ model }, act) {
  const clock = () => performance.now() - model.busyMs;
  const start = clock();
  return { ...(await act()), ms: clock() - start };
}

/**
 * @param {Sample[]} samples
 * @param {number} percent
 */
function percentile(samples, percent) {
  return samples.map(({ ms }) => ms).toSorted((a, b) => a - b)[
    Math.ceil((samples.length * percent) / 100) - 1
  ];
}
