/**
 * @file Drives the shipped core and the shim's real storage, with a transcript in memory and a clock of its own.
 *
 * It sends the events that `js-shim/host/engine.js` sends, in the same order, so that policy and storage can be
 * tested in milliseconds. That the host behaves so is for `tests/gateway` to prove.
 */

import { files } from "../../js-shim/files.js";
import { Events } from "../../js-shim/host/events.js";
import { records, residents } from "../../js-shim/host/records.js";
import { shared } from "../../js-shim/host/shared.js";
import { sqlite } from "../../js-shim/host/sqlite.js";
import { withModule } from "../../js-shim/module.js";
import { scratchFolder } from "../host/cleanup.js";
import { Transcript } from "./transcript.js";

/** @import { Message } from "../../js-shim/host/openclaw.d.ts" */
/** @import { Host, Log } from "../../js-shim/wasm/core.js" */

/**
 * @typedef {{ isOwner?: boolean, id?: string, channel?: string, name?: string }} Sender
 *
 * @typedef {{ type: keyof typeof HANDLERS, [field: string]: any }} Event
 *
 * @typedef {object} Call
 * @property {string} name
 * @property {object} [args]
 * @property {string} [result] The core answers a call to one of our own tools.
 * @property {boolean} [isError]
 * @property {object[]} [images] Image blocks that come with the result.
 *
 * @typedef {object} Script What the model does in a turn.
 * @property {Call[]} [calls] One a request.
 * @property {string} [reply]
 * @property {Sender} [sender] Without one, the prompt is the owner's.
 * @property {object} [provenance] The host's mark on a prompt that no person wrote.
 * @property {number} [takes] Milliseconds for each response.
 *
 * @typedef {object} Turn
 * @property {Message[]} history What the turn's requests carry before its prompt.
 * @property {Message[][]} requests The messages of each request.
 * @property {string[]} results Each call's result, as it is stored for later turns.
 * @property {string} prompt Our addition to the system prompt.
 * @property {string} epoch
 */

export const MINUTE = 60_000;
const HEARTBEAT = { kind: "internal_system", sourceTool: "heartbeat" };
const ROUTE = {
  answered: "a/model",
  primary: "a/model",
  runtime: "openclaw-embedded",
  isCurrent: true,
  idleMs: 0,
};

/** @satisfies {Record<string, (events: Events, event: any) => unknown>} */
const HANDLERS = {
  sync: (events) => events.sync(),
  turnOpened: async (events) => ({ isAhead: await events.turnOpened() }),
  turnStarted: (events) => events.turnStarted(),
  turnEnded: (events) => events.turnEnded(),
  heartbeat: (events) => ({ text: events.heartbeat() }),
  assemble: (events, { messages, prompt }) => events.assemble(messages, prompt),
  compact: (events, { trigger = "manual", focus }) => events.compact(trigger, focus),
  tool: (events, event) => events.tool(event.name, event.arguments),
  freshResult: (events, { name, text }) => ({ shortened: events.freshResult(name, text) }),
  command: (events, { text }) => events.command(text),
  sessionEnded: (events, { reason }) => events.sessionEnded(reason),
};

export class Chat {
  transcript = new Transcript();
  /** What the core has logged. @type {string[]} */
  log = [];
  /** Every fault so far. @type {string[]} */
  faults = [];
  /** The host's version and config, beside who it admits. */
  hostConfig = {};
  /** What the host has on record about who started it, if it is a run. */
  origin = {};
  /** What runs its turns, and the tools that the model is offered, if the host is to say. */
  route = /** @type {{ runtime?: string, tools?: string[] }} */ ({});
  /** The `provider` and `model` that answer, and the host's price for a plain token and for one from the cache. */
  model = /** @type {{ provider?: string, model?: string, prices?: [number, number] }} */ ({});
  /** @type {string | undefined} */
  #unreported;

  /**
   * Each option is a field that may be changed at any time. Chats that share `stateDir` share a gateway.
   *
   * @param {{ sessionKey?: string, stateDir?: string, workspaceDir?: string, settings?: object, config?: object,
   *   window?: number, fixedTokens?: number, now?: number }} [options]
   */
  constructor(options = {}) {
    this.sessionKey = options.sessionKey ?? "agent:main:main";
    this.stateDir = options.stateDir ?? scratchFolder();
    this.workspaceDir = options.workspaceDir ?? scratchFolder();
    this.settings = options.settings ?? {};
    this.config = options.config ?? {};
    this.window = options.window ?? 200_000;
    /** The size of the system prompt and the tools, in the usage that the model reports. */
    this.fixedTokens = options.fixedTokens ?? 12_000;
    this.now = options.now ?? Date.UTC(2026, 4, 4, 9);
  }

