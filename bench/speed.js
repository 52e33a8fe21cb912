/**
 * @file Time and memory of the shipped module. It needs `node:sqlite`, so run it on the host's Node:
 *
 *     tests/host/node_modules/node/bin/node bench/speed.js CORPUS_DIR [PART...]
 *
 * Things that are compared take turns, so that a busy machine slows both alike. `docs/performance.md` has the method.
 */

import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { compact } from "../js-shim/index.js";
import { Chat } from "../tests/engine/chat.js";
import { scratchFolder } from "../tests/host/cleanup.js";
import { ROOT } from "../tests/host/paths.js";
import {
  MB,
  median,
  megabytes,
  ms,
  parseLines,
  ratio,
  report,
  reportSlices,
  SESSION,
  slicesOf,
} from "./figures.js";

const PARTS = { load, compaction, turn, catchUp, upsets, forgets, recall, stream, memory };

const [corpus, ...asked] = process.argv.slice(2);
if (!corpus || asked.some((part) => !(part in PARTS))) {
  console.error(`usage: node bench/speed.js CORPUS_DIR [${Object.keys(PARTS).join(" | ")}]...`);
  process.exit(2);
}

const session = readFileSync(join(corpus, SESSION));
const messages = parseLines(session).flatMap((entry) => entry.message ?? []);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const [name, part] of Object.entries(PARTS)) {
  if (asked.length === 0 || asked.includes(name)) await part();
}

function load() {
  const script = `const start = performance.now();
    (await import("./js-shim/module.js")).withModule(() => {});
    console.log(performance.now() - start);`;
  const times = Array.from({ length: 11 }, () => Number(node("--input-type=module", "--eval", script)));
  report("Module", `${(statSync(join(ROOT, "js-shim/wasm/core_bg.wasm")).size / MB).toFixed(2)} MB`);
  report("Loading it in a new process", ms(median(times)));
}

async function compaction() {
  const tenfold = repeated(10);
  report("First compact in a process", ms(await timed(() => compact(session))));
  const [ours, parsing] = await race(30, [() => compact(session), () => parseLines(session)]);
  report("compact ÷ decoding and JSON.parse", ratio(ours, parsing));
  const [long, short] = await race(5, [() => compact(tenfold), () => compact(session)]);
  report("Ten times the session ÷ once", ratio(long, short));
  const [most, least] = [tenfold, session].map(peakMemory);
  report(
    "The same, of the module's memory",
    `${(most / least).toFixed(2)} (${megabytes(most)} ÷ ${megabytes(least)})`,
  );
}

/**
 * What the module's memory, which never shrinks, has grown to when a new process has compacted a transcript.
 *
 * @param {Uint8Array} transcript
 */
function peakMemory(transcript) {
  const file = join(scratchFolder(), "session.jsonl");
  writeFileSync(file, transcript);
  const script = `const { readFileSync } = await import("node:fs");
    (await import("./js-shim/index.js")).compact(readFileSync(process.argv[1]));
    console.log((await import("./js-shim/wasm/core.js")).initSync().memory.buffer.byteLength);`;
  return Number(node("--input-type=module", "--eval", script, file));
}

/** Each young session is measured as it passes 100 messages, against an old one that goes on. */
async function turn() {
  const [young, old] = /** @type {number[][]} */ ([[], []]);
  const long = await caughtUp(10_000);
  for (let round = 0; round < 10; round++) {
    const short = await caughtUp(80);
    for (let count = 0; count < 10; count++) {
      young.push(await ordinaryTurn(short));
      old.push(await ordinaryTurn(long));
    }
  }
  report("A turn at 10,000 messages ÷ at 100", ratio(median(old), median(young)));
}

async function catchUp() {
  const chat = withHistory(10_000);
  const sync = () => chat.send([{ type: "sync" }]);
  reportSlices("Catching up on 10,000 messages", await slicesOf(sync));
  chat.rewind(2);
  reportSlices("Reading them again after a rewind", await slicesOf(sync));
}

/** What the next turn waits, in a chat of 5,000 turns. */
async function upsets() {
  const chat = await talkedFor(5000);
  /** @type {[string, () => unknown][]} */
  const causes = [
    ["a rewind of one prompt", () => chat.rewind(1)],
    ["a forget", () => chat.command("forget crate 4321 confirm")],
  ];
  for (const [name, cause] of causes) {
    await cause();
    report(`The turn after ${name}`, ms(await ordinaryTurn(chat)));
    await chat.send([{ type: "sync" }]);
  }
}

