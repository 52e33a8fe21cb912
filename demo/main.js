/** @file Shows `/compact`, a heartbeat and `/new` in a throwaway gateway. Start it with `npm run demo`. */

import { call, Gateway, MAIN, tokensIn } from "../tests/host/index.js";
import { play } from "./play.js";
import { block, comparison, heading, line } from "./report.js";
import { AFTERNOON, HEARTBEAT_CHECK, MORNING, NEXT_DAY } from "./session.js";

/** @import { ModelRequest } from "../tests/host/index.js" */
/** @import { Exchange } from "./session.js" */

const gateway = await Gateway.create();
console.log(
  `A real OpenClaw on loopback, with a scripted model. It lives in ${gateway.home} until the demo ends.`,
);

heading("Installing the plugin");
await gateway.install();
heading("Starting the gateway (up to a minute)");
await gateway.start();

heading("The morning: a model-written session, with real tool calls");
const morning = await converse(MORNING);

for (const [, cut] of gateway.log.matchAll(/session-index: \S+ (cut .* tokens)/g)) line("log", cut);

heading("1. /compact, though the plugin does not wait to be asked");
await command("/compact");
const compacted = (await converse(AFTERNOON.slice(0, 1))).first;
block(indexIn(compacted));
comparison(morning.last, compacted);

heading("The afternoon: the history grows again");
const afternoon = await converse(AFTERNOON.slice(1));

heading("2. A heartbeat, which slims the session first and still runs its check");
line("check", HEARTBEAT_CHECK);
const { requests } = await gateway.heartbeat({
  check: HEARTBEAT_CHECK,
  replies: [call("exec", { command: "ls data" }), "NO_REPLY"],
});
line("index", `${tokensIn(indexIn(requests[0]))} tokens`);
comparison(afternoon.last, requests[0]);

heading("3. /new, which starts afresh with the index as background");
await command("/new");
const fresh = (await converse([NEXT_DAY])).first;
block(fresh.printed("PROJECT_INDEX") ?? "");
block(indexIn(fresh));
comparison(requests[0], fresh);

await gateway.stop();

/** @param {Exchange[]} exchanges */
function converse(exchanges) {
  return play(gateway, MAIN, exchanges, ({ user }) => line("you", user));
}

/** @param {string} text */
async function command(text) {
  const reply = await gateway.send(MAIN, text);
  block(`${reply.text}\nModel calls: ${reply.requests.length}\n`);
}

/** @param {ModelRequest | undefined} request */
function indexIn(request) {
  if (request?.index) return request.index;
  throw new Error(`The model received no index. The gateway's log:\n${gateway.log}`);
}
