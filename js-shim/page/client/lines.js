/** @file An index's lines, each of which opens to show its source. */

import { el, link, note } from "#page/dom";

/** @import { LineKind, LineView, SourceView } from "../../wasm/core.js" */

/** @type {Record<LineKind, string>} */
const KINDS = { quotation: "Quotation", tool: "From a tool", editor: "Editor", pin: "Pin" };

/**
 * @param {LineView[]} lines
 * @param {boolean} hasGateway
 */
export function sections(lines, hasGateway) {
  const titles = [...new Set(lines.map(({ section }) => section))];
  return titles.flatMap((title) => [
    Boolean(title) && el("h3", {}, title),
    ...lines.filter(({ section }) => section === title).map((each) => line(each, hasGateway)),
  ]);
}

/**
 * @param {LineView} line
 * @param {boolean} hasGateway
 */
function line({ handle, words, kind, source }, hasGateway) {
  const missing =
    kind === "pin" ? "You added this line, so it has no source." : "Its source has left the archive.";
  return el(
    "details",
    { class: "line" },
    el("summary", {}, el("span", { dir: "auto" }, words), el("span", { class: `tag ${kind}` }, KINDS[kind])),
    source ? quotation(source, hasGateway) : note(missing),
    hasGateway &&
      handle &&
      note("If it is wrong, type ", el("code", {}, `/index unpin ${handle}`), " in the chat."),
  );
}

/**
 * A message that opens from its first words.
 *
 * @param {SourceView} source
 * @param {boolean} hasGateway
 */
export function folded(source, hasGateway) {
  const summary = el("summary", {}, el("span", { class: "clipped", dir: "auto" }, source.text));
  return el("details", { class: "line" }, summary, quotation(source, hasGateway));
}

/**
 * @param {SourceView} source
 * @param {boolean} hasGateway
 */
export function quotation({ chat, name, caption, text, next }, hasGateway) {
  return el(
    "figure",
    {},
    el("figcaption", {}, caption),
    el("blockquote", { dir: "auto" }, text, next ? "…" : ""),
    hasGateway && next ? link({ chat, message: name, offset: String(next) }, "Read on") : "",
  );
}
