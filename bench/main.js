/** @file `npm run bench -- CORPUS_DIR`: sets up, then runs every benchmark on the host's Node. */

import { resolve } from "node:path";
import { installHost, installTools } from "../scripts/setup.js";
import { step } from "../scripts/step.js";
import { HOST_NODE } from "../tests/host/paths.js";

const BENCHMARKS = {
  Speed: "bench/speed.js",
  "Token estimates and budgets": "bench/index.js",
  "History and cost": "bench/replay.js",
  Recall: "bench/recall.js",
  "Recall of questions in other words": "bench/questions.js",
  "The plugin's time in a real gateway": "bench/live.js",
  "A day in a real gateway": "bench/day.js",
};

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error("usage: npm run bench -- CORPUS_DIR");
  process.exit(2);
}

installTools();
installHost();
for (const [title, script] of Object.entries(BENCHMARKS)) {
  step(title, [HOST_NODE, script, resolve(process.env.INIT_CWD ?? ".", corpus)]);
}
