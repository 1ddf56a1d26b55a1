// The pieces that several views are made of.

import { html } from "./dom.js";

export function card(title, ...children) {
  return html("section", { class: "ds-card" }, html("h3", {}, title), children);
}

export function hint(...children) {
  return html("p", { class: "ds-hint" }, children);
}

/** What Python warned of, or why it could not answer. */
export function notes(answer) {
  const messages = [answer.error, ...(answer.notes ?? [])].filter(Boolean);
  return messages.map((message) => html("p", { class: "ds-note", role: "note" }, html("b", {}, "Note: "), message));
}

export function methodsParagraph(text, isOpen = false) {
  const summary = html("summary", {}, "Method");
  return text && html("details", { class: "ds-method", open: isOpen }, summary, html("p", {}, text));
}

/** A table in a box that scrolls, by keyboard too. A heading is a cell, or its text. */
export function table(label, headings, rows) {
  const cells = headings.map((heading) => (heading.tagName ? heading : html("th", { scope: "col" }, heading)));
  const whole = html("table", {}, html("thead", {}, html("tr", {}, cells)), html("tbody", {}, rows));
  return html("div", { class: "ds-table", tabindex: 0, role: "region", "aria-label": label }, whole);
}

export function row(cells, isPicked = false) {
  return html(
    "tr",
    { class: isPicked && "ds-picked" },
    cells.map((cell) => html("td", {}, cell)),
  );
}

export function bar(value, largest) {
  const share = largest ? Math.abs(value) / largest : 0;
  const length = html("span", { style: `width: ${100 * share}%` });
  return html("span", { class: "ds-bar", "aria-hidden": true }, length);
}

/** A menu that sets one part of the view's state, to the number of its option. */
export function menu(page, name, label, options) {
  const onchange = (event) => page.go({ [name]: event.target.value });
  const chosen = Number(page.state[name] ?? 0);
  const items = options.map((text, value) => html("option", { value, selected: value === chosen }, text));
  const select = html("select", { onchange, "data-focus": name, "aria-label": label }, items);
  return html("label", { class: "ds-menu" }, label, select);
}
