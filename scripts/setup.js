/** @file Installs what the demo and the tests need. Each part is skipped when it is already there. */

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { HOST, HOST_NODE, ROOT } from "../tests/host/paths.js";
import { step } from "./step.js";

const QUIET = ["--no-audit", "--no-fund", "--loglevel=error"];

/** The linter, the type checker, the tokenizer and Binaryen. */
export function installTools() {
  oncePerLockfile(ROOT, () => step("Installing the JS tools", ["npm", "ci", "--include=dev", ...QUIET]));
}

/** OpenClaw and the Node that it needs, under `tests/host/`. */
export function installHost() {
  oncePerLockfile(HOST, () => {
    const rebuild = ["npm", "rebuild", "--ignore-scripts=false", ...QUIET];
    const env = { ...process.env, PATH: dirname(HOST_NODE) + delimiter + process.env.PATH };
    step("Downloading OpenClaw (about a minute)", ["npm", "ci", "--ignore-scripts", ...QUIET], { cwd: HOST });
    step("Downloading Node 24", [...rebuild, "node"], { cwd: HOST });
    step("Finishing OpenClaw's install", [...rebuild, "openclaw"], { cwd: HOST, env });
  });
}

/** OpenClaw's Codex plugin and Codex, and an npm cache from which a gateway can install them offline. */
export function installCodex() {
  const cwd = join(HOST, "codex");
  oncePerLockfile(cwd, () => {
    const options = ["--cache", join(cwd, "node_modules/.cache"), ...QUIET];
    step("Downloading Codex (130 MB)", ["npm", "ci", ...options], { cwd });
    // An install with no lockfile reads each package's full metadata, which `npm ci` does not fetch.
    const { packages } = JSON.parse(readFileSync(join(cwd, "package-lock.json"), "utf8"));
    for (const [path, { name: aliased, version }] of Object.entries(packages)) {
      if (!path || aliased) continue;
      const spec = `${path.split("node_modules/").at(-1)}@${version}`;
      step(`Caching the metadata of ${spec}`, ["npm", "view", spec, "version", ...options], { cwd });
    }
  });
}

/** Clippy and rustfmt. `cargo xtask build` adds the wasm target, which nothing else needs. */
export function installRustComponents() {
  for (const [component, command] of Object.entries({ clippy: "clippy", rustfmt: "fmt" })) {
    if (spawnSync("cargo", [command, "--version"]).status !== 0) {
      step(`Installing ${component}`, ["rustup", "component", "add", component]);
    }
  }
}

/**
 * @param {string} folder
 * @param {() => void} install
 */
function oncePerLockfile(folder, install) {
  const stamp = join(folder, "node_modules/.installed");
  const lockfile = readFileSync(join(folder, "package-lock.json"));
  const hash = createHash("sha256").update(lockfile).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  install();
  writeFileSync(stamp, hash);
}
