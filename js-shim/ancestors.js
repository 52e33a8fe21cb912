/** @file The way up from a path. */

import { dirname } from "node:path";

/**
 * @param {string} path An absolute one.
 * @returns {string[]} The path and every folder above it, nearest first.
 */
export function ancestors(path) {
  return dirname(path) === path ? [path] : [path, ...ancestors(dirname(path))];
}
