/** @file A request as the model received it. */

import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

/**
 * @typedef {object} WireMessage
 * @property {string} role
 * @property {string | { type: string, text?: string }[] | null} content
 * @property {{ id: string, function: { name: string, arguments: string } }[]} [tool_calls]
 * @property {string} [tool_call_id]
 */

/** @typedef {{ messages: WireMessage[], tools?: { function: { name: string } }[] }} WireRequest */

/** Opens the user message that the host adds to the end of every request. */
const HOST_CONTEXT = "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>";

/** @param {string} text */
export function tokensIn(text) {
  return countTokens(text, { disallowedSpecial: new Set() });
}

/** One chat-completions request. */
export class ModelRequest {
  /**
   * @param {Buffer} json
   * @param {string} [authorization] The header of that name.
   */
  constructor(json, authorization) {
    /** @type {WireRequest} */
    const body = JSON.parse(json.toString());
    this.bytes = json.length;
    this.authorization = authorization;
    /** The request as it was sent. */
    this.body = body;
    /** The system prompt. */
    this.system = body.messages.filter(isSystem).map(textOf).join("\n");
    /** Every other message, the current turn included. A message's text ends with its tool calls. */
    this.history = body.messages
      .filter((message) => !isSystem(message))
      .map((message) => ({ role: message.role, text: textOf(message) }));
    /** The text of the whole history. */
    this.text = this.history.map((message) => message.text).join("\n");
    /** The user message that began the current turn. */
    this.prompt =
      this.history.findLast(({ role, text }) => role === "user" && !text.startsWith(HOST_CONTEXT))?.text ??
      "";
    this.toolNames = (body.tools ?? []).map((tool) => tool.function.name);

    const system = tokensIn(this.system);
    const tools = body.tools ? tokensIn(JSON.stringify(body.tools)) : 0;
    const history = tokensIn(this.text);
    /** Sizes in o200k tokens, without a provider's framing of each message. */
    this.tokens = { system, tools, history, total: system + tools + history };
  }

  /** The first printed session index in the history, if there is one. */
  get index() {
    return this.printed("SESSION_INDEX");
  }

  /** @param {"SESSION_INDEX" | "PROJECT_INDEX"} kind */
  printed(kind) {
    const lines = this.text.slice(this.text.search(`::${kind}\\{\n|$`)).split("\n");
    let depth = 0;
    for (const [number, line] of lines.entries()) {
      if (/^::\w+\{$/.test(line)) depth += 1;
      if (line === "}" && --depth === 0) return lines.slice(0, number + 1).join("\n");
    }
    return undefined;
  }
}

/** @param {WireMessage} message */
function isSystem({ role }) {
  return role === "system" || role === "developer";
}

/** @param {WireMessage} message */
function textOf({ content, tool_calls = [] }) {
  const texts = Array.isArray(content) ? content.map((block) => block.text) : [content];
  const calls = tool_calls.map((call) => `${call.function.name}(${call.function.arguments})`);
  return [...texts, ...calls].filter(Boolean).join("\n");
}
