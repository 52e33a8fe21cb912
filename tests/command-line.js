/** @file Runs the command line as a user would. */

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./host/cleanup.js";
import { ROOT } from "./host/paths.js";

const folder = scratchFolder();

export function sessionIndex(args, input = "") {
  const options = { cwd: folder, input, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(ROOT, "js-shim/bin.js"), ...args],
    options,
  );
  return { status, stdout, stderr };
}

/** Writes a file where the command line runs, and returns its name. */
export function file(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}
