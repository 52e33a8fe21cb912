/** @file Builds the history that the core laid out from the host's own messages, which are never changed. */

/** @import { Slot } from "../wasm/core.js" */
/** @import { Message } from "./openclaw.d.ts" */

/**
 * @param {Slot} slot
 * @param {readonly Message[]} messages
 * @returns {Message | Message[]}
 */
export function messagesFor(slot, messages) {
  if (slot.type === "summary") {
    return {
      role: "compactionSummary",
      summary: slot.text,
      tokensBefore: 0,
      timestamp: slot.time,
      slimmed: true,
    };
  }
  if (slot.type === "reminder") {
    return {
      role: "user",
      content: [{ type: "text", text: slot.text }],
      timestamp: slot.time,
      reminder: true,
    };
  }
  if (slot.type === "rest") return messages.slice(slot.index);
  const message = messages[slot.index];
  if (slot.type === "keep") return message;
  const blocks = /** @type {object[]} */ (message.content);
  const content = slot.content.map((piece) => {
    if (piece.type === "text") return piece;
    const block = blocks[piece.index];
    if (!piece.arguments) return block;
    // Codex's calls have their arguments under both names.
    return { ...block, arguments: piece.arguments, ...("input" in block && { input: piece.arguments }) };
  });
  return { ...message, content };
}
