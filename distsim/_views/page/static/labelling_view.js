// Labelling: one line at a time. Python keeps the file, and says what comes next.

import { html } from "./dom.js";
import { lineOfText } from "./lines.js";
import { counted, whole } from "./numbers.js";
import { card, hint, notes } from "./parts.js";

const LABEL_KEYS = [..."123456789"];
const UNDO_KEY = "u";

function keyed(key, label, onclick, disabled) {
  const facts = { type: "button", onclick, disabled, "aria-keyshortcuts": key };
  return html("button", facts, key && html("kbd", {}, key), html("bdi", {}, label));
}

export async function labellingView(page) {
  const panel = html("div", { class: "ds-labelling", tabindex: 0, role: "group", "aria-label": "Labelling" });
  let answer = await page.askAfresh("labelling");
  let isWaiting = false;

  // While Python answers, keys are ignored: they would label a line that nobody has read yet.
  async function act(...question) {
    if (isWaiting) {
      return;
    }
    isWaiting = true;
    const next = await page.askAfresh(...question);
    answer = next.error ? { ...answer, error: next.error } : next;
    isWaiting = false;
    draw();
    panel.focus({ preventScroll: true });
  }
  const give = (label) => answer.line && label?.trim() && act("label", answer.use, label);
  const undo = () => answer.done && act("undo");

  function draw() {
    if (!answer.choices) {
      panel.replaceChildren(...notes(answer));
      return;
    }
    const onkeydown = (event) => event.key === "Enter" && !event.isComposing && give(event.target.value);
    const newLabel = html("input", { placeholder: "Another label, then Enter", "aria-label": "New label", onkeydown });
    const buttons = answer.choices.map((label, n) => keyed(LABEL_KEYS[n], label, () => give(label), !answer.line));
    const line = answer.line ? lineOfText(answer.line) : "Every line has a label.";
    panel.replaceChildren(
      card(
        ["Label ", html("bdi", {}, answer.subject)],
        hint(`${whole(answer.done)} of ${counted(answer.total, "line")} labelled, in random order. `, answer.saved),
        notes(answer),
        html("blockquote", { "aria-live": "polite" }, line),
        html("p", { class: "ds-choices" }, buttons, newLabel, keyed(UNDO_KEY, "Undo", undo, !answer.done)),
      ),
    );
  }

  panel.addEventListener("keydown", (event) => {
    if (event.target.matches("input") || event.repeat || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (event.key === UNDO_KEY) {
      undo();
    } else {
      give(answer.choices?.[LABEL_KEYS.indexOf(event.key)]);
    }
  });
  draw();
  return panel;
}
