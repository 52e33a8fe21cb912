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
  try {
    const terminal = {
      ...world,
      ...files,
      fault: (/** @type {{ reason: string }} */ { reason }) => console.error(reason),
    };
    const outcome = await dispatch({ type: "commandLine", args }, terminal, host);
    if (outcome.type !== "exit") return;
    process.stdout.write(outcome.stdout);
    process.stderr.write(outcome.stderr);
    process.exitCode = outcome.code;
  } catch (error) {
    console.error(`session-index: ${reasonOf(error)}`);
    process.exitCode = 1;
  }
}
