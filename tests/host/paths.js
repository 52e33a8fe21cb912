/** @file Where the repository, the host and the host's Node are. */

import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const HOST = join(ROOT, "tests/host");
export const HOST_NODE = join(HOST, "node_modules/node/bin/node");

/** `TEST_OPENCLAW` names the folder of another release's `openclaw` package, to run in place of the pinned one. */
export const OPENCLAW_PACKAGE = resolve(process.env.TEST_OPENCLAW || join(HOST, "node_modules/openclaw"));
export const OPENCLAW = join(OPENCLAW_PACKAGE, "openclaw.mjs");
