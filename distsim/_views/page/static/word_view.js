// A word: its neighbors, the contexts behind one, and the lines behind those.

import { chart, placedLabels, scale } from "./charts.js";
import { html, quoted, svg } from "./dom.js";
import { linesCard } from "./lines.js";
import { counted, decimal, whole } from "./numbers.js";
import { bar, card, hint, menu, methodsParagraph, notes, row, table } from "./parts.js";
import { wordsLike } from "./search.js";

const MAP_SIZE = [380, 320];
const MAP_MARGIN = 36;
const MOST_CHIPS = 60;

export function openingWord(term) {
  return { term, neighbor: null, context: null };
}

function chips(page, words, counts = []) {
  const chip = (word, n) => page.link(openingWord(word), quoted(word), n in counts && ` ${whole(counts[n])}`);
  return html("p", { class: "ds-chips" }, words.slice(0, MOST_CHIPS).map(chip));
}

/** What a view shows while it has no term, or one that cannot be answered. */
export function withoutTerm(page, answer = {}) {
  const term = page.state.term ?? "";
  const alike = /[*?]/.test(term) ? wordsLike(term, page.about.words) : [];
  const words = alike.length ? alike : page.about.suggestions;
  const title = alike.length ? ["Words that match ", quoted(term)] : "Type a word above, or start from one of these";
  return [notes(answer), card(title, chips(page, words))];
}

export function termHeading(answer) {
  const uses =
    answer.count === null ? "" : `${counted(answer.count, "use")}, ${decimal(answer.rate, 1)} per million words`;
  return html("div", { class: "ds-term" }, html("h2", {}, quoted(answer.term)), hint(uses));
}

function wordMap(page, answer) {
  const [width, height] = MAP_SIZE;
  const range = (axis) => [Math.min, Math.max].map((end) => end(...answer.map.map((point) => point[axis])));
  const [across, up] = [range(0), range(1)];
  // One scale for both axes, so that distances mean the same in every direction.
  const room = ([low, high], size) => (size - 2 * MAP_MARGIN) / (high - low || 1e-9);
  const pixels = Math.min(room(across, width), room(up, height));
  const centered = ([low, high], size) =>
    scale([(low + high) / 2, (low + high) / 2 + 1], [size / 2, size / 2 + pixels]);
  const [x, y] = [centered(across, width), centered(up, height)];

  const words = [answer.term, ...answer.neighbors.map(([word]) => word)];
  const points = words.map((text, n) => ({
    text,
    x: x(answer.map[n][0]),
    y: y(answer.map[n][1]),
    kind: n === 0 || text === page.state.neighbor ? "ds-strong" : "",
    onclick: () => page.go({ neighbor: n ? text : null, context: null }),
  }));
  const dot = (point, n) =>
    svg("circle", { class: n ? "ds-a" : "ds-b", cx: point.x, cy: point.y, r: n ? 3 : 5 }, svg("title", {}, point.text));
  const map = chart("A map of the neighbors", width, height, points.map(dot), placedLabels(points, [0, width]));
  return card("Map", hint(`Near means used alike. The plane keeps ${answer.spread}% of the spread.`), map);
}

function neighborsCard(page, answer) {
  const largest = Math.max(...answer.neighbors.map(([, score]) => Math.abs(score)));
  const rows = answer.neighbors.map(([word, score]) => {
    const link = page.link({ neighbor: word, context: null }, quoted(word));
    return row([link, [bar(score, largest), decimal(score)]], word === page.state.neighbor);
  });
  const advice = hint("Pick one to see why.");
  return card("Used alike", advice, table("Neighbors", ["Neighbor", answer.measure], rows));
}

async function contextsCard(page, term, neighbor) {
  const answer = await page.ask("contexts", term, neighbor, ...page.options);
  const title = ["Why ", quoted(neighbor), "?"];
  const onward = page.knows(neighbor) && page.link(openingWord(neighbor), "Go to ", quoted(neighbor), " →");
  if (answer.error) {
    return card(title, notes(answer), onward);
  }
  const largest = Math.max(...answer.rows.map(([, part]) => Math.abs(part)));
  const rows = answer.rows.map(([context, part, ...counts]) => {
    const name = page.about.hasText ? page.link({ context }, quoted(context)) : quoted(context);
    return row([name, [bar(part, largest), decimal(part, 4)], ...counts.map(whole)], context === page.state.context);
  });
  const summary = hint(
    `The largest ${rows.length} of ${counted(answer.total, "context")} that add up to the cosine of `,
    `${decimal(answer.cosine)}, and how often each word met them.`,
  );
  const headings = ["Context", "Part", html("th", {}, quoted(term)), html("th", {}, quoted(neighbor))];
  return card(title, summary, table("Contexts", headings, rows), html("p", {}, onward));
}

function linesOfWord(page, term) {
  const { neighbor, context } = page.state;
  if (!neighbor || !context) {
    return [linesCard(page, ["Lines with ", quoted(term)], term)];
  }
  const near = (word) => linesCard(page, [quoted(word), " near ", quoted(context)], word, "near", context);
  return [near(term), near(neighbor)];
}

export async function wordView(page) {
  const answer = page.state.term ? await page.ask("word", page.state.term, ...page.options) : {};
  if (!answer.term) {
    return withoutTerm(page, answer);
  }
  const { measures, weightings, hasText, method } = page.about;
  const { neighbor } = page.state;
  const matches = answer.matches.map(([word]) => word);
  const matchCounts = answer.matches.map(([, count]) => count);
  const similar = answer.neighbors.length > 0 && [
    neighborsCard(page, answer),
    neighbor && (await contextsCard(page, answer.term, neighbor)),
    answer.map.length > 0 && wordMap(page, answer),
  ];
  const lines = hasText && answer.count ? await Promise.all(linesOfWord(page, answer.term)) : [];
  return [
    termHeading(answer),
    measures.length > 1 && menu(page, "measure", "Measure", measures),
    weightings.length > 1 && menu(page, "weighting", "Weighting", weightings),
    notes(answer),
    matches.length > 0 && card("It matches", chips(page, matches, matchCounts)),
    html("div", { class: "ds-columns" }, similar),
    html("div", { class: "ds-columns" }, lines),
    card("Other words to try", chips(page, page.about.suggestions)),
    methodsParagraph(method),
  ];
}
