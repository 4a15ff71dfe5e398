import { get, getOnce } from "../lib/api.js";
import { today } from "../lib/dates.js";
import { byId, el, fill } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { spanOf } from "../lib/holdings.js";
import { empty, loaded } from "../lib/region.js";
import { stateLink } from "../lib/url-state.js";
import { sumsByMonth } from "../parts/event-sums.js";
import { eventTable } from "../parts/events.js";
import { offerFiles, startListPage } from "../parts/list-page.js";
import { currentCursor, pager } from "../parts/pager.js";

const SHORTCUTS = {
  layoffs: "Layoffs",
  acquisition: "Acquisitions",
  funding: "Funding",
  legal: "Legal cases",
  shutdown: "Shutdowns",
};

function shortcuts(status) {
  const year = spanOf(status.holdings).last.slice(0, 4);
  const when = today().startsWith(year) ? "this year" : `in ${year}`;
  return Object.entries(SHORTCUTS).map(([event, label]) => {
    const days = { from: `${year}-01-01`, to: `${year}-12-31` };
    const link = stateLink({ event, company: null, status: null, ...days });
    return el("li", el("a.pill", { ...link, "data-focus": event }, `${label} ${when}`));
  });
}

function suggested(names) {
  const pill = (company) => el("li", el("a.pill", stateLink({ company }), company));
  const label = { "aria-label": "Companies that you may mean" };
  const pills = [el("li.quiet", "Did you mean"), names.map(pill)];
  return names.length > 0 && el("ul.pills.mb-2", label, pills);
}

// The reader's choice outlasts a change of filters.
let showsSums = false;

function sums(filters) {
  const render = async (signal) =>
    sumsByMonth((await get("/events/sums", filters, signal)).results, filters);
  const node = el("details.by-month", { open: showsSums || null }, el("summary", "Sums by month"));
  node.addEventListener("toggle", () => {
    showsSums = node.open;
    if (node.open && node.children.length === 1) node.append(loaded(render));
  });
  return node;
}

export function eventsPage() {
  startListPage(async (filters, signal) => {
    offerFiles("/events", { ...filters, group: "event" });
    fill(byId("shortcuts"), shortcuts(await getOnce("/status")));
    const asked = { ...filters, group: "event", cursor: currentCursor() };
    const reply = await get("/events", asked, signal).catch((error) => {
      if (error.status === 400 && !signal.aborted) offerFiles(null);
      throw error;
    });
    const names = suggested(reply.suggestions);
    if (!reply.total)
      return [names, empty("No events match", "Try another kind, company or range of dates.")];
    return [
      names,
      el("p.quiet.mb-1", { role: "status" }, `${counted(reply.total, "event")}, newest first`),
      sums(filters),
      eventTable(reply.results),
      pager(reply.next),
    ];
  });
}
