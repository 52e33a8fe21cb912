/** @file A real OpenClaw gateway in a scratch home, with a scripted model. */

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Child, run } from "./child.js";
import { scratchFolder } from "./cleanup.js";
import { Connection } from "./connection.js";
import { ScriptedModel } from "./model.js";
import { packTarball } from "./package.js";
import { HOST_NODE, OPENCLAW } from "./paths.js";
import { baseConfig, environment, merge } from "./settings.js";

/** @import { Reply } from "./model.js" */
/** @import { ModelRequest } from "./request.js" */
/** @import { Config } from "./settings.js" */

/** The session of the owner's direct chats, and of heartbeats. */
export const MAIN = "agent:main:main";

const START_PATIENCE_MS = 240_000;

/** A throwaway gateway. Its processes and files are gone when this process exits. */
export class Gateway {
  model = new ScriptedModel();
  home = scratchFolder();
  stateDir = join(this.home, "state");
  workspace = join(this.home, "workspace");

  #tmp = join(this.home, "tmp");
  #options = {
    cwd: this.home,
    env: environment({ home: this.home, stateDir: this.stateDir, tmp: this.#tmp }),
  };
  #port = 0;
  #token = randomUUID();
  /** @type {Child[]} One for each start. */
  #runs = [];
  /** @type {Connection | undefined} */
  #connection;

  /**
   * Makes a stock OpenClaw, not yet started.
   *
   * @param {Config} [config] Laid over the base config.
   */
  static async create(config = {}) {
    if (!globalThis.WebSocket) throw new Error("The harness needs the host's Node: use `npm test -- FILE`.");
    const gateway = new Gateway();
    const { home, stateDir, workspace } = gateway;
    for (const folder of [stateDir, workspace, gateway.#tmp]) mkdirSync(folder);
    const modelUrl = await gateway.model.listen();
    gateway.#port = await freePort();
    const base = baseConfig({ port: gateway.#port, token: gateway.#token, modelUrl, workspace, home });
    gateway.configure(merge(base, config));
    return gateway;
  }

  /** Its address. */
  get url() {
    return `http://127.0.0.1:${this.#port}`;
  }

  /** The address of our tab in its Control UI, if that is enabled, with the token that signs a browser in. */
  get tabUrl() {
    return `${this.url}/session-index#token=${this.#token}`;
  }

  /** What the gateway has printed, over all its starts. */
  get log() {
    return this.#runs.map((child) => child.output).join("");
  }

  /**
   * Resolves as soon as the running gateway has logged `text`.
   *
   * @param {string} text
   */
  async logs(text) {
    await this.#runs.at(-1)?.prints(text);
  }

  /**
   * Lays `patch` over `openclaw.json`.
   *
   * @param {Config} patch
   */
  configure(patch) {
    const file = join(this.stateDir, "openclaw.json");
    const config = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
    writeFileSync(file, JSON.stringify(merge(config, patch), null, 2), { mode: 0o600 });
  }

  /**
   * Runs `openclaw ARGS…`, and throws if it fails.
   *
   * @param {string[]} args
   * @returns {Promise<string>} Its standard output.
   */
  cli(...args) {
    return run([HOST_NODE, OPENCLAW, ...args], this.#options);
  }

  /**
   * Stores an account with a provider, as a user would.
   *
   * @param {string} profile `provider:name`
   * @param {string} key
   */
  addAccount(profile, key) {
    const [provider] = profile.split(":");
    const args = ["models", "auth", "paste-api-key", "--provider", provider, "--profile-id", profile];
    return run([HOST_NODE, OPENCLAW, ...args], { ...this.#options, input: `${key}\n` });
  }

  /**
   * Installs a plugin as a user would.
   *
   * @param {string} [source] A tarball, folder or `git:` URL. By default, this package, freshly packed.
   */
  async install(source) {
    return this.cli(
      "plugins",
      "install",
      source ?? (await packTarball()),
      "--force",
      "--accept-capabilities",
    );
  }

  async start() {
    const child = new Child([HOST_NODE, OPENCLAW, "gateway", "run"], this.#options);
    this.#runs.push(child);
    await this.#withLog(async () => {
      const deadline = Date.now() + START_PATIENCE_MS;
      while (!(await isReady(this.#port))) {
        if (!child.running) throw new Error("the gateway exited while starting");
        if (Date.now() > deadline) throw new Error("the gateway never became ready");
        await sleep(200);
      }
      this.#connection = await Connection.open(this.#port, this.#token);
    });
  }

  /**
   * @param {NodeJS.Signals} [signal]
   * @returns {Promise<number | null | undefined>} The exit code, or null if it had to be killed.
   */
  async stop(signal = "SIGTERM") {
    this.#connection?.close();
    this.#connection = undefined;
    await this.#runs.at(-1)?.stop(signal);
    return this.#runs.at(-1)?.ended;
  }

  /** @param {NodeJS.Signals} [signal] */
  async restart(signal) {
    await this.stop(signal);
    await this.start();
  }

  /**
   * Calls one of the gateway's RPC methods.
   *
   * @param {string} method
   * @param {object} [params]
   */
  rpc(method, params = {}) {
    return this.#withLog(() => this.#connected.call(method, params));
  }

  /**
   * The payload of the gateway's next event of this name.
   *
   * @param {string} name
   * @param {(payload: any) => boolean} [matches]
   */
  event(name, matches) {
    return this.#withLog(() => this.#connected.event(name, matches));
  }

  /**
   * Sends a chat message or command and waits for the reply. Throws if the turn fails.
   *
   * @param {string} sessionKey
   * @param {string} message
   * @param {Reply[]} [replies] What the model answers during this turn.
   * @param {string} [agentId] For a key that names no agent.
   * @returns {Promise<{ text: string, requests: ModelRequest[] }>}
   */
  send(sessionKey, message, replies = [], agentId = undefined) {
    const runId = randomUUID();
    return this.#turn(replies, async () => {
      const [end] = await Promise.all([
        this.#connected.event(
          "chat",
          (event) => event.runId === runId && /final|error|aborted/.test(event.state),
        ),
        this.#connected.call("chat.send", { sessionKey, agentId, message, idempotencyKey: runId }),
      ]);
      if (end.state !== "final") throw new Error(`the turn ended as ${end.state}: ${end.errorMessage}`);
      /** @type {{ text?: string }[]} */
      const blocks = end.message?.content ?? [];
      return { text: blocks.flatMap((block) => block.text ?? []).join("\n") };
    });
  }

  /**
   * Runs a heartbeat on the main session now.
   *
   * @param {object} [options]
   * @param {string} [options.check] The checklist that the host appends to this heartbeat's prompt.
   * @param {Reply[]} [options.replies] What the model answers during the heartbeat.
   * @returns {Promise<{ status: string, requests: ModelRequest[] }>} A quiet heartbeat's status starts with `ok`.
   */
  heartbeat({ check, replies = [] } = {}) {
    return this.#turn(replies, async () => {
      /** @type {{ jobs: { id: string, agentId?: string, payload: { kind: string } }[] }} */
      const { jobs } = await this.#connected.call("cron.list", { includeDisabled: true });
      const id = jobs.find(
        ({ agentId = "main", payload }) => payload.kind === "heartbeat" && agentId === "main",
      )?.id;
      await this.#connected.call("cron.scratch.set", { id, content: check ?? null });
      const [{ status }] = await Promise.all([
        this.#connected.event("heartbeat"),
        this.#connected.call("cron.run", { id, mode: "force" }),
      ]);
      return { status };
    });
  }

  get #connected() {
    if (!this.#connection) throw new Error("the gateway is not running");
    return this.#connection;
  }

  /**
   * Adds to the result of `act` the model requests that were made while it ran.
   *
   * @template T
   * @param {Reply[]} replies
   * @param {() => Promise<T>} act
   */
  async #turn(replies, act) {
    const seen = this.model.requests.length;
    this.model.queue.push(...replies);
    try {
      return { ...(await this.#withLog(act)), requests: this.model.requests.slice(seen) };
    } finally {
      this.model.queue = [];
    }
  }

  /**
   * Adds the end of the log to whatever `act` throws.
   *
   * @template T
   * @param {() => Promise<T>} act
   */
  async #withLog(act) {
    try {
      return await act();
    } catch (error) {
      const tail = this.log.split("\n").slice(-40).join("\n");
      throw new Error(`${/** @type {Error} */ (error).message}\n\nThe gateway's log ends:\n${tail}`, {
        cause: error,
      });
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @param {number} port */
function isReady(port) {
  return fetch(`http://127.0.0.1:${port}/readyz`, { signal: AbortSignal.timeout(10_000) }).then(
    (response) => response.ok,
    () => false,
  );
}
