/** @file Draws each of the core's views. */

import { chart } from "#page/chart";
import { counted, el, figure, link, moment, note, section } from "#page/dom";
import { folded, quotation, sections } from "#page/lines";

/** @import { AgentView, ChatSummary, ChatView, CutView, FileSize, HitView, Savings, View } from "../../wasm/core.js" */
/** @import { Child } from "#page/dom" */

/**
 * @param {View} view
 * @returns {[title: string, ...content: (Child | Child[])[]]}
 */
export function draw(view) {
  switch (view.type) {
    case "home":
      return ["What your agents remember", view.agents.map(agent)];
    case "chat":
      return [view.chat.summary.key, chat(view.chat)];
    case "project": {
      const empty = note(
        "Nothing has been kept in it yet. Rules and decisions come here as its chats go on.",
      );
      const lines = view.lines.length > 0 ? sections(view.lines, true) : empty;
      return [
        `Project ${view.name}`,
        note(`Agent ${view.agent}`),
        warnings(view.warnings),
        section("The index", lines),
      ];
    }
    case "search": {
      const none = note(
        "Nothing in the archive matches. Words are matched, not meanings, so try a name or another word.",
      );
      return [`Search: ${view.query}`, section("Messages", view.hits.length > 0 ? view.hits.map(hit) : none)];
    }
    case "message":
      return [
        `Message ${view.source.name}`,
        note("In ", link({ chat: view.source.chat }, view.source.chat)),
        quotation(view.source, true),
      ];
    case "failure":
      return ["This can't be shown", warnings([view.text]), note(link({}, "Back to all chats"))];
  }
}

/** @param {AgentView} agent */
function agent({ id, chats, otherChats, projects, files, warnings: problems }) {
  const named = projects.map(({ name, isArchived }) =>
    el("li", {}, link({ agent: id, project: name }, name), isArchived && " (archived)"),
  );
  return section(
    `Agent ${id}`,
    warnings(problems),
    el("h3", {}, "Chats"),
    chats.length > 0
      ? el("ul", { class: "rows" }, chats.map(chatRow))
      : note("No chat yet. Send this agent a message, and it will be here."),
    otherChats > 0 && note(`And ${counted(otherChats, "older chat")}, which a search finds too.`),
    el("h3", {}, "Projects"),
    el("ul", { class: "chips" }, named),
    el("h3", {}, "Bootstrap files, in characters"),
    files.length > 0
      ? el("ul", { class: "rows" }, files.map(fileRow))
      : note("The host injects no file for this agent."),
    files.some(({ isCut }) => isCut) &&
      note("The agent sees only part of a file that is cut. See ", el("code", {}, "/index audit"), "."),
  );
}

/** @param {ChatSummary} chat */
function chatRow({ key, project, lastUsed, history, cuts, savings }) {
  const facts = [
    project && `project ${project}`,
    `${counted(history, "token")} of history`,
    counted(cuts, "cut"),
    savings && saved(savings).join(" ").toLowerCase(),
    moment(lastUsed),
  ];
  return el("li", {}, link({ chat: key }, key), note(facts.filter(Boolean).join(" · ")));
}

/** @param {FileSize} file */
function fileRow({ name, size, limit, isCut }) {
  const bounds = { max: limit, low: 0.8 * limit, high: 0.999 * limit, optimum: 0 };
  return el(
    "li",
    { class: "file" },
    el("span", {}, name),
    el("span", { class: "note" }, `${figure(size)} of ${figure(limit)}`, isCut && el("strong", {}, " · cut")),
    el("meter", { value: size, ...bounds, "aria-label": name }),
  );
}

/** @param {ChatView} chat */
function chat({ summary, isReplay, turns, lines, text, lastCut, closed, warnings: problems }) {
  const { project, history, cuts, savings } = summary;
  const exact = el(
    "details",
    {},
    el("summary", {}, "The exact text that the agent is given"),
    el("pre", {}, text),
  );
  return [
    note(isReplay ? "A replay of this session through the plugin" : project && `Project ${project}`),
    ...warnings(problems),
    el(
      "dl",
      { class: "figures" },
      stat(figure(history), "Tokens of history"),
      stat(figure(cuts), cuts === 1 ? "Cut" : "Cuts"),
      savings && stat(...saved(savings)),
    ),
    section(
      "History at each turn",
      turns.length > 1 ? chart(turns) : note("The chart starts with the second turn."),
      savings && method(savings),
    ),
    section(
      "The index",
      lines.length > 0 ? [...sections(lines, !isReplay), exact] : note("Nothing is in it yet."),
    ),
    section(
      "What the last cut removed",
      lastCut
        ? removal(lastCut, !isReplay)
        : note("No cut yet: the agent still sees the whole conversation."),
    ),
    section(
      "What the editor closed",
      closed.length > 0 ? sections(closed, !isReplay) : note("Nothing of late."),
    ),
  ];
}

/**
 * @param {Savings} savings
 * @returns {[string, string]}
 */
function saved({ net, costs }) {
  const share = `${Math.round((100 * Math.abs(net)) / Math.max(1, costs.stock))}%`;
  return [share, net >= 0 ? "Of input cost saved" : "More input cost than stock"];
}

/** @param {Savings} savings */
function method({ costs, editor, net }) {
  return note(
    `Estimated input cost, in tokens at the cache's prices: ${figure(costs.plugin)} with the index and ${figure(editor)} for the editor, `,
    `against ${figure(costs.stock)} for the stock engine. `,
    net >= 0 ? `That saves ${figure(net)}.` : "A short chat costs a little more, until cuts repay it.",
  );
}

/**
 * @param {CutView} cut
 * @param {boolean} hasGateway
 */
function removal({ time, before, after, exchanges, prompts }, hasGateway) {
  const what =
    exchanges > 0 ? `${counted(exchanges, "exchange")}, and bulky tool traffic` : "only tool traffic";
  const sizes = `It took the history from ${figure(before)} tokens to ${figure(after)}, and removed ${what}. The agent can recall all of it.`;
  return [
    note([moment(time), sizes].filter(Boolean).join(". ")),
    ...prompts.map((prompt) => folded(prompt, hasGateway)),
  ];
}

/** @param {HitView} hit */
function hit({ chat, name, caption, snippet }) {
  return el(
    "figure",
    {},
    el("figcaption", {}, link({ chat, message: name }, caption)),
    el("blockquote", { dir: "auto" }, snippet),
  );
}

/**
 * @param {string} value
 * @param {string} label
 */
function stat(value, label) {
  return el("div", {}, el("dt", {}, label), el("dd", {}, value));
}

/** @param {string[]} texts */
function warnings(texts) {
  return texts.map((text) => el("p", { class: "warning", role: "alert" }, text));
}
