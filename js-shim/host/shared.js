/** @file State for the whole process. The host evaluates a plugin more than once, so modules can't hold it. */

/**
 * @typedef {object} Shared
 * @property {Map<string, string>} records Records that are not on the disk, by path.
 * @property {Map<string, Map<string, string>>} backlog Records that wait for the disk, by folder and path.
 * @property {Map<string, string>} faults The latest fault of each session.
 * @property {Map<string, { db: import("node:sqlite").DatabaseSync, inode?: number }>} databases By path.
 * @property {Map<string, Promise<unknown>>} queues The end of each session's line of events.
 */

/**
 * The process's one value of a name. A release that changes its shape must give it another name.
 *
 * @template T
 * @param {string} name
 * @param {() => T} make
 * @returns {T}
 */
export function processWide(name, make) {
  const globals = /** @type {Record<symbol, T | undefined>} */ (/** @type {unknown} */ (globalThis));
  const key = Symbol.for(`session-index.${name}`);
  globals[key] ??= make();
  return globals[key];
}

/** @type {Shared} */
export const shared = processWide("shared.v1", () => ({
  records: new Map(),
  backlog: new Map(),
  faults: new Map(),
  databases: new Map(),
  queues: new Map(),
}));
