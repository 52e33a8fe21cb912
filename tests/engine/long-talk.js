/** @file Talk that makes a call of the editor's due at once, and an answer that passes the check. */

const SIGHTS = ["rain", "frost", "bees", "wasps", "crows", "moss", "weeds", "mud", "fog", "sun", "snails"];

/**
 * @param {string} who
 * @param {number} sentences
 */
function diary(who, sentences) {
  const day = (/** @type {number} */ n) =>
    `${who} saw ${SIGHTS[n % SIGHTS.length]} by row ${n + 1}, at 6, 7 or 8 a.m.`;
  return Array.from({ length: sentences }, (_, n) => day(n)).join(" ");
}

/**
 * Two exchanges, each a prompt and its reply. Only the second brings enough for a call.
 *
 * @param {string} crop One word, which tells this talk from any other.
 */
export function longTalk(crop) {
  return [
    [`The ${crop} harvest went to the mill in crates. ${diary("I", 150)}`, diary("You", 150)],
    [`There is more on the ${crop} harvest. ${diary("We", 150)}`, diary("You both", 150)],
  ];
}

/**
 * The crops that a text speaks of.
 *
 * @param {string} text
 */
export function cropsIn(text) {
  return [...new Set(Array.from(text.matchAll(/(\w+) harvest/g), ([, crop]) => crop))];
}

/**
 * The editor's line on a crop. Nobody says it in these words, so no rule could have made it.
 *
 * @param {string} crop
 */
export function lineOn(crop) {
  return `Crates for the ${crop} harvest, to the mill`;
}

/**
 * The answer to a brief that holds a long talk.
 *
 * @param {{ prompt: string }} brief
 */
export function answerTo({ prompt }) {
  const [, at, crop] = prompt.match(/^(m\d+) owner: .*?The (\w+) harvest went/m) ?? [];
  const [, id] = prompt.match(/Free ids start at (E\d+)/) ?? [];
  return `::SESSION_INDEX{\n::DECISIONS{\n::ITEM{id:${id}|desc:${lineOn(crop)}|at:${at}}\n}\n}`;
}
