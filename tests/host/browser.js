/** @file A headless Chromium. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Starts the one that `CHROMIUM` names, or else the first on the `PATH`. */
export function launchBrowser() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath =
    process.env.CHROMIUM ??
    NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error("This needs Chromium: put it on the PATH, or its path in CHROMIUM.");
  return chromium.launch({ executablePath });
}