  /** The boundaries on the live branch. */
  get cuts() {
    return this.transcript.branch.filter(({ type }) => type === "compaction");
  }

  /**
   * Plays one turn.
   *
   * @param {string} text
   * @param {Script} [script]
   * @returns {Promise<Turn>}
   */
  async say(text, { calls = [], reply = "OK.", sender, provenance, takes = 1000 } = {}) {
    const loaded = this.transcript.history();
    this.transcript.fence = this.transcript.entries.length;
    const current = [this.append({ ...prompt(text, sender), provenance })];
    const { isAhead } = await this.send([{ type: "turnOpened" }]);
    /** @type {Turn} */
    const turn = { ...(await this.#assemble(loaded, text)), requests: [], results: [] };
    if (provenance === HEARTBEAT) await this.send([{ type: "heartbeat" }]);

    const respond = async (/** @type {object} */ block) => {
      Object.assign(turn, await this.#assemble(turn.history, text));
      const request = [...turn.history, ...current];
      turn.requests.push(request);
      const { prices: [plain, cached] = [0, 0], ...model } = this.model;
      const [input, cacheRead] = [Math.round(textOf(request).length / 4), this.fixedTokens];
      const usage = { input, cacheRead, cost: { input: input * plain, cacheRead: cacheRead * cached } };
      current.push(this.append({ role: "assistant", content: [block], ...model, usage }, takes));
    };
    for (const call of calls) {
      const id = `call${this.transcript.entries.length}`;
      await respond({ type: "toolCall", id, name: call.name, arguments: call.args ?? {} });
      const { text, isError } = await this.#run(call, sender);
      const content = [{ type: "text", text }, ...(call.images ?? [])];
      current.push(
        this.append({ role: "toolResult", toolCallId: id, toolName: call.name, content, isError }),
      );
      turn.results.push(text);
    }
    await respond({ type: "text", text: reply });

    this.transcript.fence = undefined;
    if (!isAhead) await this.send([{ type: "sync" }, { type: "turnEnded" }]);
    return turn;
  }

  /** @param {Script} [script] By default there is no news. */
  heartbeat(script) {
    return this.say("[OpenClaw heartbeat poll]", { reply: "NO_REPLY", ...script, provenance: HEARTBEAT });
  }

  /**
   * Plays a turn in which the agent calls one of our tools, and returns the answer.
   *
   * @param {string} name
   * @param {object} args
   * @param {Sender} [sender]
   */
  async tool(name, args, sender) {
    return (await this.say("ok", { calls: [{ name, args }], sender })).results[0];
  }

  /**
   * `/compact`, or with another trigger the host's own call.
   *
   * @param {{ focus?: string, trigger?: "manual" | "budget" | "overflow" }} [options]
   */
  async compact({ focus, trigger = "manual" } = {}) {
    const verdict = await this.send([{ type: "compact", trigger, focus }]);
    if (trigger === "manual") this.#store(`/compact ${focus ?? ""}`.trim(), verdict.type);
    return verdict;
  }

  /** `/new`. */
  async reset() {
    this.transcript.append(this.now, { type: "reset", reason: "new" });
    await this.send([{ type: "sessionEnded", reason: "new" }]);
    this.#store("/new", "New session started.");
  }

  /**
   * `/index TEXT`. Returns the reply.
   *
   * @param {string} text
   * @param {Sender} [sender]
   */
  async command(text, sender) {
    return (await this.reply(text, sender)).text;
  }

  /**
   * The same with the reply's Markdown and its buttons.
   *
   * @param {string} text
   * @param {Sender} [sender]
   */
  async reply(text, sender = { isOwner: true }) {
    const reply = await this.send([{ type: "command", text }], { sender });
    this.#store(`/index ${text}`, reply.text, sender);
    return reply;
  }

  /**
   * Waits for the editor to catch up, as it does while the chat is idle.
   *
   * @param {(prompt: string, instructions: string) => string} answer Its model.
   */
  async edit(answer) {
    const events = this.events();
    await events.sync();
    for (let step = events.editorNext(ROUTE); step.type !== "rest"; step = events.editorNext(ROUTE)) {
      if (step.type === "wait") this.wait(step.ms);
      else
        events.editorAnswered(step.call.pending, {
          type: "returned",
          text: answer(step.call.prompt, step.call.instructions),
        });
    }
  }

  /** @param {number} prompts How many of the last ones to take back. */
  rewind(prompts) {
    this.transcript.rewind(this.now, prompts);
  }

  /** Loses all that the gateway holds in memory, for every chat. */
  restart() {
    for (const { db } of shared.databases.values()) db.close();
    for (const held of [...Object.values(shared), residents]) held.clear();
    withModule((core) => core.__wbg_reset_state());
    this.#unreported = undefined;
  }

  /** @param {number} milliseconds */
  wait(milliseconds) {
    this.now += milliseconds;
  }

  /**
   * Stores a message, and tells the core nothing.
   *
   * @param {Message} fields
   * @param {number} [takes] Milliseconds until it is stored.
   * @returns {Message}
   */
  append(fields, takes = 100) {
    const message = { timestamp: this.now, ...fields };
    this.wait(takes);
    this.transcript.append(this.now, { type: "message", message });
    return message;
  }

  /**
   * Sends events in order. As in the shim, a fault is a result and never an exception.
   *
   * @param {Event[]} list
   * @param {{ sender?: Sender }} [context]
   * @returns {Promise<Record<string, any>>} The last one's result.
   */
  async send(list, { sender } = {}) {
    const events = this.events(sender);
    try {
      let result;
      for (const event of list) result = await HANDLERS[event.type](events, /** @type {any} */ (event));
      return result ?? {};
    } catch (error) {
      return { type: "fault", text: events.failed(error) };
    }
  }

  /** @param {Sender} [sender] */
  events(sender) {
    return new Events({
      log: this.#log,
      host: () => this.host(sender),
      readPage: async (request) => this.transcript.page(request),
      openWindow: async () => ({
        entries: () => this.transcript.window(),
        appendBoundary: (boundary) => this.transcript.append(this.now, { type: "compaction", ...boundary }),
      }),
      takesBoundaries: async () => true,
      origin: async () => this.origin,
    });
  }

  /**
   * What the core is given with each call.
   *
   * @param {Sender} [sender]
   * @returns {Host}
   */
  host(sender) {
    const { sessionKey, stateDir, workspaceDir, settings, config: admitted, window, now } = this;
    const facts = {
      sessionKey,
      stateDir,
      workspaceDir,
      settings,
      admitted,
      window,
      sender,
      fault: this.#unreported,
      ...this.route,
    };
    return { facts, now, config: () => this.hostConfig, files, records, sqlite, log: this.#log };
  }

  /** @type {Log} */
  #log = {
    notice: (line) => this.log.push(`${this.sessionKey}: ${line}`),
    fault: (reason) => {
      this.faults.push(reason);
      this.#unreported = reason;
    },
    clearFault: () => {
      this.#unreported = undefined;
    },
  };

  /**
   * @param {Message[]} messages
   * @param {string} text The prompt.
   */
  async #assemble(messages, text) {
    const assembled = await this.send([{ type: "assemble", messages, prompt: text }]);
    return {
      history: assembled.messages ?? messages,
      prompt: assembled.prompt ?? "",
      epoch: assembled.epoch,
    };
  }

  /**
   * @param {Call} call
   * @param {Sender} [sender]
   */
  async #run({ name, args = {}, result = "ok", isError = false }, sender) {
    let text = result;
    if (name.startsWith("index_")) {
      ({ text, isError = true } = await this.send([{ type: "tool", name, arguments: args }], { sender }));
    }
    const { shortened } = await this.send([{ type: "freshResult", name, text }]);
    return { text: shortened ?? text, isError };
  }

  /**
   * @param {string} command
   * @param {string} reply
   * @param {Sender} [sender]
   */
  #store(command, reply, sender) {
    this.append(prompt(command, sender));
    this.append({ role: "assistant", model: "gateway-injected", content: [{ type: "text", text: reply }] });
  }
}

/**
 * All that a model would read in some messages: summaries, words, thinking, arguments and results.
 *
 * @param {readonly Message[]} messages
 */
export function textOf(messages) {
  const blocks = messages.flatMap(({ summary, content }) => /** @type {any} */ (summary ?? content));
  const read = (/** @type {any} */ block) =>
    typeof block === "string"
      ? block
      : (block.text ?? block.thinking ?? JSON.stringify(block.arguments) ?? "");
  return blocks.map(read).join("\n");
}

/**
 * @param {string} text
 * @param {Sender} [sender]
 * @returns {Message}
 */
function prompt(text, sender) {
  const __openclaw = sender && {
    senderIsOwner: sender.isOwner,
    senderId: sender.id,
    senderName: sender.name,
    transport: { channel: sender.channel },
  };
  return { role: "user", content: [{ type: "text", text }], __openclaw };
}
