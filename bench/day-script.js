/**
 * @file A model-written day of 100 turns: the keeper of a small firm's servers looks after ten services, one
 * after another. The tool calls are real, and run on the files that are made here.
 */

import { call } from "../tests/host/model.js";

/** @import { Exchange } from "../demo/session.js" */

const SERVICES = "billing search mailer uploads reports accounts calendar payroll stock backups".split(" ");
const ACTIONS = "list create update archive export import verify notify".split(" ");

/** @type {(count: number, line: (n: number) => string) => string} */
const lines = (count, line) => `${Array.from({ length: count }, (_, n) => line(n)).join("\n")}\n`;

/**
 * A service's files, of 2 to 20 kB.
 *
 * @param {string} service
 * @param {number} place Its place in the day, which varies the sizes and the figures.
 * @returns {[string, string][]}
 */
function filesOf(service, place) {
  const action = (/** @type {number} */ n) => ACTIONS[(n * 3 + place) % ACTIONS.length];
  const took = (/** @type {number} */ n) => 20 + ((n * 7919 + place * 101) % 900);
  const request = (/** @type {number} */ n) =>
    `09:${10 + (n % 50)}:${10 + ((n * 7) % 50)} ${took(n) > 800 ? "WARN timeout" : "INFO ok"} POST /${service}/${action(n)} customer=${1000 + took(n + 1)} took=${took(n)}ms`;
  const handler = (/** @type {number} */ n) => `export async function ${action(n)}Batch${n}(store, request) {
  const rows = await store.query("${service}", { action: "${action(n)}", limit: ${took(n)} });
  if (rows.length === 0) return { status: 404, body: "nothing to ${action(n)}" };
  return { status: 200, body: rows.filter((row) => row.owner === request.customer) };
}
`;
  return Object.entries({
    "access.log": lines(80 + 40 * (place % 4), request),
    "handlers.js": lines(20 + 20 * (place % 3), handler),
    "settings.ini": `timeout_ms = 800\n${lines(70, (n) => `${action(n)}_queue_${n}_size = ${took(n)}`)}`,
    "checks.txt": lines(60, (n) => `ok ${n + 1} - ${service} can ${action(n)} batch ${n} (${took(n)} ms)`),
  }).map(([name, text]) => [`${service}/${name}`, text]);
}

/**
 * Ten turns, of which three have no tool call.
 *
 * @param {string} service
 * @returns {Exchange[]}
 */
function jobFor(service) {
  const read = (/** @type {string} */ name) => call("read", { path: `${service}/${name}` });
  const exec = (/** @type {string} */ command) => call("exec", { command: `cd ${service} && ${command}` });
  const edits = [{ oldText: "timeout_ms = 800", newText: "timeout_ms = 1500" }];
  const content = `# Timeouts in ${service}\n\nSlow requests were cut off at 800 ms. The limit is now 1,500 ms, and the checks pass.\n\nThe handlers filter rows after loading them, which is the cause, and is still to be mended.\n`;
  /** @type {[string, ...Exchange["replies"]][]} */
  const turns = [
    [
      `Customers say that ${service} keeps timing out. Find out why.`,
      read("access.log"),
      `About one ${service} request in eight is cut off, each after more than 800 ms. The rest are fine.`,
    ],
    ["Which requests are they?", exec("grep WARN access.log"), "They are spread over customers and actions."],
    [
      "Have a look at the code and its settings.",
      read("handlers.js"),
      read("settings.ini"),
      "Each handler loads every row and filters afterwards, and settings.ini stops a request at 800 ms.",
    ],
    [
      "What could we do about it?",
      "There are three ways:\n\n1. Filter in the query\n2. Raise the timeout to 1,500 ms\n3. Add a cache\n\nThe first is the cure, and the second is the quickest. Which do you prefer?",
    ],
    [
      "Go with option 2 for now.",
      call("edit", { path: `${service}/settings.ini`, edits }),
      `The timeout in ${service}/settings.ini is now 1,500 ms.`,
    ],
    [`Don't restart ${service} before six this evening.`, "Understood. It keeps running until then."],
    ["Did the checks pass?", exec("cat checks.txt"), "Yes, all 60."],
    [
      "How many handlers would the proper fix touch?",
      exec("grep -n filter handlers.js"),
      "Every one of them.",
    ],
    [
      "Write that up for the team.",
      call("write", { path: `${service}/incident.md`, content }),
      `I wrote ${service}/incident.md, with the cause and what is left to do.`,
    ],
    ["Thanks, that will do.", `Good. The restart of ${service} is still to come.`],
  ];
  return turns.map(([user, ...replies]) => ({ user, replies }));
}

export const FILES = SERVICES.flatMap(filesOf);
export const TURNS = SERVICES.flatMap(jobFor);
