/** @file The command line's input and output. */

import { dispatch, reasonOf } from "./dispatch.js";
import * as files from "./files.js";

/** @import { World } from "./dispatch.js" */
/** @import { Host } from "./wasm/core.js" */

/**
 * @param {string[]} args
 * @param {World} [world] What the host can do, if there is one.
 * @param {Host} [host]
 */
export async function runCommandLine(args, world, host) {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", () => process.exit());
  const progress = progressLine();
  try {
    const terminal = {
      ...world,
      ...files,
      progress: progress.show,
      fault: (/** @type {{ reason: string }} */ { reason }) => console.error(reason),
    };
    const outcome = await dispatch({ type: "commandLine", args }, terminal, host).finally(progress.clear);
    if (outcome.type !== "exit") return;
    process.stdout.write(outcome.stdout);
    process.stderr.write(outcome.stderr);
    process.exitCode = outcome.code;
  } catch (error) {
    console.error(`session-index: ${reasonOf(error)}`);
    process.exitCode = 1;
  }
}

/** A line on the terminal that is written over. A pipe or a file gets none. */
function progressLine() {
  let isShown = false;
  return {
    show(/** @type {{ text: string }} */ { text }) {
      isShown = process.stderr.isTTY;
      if (isShown) process.stderr.write(`\r${text}\x1b[K`);
    },
    clear() {
      if (isShown) process.stderr.write("\r\x1b[K");
    },
  };
}
