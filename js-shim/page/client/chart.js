/** @file The history's size at each turn, as a chart and as a table. */

import { counted, el, figure, moment } from "#page/dom";

/** @import UPlot from "uplot" */
/** @import { TurnSize } from "../../wasm/core.js" */

const { uPlot } = /** @type {{ uPlot: typeof UPlot }} */ (/** @type {unknown} */ (globalThis));
const HEIGHT = 240;
const short = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {TurnSize[]} turns */
export function chart(turns) {
  const cuts = turns.filter(([, , , , followsCut]) => followsCut).length;
  const label = `Tokens of history at each of ${counted(turns.length, "turn")}, with ${counted(cuts, "cut")} marked`;
  const frame = el("div", { class: "chart", role: "img", "aria-label": label });
  const plot = new uPlot(options(frame), series(turns), frame);
  new ResizeObserver(() => plot.setSize({ width: frame.clientWidth, height: HEIGHT })).observe(frame);
  addEventListener("themechange", () => plot.redraw());
  return [frame, el("details", {}, el("summary", {}, "The same as a table"), table(turns))];
}

/**
 * @param {TurnSize[]} turns
 * @returns {UPlot.AlignedData}
 */
function series(turns) {
  return [
    turns.map((_, place) => place + 1),
    turns.map(([, , , stock]) => stock),
    turns.map(([, , history]) => history),
    turns.map(([, , history, , followsCut]) => (followsCut ? history : null)),
  ];
}

/**
 * @param {HTMLElement} frame
 * @returns {UPlot.Options}
 */
function options(frame) {
  const colour = (/** @type {string} */ name) => () =>
    getComputedStyle(frame.isConnected ? frame : document.body).getPropertyValue(`--${name}`);
  const axis = {
    stroke: colour("muted"),
    grid: { stroke: colour("rule"), width: 1 },
    ticks: { show: false },
  };
  const points = { show: true, size: 9, fill: colour("cut") };
  return {
    width: 300,
    height: HEIGHT,
    scales: { x: { time: false }, y: { range: (_, __, most) => [0, Math.max(100, most * 1.08)] } },
    axes: [
      { ...axis, size: 30, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20_000] },
      { ...axis, size: 46, values: (_, ticks) => ticks.map((tick) => short.format(tick)) },
    ],
    series: [
      { label: "Turn" },
      { label: "Stock", stroke: colour("muted"), dash: [5, 4], width: 1.5, points: { show: false } },
      {
        label: "With the index",
        stroke: colour("accent"),
        fill: colour("wash"),
        width: 2,
        points: { show: false },
      },
      { label: "After a cut", stroke: colour("cut"), paths: () => null, points },
    ],
  };
}

/** @param {TurnSize[]} turns */
function table(turns) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const rows = turns.map(([, time, history, stock, followsCut], place) =>
    row("td", [
      `${place + 1}${followsCut ? ", after a cut" : ""}`,
      moment(time),
      figure(history),
      figure(stock),
    ]),
  );
  return el("table", {}, row("th", ["Turn", "Time", "With the index", "Stock"]), rows);
}
