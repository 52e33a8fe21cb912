/**
 * @file Work that waits until a reply has gone out, since it shares the host's thread.
 *
 * Any event of any session has it done first, so that only another process can tell that it has waited.
 */

import { processWide } from "./shared.js";

/** The host has long sent the reply by then, and nobody has answered it yet. */
export const AFTER_THE_REPLY_MS = 500;

const state = processWide("postponed.v1", () => ({
  /** A process that runs no services, such as `openclaw agent --local`, ends with its turn. */
  isOpen: false,
  /** @type {(() => Promise<unknown>)[]} */
  waiting: [],
  /** @type {Promise<unknown> | undefined} The end of all that has been started. */
  running: undefined,
}));

export function isOpen() {
  return state.isOpen;
}

export function open() {
  state.isOpen = true;
}

export async function close() {
  state.isOpen = false;
  await finish();
}

/** @param {() => Promise<unknown>} work It must not throw, nor wait for {@link finish}. */
export function add(work) {
  state.waiting.push(work);
  setTimeout(() => state.waiting.includes(work) && finish(), AFTER_THE_REPLY_MS).unref();
}

/** Starts all that waits. Returns its end, if there is any to wait for. */
export function finish() {
  if (state.waiting.length > 0) {
    const end = Promise.all([state.running, ...state.waiting.splice(0).map((work) => work())]).then(() => {
      if (state.running === end) state.running = undefined;
    });
    state.running = end;
  }
  return state.running;
}
