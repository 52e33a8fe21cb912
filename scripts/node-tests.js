/** @file Finds the Node test files, and runs each on the Node that it needs. */

import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, sep } from "node:path";
import { HOST_NODE, ROOT } from "../tests/host/paths.js";
import { installCodex, installHost } from "./setup.js";
import { step } from "./step.js";

const CODEX_TEST = join("tests", "gateway", "codex.test.js");
const RUNNER = ["--test", "--test-reporter=spec"];
/** By default Node leaves a core idle, which on two cores is half of them. */
const ALL_CORES = `--test-concurrency=${availableParallelism()}`;

/**
 * Every `*.test.js` under a folder, at any depth, so that a new one can't be left out.
 *
 * @param {string} [folder]
 * @returns {string[]} Paths from the repository's root.
 */
export function testFiles(folder = "tests") {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return entry.name === "node_modules" ? [] : testFiles(path);
      return path.endsWith(".test.js") ? [path] : [];
    })
    .sort();
}

/**
 * Whether a test runs a real OpenClaw or installs the package. All others load the module straight from the tree.
 *
 * @param {string} file
 */
export function isEndToEnd(file) {
  return isIn("gateway", file) || isIn("install", file);
}

/**
 * The engine's tests run on the host's Node for its SQLite, and the end-to-end ones to start a gateway, which they
 * do one at a time. The rest run on this Node.
 *
 * @param {string[]} files Paths from the root of the checkout.
 * @param {string} [cwd] The checkout.
 */
export function runTests(files, cwd = ROOT) {
  const engine = files.filter((file) => isIn("engine", file));
  const endToEnd = files.filter(isEndToEnd);
  const plain = files.filter((file) => !engine.includes(file) && !endToEnd.includes(file));
  if (plain.length > 0) {
    step(`Tests on Node ${process.versions.node}`, [process.execPath, ...RUNNER, ALL_CORES, ...plain], {
      cwd,
    });
  }
  if (engine.length > 0) {
    installHost();
    step("Tests of the engine", [HOST_NODE, ...RUNNER, ALL_CORES, ...engine], { cwd });
  }
  if (endToEnd.length > 0) {
    installHost();
    if (endToEnd.includes(CODEX_TEST)) installCodex();
    step("End-to-end tests", [HOST_NODE, ...RUNNER, "--test-concurrency=1", ...endToEnd], { cwd });
  }
}

/**
 * @param {string} folder
 * @param {string} file
 */
function isIn(folder, file) {
  return file.startsWith(join("tests", folder) + sep);
}
