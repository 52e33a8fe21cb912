/** @file The reading of a session's log, which may go on behind its other events. A session has one at a time. */

import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { processWide } from "./shared.js";

/** @import { PageRequest } from "../wasm/core.js" */

/** @type {Map<string, Promise<unknown>>} The end of each, by session. None rejects. */
const inProgress = processWide("readings.v1", () => new Map());

export class Reader {
  #key;
  #first;
  #next;

  /**
   * @param {string} key
   * @param {() => PageRequest | undefined} first
   * @param {(request: PageRequest) => Promise<PageRequest | undefined>} next Reads a page.
   */
  constructor(key, first, next) {
    this.#key = key;
    this.#first = first;
    this.#next = next;
  }

  /** Waits until nothing is being read. */
  async settle() {
    while (inProgress.has(this.#key)) await inProgress.get(this.#key);
  }

  /** Reads what is new, letting other work run between its pages. */
  async read() {
    while (inProgress.has(this.#key)) await this.settle();
    await this.#begin(() => {});
  }

  /**
   * The same, but waits only as long as a turn should. Returns whether that was all.
   *
   * @param {(error: unknown) => void} onLaterFault
   * @returns {Promise<boolean>}
   */
  async readBriefly(onLaterFault) {
    if (inProgress.has(this.#key)) return false;
    return new Promise((resolve, reject) => {
      let fail = reject;
      const goOnAlone = () => {
        fail = onLaterFault;
        resolve(false);
      };
      this.#begin(goOnAlone).then(
        () => resolve(true),
        (error) => fail(error),
      );
    });
  }

  /** @param {() => void} onLate */
  #begin(onLate) {
    const reading = this.#pages(onLate).finally(() => inProgress.delete(this.#key));
    inProgress.set(
      this.#key,
      reading.catch(() => {}),
    );
    return reading;
  }

  /** @param {() => void} onLate */
  async #pages(onLate) {
    const start = performance.now();
    let request = this.#first();
    while (request) {
      request = await this.#next(request);
      if (request?.patience === 0 && performance.now() - start > request.spareMs) onLate();
      if (request) await yieldToEventLoop();
    }
  }
}
