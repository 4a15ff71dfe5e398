import { el, icon } from "../lib/dom.js";

/** An item of a list that can be taken off it. */
export function chip(name, content, remove, className = "") {
  const attributes = { type: "button", "aria-label": `Remove ${name}`, onclick: remove };
  return el(`li.chip${className}`, content, el("button.remove", attributes, icon("close")));
}
