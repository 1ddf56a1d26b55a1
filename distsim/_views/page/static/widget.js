// The page in a notebook: answers come from the kernel. The address is the notebook's, so Back is a button.

import { cleaned, start } from "./app.js";
import { html } from "./dom.js";

function fromKernel(model) {
  const waiting = new Map();
  model.on("msg:custom", ({ id, json }) => {
    waiting.get(id)?.(JSON.parse(json));
    waiting.delete(id);
  });
  return (...question) =>
    new Promise((resolve) => {
      const id = Math.random().toString(36); // one widget can be shown twice, and both hear every answer
      waiting.set(id, resolve);
      model.send({ id, question });
    });
}

function inMemory() {
  const states = [{}];
  let listener;
  const back = html("button", { type: "button", disabled: true }, "← Back");
  function changed() {
    back.disabled = states.length === 1;
    listener();
  }
  back.addEventListener("click", () => {
    states.pop();
    changed();
  });
  const address = {
    read: () => states.at(-1),
    href: () => "#",
    go(state) {
      states.push(cleaned(state));
      changed();
    },
    watch(given) {
      listener = given;
    },
  };
  return { address, back };
}

function render({ model, el }) {
  // JupyterLab would take the keys that label a line for its own commands.
  const root = html("div", { class: "ds-in-notebook", "data-lm-suppress-shortcuts": true }, "Asking Python…");
  el.append(root);
  const { address, back } = inMemory();
  start(root, fromKernel(model), address, back);
}

export default { render };