async function forgets() {
  const [plain, forgetful] = [await talkedFor(100), await talkedFor(100)];
  for (let crate = 70; crate < 95; crate++) await forgetful.command(`forget crate ${crate} confirm`);
  await forgetful.send([{ type: "sync" }]);
  const [after, without] = await race(30, [() => ordinaryTurn(forgetful), () => ordinaryTurn(plain)]);
  report("A turn after 25 forgets ÷ after none", ratio(after, without));
}

/** The small chat is a group's, whose recall does not reach the other. It has messages before and after that one's. */
async function recall() {
  const query = "Which shelf has the supplier's crate of bolts?";
  const searches = [];
  for (const turns of [5000, 500]) {
    const small = await talkedFor(10, { sessionKey: "agent:main:telegram:group:1" });
    await talkedFor(turns, { stateDir: small.stateDir });
    await ordinaryTurn(small);
    searches.push(() =>
      small.send([{ type: "turnStarted" }, { type: "tool", name: "index_recall", arguments: { query } }]),
    );
  }
  const [long, short] = await race(30, searches);
  report("Recall beside 5,000 turns ÷ beside 500", ratio(long, short));
}

async function stream() {
  const file = join(scratchFolder(), "long.jsonl");
  writeFileSync(file, repeated(Math.ceil((100 * MB) / session.length)));
  const script = `const { runCommandLine } = await import("./js-shim/cli.js");
    await runCommandLine(["compact", process.argv[1]]);
    console.log(process.resourceUsage().maxRSS * 1024);`;
  let output = "";
  const time = await timed(() => (output = node("--input-type=module", "--eval", script, file)));
  const peak = Number(output.trimEnd().split("\n").at(-1));
  report(
    `A ${megabytes(statSync(file).size)} file on the command line`,
    `${ms(time)}, peak ${megabytes(peak)}`,
  );
}

/** Only the plugin's memory counts, so each chat's transcript is let go when it has had its turns. */
async function memory() {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const [stateDir, workspaceDir] = [scratchFolder(), scratchFolder()];
  const held = [];
  for (let number = 1; number <= 1000; number++) {
    const chat = new Chat({ stateDir, workspaceDir, sessionKey: `agent:main:direct:${number}` });
    for (let count = 0; count < 10; count++) await ordinaryTurn(chat);
    if (number % 250 > 0) continue;
    collectGarbage();
    const { heapUsed, external } = process.memoryUsage();
    held.push(megabytes(heapUsed + external));
  }
  report("Memory at each 250 sessions of 10 turns", held.join(", "));
}

/**
 * The time that the plugin takes of a turn with one tool call. The host's own calls are not in it.
 *
 * @param {Chat} chat
 */
async function ordinaryTurn(chat) {
  const { send } = Chat.prototype;
  let total = 0;
  chat.send = async (...args) => {
    const start = performance.now();
    const outcome = await send.apply(chat, args);
    total += performance.now() - start;
    return outcome;
  };
  const path = `notes/day-${chat.transcript.entries.length}.md`;
  await chat.say(`What does ${path} say?`, {
    calls: [{ name: "read", args: { path }, result: "The supplier ships on Monday.\n".repeat(30) }],
    reply: "It says that the supplier ships on Monday.",
  });
  if (chat.faults.length > 0) throw new Error(chat.faults[0]);
  return total;
}

/** @param {number} count How many of the session's messages to store, going round as often as it takes. */
function withHistory(count) {
  const chat = new Chat();
  for (let at = 0; at < count; at++) chat.append({ ...messages[at % messages.length], timestamp: chat.now });
  return chat;
}

/** @param {number} count */
async function caughtUp(count) {
  const chat = withHistory(count);
  await chat.compact();
  return chat;
}

/**
 * A chat of short turns that all have the same subject, just after a cut.
 *
 * @param {number} turns
 * @param {ConstructorParameters<typeof Chat>[0]} [options]
 */
async function talkedFor(turns, options) {
  const chat = new Chat(options);
  for (let crate = 0; crate < turns; crate++) {
    chat.append({ role: "user", content: `The supplier has sent crate ${crate} of bolts. Where can it go?` });
    const text = `It fits on shelf ${crate % 40}, beside the washers.`;
    chat.append({ role: "assistant", content: [{ type: "text", text }] });
  }
  await chat.compact();
  return chat;
}

/** @param {number} times */
function repeated(times) {
  return Buffer.concat(Array(times).fill(session));
}

/**
 * The median time of each task, when they take turns.
 *
 * @param {number} rounds
 * @param {(() => unknown)[]} tasks
 */
async function race(rounds, tasks) {
  const times = tasks.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < rounds; round++) {
    for (const [at, task] of tasks.entries()) times[at].push(await timed(task));
  }
  return times.map(median);
}

/** @param {() => unknown} task */
async function timed(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** @param {string[]} args */
function node(...args) {
  return execFileSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
}
