// The command that makes a watch of a list. There are no logins, so a page can't make one itself.

import { action } from "../chart/figure.js";
import { get } from "../lib/api.js";
import { el, note } from "../lib/dom.js";
import { RENEW, loaded } from "../lib/region.js";

/** Only pages on https or localhost have the clipboard's API, but any can copy a selection. */
async function copyFrom(code) {
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

async function offer(search, signal) {
  const { command, notices } = await get("/watches/command", search, signal);
  const code = el("code", command);
  const outcome = el("span.quiet", { role: "status" });
  async function copy() {
    outcome.textContent = (await copyFrom(code)) ? "Copied." : "It is selected for you to copy.";
  }
  return [
    el(
      "p",
      "To be told of new matches, run this where TechTrends is installed. In place of ",
      el("code", "ADDRESS"),
      ", put a webhook, a Slack or Discord address, or one of Apprise’s for e-mail and the rest.",
    ),
    el("pre", code),
    notices.map((notice) => note(notice)),
    el(
      "div.toolbar",
      el("button.btn.btn-primary", { type: "button", onclick: copy }, "Copy"),
      outcome,
    ),
  ];
}

function open(search) {
  const close = action("Close", () => dialog.close());
  const dialog = el(
    "dialog.panel.watch-offer",
    { "aria-label": "Watch this search", onclose: () => dialog.remove() },
    el("header", el("h2", "Watch this search"), close),
    loaded((signal) => offer(search, signal), RENEW.never),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** `search` has the parameters of /search. */
export const watchSearch = (search) => action("Watch", () => open(search), "bell");
