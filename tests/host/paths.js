/** @file Where the repository, the host and the host's Node are. */

import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const HOST = join(ROOT, "tests/host");
export const HOST_NODE = join(HOST, "node_modules/node/bin/node");
export const OPENCLAW = join(HOST, "node_modules/openclaw/openclaw.mjs");
