// Every word, placed by its rate in each of two groups.

import { axisText, chart, gridLine, placedLabels, scale } from "./charts.js";
import { svg } from "./dom.js";
import { whole } from "./numbers.js";

const RATES_MARGIN = { left: 62, right: 10, top: 10, bottom: 44 };
const WIDEST_PLOT = 560;
const LABELS_A_SIDE = 30;
const POINTER_REACH = 14; // pixels
const ROOM_FOR_ZERO = 0.4; // in powers of ten, since a logarithmic axis has no place for it

// All the points of a kind are one path, which stays quick with tens of thousands. Each kind has its own shape.
const SHAPES = {
  "ds-rest": (x, y) => `M${x - 1} ${y}a1 1 0 1 0 2 0a1 1 0 1 0-2 0`,
  "ds-a": (x, y) => `M${x} ${y - 3.5}l3.2 6h-6.4z`,
  "ds-b": (x, y) => `M${x - 2.4} ${y - 2.4}h4.8v4.8h-4.8z`,
};

function logarithmicAxes(rates, size) {
  const logs = rates.flat().filter(Boolean).map(Math.log10);
  const lowest = logs.reduce((a, b) => Math.min(a, b));
  const highest = logs.reduce((a, b) => Math.max(a, b));
  const domain = [lowest - 1.5 * ROOM_FOR_ZERO, highest + 0.1];
  const along = (pixels) => (rate) => scale(domain, pixels)(rate ? Math.log10(rate) : lowest - ROOM_FOR_ZERO);
  const powers = [0, 1, 2, 3, 4, 5, 6].filter((power) => power >= lowest && power <= highest);
  return {
    x: along([RATES_MARGIN.left, size - RATES_MARGIN.right]),
    y: along([size - RATES_MARGIN.bottom, RATES_MARGIN.top]),
    ticks: [0, ...powers.map((power) => 10 ** power)],
    highest: 10 ** highest,
  };
}

function frameOfRates({ x, y, ticks, highest }, size, answer) {
  const bottom = size - RATES_MARGIN.bottom;
  const marks = ticks.map((tick) => [
    gridLine(x(tick), RATES_MARGIN.top, x(tick), bottom),
    gridLine(RATES_MARGIN.left, y(tick), size - RATES_MARGIN.right, y(tick)),
    axisText(x(tick), bottom + 16, "middle", whole(tick)),
    axisText(RATES_MARGIN.left - 5, y(tick) + 4, "end", whole(tick)),
  ]);
  return [
    marks,
    svg("line", { class: "ds-even", x1: x(0), y1: y(0), x2: x(highest), y2: y(highest) }),
    axisText((size + RATES_MARGIN.left) / 2, size - 6, "middle", `${answer.b}, per million words`),
    axisText(11, bottom / 2, "middle", `${answer.a}, per million words`, true),
  ];
}

/** `words` go from group a's strongest keyword to group b's. */
export function ratesPlot(page, answer, words) {
  const size = Math.min(WIDEST_PLOT, page.width);
  const rates = words.map((word) => [word.count_a, word.count_b].map((count, n) => (1e6 * count) / answer.tokens[n]));
  const axes = logarithmicAxes(rates, size);
  const tenths = (pixels) => Math.round(10 * pixels) / 10;
  const points = words.map((word, n) => ({
    text: word.word,
    shape: word.side ? `ds-${word.side}` : "ds-rest",
    x: tenths(axes.x(rates[n][1])),
    y: tenths(axes.y(rates[n][0])),
    onclick: () => page.go({ term: word.word }),
  }));
  const paths = Object.entries(SHAPES).map(([shape, draw]) => {
    const outlines = points.filter((point) => point.shape === shape).map((point) => draw(point.x, point.y));
    return svg("path", { class: shape, d: outlines.join("") });
  });

  const picked = points.filter((point) => point.text === page.state.term);
  const ends = points.slice(0, LABELS_A_SIDE).flatMap((point, n) => [point, points.at(-1 - n)]);
  const others = [...new Set(ends)].filter((point) => !picked.includes(point));
  const span = [RATES_MARGIN.left, size];
  const labels = placedLabels([...picked.map((point) => ({ ...point, kind: "ds-strong" })), ...others], span);
  const ring = (point) => svg("circle", { class: "ds-ring", cx: point.x, cy: point.y, r: 6 });
  const pointer = svg("g", { class: "ds-pointer" });
  const label = "Each word's rate in the two groups. The table has the same words";
  const plot = chart(label, size, size, frameOfRates(axes, size, answer), paths, picked.map(ring), labels, pointer);

  function nearest(event) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM().inverse());
    const distance = (point) => Math.hypot(point.x - at.x, point.y - at.y);
    const best = points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const isOnLabel = event.target.matches(".ds-label");
    return distance(best) <= POINTER_REACH && !isOnLabel ? [{ ...best, kind: "ds-strong" }] : [];
  }
  plot.addEventListener("pointermove", (event) => {
    const found = nearest(event);
    pointer.replaceChildren(...found.map(ring), ...placedLabels(found, span));
  });
  plot.addEventListener("click", (event) => nearest(event)[0]?.onclick());
  return plot;
}
