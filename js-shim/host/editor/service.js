/** @file Runs the editor's loop as a service of the gateway's: the host refuses work that outlives a turn. */

import { AsyncLocalStorage } from "node:async_hooks";
import { Link } from "../link.js";
import { processWide } from "../shared.js";
import { runEditor } from "./loop.js";
import { routeOf, sessionEntry } from "./route.js";

/** @import { PluginApi } from "../openclaw.d.ts" */
/** @import { Visit } from "./loop.js" */
/** @import { LastTurn } from "./turn.js" */

/** @param {PluginApi} api */
export function registerEditor(api) {
  /** @type {{ stop: AbortController, loop: Promise<void> } | undefined} */
  let running;
  api.registerService({
    id: "session-index-editor",
    start() {
      // After a reload the host starts us in the scope of that request, and refuses calls from it once it has ended.
      const inScope = processWide("scope.v1", () => AsyncLocalStorage.snapshot());
      const stop = new AbortController();
      const loop = runEditor((key, turn) => visit(api, key, turn, inScope), stop.signal);
      running = { stop, loop: loop.catch((error) => api.logger.warn(`session-index: the editor: ${error}`)) };
    },
    async stop() {
      running?.stop.abort();
      await running?.loop;
    },
  });
}

/**
 * @param {PluginApi} api
 * @param {string} sessionKey
 * @param {LastTurn} turn
 * @param {ReturnType<typeof AsyncLocalStorage.snapshot>} inScope
 * @returns {Visit}
 */
function visit(api, sessionKey, turn, inScope) {
  const context = { sessionKey, sessionTarget: turn.target, tokenBudget: turn.window };
  const link = new Link(api, context);
  return {
    run: (work) => link.run(work),
    // A rewind gives the session another transcript.
    locate() {
      const sessionId = sessionEntry(api, turn.target)?.sessionId;
      if (sessionId) context.sessionTarget = { ...turn.target, sessionId };
      return sessionId !== undefined;
    },
    route: () => routeOf(api, turn),
    complete: (request) => inScope(() => turn.llm.complete(request)),
    async announce(text) {
      try {
        const injection = { sessionKey, agentId: turn.target.agentId, text, placement: "append_context" };
        const { enqueued } = await api.session.workflow.enqueueNextTurnInjection(injection);
        if (!enqueued) throw new Error("the host took no note for the next turn");
      } catch (error) {
        link.log.notice(`the owner could not be told that the editor is on: ${error}`);
      }
    },
  };
}
