// Results: each of the user's tables, with its plot, its method and a download.

import { html } from "./dom.js";
import { counted, whole } from "./numbers.js";
import { card, hint, methodsParagraph, notes, row, table } from "./parts.js";

const BYTE_ORDER_MARK = "\ufeff"; // without it, Excel misreads accents

function download(result) {
  const address = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, result.csv], { type: "text/csv" }));
  html("a", { href: address, download: `${result.title}.csv` }).click();
  URL.revokeObjectURL(address);
}

function resultCard(result) {
  const rows = result.rows.map((cells) => row(cells.map((cell) => html("bdi", {}, cell))));
  const button = html("button", { type: "button", onclick: () => download(result) }, "Download as CSV");
  return card(
    html("bdi", {}, result.title),
    notes(result),
    result.plot && html("img", { class: "ds-figure", src: result.plot, alt: "A plot of the table below" }),
    hint(`${whole(rows.length)} of ${counted(result.total, "row")}`),
    table(result.title, result.columns, rows),
    html("p", {}, button),
    methodsParagraph(result.method, true),
  );
}

export async function resultsView(page) {
  const answer = await page.ask("results", "tables");
  return [notes(answer), answer.results?.map(resultCard)];
}
