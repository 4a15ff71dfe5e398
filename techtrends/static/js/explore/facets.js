// Beside the results: a filter for each facet, and related searches.

import { report } from "../lib/activity.js";
import { el } from "../lib/dom.js";
import { capital, sourceName, whole } from "../lib/format.js";
import { stateLink } from "../lib/url-state.js";
import { withQueries } from "./query-bar.js";

const SHOWN = 6;
const LABELS = { source: sourceName, event: capital };

export function facetLists(state, facets) {
  const list = ([name, values]) => {
    const label = LABELS[name] ?? String;
    const entry = (facet) => {
      const term = `${name}:${/[\s()]/.test(facet.value) ? JSON.stringify(facet.value) : facet.value}`;
      const isOn = state.filters.includes(term);
      const filter = isOn
        ? state.filters.filter((other) => other !== term)
        : [...state.filters, term];
      const link = { ...stateLink({ filter }), "aria-current": isOn || null, "data-focus": term };
      return el(
        "li",
        el("a", link, el("span", label(facet.label)), el("small", whole(facet.count))),
      );
    };
    return (
      values.length > 0 &&
      el("section", el("h3", capital(name)), el("ul.facets", values.slice(0, SHOWN).map(entry)))
    );
  };
  return Object.entries(facets ?? {}).map(list);
}

export function relatedSearches(related) {
  const entry = ({ query }) => {
    const chosen = () => {
      report("query", query, "click");
      scrollTo(0, 0);
    };
    return el("li", el("a.pill", stateLink(withQueries([query]), chosen), query));
  };
  return (
    related.length > 0 &&
    el("section", el("h3", "Related searches"), el("ul.pills", related.map(entry)))
  );
}
