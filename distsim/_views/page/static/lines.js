// Lines of the text, with the term marked.

import { html } from "./dom.js";
import { counted, whole } from "./numbers.js";
import { card, hint, notes } from "./parts.js";

/** The text, with each occurrence of a context's word underlined. */
function underlining(text, context) {
  if (!context) {
    return text;
  }
  const word = context.slice(context.indexOf("/") + 1).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pieces = text.split(new RegExp(`(?<!\\p{Cased})(${word})(?!\\p{Cased})`, "iu"));
  return pieces.map((piece, number) => (number % 2 ? html("u", {}, piece) : piece));
}

export function lineOfText([left, word, right, source], context) {
  const marked = word && html("mark", {}, word);
  const text = html("span", { dir: "auto" }, underlining(left, context), marked, underlining(right, context));
  return [text, source && html("cite", { dir: "auto" }, source)];
}

/** A card of a term's lines: all of them, or those `near` a context, on a `side` or in a `period`. */
export async function linesCard(page, title, term, kind = "all", which = "") {
  const answer = await page.ask("lines", term, kind, String(which));
  if (answer.error) {
    return card(title, notes(answer));
  }
  const shown = answer.lines.length;
  const how = shown < answer.total ? ", drawn at random" : "";
  const items = answer.lines.map((line) => html("li", {}, lineOfText(line, kind === "near" && which)));
  const amount = hint(`${whole(shown)} of ${counted(answer.total, "line")}${how}`);
  return card(title, amount, html("ol", { class: "ds-lines" }, items));
}
