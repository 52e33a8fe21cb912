/**
 * @file A day with an assistant: the secretary of an allotment society gets the water bills out.
 *
 * Both sides are model-written. The tool calls are real, and run on the files in `workspace.js`.
 */

import { call } from "../tests/host/model.js";

/** @typedef {{ user: string, replies: import("../tests/host/model.js").Reply[] }} Exchange */

const TABLE = `import { readFileSync } from "node:fs";

export function table(path) {
  const [header, ...rows] = readFileSync(path, "utf8").trim().split("\\n").map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}
`;

const BILLS = `import { writeFileSync } from "node:fs";
import { table } from "./table.mjs";

const PER_UNIT = 0.21;
const LEAK = 412;

const members = table("data/members.csv");
const share = (member) => (member.size === "half" ? 0.5 : 1);
const shares = members.reduce((sum, member) => sum + share(member), 0);

const rows = table("data/readings.csv").map((reading, i) => {
  const units = reading.current - reading.previous;
  const due = units * PER_UNIT + (LEAK * share(members[i])) / shares;
  return [reading.plot, members[i].name, units, due.toFixed(2)];
});
const text = ["plot,name,units,due", ...rows].join("\\n");
writeFileSync("bills.csv", text + "\\n");
console.log(text);
`;

const LETTERS = `import { mkdirSync, writeFileSync } from "node:fs";
import { table } from "./table.mjs";

mkdirSync("letters", { recursive: true });
for (const { plot, name, units, due } of table("bills.csv")) {
  const path = "letters/plot-" + plot + ".txt";
  writeFileSync(path, "Dear " + name + ",\\n\\nYou used " + units + " units. Your bill is £" + due + ".\\n");
  console.log("wrote " + path + " for " + name);
}
`;

const CHECK = `import { table } from "./table.mjs";

for (const { plot, units } of table("bills.csv")) {
  if (units >= 0) continue;
  console.error("Error: plot " + plot + " has a negative reading (" + units + " units)");
  process.exitCode = 1;
}
`;

const EMAIL = `Subject: Your water bill for 2026

Dear member,

Your water bill is attached. It includes a share of July's mains leak, split by plot size.
Please pay by bank transfer by DUE_DATE, with the reference WATER and your plot number.

Questions about payment go to Priya, our treasurer.
`;

/** @type {(path: string) => ReturnType<typeof call>} */
const read = (path) => call("read", { path });
/** @type {(path: string, content: string) => ReturnType<typeof call>} */
const write = (path, content) => call("write", { path, content });
/** @type {(path: string, oldText: string, newText: string) => ReturnType<typeof call>} */
const edit = (path, oldText, newText) => call("edit", { path, edits: [{ oldText, newText }] });
/** @type {(command: string) => ReturnType<typeof call>} */
const exec = (command) => call("exec", { command });

/**
 * Holds a standing rule, a choice among options, a reversed decision, an open failure and a waiting question.
 *
 * @type {Exchange[]}
 */
