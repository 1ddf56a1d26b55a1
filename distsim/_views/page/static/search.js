// The box for a term, with completion.

import { html } from "./dom.js";

const MOST_COMPLETIONS = 8;
let nBoxes = 0; // a notebook can show several pages, whose ids must differ

/** The words that a pattern with * or ? stands for. Comparing by hand, unlike a regular expression, cannot hang. */
export function wordsLike(pattern, words) {
  const wanted = [...pattern.toLowerCase()];
  return words.filter((word) => {
    const letters = [...word.toLowerCase()];
    let reached = [true, ...letters.map(() => false)]; // whether the pattern so far matches this many letters
    for (const sign of wanted) {
      const first = reached.indexOf(true);
      const advances = (n) => n > 0 && reached[n - 1] && (sign === "?" || sign === letters[n - 1]);
      reached = reached.map((_, n) => (sign === "*" ? first >= 0 && n >= first : advances(n)));
    }
    return reached.at(-1);
  });
}

export function searchBox(words, choose) {
  const id = `ds-completions-${nBoxes++}-${Date.now()}`;
  const list = html("ul", { id, role: "listbox", "aria-label": "Completions" });
  const input = html("input", {
    type: "search",
    role: "combobox",
    dir: "auto",
    placeholder: "A word, a pattern* or a phrase",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    "aria-label": "Word",
    "aria-autocomplete": "list",
    "aria-controls": id,
  });
  let offered = [];
  let active = -1;

  function offer(completions, number = -1) {
    offered = completions;
    active = number;
    const option = (word, n) => {
      const onmousedown = () => accept(word); // a click would come after the box has lost the focus
      const facts = { id: `${id}-${n}`, role: "option", dir: "auto", "aria-selected": String(n === active) };
      return html("li", { ...facts, onmousedown }, word);
    };
    list.replaceChildren(...offered.map(option));
    list.hidden = !offered.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${id}-${active}`);
  }

  function accept(term) {
    offer([]);
    input.value = term;
    choose(term.trim());
  }

  input.addEventListener("input", () => {
    const typed = input.value.trim().toLowerCase();
    const starting = typed ? words.filter((word) => word.toLowerCase().startsWith(typed)) : [];
    offer(starting.slice(0, MOST_COMPLETIONS));
  });
  input.addEventListener("focus", () => input.select()); // so that typing replaces the term on view
  input.addEventListener("blur", () => offer([]));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && offered.length) {
      event.preventDefault();
      offer(offered, Math.max(-1, Math.min(active + step, offered.length - 1)));
    } else if (event.key === "Enter" && !event.isComposing) {
      accept(offered[active] ?? input.value);
    } else if (event.key === "Escape") {
      offer([]);
    }
  });
  offer([]);
  return { input, element: html("div", { class: "ds-search", role: "search" }, input, list) };
}
