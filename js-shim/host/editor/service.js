/** @file Runs the editor's loop as a service of the gateway's: the host refuses work that outlives a turn. */

import { Link } from "../link.js";
import { sessionEntry } from "../session.js";
import { processWide } from "../shared.js";
import { runEditor } from "./loop.js";
import { routeOf } from "./route.js";
import * as scope from "./scope.js";

/** @import { PluginApi } from "../openclaw.d.ts" */
/** @import { Visit } from "./loop.js" */
/** @import { LastTurn } from "./turn.js" */

/** A prompt that was stored less long ago may be that of a turn which the host has yet to open. */
const OPENING_MS = 10_000;

/** @type {{ stop?: AbortController }} That of the running loop, whichever copy of the plugin has started it. */
const state = processWide("service.v1", () => ({}));

/** @param {PluginApi} api */
export function registerEditor(api) {
  /** @type {{ stop: AbortController, loop: Promise<void> } | undefined} */
  let running;
  api.registerService({
    id: "session-index-editor",
    start() {
      scope.serviceStarted();
      const stop = new AbortController();
      state.stop = stop;
      const loop = runEditor((key, turn) => visit(api, key, turn), stop.signal);
      running = { stop, loop: loop.catch((error) => api.logger.warn(`session-index: the editor: ${error}`)) };
    },
    async stop() {
      running?.stop.abort();
      await running?.loop;
    },
  });
  // A call in a request's scope counts as that request's work, which the host awaits before it stops any service.
  api.registerHook("gateway:shutdown", async () => state.stop?.abort(), { name: "session-index-shutdown" });
}

/**
 * @param {PluginApi} api
 * @param {string} sessionKey
 * @param {LastTurn} turn
 * @returns {Visit}
 */
function visit(api, sessionKey, turn) {
  const context = { sessionKey, sessionTarget: turn.target, tokenBudget: turn.window };
  const link = new Link(api, context);
  link.readsUntil = () => Math.max(turn.endedAt, Date.now() - OPENING_MS);
  return {
    run: (work) => link.run(work),
    // A rewind gives the session another transcript.
    locate() {
      const sessionId = sessionEntry(api, turn.target)?.sessionId;
      if (sessionId) context.sessionTarget = { ...turn.target, sessionId };
      return sessionId !== undefined;
    },
    route: () => routeOf(api, turn),
    complete: (request) => scope.run(sessionKey, () => turn.llm.complete(request)),
    announce: (text) => link.announce(text),
  };
}
