/** @file A scripted model behind OpenAI's streaming chat-completions API. */

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { ROOT } from "./paths.js";
import { ModelRequest, tokensIn } from "./request.js";

/**
 * @typedef {object} Answer
 * @property {string} [text]
 * @property {string} [thinking]
 * @property {{ name: string, args: object }[]} [calls] Tool calls, which the host really runs.
 * @property {number} [promptTokens] Reported in place of the request's true size.
 * @property {number} [cachedTokens] How many of those are reported as read from a cache.
 * @property {{ status: number, code?: string, message: string }} [error] An HTTP error in place of an answer.
 */

/** @typedef {(request: ModelRequest) => string | Answer | Promise<string | Answer>} Responder */
/** @typedef {string | Answer | Responder} Reply */

const HEARTBEAT_PROMPT = "If nothing needs attention, reply NO_REPLY";
const EDITOR_INSTRUCTIONS = readFileSync(join(ROOT, "plugin-manifest/editor.md"), "utf8").trim();

/** What the host's own compaction, whose requests have no tools, is told. It refuses one without these headings. */
const SUMMARY = ["Decisions", "Open TODOs", "Constraints/Rules", "Pending user asks", "Exact identifiers"]
  .map((heading) => `## ${heading}\nNone.`)
  .join("\n\n");

/** @type {Answer} */
export const CONTEXT_OVERFLOW = {
  error: {
    status: 400,
    code: "context_length_exceeded",
    message:
      "This model's maximum context length is 200000 tokens. Please reduce the length of the messages.",
  },
};

/**
 * A reply that is one tool call.
 *
 * @param {string} name
 * @param {object} args
 * @returns {Answer}
 */
export function call(name, args) {
  return { calls: [{ name, args }] };
}

/** A model on loopback that says what it is told to, and keeps what it was sent. */
export class ScriptedModel {
  /** @type {ModelRequest[]} Every request so far, but for the editor's. */
  requests = [];
  /** @type {ModelRequest[]} The editor's requests. They come at any time, so they take no reply from the queue. */
  briefs = [];
  /** The time spent on reading requests and counting their tokens. */
  busyMs = 0;
  /** @type {Reply[]} The next replies, one a request. */
  queue = [];
  /** @type {Responder} Answers when the queue is empty. */
  respond = (request) => {
    if (request.toolNames.length === 0) return SUMMARY;
    return request.prompt.includes(HEARTBEAT_PROMPT) ? "NO_REPLY" : "Noted.";
  };
  /** @type {Responder} Answers a brief. By default it adds no line, and so leaves the index to the rules. */
  edit = ({ prompt }) => {
    const [, words] = prompt.match(/^m\d+ (?:owner|guest [^:]*): (?:\[[^:]*: )?([^|{}\n]{1,60})/m) ?? [];
    return `::SESSION_INDEX{\n::SUMMARY{one_line:${words}}\n}`;
  };

  #server = createServer((incoming, response) =>
    this.#serve(incoming, response).catch((error) => refuse(response, { status: 400, message: `${error}` })),
  );

  /** @returns {Promise<string>} The API's base URL. */
  async listen() {
    await once(this.#server.listen(0, "127.0.0.1").unref(), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    return `http://127.0.0.1:${port}/v1`;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  /**
   * @param {import("node:http").IncomingMessage} incoming
   * @param {import("node:http").ServerResponse} response
   */
  async #serve(incoming, response) {
    if (incoming.url !== "/v1/chat/completions")
      return refuse(response, { status: 404, message: "Not found" });
    const body = await buffer(incoming);
    const start = performance.now();
    const request = new ModelRequest(body, incoming.headers.authorization);
    this.busyMs += performance.now() - start;
    const isBrief = request.system.includes(EDITOR_INSTRUCTIONS);
    const number = (isBrief ? this.briefs : this.requests).push(request);

    const next = isBrief ? this.edit : (this.queue.shift() ?? this.respond);
    const reply = typeof next === "function" ? await next(request) : next;
    const answer = typeof reply === "string" ? { text: reply } : reply;
    if (answer.error) return refuse(response, answer.error);

    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const chunk of chunks(answer, request, number)) {
      const event = {
        id: `chatcmpl-${number}`,
        object: "chat.completion.chunk",
        model: "scripted",
        ...chunk,
      };
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end("data: [DONE]\n\n");
  }
}

/**
 * @param {Answer} answer
 * @param {ModelRequest} request
 * @param {number} number The request's number, which makes call ids unique.
 */
function* chunks({ text = "", thinking = "", calls = [], promptTokens, cachedTokens = 0 }, request, number) {
  /** @type {(delta: object, finish_reason?: string) => object} */
  const choice = (delta, finish_reason) => ({ choices: [{ index: 0, delta, finish_reason }] });
  const functions = calls.map(({ name, args }) => ({ name, arguments: JSON.stringify(args) }));

  yield choice({ role: "assistant" });
  if (thinking) yield choice({ reasoning_content: thinking });
  if (text) yield choice({ content: text });
  for (const [index, fn] of functions.entries()) {
    yield choice({ tool_calls: [{ index, id: `call_${number}_${index}`, type: "function", function: fn }] });
  }
  yield choice({}, calls.length > 0 ? "tool_calls" : "stop");

  const prompt_tokens = promptTokens ?? request.tokens.total;
  const completion_tokens = tokensIn(thinking + text + functions.map((fn) => fn.arguments).join(""));
  const total_tokens = prompt_tokens + completion_tokens;
  yield {
    choices: [],
    usage: {
      prompt_tokens,
      completion_tokens,
      total_tokens,
      prompt_tokens_details: { cached_tokens: cachedTokens },
    },
  };
}

/**
 * @param {import("node:http").ServerResponse} response
 * @param {NonNullable<Answer["error"]>} error
 */
function refuse(response, { status, ...error }) {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ error }));
}
