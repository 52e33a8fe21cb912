/** @file The context engine, as the host calls it. The host makes a new one for every turn. */

import { buildMemorySystemPromptAddition, delegateCompactionToRuntime } from "openclaw/plugin-sdk/core";
import { reasonOf } from "../module.js";
import { hasTurn } from "./editor/activity.js";
import { Turn } from "./editor/turn.js";
import { sessionKeys } from "./facts.js";
import { Link } from "./link.js";
import * as postponed from "./postponed.js";
import { isSandboxed } from "./session.js";

/** @import { AssembleParams, CompactParams, CompactResult, Message, PluginApi, SessionContext } from "./openclaw.d.ts" */

/** @typedef {{ isHeartbeat: boolean, messages: Message[] }} Committed */

/** @param {PluginApi} api */
export function createEngine(api) {
  // `maintain` is called at both ends of a turn; only the closing call follows a commit.
  /** @type {Committed | undefined} */
  let committed;
  let hasStarted = false;
  /** Whether the turn has not waited for a long history to be read. @type {boolean | undefined} */
  let isAhead;
  /** @type {string | undefined} */
  let memory;
  const turn = new Turn(api);

  return {
    info: {
      id: "session-index",
      name: "Session Index",
      ownsCompaction: true,
      transcriptSemantics: {
        currentTurnFence: "before-current-turn-entry-v1",
        turnAdvancementIdempotency: "atomic-idempotent-v1",
      },
    },

    /** @param {SessionContext} params */
    async bootstrap(params) {
      committed = memory = undefined;
      hasStarted = true;
      turn.opened(params);
      isAhead = await new Link(api, params).run((events) => events.turnOpened());
      return { bootstrapped: isAhead !== undefined };
    },

    // Messages are read from the transcript by cursor, so none is stored here and a repeat does no harm.
    ingest: async () => ({ ingested: false }),

    /** @param {Partial<Committed>} params */
    async commitTurn({ isHeartbeat = false, messages = [] }) {
      committed = { isHeartbeat, messages };
      return { status: "committed" };
    },

    /** @param {AssembleParams} params */
    async assemble(params) {
      turn.continued(params);
      if (!hasStarted) await new Link(api, params).run((events) => events.firstTurnStarted());
      hasStarted = true;
      const link = new Link(api, params);
      const assembled = await link.run((events) => events.assemble(params.messages, params.prompt));
      const { messages = params.messages, tokens = 0, prompt, epoch } = assembled ?? {};
      memory ??= memorySection(api, link, params);
      return {
        messages,
        estimatedTokens: tokens,
        systemPromptAddition: [memory, prompt].filter(Boolean).join("\n\n"),
        // Without it, Codex is sent the whole history again with every prompt.
        contextProjection: epoch && { mode: "thread_bootstrap", epoch },
      };
    },

    /** @param {SessionContext} params */
    async maintain(params) {
      if (committed) {
        if (!isAhead) await endTurn(api, params, committed);
        turn.closed(params, committed.isHeartbeat);
        if (!isAhead && committed.isHeartbeat) await slimOtherChats(api, params);
      }
      committed = undefined;
      return { changed: false, bytesFreed: 0, rewrittenEntries: 0 };
    },

    /**
     * @param {CompactParams} params
     * @returns {Promise<CompactResult>}
     */
    async compact(params) {
      const trigger = params.runtimeContext?.trigger ?? "manual";
      const verdict = await new Link(api, params).run((events) =>
        events.compact(trigger, params.customInstructions),
      );
      switch (verdict?.type) {
        case "compacted": {
          const { tokensBefore, tokensAfter, notice } = verdict;
          return {
            ok: true,
            compacted: true,
            reason: notice ?? undefined,
            result: { tokensBefore, tokensAfter },
          };
        }
        case "skipped":
          return { ok: true, compacted: false, reason: verdict.reason };
        case "fault":
          return failure(verdict.text);
        // With no verdict at all, the module can't even be loaded.
        default:
          // A throw would put the engine in quarantine.
          return delegateCompactionToRuntime(params).catch((error) => failure(reasonOf(error)));
      }
    },

    async dispose() {
      turn.disposed();
    },
  };
}

/**
 * The host leaves this part of the system prompt to any engine but its own, and takes it from a turn's first request.
 *
 * @param {PluginApi} api
 * @param {Link} link
 * @param {AssembleParams} params
 */
function memorySection(api, link, { availableTools = new Set(), citationsMode, sessionKey }) {
  const sandboxed = link.runNow(() => isSandboxed(api, link.session));
  const asker = { agentSessionKey: sessionKey, agentId: link.session.agentId, sandboxed };
  return buildMemorySystemPromptAddition({ availableTools, citationsMode, ...asker }) ?? "";
}

/**
 * The reply waits for this.
 *
 * @param {PluginApi} api
 * @param {SessionContext} params
 * @param {Committed} turn
 */
async function endTurn(api, params, { isHeartbeat, messages }) {
  const link = new Link(api, params);
  if (postponed.isOpen() && !isHeartbeat && (await link.run((events) => events.canEndLater(messages)))) {
    link.runLater((events) => events.turnEndedEarlier());
    return postponed.add(async (service) => sweep(service));
  }
  await link.run((events) => events.sync().then(() => events.turnEnded()));
  const note = await link.run((events) => events.tendWorkspace());
  if (note) await link.announce(note);
  sweep(api);
}

/**
 * It belongs to no chat, so nothing waits for it.
 *
 * @param {PluginApi} api
 */
function sweep(api) {
  new Link(api, { sessionKey: "sweep" }).run((events) => events.sweep(() => sessionKeys(api)));
}

/**
 * @param {PluginApi} api
 * @param {SessionContext} heartbeat
 */
async function slimOtherChats(api, heartbeat) {
  const tokenBudget = heartbeat.runtimeContext?.tokenBudget;
  for (const sessionKey of (await new Link(api, heartbeat).run((events) => events.chatsToSlim())) ?? []) {
    const isIdle = () => !hasTurn(sessionKey);
    if (isIdle()) await new Link(api, { sessionKey, tokenBudget }).run((events) => events.idled(isIdle));
  }
}

/** @param {string} reason */
function failure(reason) {
  return { ok: false, compacted: false, reason };
}
