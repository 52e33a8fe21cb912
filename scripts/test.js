/**
 * @file The tiers of tests.
 *
 *     npm test              linters, types, Rust tests, the module's tests, and one real gateway
 *     npm run test:slow     the module's tests on a fresh build, the other gateways, and the installs
 *     npm run test:all      both
 *     npm test -- FILE…     only those test files
 */

import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT } from "../tests/host/paths.js";
import { runChecks } from "./checks.js";
import { testFreshBuild } from "./fresh-build.js";
import { isEndToEnd, runTests, testFiles } from "./node-tests.js";
import { installTools } from "./setup.js";

/** The one end-to-end file in `npm test`. The rest of `tests/gateway` and `tests/install` are the slow tier. */
const QUICK_GATEWAY = join("tests", "gateway", "engine.test.js");

const args = process.argv.slice(2);
installTools();
if (args.length === 0) {
  runChecks();
  runTests([...testFiles().filter((file) => !isEndToEnd(file)), QUICK_GATEWAY]);
} else if (args.length === 1 && args[0] === "--slow") {
  await testFreshBuild();
  runTests(testFiles().filter((file) => isEndToEnd(file) && file !== QUICK_GATEWAY));
} else {
  // Node's runner passes over a missing file if another one is there.
  const missing = args.filter((file) => !existsSync(file));
  if (missing.length > 0) {
    console.error(`No such test file: ${missing.join(", ")}`);
    process.exit(2);
  }
  runTests(args.map((file) => relative(ROOT, file)));
}
console.error("\n✔ All passed");
