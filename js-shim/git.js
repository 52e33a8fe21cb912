/** @file Asks git which files it sees. */

import { spawnSync } from "node:child_process";
import { existsSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { ancestors } from "./ancestors.js";

const TIMEOUT_MS = 30_000;

/**
 * @param {string} root
 * @param {string[]} paths They need not exist.
 * @returns {string[]} Those that lead into a repository and are not ignored there.
 */
export function seenByGit(root, paths) {
  const places = paths.map((path) => ({ path, ...locate(resolve(root, path)) }));
  const repositories = new Set(places.flatMap(({ repository }) => repository ?? []));
  return [...repositories].flatMap((repository) => {
    const inside = places.filter((place) => place.repository === repository);
    const names = inside.map(({ real }) => relative(repository, real).replaceAll(sep, "/"));
    const ignored = ignoredIn(repository, names);
    return inside.filter((_, n) => !ignored.includes(names[n])).map(({ path }) => path);
  });
}

/**
 * Git follows no links, and a link may lead to another repository or to none.
 *
 * @param {string} path
 */
function locate(path) {
  const existing = ancestors(path).find(existsSync) ?? path;
  const real = join(realpathSync(existing), relative(existing, path));
  return { real, repository: ancestors(real).find((folder) => existsSync(join(folder, ".git"))) };
}

/**
 * @param {string} repository
 * @param {string[]} names
 */
function ignoredIn(repository, names) {
  // Git refuses another user's repository, whose config could run commands. So root asks as that user.
  const { uid, gid } = statSync(repository);
  const { stdout, stderr, status, error } = spawnSync("git", ["check-ignore", "-z", "--stdin"], {
    cwd: repository,
    input: names.join("\0"),
    encoding: "utf8",
    timeout: TIMEOUT_MS,
    ...(process.geteuid?.() === 0 && uid !== 0 && { uid, gid }),
  });
  // 1 means that none is ignored.
  if (status === 0 || status === 1) return stdout.split("\0");
  throw new Error(stderr?.trim().split("\n")[0] || error?.message || "it was stopped");
}
