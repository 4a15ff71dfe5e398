// The line above every page that says when what it shows can't be trusted.

import { address } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { watchSite } from "../lib/site.js";

export function startSiteNotice(page) {
  let shown = "";
  watchSite(({ status, error }) => {
    const warnings = page === "status" ? [] : status?.warnings;
    const text = error ? `${error.message} This page keeps trying.` : warnings.join(" ");
    // A screen reader would read it out again.
    if (text === shown) return;
    shown = text;
    const why = !error && el("a", { href: address("/explore/status") }, "See why");
    fill(byId("site-notice"), text && el("p.site-notice", text, " ", why));
  });
}
