/** @file Builds the module from source and tests that build, leaving the committed one as it is. */

import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../tests/host/cleanup.js";
import { copyCheckout } from "../tests/host/package.js";
import { ROOT } from "../tests/host/paths.js";
import { isEndToEnd, runTests, testFiles } from "./node-tests.js";
import { installHost } from "./setup.js";
import { step } from "./step.js";

/** The tests load the module by a relative path, so in a copy of the checkout they load the copy's. */
export async function testFreshBuild() {
  const copy = scratchFolder();
  await copyCheckout(copy);
  rmSync(join(copy, "js-shim/wasm"), { recursive: true, force: true });
  installHost();
  for (const tools of ["node_modules", "tests/host/node_modules"]) {
    symlinkSync(join(ROOT, tools), join(copy, tools), "junction");
  }
  step("A fresh build of the module, for the tests below", ["cargo", "xtask", "build", copy]);
  const files = testFiles().filter((file) => !isEndToEnd(file));
  runTests(files, copy);
}
