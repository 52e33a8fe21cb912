/** @file Which turns are running, in the whole gateway. */

import { processWide } from "../shared.js";

/** A turn that has given no sign of life for this long is taken to have ended unannounced. */
const SILENCE_MS = 30 * 60_000;

const state = processWide("activity.v2", () => ({
  /** @type {Map<object, { key: string, seenAt: number }>} */
  running: new Map(),
  endedAt: Date.now(),
  /** @type {AbortController | undefined} */
  nextStart: undefined,
}));

/**
 * A turn has started, or is still at work.
 *
 * @param {object} turn Anything that stands for it.
 * @param {string} key Its session.
 */
export function seen(turn, key) {
  state.running.set(turn, { key, seenAt: Date.now() });
  state.nextStart?.abort("a turn has started");
  state.nextStart = undefined;
}

/** @param {object} turn */
export function ended(turn) {
  if (state.running.delete(turn)) state.endedAt = Date.now();
}

/** @param {string} key */
export function hasTurn(key) {
  return running().some((turn) => turn.key === key);
}

/** How long no chat has had a turn. The core takes 32 bits. */
export function idleMs() {
  return running().length > 0 ? 0 : Math.min(Math.max(Date.now() - state.endedAt, 0), 2 ** 32 - 1);
}

/** Aborts when a turn next starts, in any chat. */
export function nextStart() {
  state.nextStart ??= new AbortController();
  return state.nextStart.signal;
}

function running() {
  for (const [turn, { seenAt }] of state.running) {
    if (Date.now() - seenAt > SILENCE_MS) ended(turn);
  }
  return [...state.running.values()];
}