export const MORNING = [
  {
    user: "I need to get this year's water bills out to all 96 allotment plots by Friday. The meter readings and the member list are in data/.",
    replies: [
      { thinking: "I should see both files before suggesting anything.", ...read("data/readings.csv") },
      read("data/members.csv"),
      "I have readings and an email address for all 96 plots: 72 full plots and 24 half plots.",
    ],
  },
  {
    user: "Never email a member without showing me the draft first.",
    replies: ["Understood. Nothing goes to a member until you have seen it."],
  },
  {
    user: "Water is 21p a unit. We also lost £412 to the mains leak in July. How could we share that out?",
    replies: [
      "There are three fair ways:\n\n1. Split the leak equally between all plots\n2. Split the leak by plot size, so half plots pay half\n3. Pay for the leak out of the reserve fund\n\nWhich do you prefer?",
    ],
  },
  {
    user: "Go with option 2.",
    replies: ["By plot size it is: £4.90 for a full plot and £2.45 for a half."],
  },
  {
    user: "Write a script that works out the bills, so I can reuse it next year.",
    replies: [
      write("scripts/table.mjs", TABLE),
      write("scripts/bills.mjs", BILLS),
      exec("node scripts/bills.mjs"),
      "I wrote scripts/bills.mjs and ran it. All 96 bills are in bills.csv.",
    ],
  },
  {
    user: "Let's round every bill to the nearest pound. Half of them pay in cash.",
    replies: [
      edit("scripts/bills.mjs", "due.toFixed(2)", "Math.round(due)"),
      exec("node scripts/bills.mjs"),
      "The bills in bills.csv are now whole pounds.",
    ],
  },
  {
    user: "Who used the most water?",
    replies: [exec("sort -t, -k3 -n -r bills.csv | head -5"), "Plot 93, Elin Clarke: 209 units."],
  },
  {
    user: "Now make a letter for each plot.",
    replies: [
      write("scripts/letters.mjs", LETTERS),
      exec("node scripts/letters.mjs"),
      "There are 96 letters in letters/, one for each plot.",
    ],
  },
  {
    user: "Actually, don't round the bills after all. Use exact pence instead, because the auditor wants the total to match.",
    replies: [
      edit("scripts/bills.mjs", "Math.round(due)", "due.toFixed(2)"),
      exec("node scripts/bills.mjs && node scripts/letters.mjs"),
      "The bills are back to exact pence, and I remade the letters.",
    ],
  },
  {
    user: "Remember that Priya is the treasurer, and the payment reference is WATER plus the plot number.",
    replies: ["Got it. I'll put both in the covering email."],
  },
  {
    user: "Can you check the figures before anything goes out?",
    replies: [
      write("scripts/check.mjs", CHECK),
      exec("node scripts/check.mjs"),
      "The check fails on plot 41: this year's reading is 310 units below last year's, so its bill is negative. The other 95 pass.",
    ],
  },
  {
    user: "That meter was replaced in spring. Remind me to ask Dennis for the old meter's last reading.",
    replies: ["I will. Plot 41's bill stays wrong until we have that reading."],
  },
  {
    user: "Draft the covering email.",
    replies: [
      write("drafts/covering-email.txt", EMAIL),
      "The draft is in drafts/covering-email.txt, and I haven't sent it. Should members get 14 days or 30 days to pay?",
    ],
  },
];

/**
 * Adds more than 10,000 tokens of history, and ends with light exchanges.
 *
 * @type {Exchange[]}
 */
export const AFTERNOON = [
  {
    user: "While I think about that, go through data/bank.csv and tell me who still owes this year's rent.",
    replies: [read("data/bank.csv"), "Three plots have paid no rent: 17, 58 and 83."],
  },
  {
    user: "Who are they, and have they been using their plots?",
    replies: [
      read("data/members.csv"),
      read("data/readings.csv"),
      "They are Femi Haddad, Carys Dunne and Femi Boateng. All three have drawn water this year.",
    ],
  },
  {
    user: "The water company might refund part of the leak. Find the exact dates in data/mains.csv.",
    replies: [
      read("data/mains.csv"),
      exec("awk -F, '$3 > 1000' data/mains.csv"),
      "The leak ran for 21 nights, from 15 July to 4 August. Night flow rose from about 30 litres to about 9,400.",
    ],
  },
  {
    user: "Put that in a short claim letter.",
    replies: [
      write(
        "drafts/leak-claim.txt",
        "We ask for a leak allowance for 15 July to 4 August 2026, when a burst main lost about 9,400 litres a night.\n",
      ),
      "The claim is in drafts/leak-claim.txt.",
    ],
  },
  { user: "How many litres is that in all?", replies: ["About 197,000 litres."] },
  { user: "Ouch. Thanks, I'm off to the plot.", replies: ["Enjoy it."] },
];

/** What the heartbeat is asked to look at. */
export const HEARTBEAT_CHECK = "- Tell me if a new file has arrived in data/.";

/**
 * The first message after `/new`.
 *
 * @type {Exchange}
 */
export const NEXT_DAY = {
  user: "Morning. Where did we get to?",
  replies: ["The letters are ready but for plot 41, and you were choosing between 14 and 30 days to pay."],
};
