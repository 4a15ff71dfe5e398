// Paging. The address keeps the cursor of every page passed, since the API only leads forward.

import { el, goTo } from "../lib/dom.js";
import { parameters, stateLink } from "../lib/url-state.js";

export const currentCursor = () => parameters().getAll("page").at(-1);

export const cursorOf = (next, name = "cursor") =>
  new URL(next, location.href).searchParams.get(name);

export function pager(next, cursorName) {
  const passed = parameters().getAll("page");
  if (!next && !passed.length) return null;
  const toTop = () => goTo(node.closest("section"));
  const link = (label, page) => el("a.btn.btn-quiet", stateLink({ page }, toTop), label);
  const node = el(
    "nav.pager",
    { "aria-label": "Pages" },
    passed.length > 0 && link("Previous", passed.slice(0, -1)),
    el("span.quiet", `Page ${passed.length + 1}`),
    next && link("Next", [...passed, cursorOf(next, cursorName)]),
  );
  return node;
}
