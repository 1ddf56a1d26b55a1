// The frame around the views. It draws whatever state the address holds.
//
// A `source` answers questions, live or from a file: source(question, ...arguments) gives a promise.
// An `address` keeps the state, an object of strings: it has read(), go(state), href(state) and watch(listener).

import { html } from "./dom.js";
import { groupsView } from "./groups_view.js";
import { labellingView } from "./labelling_view.js";
import { hint } from "./parts.js";
import { resultsView } from "./results_view.js";
import { searchBox } from "./search.js";
import { timeView } from "./time_view.js";
import { openingWord, wordView } from "./word_view.js";

const VIEWS = new Map([
  ["word", { title: "Word", draw: wordView, takesTerm: true }],
  ["groups", { title: "Groups", draw: groupsView, takesTerm: true }],
  ["time", { title: "Time", draw: timeView, takesTerm: true }],
  ["results", { title: "Results", draw: resultsView }],
  ["labelling", { title: "Labelling", draw: labellingView }],
]);
const CARD_PADDING = 36; // pixels, both sides together
const NARROWEST_CHART = 280;

function remembering(source) {
  const answers = new Map();
  return (...question) => {
    const key = JSON.stringify(question);
    if (!answers.has(key)) {
      answers.set(key, source(...question));
    }
    return answers.get(key);
  };
}

/** A link to the present state with these changes. A change to null removes that part. */
function linkTo(address, state, changes, children) {
  const target = { ...state, ...changes };
  const isCurrent = Object.entries(changes).every(([name, value]) => value === null || state[name] === value);
  function onclick(event) {
    if (!event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      event.stopPropagation(); // or a notebook would follow it too
      address.go(target);
    }
  }
  const facts = { href: address.href(target), "aria-current": isCurrent, "data-focus": JSON.stringify(changes) };
  return html("a", { ...facts, onclick }, children);
}

/** Replace what an element holds. The keyboard's focus stays where it was, and a picked row stays in sight. */
function redraw(element, content) {
  const hadFocus = element.contains(document.activeElement);
  const focused = hadFocus && document.activeElement.dataset.focus;
  const tables = () => [...element.querySelectorAll(".ds-table")];
  const scrolled = new Map(tables().map((box) => [box.ariaLabel, box.scrollTop]));
  element.replaceChildren(...html("div", {}, content).childNodes);
  for (const box of tables()) {
    const picked = box.querySelector(".ds-picked");
    if (picked && !String(focused).startsWith("sort")) {
      const middle = picked.offsetTop - box.clientHeight / 2;
      const before = scrolled.get(box.ariaLabel) ?? 0;
      box.scrollTop = Math.abs(before - middle) < box.clientHeight / 2 ? before : middle;
    }
  }
  if (hadFocus) {
    const again = [...element.querySelectorAll("[data-focus]")].find((item) => item.dataset.focus === focused);
    (again ?? element).focus({ preventScroll: true });
  }
}

export async function start(root, source, address, ...controls) {
  const ask = remembering(source);
  const about = await ask("about", "");
  const known = new Set(about.words);
  const stateNow = () => {
    const state = { ...about.start, ...address.read() };
    return about.views.includes(state.view) ? state : { ...state, view: about.start.view };
  };
  const go = (changes) => address.go({ ...stateNow(), ...changes });

  const search = searchBox(about.words, (typed) => {
    const folded = typed.normalize("NFC").toLowerCase();
    const term = about.isLive || known.has(typed) ? typed : folded; // Python spells a term better, where it can
    const { view } = stateNow();
    go({ ...openingWord(term), view: VIEWS.get(view).takesTerm ? view : "word" });
  });
  const tabs = html("nav", { "aria-label": "Views", tabindex: -1 });
  const view = html("div", { class: "ds-view", role: about.isLive ? "region" : "main", tabindex: -1 });
  const title = html("div", {}, html("h1", { dir: "auto" }, about.title), hint(about.summary));
  const header = html("header", {}, title, html("div", { class: "ds-controls" }, controls, search.element));
  root.classList.add("ds-page");
  root.replaceChildren(header, tabs, view, html("footer", {}, hint(about.contents)));

  let latest = null;
  async function show() {
    const state = stateNow();
    const earlier = latest;
    const page = {
      about,
      state,
      ask,
      go,
      askAfresh: source,
      width: Math.max(NARROWEST_CHART, (view.clientWidth || 800) - CARD_PADDING),
      options: about.isLive ? [state.measure ?? "0", state.weighting ?? "0"] : [],
      knows: (word) => about.isLive || known.has(word),
      link: (changes, ...children) => linkTo(address, state, changes, children),
    };
    latest = page;
    search.input.value = state.term ?? "";
    view.ariaBusy = "true";
    const content = await VIEWS.get(state.view).draw(page);
    if (page !== latest) {
      return; // a later click has overtaken this one
    }
    redraw(tabs, about.views.length > 1 && about.views.map((name) => page.link({ view: name }, VIEWS.get(name).title)));
    redraw(view, content);
    view.ariaBusy = "false";
    if (earlier?.state.view === state.view && earlier.state.term !== state.term) {
      view.querySelector("[data-reveal] .ds-hint")?.scrollIntoView({ block: "nearest" });
    }
  }
  address.watch(show);
  await show();
}

/** The state without the parts that were removed. */
export function cleaned(state) {
  return Object.fromEntries(Object.entries(state).filter(([, value]) => value !== null));
}
