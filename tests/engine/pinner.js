/**
 * @file A process that pins twenty rules; or with a STEP pins one, and is killed before that rename.
 *
 *     node pinner.js STATE_DIR WORKSPACE_DIR NAME [STEP]
 */

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Chat } from "./chat.js";

const [stateDir, workspaceDir, name, fatalStep] = process.argv.slice(2);
const { renameSync } = fs;
let step = 0;
fs.renameSync = (from, to) => {
  if (++step === Number(fatalStep)) process.kill(process.pid, "SIGKILL");
  renameSync(from, to);
};
syncBuiltinESMExports();

const chat = new Chat({ stateDir, workspaceDir, sessionKey: `agent:${name}:main` });
for (const letter of fatalStep ? "a" : "abcdefghijklmnopqrst")
  await chat.command(`pin Never ${name}${letter}zq`);
