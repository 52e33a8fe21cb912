/** @file A session's log in memory, read and written as the host's is. */

/** @import { Message } from "../../js-shim/host/openclaw.d.ts" */
/** @import { Page, PageRequest } from "../../js-shim/wasm/core.js" */

/** @typedef {{ type: string, id: string, parentId: string | null, [field: string]: any }} Entry */

const WINDOW_ENTRIES = 2500;

export class Transcript {
  /** Every entry, those of abandoned branches too. @type {Entry[]} */
  entries = [];
  /** The live branch. @type {Entry[]} */
  branch = [];
  /** Where the turn in progress starts: a reader is shown nothing from there on. @type {number | undefined} */
  fence;
  /** The bytes of the log before each entry, and after the last. */
  #offsets = [0];

  /**
   * Entries are frozen, so code that changes one throws.
   *
   * @param {number} time
   * @param {{ type: string, [field: string]: unknown }} fields
   */
  append(time, fields) {
    const entry = frozen({
      ...fields,
      id: `e${this.entries.length + 1}`,
      parentId: this.branch.at(-1)?.id ?? null,
      timestamp: new Date(time).toISOString(),
    });
    this.#offsets.push(this.#offsets[this.entries.length] + Buffer.byteLength(JSON.stringify(entry)));
    this.entries.push(entry);
    this.branch.push(entry);
  }

  /**
   * Moves the live branch back to before its last prompts.
   *
   * @param {number} time
   * @param {number} prompts
   */
  rewind(time, prompts) {
    const starts = this.branch.flatMap((entry, at) => (entry.message?.role === "user" ? [at] : []));
    this.branch.length = starts.at(-prompts) ?? 0;
    this.append(time, { type: "leaf", targetId: this.branch.at(-1)?.id });
    this.branch.pop();
  }

  /**
   * @param {PageRequest} request
   * @returns {Page | undefined}
   */
  page({ cursor, maxBytes, maxEntries }) {
    const [start, visible] = [Number(cursor ?? 0), this.fence ?? this.entries.length];
    if (start > visible) return undefined;
    let end = Math.min(visible, start + maxEntries);
    while (end > start + 1 && this.#offsets[end] - this.#offsets[start] > maxBytes) end--;
    const entries = this.entries.slice(start, end);
    return { entries, cursor: String(end), hasMore: end < visible, replaced: false };
  }

  /** The last boundary, what it keeps, and all that follows it. */
  window() {
    const last = this.branch.findLastIndex(({ type }) => type === "compaction" || type === "reset");
    const kept = this.branch.findIndex(({ id }) => id === this.branch[last]?.firstKeptEntryId);
    return this.branch.slice(Math.max(kept >= 0 ? kept : last, 0, this.branch.length - WINDOW_ENTRIES));
  }

  /**
   * The history as the host hands it to an engine: no command's reply, and neighbouring prompts joined.
   *
   * @returns {Message[]}
   */
  history() {
    const window = this.window();
    const boundary = window.findLast(({ type }) => type === "compaction");
    /** @type {Message[]} */
    const messages = boundary ? [{ role: "compactionSummary", summary: boundary.summary }] : [];
    for (const { message } of window) {
      if (!message || message.model === "gateway-injected") continue;
      const previous = messages.at(-1);
      if (message.role === "user" && previous?.role === "user") {
        messages[messages.length - 1] = { ...previous, content: [previous.content, message.content].flat() };
      } else {
        messages.push(message);
      }
    }
    return frozen(messages);
  }
}

/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
function frozen(value) {
  if (typeof value === "object" && value && !Object.isFrozen(value)) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}
