/**
 * @file A process that plays a session, and is killed in the compaction that ends it.
 *
 *     node doomed.js STATE_DIR WORKSPACE_DIR STEP
 *
 * A step is any change to a file, to the archive or to the transcript, so the kills also fall inside an atomic
 * write and inside a transaction. The transcript, which is the host's to keep, is left in `STATE_DIR/transcript.json`.
 */

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { sqlite } from "../../js-shim/host/sqlite.js";
import { Chat } from "./chat.js";
import { FLUSHING, morning } from "./morning.js";

const [stateDir, workspaceDir, fatalStep] = process.argv.slice(2);
const chat = new Chat({ stateDir, workspaceDir, settings: FLUSHING });
await morning(chat);

const { writeFileSync } = fs;
const handOver = () => writeFileSync(`${stateDir}/transcript.json`, JSON.stringify(chat.transcript.entries));
let step = 0;

/**
 * @param {any} owner
 * @param {string[]} methods
 * @param {(...args: any[]) => boolean} [isChange]
 */
function countSteps(owner, methods, isChange = () => true) {
  for (const method of methods) {
    const original = owner[method];
    owner[method] = function (/** @type {unknown[]} */ ...args) {
      if (isChange(...args) && ++step === Number(fatalStep)) {
        step = Number.NaN;
        handOver();
        process.kill(process.pid, "SIGKILL");
      }
      return original.apply(this, args);
    };
  }
}

countSteps(fs, ["writeFileSync", "appendFileSync", "renameSync", "linkSync"]);
countSteps(sqlite, ["query"], (_path, sql) => !/^(SELECT|PRAGMA)/.test(sql));
countSteps(chat.transcript, ["append"]);
syncBuiltinESMExports();

await chat.send([{ type: "compact" }]);
step = Number.NaN;
handOver();
