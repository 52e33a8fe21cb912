/** @file Runs an event through the core, doing the I/O that it asks for. */

import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { withModule } from "./module.js";

/** @import { Answer, Effect, Event, Host, Outcome, Query } from "./wasm/core.js" */

/**
 * What a front can do for the core: a function for each type of query and effect that it supports.
 *
 * @typedef {{ [Q in Query as Q["type"]]?: (query: Q) => Answer | Promise<Answer> }
 *   & { [E in Effect as E["type"]]?: (effect: E) => void }
 *   & { fault: (effect: { reason: string }) => void }} World
 */

/**
 * @param {Event} event
 * @param {World} world
 * @param {Host} [host]
 * @returns {Promise<Outcome>}
 * @throws {Error} If the core reports a fault, or traps.
 */
export async function dispatch(event, world, host) {
  /** @type {Answer[]} */
  let answers = [];
  for (;;) {
    const { effects, next } = withModule((core) => core.handle({ event, host, answers }));
    for (const effect of effects) {
      try {
        perform(world, effect);
      } catch (error) {
        world.fault({ reason: reasonOf(error) });
      }
    }

    if (next.type === "done") return next.outcome;
    if (next.type === "fault") throw new Error(next.reason);
    if (next.type === "again" || next.type === "resume") {
      answers = next.type === "resume" ? [{ state: next.state }] : [];
      await yieldToEventLoop();
      continue;
    }
    try {
      // Not waiting for an answer that is already there makes reading and rewriting a file one indivisible step.
      const answer = perform(world, next.query);
      answers.push(answer instanceof Promise ? await answer : answer);
    } catch (error) {
      answers.push({ error: reasonOf(error) });
    }
  }
}

/**
 * @param {World} world
 * @param {Query | Effect} request
 * @returns {Answer | Promise<Answer>}
 */
function perform(world, request) {
  const handler = /** @type {((request: Query | Effect) => Answer) | undefined} */ (world[request.type]);
  if (!handler) throw new Error(`"${request.type}" is not possible here`);
  return handler(request);
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
