/** @file The command line's input and output. */

import { dispatch, reasonOf } from "./dispatch.js";
import { read } from "./files.js";

/** @param {string[]} args */
export async function runCommandLine(args) {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", () => process.exit());
  try {
    const outcome = await dispatch({ type: "commandLine", args }, { read, failed: console.error });
    if (outcome.type !== "exit") return;
    process.stdout.write(outcome.stdout);
    process.stderr.write(outcome.stderr);
    process.exitCode = outcome.code;
  } catch (error) {
    console.error(`session-index: ${reasonOf(error)}`);
    process.exitCode = 1;
  }
}
