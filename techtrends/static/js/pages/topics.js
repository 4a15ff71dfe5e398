import { get, getOnce } from "../lib/api.js";
import { byId, el, withCode } from "../lib/dom.js";
import { empty } from "../lib/region.js";
import { shelfOf } from "../lib/shelves.js";
import { published } from "../lib/site.js";
import { showInForm } from "../lib/url-state.js";
import { startListPage } from "../parts/list-page.js";
import { termItem } from "../parts/terms.js";
import { unpublished } from "../parts/unpublished.js";
import { isHeard, unmuted } from "../parts/unmuted.js";

export function topicsPage() {
  const render = async (filters, signal) => {
    const status = await getOnce("/status");
    const shelf = shelfOf(filters);
    if (shelf.name !== "posts" && !published(status, shelf.name)) return unpublished(shelf, status);
    const reply = await get("/topics", { ...filters, limit: 50 }, signal);
    signal.throwIfAborted();
    // Left to itself, the server goes back as far as it takes to fill the list.
    if (!filters.from) showInForm(byId("filters"), { from: reply.from, to: reply.to });
    const remark = reply.note && withCode(reply.note);
    if (!reply.results.length) return empty("No term stands out", remark);
    const hear = (term) => isHeard({ title: term.term }) && term;
    const item = (term) => termItem(term, reply, filters);
    return [
      remark && el("p.quiet", remark),
      unmuted(reply.results, hear, (kept) => el("ul.items.columns", kept.map(item))),
    ];
  };
  startListPage(render, { kind: "rising", in: "title" });
}
