// Time: a term's rate in each period, with its confidence interval, and a period's lines.

import { axisText, chart, gridLine, roundTicks, scale } from "./charts.js";
import { html, quoted, svg } from "./dom.js";
import { linesCard } from "./lines.js";
import { decimal, whole } from "./numbers.js";
import { card, hint, methodsParagraph, notes, row, table } from "./parts.js";
import { termHeading, withoutTerm } from "./word_view.js";

const TIME_MARGIN = { left: 62, right: 24, top: 12, bottom: 28 };
const TIME_HEIGHT = 280;
const TALLEST_INTERVAL = 2; // times the highest rate; a longer one is cut off, or it would flatten the line

function timePlot(page, periods) {
  const { width } = page;
  const bottom = TIME_HEIGHT - TIME_MARGIN.bottom;
  const highestRate = Math.max(...periods.map(({ rate }) => rate));
  const highestBound = Math.max(highestRate, ...periods.map(({ high }) => high));
  const ticks = roundTicks(Math.min(highestBound, TALLEST_INTERVAL * highestRate));
  const x = scale([periods[0].place, periods.at(-1).place], [TIME_MARGIN.left + 12, width - TIME_MARGIN.right]);
  const y = (rate) => Math.max(scale([0, ticks.at(-1)], [bottom, TIME_MARGIN.top])(rate), 0);

  const levels = ticks.map((tick) => [
    gridLine(TIME_MARGIN.left, y(tick), width, y(tick)),
    axisText(TIME_MARGIN.left - 5, y(tick) + 4, "end", tick.toLocaleString("en-US")),
  ]);
  let freeFrom = 0;
  const names = periods.map(({ name, place }) => {
    const halfWidth = 4 * name.length + 6;
    const fits = x(place) - halfWidth >= freeFrom && x(place) + halfWidth <= width + 6;
    freeFrom = fits ? x(place) + halfWidth : freeFrom;
    return fits && axisText(x(place), bottom + 18, "middle", name);
  });
  const marks = periods.map((period) => {
    const at = x(period.place);
    const hasInterval = period.low !== null;
    const onclick = () => page.go({ period: String(period.number) });
    return svg(
      "g",
      { class: "ds-period", onclick },
      svg("title", {}, `${period.name}: ${decimal(period.rate, 1)}`),
      svg("rect", { x: at - 8, y: 0, width: 16, height: bottom }),
      hasInterval && svg("line", { class: "ds-interval", x1: at, x2: at, y1: y(period.low), y2: y(period.high) }),
      svg("circle", { class: hasInterval ? "ds-a" : "ds-hollow", cx: at, cy: y(period.rate), r: 3.5 }),
      period.isPicked && svg("circle", { class: "ds-ring", cx: at, cy: y(period.rate), r: 8 }),
    );
  });
  const points = periods.map(({ place, rate }) => `${x(place)},${y(rate)}`).join(" ");
  const title = axisText(11, bottom / 2, "middle", "per million words", true);
  const line = svg("polyline", { class: "ds-course", points });
  return chart("The rate in each period, as in the table", width, TIME_HEIGHT, levels, names, title, line, marks);
}

function periodTable(page, periods) {
  const rows = periods.map(({ name, number, count, rate, low, high, isPicked }) => {
    const rates = [rate, low, high].map((value) => decimal(value, 1));
    return row([page.link({ period: String(number) }, name), whole(count), ...rates], isPicked);
  });
  return card("Periods", table("Periods", ["Period", "Uses", "Rate", "Low", "High"], rows));
}

export async function timeView(page) {
  const word = page.state.term ? await page.ask("word", page.state.term, ...page.options) : {};
  const answer = word.term ? await page.ask("time", word.term) : word;
  if (!answer.rows) {
    return withoutTerm(page, answer);
  }
  const periods = answer.rows.map(([count, rate, low, high], number) => {
    const [name, place] = page.about.periods[number];
    return { name, place, number, count, rate, low, high, isPicked: String(number) === page.state.period };
  });
  const picked = periods.find((period) => period.isPicked);
  const lines = picked
    ? await linesCard(page, [quoted(word.term), " in ", picked.name], word.term, "period", picked.number)
    : card("Lines", hint("Pick a period to read its lines."));
  const explanation = hint(
    "Bars are 95% confidence intervals, and the unit is ",
    html("b", {}, answer.unit),
    ". A hollow point has too few units for one.",
  );
  return [
    termHeading(word),
    notes(answer),
    card("Rate over time", explanation, timePlot(page, periods)),
    html("div", { class: "ds-columns" }, periodTable(page, periods), lines),
    methodsParagraph(answer.method),
  ];
}
