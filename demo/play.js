/** @file Plays a scripted session through a gateway. */

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FILES } from "./workspace.js";

/** @import { Gateway } from "../tests/host/index.js" */
/** @import { Exchange } from "./session.js" */

/**
 * Puts the session's files in the workspace, then sends each exchange in turn.
 *
 * @param {Gateway} gateway
 * @param {string} sessionKey
 * @param {Exchange[]} exchanges
 * @param {(exchange: Exchange) => void} [onExchange] Called before each is sent.
 * @returns The first and the last request that the model received.
 */
export async function play(gateway, sessionKey, exchanges, onExchange) {
  for (const [path, text] of Object.entries(FILES)) {
    const file = join(gateway.workspace, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  const requests = [];
  for (const exchange of exchanges) {
    onExchange?.(exchange);
    const turn = await gateway.send(sessionKey, exchange.user, exchange.replies);
    requests.push(...turn.requests);
  }
  return { first: requests[0], last: requests[requests.length - 1] };
}
