/** @file OpenClaw's real Codex plugin and the real Codex, with a scripted model behind OpenAI's Responses API. */

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { run } from "./child.js";
import { HOST } from "./paths.js";
import { ModelRequest } from "./request.js";

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @import { Gateway } from "./gateway.js" */
/** @import { WireMessage } from "./request.js" */

/** @typedef {Record<string, any>} Item One element of a request's input or of a response's output. */
/** @typedef {{ input: Item[], instructions?: string, tools?: Item[], prompt_cache_key: string }} Body */
/** @typedef {string | Item} Reply The assistant's words, or an item such as a tool call. */

const PACKAGE = join(HOST, "codex");
const MODEL = "openai/gpt-5.5";

/** Each of these would reach for the internet, or pack the request. */
const FEATURES_OFF = ["apps", "plugins", "remote_plugin", "enable_request_compression"];

/**
 * A reply that runs a command in Codex's own shell.
 *
 * @param {string} cmd
 */
export function shell(cmd) {
  return { type: "function_call", name: "exec_command", arguments: JSON.stringify({ cmd, login: false }) };
}

/**
 * A reply that calls one of a plugin's direct tools, which Codex keeps in a namespace.
 *
 * @param {string} name
 * @param {object} args
 */
export function pluginCall(name, args) {
  return { type: "function_call", namespace: "openclaw_direct", name, arguments: JSON.stringify(args) };
}

/** A request of Codex's, which holds the whole of one thread. */
export class CodexRequest extends ModelRequest {
  /** @param {Body} body */
  constructor(body) {
    const messages = [{ role: "system", content: body.instructions ?? "" }, ...body.input.map(asMessage)];
    const tools = (body.tools ?? []).flatMap((tool) => tool.tools ?? tool);
    const functions = tools.map((tool) => ({ function: { name: tool.type, ...tool } }));
    super(Buffer.from(JSON.stringify({ messages, tools: functions })));
    this.raw = body;
    /** Codex keys the provider's cache by the thread's id. */
    this.thread = body.prompt_cache_key;
  }
}

/** Runs a gateway's turns in Codex, and keeps what Codex sends to the model. */
export class Codex {
  /** @type {CodexRequest[]} */
  requests = [];
  /** @type {Reply[]} */
  #queue = [];
  #gateway;
  #server = createServer((incoming, response) =>
    this.#serve(incoming, response).catch((error) => response.writeHead(400).end(`${error}`)),
  );

  /** @param {Gateway} gateway */
  constructor(gateway) {
    this.#gateway = gateway;
  }

  /** Makes Codex the runtime of the gateway's default model. Call it before the gateway starts. */
  async install() {
    await installPlugin(this.#gateway);
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    // Only Codex is told of the address: the host would run a provider with a custom one by itself.
    const settings = [
      `openai_base_url="http://127.0.0.1:${port}/v1"`,
      "analytics.enabled=false",
      "check_for_update_on_startup=false",
      ...FEATURES_OFF.map((name) => `features.${name}=false`),
    ];
    const args = ["app-server", "--listen", "stdio://", ...settings.flatMap((setting) => ["-c", setting])];
    const config = { appServer: { args }, discovery: { enabled: false }, sessionCatalog: { enabled: false } };
    this.#gateway.configure({
      plugins: { entries: { codex: { enabled: true, config } } },
      agents: {
        defaults: {
          model: { primary: MODEL },
          // Without these two the host itself would call OpenAI: for a title, and for turns if the plugin failed.
          utilityModel: "mock/plain",
          models: { [MODEL]: { agentRuntime: { id: "codex" } } },
        },
      },
    });
    await this.#gateway.addAccount("openai:test", "sk-unused-by-the-mock");
  }

  /**
   * Sends a chat message or command and waits for the reply.
   *
   * @param {string} sessionKey
   * @param {string} message
   * @param {Reply[]} [replies] What the model answers during this turn.
   */
  async send(sessionKey, message, replies = []) {
    const seen = this.requests.length;
    this.#queue = [...replies];
    const { text } = await this.#gateway.send(sessionKey, message);
    return { text, requests: this.requests.slice(seen) };
  }

  /**
   * @param {IncomingMessage} incoming
   * @param {ServerResponse} response
   */
  async #serve(incoming, response) {
    // Codex tries a WebSocket first, and on this status takes HTTP at once.
    if (incoming.headers.upgrade) return response.writeHead(426).end();
    if (incoming.url !== "/v1/responses") return response.writeHead(404).end();
    const request = new CodexRequest(/** @type {Body} */ (await json(incoming)));
    const number = this.requests.push(request);
    const item = asItem(this.#queue.shift() ?? "Noted.", number);
    const id = `resp_${number}`;
    const { total } = request.tokens;
    const usage = { input_tokens: total, output_tokens: 10, total_tokens: total + 10 };
    const events = [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id, usage } },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    return response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  }
}

/**
 * The host lets the plugin run turns only if it has installed it from npm itself. It does so offline, from the cache
 * that `scripts/setup.js` filled, whose keys hold the registry's address.
 *
 * @param {Gateway} gateway
 */
async function installPlugin(gateway) {
  const registry = await run(["npm", "config", "get", "registry"], { cwd: PACKAGE });
  const cache = join(PACKAGE, "node_modules/.cache");
  writeFileSync(join(gateway.home, ".npmrc"), `cache=${cache}\nregistry=${registry}`);
  const { dependencies } = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
  await gateway.install(`npm:@openclaw/codex@${dependencies["@openclaw/codex"]}`);
}

/**
 * @param {Reply} reply
 * @param {number} number The request's number, which makes ids unique.
 */
function asItem(reply, number) {
  if (typeof reply !== "string") return { call_id: `call_${number}`, ...reply };
  const content = [{ type: "output_text", text: reply }];
  return { type: "message", id: `msg_${number}`, role: "assistant", phase: "final_answer", content };
}

/**
 * @param {Item} item
 * @returns {WireMessage}
 */
function asMessage(item) {
  if (item.type === "message") return { role: item.role, content: item.content };
  if (item.output) return { role: "tool", content: item.output };
  return { role: "assistant", content: JSON.stringify(item) };
}
