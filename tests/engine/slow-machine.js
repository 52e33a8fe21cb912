/** @file Makes every page of a log seem slow to read, whatever the machine. */

/** @param {import("node:test").MockTracker} mock */
export function slowDown(mock) {
  let now = 0;
  mock.method(performance, "now", () => {
    now += 1000;
    return now;
  });
}
