/** @file The context engine, as the host calls it. The host makes a new one for every turn. */

import { buildMemorySystemPromptAddition, delegateCompactionToRuntime } from "openclaw/plugin-sdk/core";
import { reasonOf } from "../dispatch.js";
import { Link } from "./link.js";
import { messagesFor } from "./slots.js";

/** @import { AssembleParams, CompactParams, CompactResult, PluginApi, SessionContext } from "./openclaw.d.ts" */

/** @param {PluginApi} api */
export function createEngine(api) {
  // `maintain` is called at both ends of a turn; only the closing call follows a commit.
  let committed = false;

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
      committed = false;
      const outcome = await new Link(api, params).send({ type: "sync" }, { type: "turnStarted" });
      return { bootstrapped: outcome.type !== "fault" };
    },

    // Messages are read from the transcript by cursor, so none is stored here and a repeat does no harm.
    ingest: async () => ({ ingested: false }),

    /** @param {SessionContext} params */
    async commitTurn(params) {
      committed = true;
      // Releases before 2026.9.6 make no closing call, and the turn may be a conversation's last.
      await new Link(api, params).send({ type: "sync" });
      return { status: "committed" };
    },

    /** @param {AssembleParams} params */
    async assemble(params) {
      const outcome = await new Link(api, params).send({ type: "assemble" });
      const { slots, tokens = 0, prompt } = outcome.type === "assembled" ? outcome : {};
      // The host leaves its memory-recall section to any engine but its own.
      const memory = buildMemorySystemPromptAddition({
        availableTools: params.availableTools ?? new Set(),
        citationsMode: params.citationsMode,
        agentSessionKey: params.sessionKey,
      });
      return {
        messages: slots?.flatMap((slot) => messagesFor(slot, params.messages)) ?? params.messages,
        estimatedTokens: tokens,
        systemPromptAddition: [memory, prompt].filter(Boolean).join("\n\n"),
      };
    },

    /** @param {SessionContext} params */
    async maintain(params) {
      if (committed) await new Link(api, params).send({ type: "sync" }, { type: "turnEnded" });
      committed = false;
      return { changed: false, bytesFreed: 0, rewrittenEntries: 0 };
    },

    /**
     * @param {CompactParams} params
     * @returns {Promise<CompactResult>}
     */
    async compact(params) {
      const link = new Link(api, params);
      const trigger = params.runtimeContext?.trigger;
      const outcome = await link.send(
        { type: "sync" },
        { type: "compact", trigger, focus: params.customInstructions },
      );
      if (trigger === "manual") link.clearFault();
      switch (outcome.type) {
        case "compacted": {
          const { tokensBefore, tokensAfter, notice } = outcome;
          return {
            ok: true,
            compacted: true,
            reason: notice ?? undefined,
            result: { tokensBefore, tokensAfter },
          };
        }
        case "skipped":
          return { ok: true, compacted: false, reason: outcome.reason };
      }
      // The host's own request holds up a reply, so a core that has failed must not leave it unmet.
      if (outcome.type === "fault" && trigger === "manual") return failure(outcome.text);
      // A throw would put the engine in quarantine.
      return delegateCompactionToRuntime(params).catch((error) => failure(reasonOf(error)));
    },
  };
}

/** @param {string} reason */
function failure(reason) {
  return { ok: false, compacted: false, reason };
}
