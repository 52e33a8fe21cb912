/** @file The sessions that the editor may work in, and when each is next due. It outlives a reload of the plugin. */

import { processWide } from "../shared.js";

/** @import { LastTurn } from "./turn.js" */

/**
 * @typedef {object} Job
 * @property {string} key
 * @property {LastTurn} turn
 * @property {number} dueAt Infinity while it rests.
 */

/** Each cron run and subagent has a session of its own, so the list would grow without a bound. */
const MAX_JOBS = 256;

const state = processWide("agenda.v1", () => ({
  /** @type {Map<string, Job>} The latest is last. */
  jobs: new Map(),
  /** @type {(() => void) | undefined} Ends the loop's sleep. */
  rouse: undefined,
}));

/** @param {string} key */
export function lastTurn(key) {
  return state.jobs.get(key)?.turn;
}

/**
 * @param {string} key
 * @param {LastTurn} turn
 * @param {number} [ms] When it is first due.
 */
export function add(key, turn, ms = 0) {
  drop(key);
  state.jobs.set(key, { key, turn, dueAt: Infinity });
  if (state.jobs.size > MAX_JOBS) {
    const jobs = [...state.jobs.values()];
    drop((jobs.find((job) => job.dueAt === Infinity) ?? jobs[0]).key);
  }
  wake(key, ms);
}

/** @param {string} key */
export function drop(key) {
  state.jobs.delete(key);
}

/**
 * Makes a session due in `ms` at the latest, if it is on the list.
 *
 * @param {string} key
 * @param {number} [ms]
 */
export function wake(key, ms = 0) {
  const job = state.jobs.get(key);
  if (!job) return;
  job.dueAt = Math.min(job.dueAt, Date.now() + ms);
  state.rouse?.();
}

/**
 * Waits for the session that has been due the longest. It then rests until it is woken.
 *
 * @param {AbortSignal} stop
 * @returns {Promise<string | undefined>} None after a stop.
 */
export async function next(stop) {
  while (!stop.aborted) {
    const [first] = [...state.jobs.values()].sort((a, b) => a.dueAt - b.dueAt);
    const ms = (first?.dueAt ?? Infinity) - Date.now();
    if (ms <= 0) {
      first.dueAt = Infinity;
      return first.key;
    }
    await sleep(ms, stop);
  }
  return undefined;
}

/**
 * @param {number} ms
 * @param {AbortSignal} stop
 * @returns {Promise<void>}
 */
function sleep(ms, stop) {
  return new Promise((resolve) => {
    const rouse = () => {
      clearTimeout(timer);
      stop.removeEventListener("abort", rouse);
      resolve();
    };
    // Node fires a longer timer at once.
    const timer = setTimeout(rouse, Math.min(ms, 2 ** 31 - 1)).unref();
    stop.addEventListener("abort", rouse);
    state.rouse = rouse;
  });
}
