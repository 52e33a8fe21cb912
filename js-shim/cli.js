/** @file The command line's input and output. */

import { spawnSync } from "node:child_process";
import { files } from "./files.js";
import { withHostEdits } from "./host/edits.js";
import { reasonOf, withModule } from "./module.js";
import { documentOf } from "./page/document.js";

/** @import { Awaited, Host, Needs } from "./wasm/core.js" */

const COMMAND_TIMEOUT_MS = 600_000;

/**
 * @param {string[]} args
 * @param {{ host: Host, fetch(needs: Needs): Promise<Awaited>, readLog(key: string): Promise<Buffer | undefined> }} [openclaw]
 *   Absent in the standalone program.
 */
export async function runCommandLine(args, openclaw) {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", () => process.exit());
  const progress = progressLine();
  try {
    const needs = withModule((core) => core.terminalNeeds(args));
    const stdin = await readStdin(needs.stdinBytes);
    const awaited = (await openclaw?.fetch(needs)) ?? {};
    const log = needs.session ? await openclaw?.readLog(needs.session) : undefined;
    const terminal = {
      stdin: () => stdin,
      sessionLog: () => log,
      document: documentOf,
      run,
      progress: progress.show,
    };
    const exit = await withHostEdits(() =>
      withModule((core) => core.inTerminal(args, terminal, files, awaited, openclaw?.host)),
    );
    progress.clear();
    process.stdout.write(exit.stdout);
    process.stderr.write(exit.stderr);
    process.exitCode = exit.code;
  } catch (error) {
    progress.clear();
    console.error(`session-index: ${reasonOf(error)}`);
    process.exitCode = 1;
  }
}

/**
 * Runs a shell command. What it writes to standard error is passed on.
 *
 * @param {string} command
 * @param {string} input
 */
function run(command, input) {
  const { stdout, status, signal, error } = spawnSync(command, {
    shell: true,
    input,
    encoding: "utf8",
    stdio: ["pipe", "pipe", "inherit"],
    timeout: COMMAND_TIMEOUT_MS,
  });
  // A command need not read its input.
  if (status === 0) return stdout;
  throw new Error(
    status === null ? (error?.message ?? `it was ended by ${signal}`) : `it exited with code ${status}`,
  );
}

/** @param {number} limit The input may never end. */
async function readStdin(limit) {
  const chunks = [];
  let size = 0;
  for await (const chunk of limit > 0 ? process.stdin : []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= limit) break;
  }
  return Buffer.concat(chunks, Math.min(size, limit));
}

/** A line on the terminal that is written over. A pipe or a file gets none. */
function progressLine() {
  let isShown = false;
  return {
    show(/** @type {string} */ line) {
      isShown = process.stderr.isTTY;
      if (isShown) process.stderr.write(`\r${line}\x1b[K`);
    },
    clear() {
      if (isShown) process.stderr.write("\r\x1b[K");
    },
  };
}
