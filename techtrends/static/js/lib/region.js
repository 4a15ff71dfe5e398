// A part of the page that is loaded: its loading, empty and error states.

import { ApiError } from "./api.js";
import { el, fill, withCode } from "./dom.js";
import { knownStatus, lookSoon, published, watchSite } from "./site.js";

// Asking again would get the same answer, until more is published.
const REFUSALS = { 400: "This can't be shown", 404: "Not found" };
const GROWTH = 1.1;

export const empty = (title, ...more) => el("div.empty", el("strong", title), el("div", more));

const skeleton = () =>
  el("div.skeleton", { role: "status", "aria-label": "Loading" }, el("i"), el("i"), el("i"));

function failure(error, retry) {
  if (!(error instanceof ApiError)) console.error(error);
  const refusal = REFUSALS[error.status];
  return el(
    "div.empty",
    { role: "alert" },
    el("strong", refusal ?? "This could not be loaded"),
    el("div", withCode(error.message)),
    !refusal && el("button.btn.btn-quiet", { type: "button", onclick: retry }, "Try again"),
  );
}

/** Whether new content would take something from under the reader's hands. */
function isInUse(node) {
  const selection = getSelection();
  return (
    node.querySelector(":focus, details[open], .chart:hover") ||
    (!selection.isCollapsed && selection.containsNode(node, true))
  );
}

// When a region that loaded well is out of date, from the site's status then and now.
export const RENEW = {
  // Lists must not shift under a reader for the few posts of one round.
  whileFilling(then, now, node) {
    const growth = node.querySelector(".empty") ? 1 : GROWTH;
    return ["posts", "comments", "jobs"].some(
      (shelf) => published(now, shelf) > published(then, shelf) * growth,
    );
  },
  onPublish: (then, now) => then?.snapshot?.name !== now.snapshot?.name,
  always: () => true,
  never: () => false,
};

/** For what the reader asked to be done, which is never repeated unasked. */
export async function showOutcome(node, act) {
  if (node.hasAttribute("aria-busy")) return;
  node.setAttribute("aria-busy", true);
  fill(node, await act().catch((error) => failure(error, () => showOutcome(node, act))));
  node.removeAttribute("aria-busy");
}

/**
 * Returns load(render), which fills `node` with what `render(signal)` resolves to.
 * Each load abandons the one before it, so a slow reply never overwrites a newer one.
 * The last is repeated when `isStale` says so, or if it failed and may now work.
 */
export function region(node, isStale = RENEW.whileFilling) {
  let latest;

  async function load(render, isQuiet = false) {
    latest?.controller.abort();
    const attempt = { render, controller: new AbortController(), status: knownStatus() };
    const [before, { signal }] = [latest, attempt.controller];
    latest = attempt;
    if (!isQuiet) node.setAttribute("aria-busy", true);
    if (!isQuiet && !node.hasChildNodes()) node.append(skeleton());
    const content = await render(signal).catch((error) => {
      attempt.error = error;
      return !signal.aborted && failure(error, () => load(render));
    });
    if (signal.aborted) return;
    attempt.isDone = true;
    if (isQuiet && !before.error && (attempt.error || isInUse(node))) {
      latest = before;
      return;
    }
    if (attempt.error && !isQuiet && !(attempt.error.status in REFUSALS)) lookSoon();
    fill(node, content);
    node.removeAttribute("aria-busy");
  }

  const stop = watchSite(({ status, isFirst }) => {
    if (!status || !latest) return;
    if (isFirst) latest.status = status;
    if (isFirst || !latest.isDone) return;
    if (!node.isConnected) return stop();
    const { render, error, status: then } = latest;
    const isDue = error
      ? !(error.status in REFUSALS) || RENEW.onPublish(then, status)
      : isStale(then, status, node) && !isInUse(node);
    if (isDue) load(render, true);
  });
  return (render) => load(render);
}

/** An element that fills itself. */
export function loaded(render, isStale) {
  const node = el("div");
  region(node, isStale)(render);
  return node;
}
