/**
 * @file Work that waits until a reply has gone out, since it shares the host's thread.
 *
 * Any event of any session has it done first, so that only another process can tell that it has waited. It runs as a
 * service's work, because what the host lends a turn may be void once that has ended.
 */

import { AsyncLocalStorage } from "node:async_hooks";
import { processWide } from "./shared.js";

/** @import { PluginApi } from "./openclaw.d.ts" */

/** @typedef {(api: PluginApi) => Promise<unknown>} Work It must not throw, nor wait for {@link finish}. */

/** The host has long sent the reply by then, and nobody has answered it yet. */
export const AFTER_THE_REPLY_MS = 500;

const state = processWide("postponed.v1", () => ({
  /** @type {((work: Work) => Promise<unknown>) | undefined} */
  serve: undefined,
  /** @type {(() => unknown)[]} */
  waiting: [],
  /** @type {Promise<unknown> | undefined} The end of all that has been started. */
  running: undefined,
}));

/** A process that runs no services, such as `openclaw agent --local`, ends with its turn. */
export function isOpen() {
  return state.serve !== undefined;
}

/** @param {PluginApi} api That of the service which is starting. */
export function open(api) {
  state.serve = AsyncLocalStorage.bind((work) => work(api));
}

export async function close() {
  state.serve = undefined;
  await finish();
}

/** @param {Work} work It is dropped if the service has stopped. */
export function add(work) {
  const { serve } = state;
  const start = () => serve?.(work);
  state.waiting.push(start);
  setTimeout(() => state.waiting.includes(start) && finish(), AFTER_THE_REPLY_MS).unref();
}

/** Starts all that waits. Returns its end, if there is any to wait for. */
export function finish() {
  if (state.waiting.length > 0) {
    const end = Promise.all([state.running, ...state.waiting.splice(0).map((start) => start())]).then(() => {
      if (state.running === end) state.running = undefined;
    });
    state.running = end;
  }
  return state.running;
}
