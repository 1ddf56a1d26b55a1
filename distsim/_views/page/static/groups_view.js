// Groups: the words that one says more often than the other, and each side's lines.

import { html, quoted } from "./dom.js";
import { linesCard } from "./lines.js";
import { counted, decimal, probability, whole } from "./numbers.js";
import { card, hint, menu, methodsParagraph, notes, row, table } from "./parts.js";
import { ratesPlot } from "./rates_plot.js";

const KEYWORDS_SHOWN = 100;

function keywordColumns(answer) {
  return [
    { name: "word", title: "Word", risesFirst: true },
    { name: "count_a", title: `▲ ${answer.a}`, write: whole },
    { name: "count_b", title: `■ ${answer.b}`, write: whole },
    { name: "log_ratio", title: "Log ratio", write: (number) => decimal(number, 2) },
    { name: "g2", title: "G²", write: (number) => decimal(number, 1) },
    { name: "q", title: "q", write: probability, risesFirst: true },
  ];
}

/** Python sends a list for each column, which is smaller. */
function keywordRows({ columns }) {
  const names = Object.keys(columns);
  return columns.word.map((_, n) => Object.fromEntries(names.map((name) => [name, columns[name][n]])));
}

function keywordTable(page, answer, words) {
  const sortedBy = page.state.sort ?? "g2";
  const isRising = page.state.order === "up";
  const key = (word) => word[sortedBy] ?? Infinity;
  const sign = isRising ? 1 : -1;
  const sorted = words.toSorted((one, other) => sign * ((key(one) > key(other)) - (key(one) < key(other))));

  const columns = keywordColumns(answer);
  const headings = columns.map(({ name, title, risesFirst }) => {
    const isSorted = name === sortedBy;
    const order = (isSorted ? !isRising : risesFirst) ? "up" : "down";
    const link = page.link({ sort: name, order }, html("bdi", {}, title), isSorted && (isRising ? " ↑" : " ↓"));
    link.dataset.focus = `sort ${name}`;
    return html("th", { scope: "col", "aria-sort": isSorted && (isRising ? "ascending" : "descending") }, link);
  });
  const first = sorted.slice(0, KEYWORDS_SHOWN);
  const pickedElsewhere = sorted.slice(KEYWORDS_SHOWN).filter((word) => word.word === page.state.term);
  const rows = [...first, ...pickedElsewhere].map((word, place) => {
    const numbers = columns.slice(1).map(({ name, write }) => write(word[name]));
    const isPicked = word.word === page.state.term && place < KEYWORDS_SHOWN; // the table scrolls to a picked row
    return row([page.link({ term: word.word }, quoted(word.word)), ...numbers], isPicked);
  });
  const amount = `${whole(first.length)} of ${counted(words.length, "word")}. A heading sorts them all.`;
  const unit = answer.unit && [" The unit of the test is ", html("b", {}, answer.unit), "."];
  return card("Keywords", hint(amount, unit), table("Keywords", headings, rows));
}

function legend(answer) {
  const item = (side, shape) => [html("span", { class: `ds-${side}` }, shape), " more in ", quoted(answer[side])];
  return answer.unit ? hint(item("a", "▲"), ", ", item("b", "■"), ", at q < 0.05. Pick a word.") : hint("Pick a word.");
}

export async function groupsView(page) {
  const { comparisons } = page.about;
  const number = Number(page.state.comparison ?? 0);
  const choice = comparisons.length > 1 && menu(page, "comparison", "Compare", comparisons);
  const answer = await page.ask("keywords", String(number));
  if (answer.error) {
    return [choice, notes(answer)];
  }
  const words = keywordRows(answer);
  const { term } = page.state;
  const sideLines = (side) =>
    linesCard(page, [quoted(term), " in ", quoted(answer[side])], term, "side", `${number}${side}`);
  const lines = term ? await Promise.all(["a", "b"].map(sideLines)) : [];
  const plot = card("Every word", legend(answer), ratesPlot(page, answer, words));
  return [
    html("div", { class: "ds-term" }, html("h2", {}, quoted(answer.a), " and ", quoted(answer.b))),
    choice,
    notes(answer),
    html("div", { class: "ds-columns ds-wide" }, plot, keywordTable(page, answer, words)),
    html("div", { class: "ds-columns", "data-reveal": term }, lines),
    methodsParagraph(answer.method),
  ];
}
