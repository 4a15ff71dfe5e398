import { address, get, getOnce } from "../lib/api.js";
import { today } from "../lib/dates.js";
import { byId, el, fill } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { spanOf } from "../lib/holdings.js";
import { empty } from "../lib/region.js";
import { stateLink } from "../lib/url-state.js";
import { eventTable } from "../parts/events.js";
import { startListPage } from "../parts/list-page.js";
import { currentCursor, pager } from "../parts/pager.js";

const SHORTCUTS = {
  layoffs: "Layoffs",
  acquisition: "Acquisitions",
  legal: "Legal cases",
  shutdown: "Shutdowns",
};

function shortcuts(status) {
  const year = spanOf(status.holdings).last.slice(0, 4);
  const when = today().startsWith(year) ? "this year" : `in ${year}`;
  return Object.entries(SHORTCUTS).map(([event, label]) => {
    const link = stateLink({ event, company: null, from: `${year}-01-01`, to: `${year}-12-31` });
    return el("li", el("a.pill", { ...link, "data-focus": event }, `${label} ${when}`));
  });
}

export function eventsPage() {
  startListPage(async (filters, signal) => {
    byId("csv").href = address("/events", { ...filters, format: "csv" });
    fill(byId("shortcuts"), shortcuts(await getOnce("/status")));
    const reply = await get("/events", { ...filters, cursor: currentCursor() }, signal);
    if (!reply.total)
      return empty("No events match", "Try another kind, company or range of dates.");
    return [
      el("p.quiet.mb-1", { role: "status" }, `${counted(reply.total, "event")}, newest first`),
      eventTable(reply.results),
      pager(reply.next),
    ];
  });
}
