/** @file The working tree, in the forms in which a user gets it. */

import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "./child.js";
import { scratchFolder } from "./cleanup.js";
import { ROOT } from "./paths.js";

/** @returns {Promise<string>} The path of a tarball made by `npm pack`. */
export async function packTarball() {
  const folder = scratchFolder();
  const name = await run(["npm", "pack", "--loglevel=error", "--pack-destination", folder], { cwd: ROOT });
  return join(folder, name.trim());
}

/**
 * Copies what a clone would hold if the working tree were committed now.
 *
 * @param {string} folder
 */
export async function copyCheckout(folder) {
  const listing = await run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
  });
  for (const file of listing.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  }
}

/** @returns {Promise<string>} The `file://` URL of a scratch repository that holds the working tree. */
export async function gitRepository() {
  const folder = join(scratchFolder(), "session-index");
  await copyCheckout(folder);
  const options = { cwd: folder, env: { PATH: process.env.PATH } };
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  await run(["git", "init"], options);
  await run(["git", "add", "."], options);
  await run(["git", ...author, "commit", "--message", "The working tree"], options);
  return pathToFileURL(folder).href;
}
