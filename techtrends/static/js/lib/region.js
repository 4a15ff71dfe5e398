// A part of the page that is loaded: its loading, empty and error states.

import { ApiError } from "./api.js";
import { el, fill, withCode } from "./dom.js";

export const empty = (title, ...more) => el("div.empty", el("strong", title), el("div", more));

const skeleton = () =>
  el("div.skeleton", { role: "status", "aria-label": "Loading" }, el("i"), el("i"), el("i"));

function failure(error, retry) {
  if (!(error instanceof ApiError)) console.error(error);
  // Asking again would get the same answer.
  const refusal = { 400: "This can't be shown", 404: "Not found" }[error.status];
  return el(
    "div.empty",
    { role: "alert" },
    el("strong", refusal ?? "This could not be loaded"),
    el("div", withCode(error.message)),
    !refusal && el("button.btn.btn-quiet", { type: "button", onclick: retry }, "Try again"),
  );
}

/**
 * Returns load(render), which fills `node` with what `render(signal)` resolves to.
 * Each load abandons the one before it, so a slow reply never overwrites a newer one.
 */
export function region(node) {
  let latest;
  return async function load(render) {
    latest?.abort();
    latest = new AbortController();
    const { signal } = latest;
    node.setAttribute("aria-busy", true);
    if (!node.hasChildNodes()) node.append(skeleton());
    const content = await render(signal).catch(
      (error) => !signal.aborted && failure(error, () => load(render)),
    );
    if (signal.aborted) return;
    fill(node, content);
    node.removeAttribute("aria-busy");
  };
}

/** An element that fills itself once. */
export function loaded(render) {
  const node = el("div");
  region(node)(render);
  return node;
}
