/** @file Shows the editor, `/compact`, a heartbeat, `/new` and the page in a throwaway gateway. Start it with `npm run demo`. */

import { createInterface } from "node:readline/promises";
import { call, Gateway, MAIN, tokensIn } from "../tests/host/index.js";
import { play } from "./play.js";
import { block, comparison, heading, line } from "./report.js";
import { AFTERNOON, HEARTBEAT_CHECK, MORNING, NEXT_DAY } from "./session.js";
import { edit, WALK } from "./walk.js";

/** @import { ModelRequest } from "../tests/host/index.js" */
/** @import { Exchange } from "./session.js" */

// These triggers would cut the morning short, and the editor waits for a pause in a chat that has just been cut.
const settings = { triggers: { risingCost: false, messages: false } };
const gateway = await Gateway.create({
  gateway: { controlUi: { enabled: true } },
  plugins: { entries: { "session-index": { config: settings } } },
});
gateway.model.edit = edit;
console.log(
  `A real OpenClaw on loopback, with a scripted model. It lives in ${gateway.home} until the demo ends.`,
);

heading("Installing the plugin");
await gateway.install();
heading("Starting the gateway (up to a minute)");
await gateway.start();

heading("The morning: a model-written session, with real tool calls");
const morning = await converse([MORNING[0], ...WALK, ...MORNING.slice(1)]);

heading("1. The editor, which has read the morning in the background");
await gateway.logs("editor: ");
const [brief] = gateway.model.briefs;
line("brief", `${brief.tokens.total.toLocaleString("en")} tokens, sent to the chat's own model`);
line("check", "The scripted answer invents an audit, and that line is dropped.");
await command("/index status");
await command("/index show");

heading("2. /compact, which calls no model and waits for none");
await command("/compact");
const compacted = (await converse(AFTERNOON.slice(0, 1))).first;
block(indexIn(compacted));
comparison(morning.last, compacted);

heading("The afternoon: the history grows again");
const afternoon = await converse(AFTERNOON.slice(1));

heading("3. A heartbeat, which slims the session first and still runs its check");
line("check", HEARTBEAT_CHECK);
const { requests } = await gateway.heartbeat({
  check: HEARTBEAT_CHECK,
  replies: [call("exec", { command: "ls data" }), "NO_REPLY"],
});
line("index", `${tokensIn(indexIn(requests[0]))} tokens`);
comparison(afternoon.last, requests[0]);

heading("4. /new, which starts afresh with the index as background");
await command("/new");
const fresh = (await converse([NEXT_DAY])).first;
block(fresh.printed("PROJECT_INDEX") ?? "");
block(indexIn(fresh));
comparison(requests[0], fresh);

heading("5. The page");
line("your own", "Run `openclaw dashboard`, and choose Session Index in the sidebar.");
if (process.stdin.isTTY) {
  line("this demo", gateway.tabUrl);
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  await terminal.question("Open that in a browser. Press Enter to end the demo.");
  terminal.close();
}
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
