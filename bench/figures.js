/** @file What the benchmarks of speed share: the session that they read, and how they print a figure. */

export const SESSION = "sessions/pi-mono-before-compaction.jsonl";
export const MB = 1e6;

/** @param {Uint8Array} bytes */
export function parseLines(bytes) {
  const lines = new TextDecoder().decode(bytes).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * @param {number} time
 * @param {number} base
 */
export function ratio(time, base) {
  return `${(time / base).toFixed(2)} (${ms(time)} ÷ ${ms(base)})`;
}

/** @param {number} time */
export function ms(time) {
  return `${time.toFixed(time < 100 ? 1 : 0)} ms`;
}

/** @param {number} bytes */
export function megabytes(bytes) {
  return `${(bytes / MB).toFixed(bytes < 100 * MB ? 1 : 0)} MB`;
}

/**
 * @param {string} label
 * @param {string} figure
 */
export function report(label, figure) {
  console.log(`${label.padEnd(42)}${figure}`);
}

/**
 * The gaps between turns of the event loop while a task runs.
 *
 * @param {() => Promise<unknown>} task
 */
export async function slicesOf(task) {
  const ends = [performance.now()];
  let timer = setImmediate(function tick() {
    ends.push(performance.now());
    timer = setImmediate(tick);
  });
  await task();
  clearImmediate(timer);
  ends.push(performance.now());
  return ends.slice(1).map((end, at) => end - ends[at]);
}

/**
 * @param {string} label
 * @param {number[]} slices
 */
export function reportSlices(label, slices) {
  const over = slices.filter((slice) => slice >= 50).length;
  const longest = slices.reduce((most, slice) => Math.max(most, slice));
  report(label, `${ms(sum(slices))}; ${over} slices of 50 ms or more, the longest ${ms(longest)}`);
}
