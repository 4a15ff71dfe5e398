// The sentences behind a number, over the page. The address names the list that is open, so
// that a link, a reload and the way back from a thread all show it again.

import { el, icon } from "../lib/dom.js";
import { RENEW, loaded } from "../lib/region.js";
import { changed, parameters } from "../lib/url-state.js";

const isNamed = (key) => parameters().get("sentences") === key;

/** The page beneath stays as it is, so nothing is drawn again. */
function noteInAddress(sentences) {
  const page = parameters().getAll("page");
  history.replaceState(history.state, "", changed({ sentences, page }));
}

function open(key, title, render) {
  if (document.querySelector("dialog[open]")) return;
  const leaving = new AbortController();
  const close = () => dialog.close();
  const dialog = el(
    "dialog.sheet",
    {
      "aria-labelledby": "sheet-heading",
      // Its children cover it, so only the backdrop is the dialog itself.
      onclick: ({ target }) => target === dialog && !getSelection().toString() && close(),
      onclose() {
        leaving.abort();
        dialog.remove();
        if (isNamed(key)) noteInAddress(null);
      },
    },
    el(
      "header",
      el("h2", { id: "sheet-heading" }, title),
      el("button.btn.btn-quiet", { type: "button", onclick: close }, icon("close"), "Close"),
    ),
    loaded(render, RENEW.never),
  );
  addEventListener("popstate", close, { signal: leaving.signal });
  noteInAddress(key);
  document.body.append(dialog);
  dialog.showModal();
}

/** The attributes of a button that opens a list. One that the address names opens at once. */
export function opensSheet(key, title, render) {
  const onclick = () => open(key, title, render);
  if (isNamed(key)) onclick();
  return { type: "button", "aria-haspopup": "dialog", "data-focus": key, onclick };
}
