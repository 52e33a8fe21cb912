/** @file Long sessions made of the lines of a sample text. */

import { createHash } from "node:crypto";

const NOTE_KINDS = ["decision", "fact", "todo", "risk"];

/**
 * 120 exchanges of talk.
 *
 * @param {string} text
 */
export function talk(text) {
  return exchanges(text).flat();
}

/**
 * The same talk, where in each exchange the agent notes a new mix of the text's phrases. It fills 2,000 tokens.
 *
 * @param {string} text
 */
export function talkWithNotes(text) {
  const phrases = text.split("\n").flatMap(phrasesOf);
  return exchanges(text).flatMap(([prompt, reply], turn) => {
    const dice = createHash("sha256").update(String(turn)).digest().subarray(0, 4);
    const mix = Array.from(dice, (die) => phrases[die % phrases.length]).join(", ");
    const id = `note${turn}`;
    const note = { kind: NOTE_KINDS[turn % NOTE_KINDS.length], name: id, text: mix };
    return [
      prompt,
      { role: "assistant", content: [{ type: "toolCall", id, name: "index_note", arguments: note }] },
      { role: "toolResult", toolCallId: id, content: "Noted." },
      reply,
    ];
  });
}

/** @param {string} text */
function exchanges(text) {
  const lines = text.split("\n");
  /** @param {number} n */
  const line = (n) => lines[n % lines.length];
  return Array.from({ length: 120 }, (_, turn) => [
    { role: "user", content: `${line(turn)} ${100 + turn * 37}, ${line(turn * 3 + (turn >> 3))}` },
    { role: "assistant", content: `${900 + turn * 53}, ${line(turn * 5 + 1)}` },
  ]);
}

/**
 * Cuts a line after every second word, also in a script that has no spaces.
 *
 * @param {string} line
 */
function phrasesOf(line) {
  const words = [...new Intl.Segmenter("en", { granularity: "word" }).segment(line)];
  const starts = words.filter((word) => word.isWordLike).flatMap((word, n) => (n % 2 ? [] : word.index));
  return starts.map((start, n) => line.slice(start, starts[n + 1]).trim());
}
