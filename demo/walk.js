/**
 * @file The secretary's notes from a walk round the meters, and the scripted editor. Both are model-written.
 *
 * The editor reads a short chat only after a long pause. These notes make the morning long enough to be read at once.
 */

/** @import { ModelRequest } from "../tests/host/index.js" */
/** @import { Exchange } from "./session.js" */

const LANES = ["Ash", "Beech", "Cedar", "Damson"];
const PLOTS_A_LANE = 24;
const DRIPPING = [12, 67];

/** @param {number} plot */
function note(plot) {
  const tap = DRIPPING.includes(plot) ? "the tap drips" : "the tap is dry";
  return `At plot ${plot} the meter is WM-${7000 + plot * 13}, the seal is S-${310 + plot * 7}, it is ${2 + (plot % 5)} m from the path and ${30 + (plot % 4) * 5} cm down in the pit, and ${tap}.`;
}

/** @type {Exchange[]} */
export const WALK = LANES.map((lane, n) => {
  const plots = Array.from({ length: PLOTS_A_LANE }, (_, i) => n * PLOTS_A_LANE + i + 1);
  const dripping = plots.find((plot) => DRIPPING.includes(plot));
  return {
    user: `I walked ${lane} Lane and checked the meters, lifting each lid and writing down what I saw there, so that we have it all on record for the committee, who asked for it at the last meeting and will want to go over it again in the spring. ${plots.map(note).join(" ")}`,
    replies: [dripping ? `On ${lane} Lane the tap at plot ${dripping} drips.` : `${lane} Lane is in order.`],
  };
});

/** Each line's section, its fields, and some words of the message that it comes from. */
const LINES = [
  ["DECISIONS", "desc:Water is 21p a unit; the £412 leak is split by plot size", "Go with option 2"],
  [
    "DECISIONS",
    "desc:Bills in exact pence, not rounded: the auditor wants the total to match",
    "exact pence",
  ],
  ["STATE", "desc:All meters checked; the taps at plots 12 and 67 drip", "plot 67 drips"],
  ["STATE", "desc:Priya is the treasurer; payment reference is WATER plus the plot number", "Priya is"],
  ["STATE", "desc:The readings were audited in job 88213", "Priya is"],
  ["DONE", "desc:96 bills in bills.csv, and 96 letters in letters/", "I remade the letters"],
  ["TODO", "prio:P0|desc:Ask Dennis for the last reading of plot 41's old meter", "Remind me"],
  ["TODO", "prio:P1|status:waiting|desc:Covering email: 14 days or 30 days to pay?", "14 days or 30"],
  ["RISKS", "level:high|desc:Plot 41's bill is negative: its meter was replaced", "The check fails"],
];

/**
 * Answers a brief with the lines whose messages it holds. The one about an audit is invented, for the check to drop.
 *
 * @param {ModelRequest} brief
 */
export function edit({ prompt }) {
  const messages = prompt.split("\n").filter((line) => /^m\d+ (owner|agent):/.test(line));
  /** @param {string} words */
  const source = (words) => messages.find((message) => message.includes(words))?.split(" ")[0];
  const firstId = Number(prompt.match(/Free ids start at E(\d+)/)?.[1]);
  const goal = source("water bills out");
  return [
    "::SESSION_INDEX{",
    ...(goal ? [`::GOAL{primary:Get this year's water bills out to all 96 plots by Friday|at:${goal}}`] : []),
    ...LINES.flatMap(([section, fields, words], n) =>
      source(words) ? `::${section}{\n::ITEM{id:E${firstId + n}|${fields}|at:${source(words)}}\n}` : [],
    ),
    "::SUMMARY{one_line:Bills and letters are ready but for plot 41}",
    "}",
  ].join("\n");
}
