/** @file What the demo prints. */

import { styleText } from "node:util";

/** @import { ModelRequest } from "../tests/host/index.js" */

const WIDTH = 100;

/** @param {string} title */
export function heading(title) {
  console.log(`\n${styleText("bold", title)}`);
}

/**
 * One line of the conversation, clipped to fit.
 *
 * @param {string} speaker
 * @param {string} text
 */
export function line(speaker, text) {
  const clipped = text.length > WIDTH ? `${text.slice(0, WIDTH - 1)}…` : text;
  console.log(`  ${styleText("dim", speaker.padEnd(5))} ${clipped}`);
}

/** @param {string} text */
export function block(text) {
  console.log(`\n${text.replace(/^(?=.)/gm, "  ")}`);
}

/**
 * The sizes of two requests, in o200k tokens.
 *
 * @param {ModelRequest} before
 * @param {ModelRequest} after
 */
export function comparison(before, after) {
  const rows = [
    ["The model received", "before", "after"],
    ["messages", before.history.length, after.history.length],
    ["history, in tokens", before.tokens.history, after.tokens.history],
    ["with system prompt and tools", before.tokens.total, after.tokens.total],
  ];
  /** @type {(cell: string | number, column: number) => string} */
  const pad = (cell, column) => (column === 0 ? `${cell}`.padEnd(28) : cell.toLocaleString("en").padStart(9));
  block(rows.map((row) => row.map(pad).join("")).join("\n"));
}
