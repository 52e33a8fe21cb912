/** @file Reads the host's records of where a workspace's memory files came from. */

import { createHash } from "node:crypto";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { ancestors } from "./ancestors.js";
import { ignoring } from "./disk.js";

const DATABASE = "state/openclaw.sqlite";
const BUSY_MS = 5_000;
const ORIGINS = `
  SELECT value_json ->> 'relativePath' AS path, value_json ->> 'originClass' AS origin,
    value_json ->> 'fileHash' AS hash FROM plugin_state_entries
  WHERE plugin_id = 'core:memory-artifact-provenance' AND namespace = 'workspace-files' AND entry_key LIKE ?`;

/**
 * @param {string} root The workspace.
 * @param {string} [stateDir] The host's state folder, if it is known.
 * @returns {[string, string, boolean][]} Paths, each with its origin and whether the file is as it was recorded.
 */
export function origins(root, stateDir) {
  const workspace = realpathSync.native(root);
  const name = process.platform === "win32" ? workspace.replaceAll("\\", "/").toLowerCase() : workspace;
  // A workspace is usually inside its host's state folder, whoever runs the command.
  const folders = [stateDir ?? usualStateDir(), ...ancestors(resolve(root)), ...ancestors(workspace)];
  const databases = new Set(folders.map((folder) => join(folder, DATABASE)));
  return [...databases]
    .filter(existsSync)
    .flatMap((database) => read(database, sha256(name)))
    .map(([path, origin, hash]) => {
      const bytes = ignoring(["ENOENT", "EACCES"], () => readFileSync(join(workspace, path)));
      return [path, origin, bytes !== undefined && sha256(bytes) === hash];
    });
}

/** @param {string | Buffer} data */
function sha256(data) {
  return createHash("sha256").update(data).digest("hex");
}

function usualStateDir() {
  const expand = (/** @type {string | undefined} */ path) => path?.trim().replace(/^~(?=$|[/\\])/, homedir());
  return (
    expand(process.env.OPENCLAW_STATE_DIR) ||
    join(expand(process.env.OPENCLAW_HOME) || homedir(), ".openclaw")
  );
}

/**
 * @param {string} database
 * @param {string} key The workspace's.
 * @returns {string[][]}
 */
function read(database, key) {
  // The command line also runs on a Node that has no SQLite.
  /** @type {typeof import("node:sqlite")} */
  const { DatabaseSync } = createRequire(import.meta.url)("node:sqlite");
  const db = new DatabaseSync(database, { readOnly: true, timeout: BUSY_MS });
  try {
    return db
      .prepare(ORIGINS)
      .all(`${key}:%`)
      .map(({ path, origin, hash }) => [path, origin, hash].map(String));
  } finally {
    db.close();
  }
}
