/** @file Child processes that end with their parent. */

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { atExit } from "./cleanup.js";

/** @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv, input?: string }} Options */

/** A running program, in a process group of its own so that its children can be ended with it. */
export class Child {
  stdout = "";
  /** Standard output and standard error, as they came. */
  output = "";
  running = true;
  #process;
  #events = new EventEmitter();

  /**
   * @param {string[]} command
   * @param {Options} [options]
   */
  constructor([program, ...args], options) {
    this.#process = spawn(program, args, { ...options, detached: true, stdio: "pipe" });
    // A program may end without reading it.
    this.#process.stdin.on("error", () => {}).end(options?.input);
    for (const stream of [this.#process.stdout, this.#process.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        if (stream === this.#process.stdout) this.stdout += text;
        this.output += text;
        this.#events.emit("output");
      });
    }

    const callOff = atExit(() => this.#killGroup());
    this.#process.on("exit", () => this.#killGroup());
    /** @type {Promise<number | null>} The exit code, or null after a signal. */
    this.ended = once(this.#process, "close")
      .then(([code]) => code)
      .finally(() => {
        this.running = false;
        callOff();
      });
  }

  /**
   * Resolves as soon as the output holds `text`.
   *
   * @param {string} text
   */
  async prints(text) {
    const signal = AbortSignal.timeout(120_000);
    while (!this.output.includes(text)) await once(this.#events, "output", { signal });
  }

  /**
   * Sends `signal`, then SIGKILL if that has not ended the program within 20 seconds.
   *
   * @param {NodeJS.Signals} signal
   */
  async stop(signal) {
    this.#process.kill(signal);
    const timer = setTimeout(() => this.#killGroup(), 20_000);
    await this.ended;
    clearTimeout(timer);
  }

  #killGroup() {
    try {
      if (this.#process.pid) process.kill(-this.#process.pid, "SIGKILL");
    } catch {
      // The group is already empty.
    }
  }
}

/**
 * Runs a command to its end.
 *
 * @param {string[]} command
 * @param {Options} [options]
 * @returns {Promise<string>} Its standard output.
 * @throws {Error} With all of its output, if it fails or takes more than five minutes.
 */
export async function run(command, options) {
  const child = new Child(command, options);
  const timer = setTimeout(() => child.stop("SIGTERM"), 300_000);
  const code = await child.ended.finally(() => clearTimeout(timer));
  if (code !== 0) throw new Error(`\`${command.join(" ")}\` failed (${code ?? "killed"}):\n${child.output}`);
  return child.stdout;
}
