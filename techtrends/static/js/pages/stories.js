import { get, getOnce } from "../lib/api.js";
import { isDay, shifted } from "../lib/dates.js";
import { el, withCode } from "../lib/dom.js";
import { spanOf } from "../lib/holdings.js";
import { empty } from "../lib/region.js";
import { stateLink } from "../lib/url-state.js";
import { offerFiles, startListPage } from "../parts/list-page.js";
import { currentCursor, pager } from "../parts/pager.js";
import { storyItem } from "../parts/stories.js";
import { heardStory, unmutedList } from "../parts/unmuted.js";

/** Links to the windows of the same length on either side, as far as there are posts. */
function windows({ from, to }, held) {
  const days = d3.utcDay.count(new Date(from), new Date(to)) + 1;
  const name = { 1: "day", 7: "week" }[days] ?? `${days} days`;
  const link = (label, step) => {
    const target = stateLink({ from: shifted(from, step), to: shifted(to, step), days: null });
    return el("a.btn.btn-quiet", { ...target, "data-focus": label }, `${label} ${name}`);
  };
  return el(
    "nav.windows",
    { "aria-label": "Dates" },
    from > held.first ? link("Previous", -days) : el("span"),
    to < held.last && link("Next", days),
  );
}

export function storiesPage() {
  const render = async (filters, signal) => {
    const asked = { ...filters, group: "saga" };
    const { from, to, ...undated } = asked;
    // A feed follows the newest week.
    offerFiles(isDay(from) && isDay(to) && from <= to ? "/stories" : null, asked, undated);
    const reply = await get("/stories", { ...asked, cursor: currentCursor() }, signal);
    return [
      reply.from && windows(reply, spanOf((await getOnce("/status")).holdings)),
      reply.results.length
        ? [unmutedList(reply.results, heardStory, storyItem), pager(reply.next)]
        : empty("No stories in these days", reply.notices.map(withCode)),
    ];
  };
  startListPage(render, { days: 7 });
}
