// Beside the results: a filter for each facet, and related searches.

import { report } from "../lib/activity.js";
import { byId, el, goTo } from "../lib/dom.js";
import { capital, sourceName, whole } from "../lib/format.js";
import { stateLink } from "../lib/url-state.js";
import { WAYS_OF_WORKING } from "../parts/jobs.js";
import { withQueries } from "./query-bar.js";

const SHOWN = 6;
const LABELS = { source: sourceName, event: capital, remote: (way) => WAYS_OF_WORKING[way] };
const HEADINGS = { remote: "way of working" };

/** On a phone the facets are below the list that they change. */
function showList() {
  if (byId("results").getBoundingClientRect().top < 0) goTo(byId("posts"));
}

/** The counts are of posts or comments, also where the list groups them. */
export function facetLists(state, facets) {
  const list = ([name, values]) => {
    const label = LABELS[name] ?? String;
    const entry = (facet) => {
      const term = `${name}:${/[\s()]/.test(facet.value) ? JSON.stringify(facet.value) : facet.value}`;
      const isOn = state.filters.includes(term);
      const filter = isOn
        ? state.filters.filter((other) => other !== term)
        : [...state.filters, term];
      const link = {
        ...stateLink({ filter }, showList),
        "aria-current": isOn || null,
        "data-focus": term,
      };
      return el(
        "li",
        el("a", link, el("span", label(facet.label)), el("small", whole(facet.count))),
      );
    };
    return (
      values.length > (name === "source" ? 1 : 0) &&
      el(
        "section",
        el("h3", `${capital(state.shelf.unit)}s by ${HEADINGS[name] ?? name}`),
        el("ul.facets", values.slice(0, SHOWN).map(entry)),
      )
    );
  };
  return Object.entries(facets ?? {}).map(list);
}

export function relatedSearches(related) {
  const entry = ({ query }) => {
    const chosen = () => {
      report("query", query, "click");
      goTo(document.body, byId("main"));
    };
    return el("li", el("a.pill", stateLink(withQueries([query]), chosen), query));
  };
  return (
    related.length > 0 &&
    el("section", el("h3", "Related searches"), el("ul.pills", related.map(entry)))
  );
}
