// The line above the results: how many there are, of what, and how the list was narrowed.

import { action } from "../chart/figure.js";
import { rangeName } from "../lib/dates.js";
import { byId, el } from "../lib/dom.js";
import { counted, listed, sourceName } from "../lib/format.js";
import { navigate, stateLink } from "../lib/url-state.js";
import { chip } from "../parts/chip.js";
import { threadTitle } from "../parts/comments.js";
import { EVERYWHERE, NO_BUCKET, isNarrowed } from "./state.js";

const GROUPS = { story: ["story", "stories"], link: ["link"] };

/** The facets count posts, so a total of groups says how many posts they hold. */
function totals({ unit }, group, { total, posts }) {
  if (!(group in GROUPS)) return el("strong", counted(total, unit));
  return [
    el("strong", counted(total, ...GROUPS[group])),
    total > 0 && ` in ${counted(posts, unit)}`,
  ];
}

export function summary(state, plan, scope, reply) {
  const sources = scope.source.length ? listed(scope.source.map(sourceName)) : "all sources";
  const days = rangeName(scope.from, scope.to);
  const ofChart =
    state.filters.length || state.post ? "of those counted in the chart" : "counted in the chart";
  const loosely =
    state.shelf.name === "posts"
      ? "by words and meaning, in titles and text"
      : "by words in any of their forms";
  const how = scope.match ? ofChart : loosely;
  const thread =
    state.post && (reply.results.length ? threadTitle(reply.results[0]) : "One thread");
  const canWiden = !state.bucket && isNarrowed(plan);
  const votes = state.minVotes ? ` · ${state.minVotes} votes or more` : "";
  const removeFilter = (term) => () =>
    navigate({ filter: state.filters.filter((other) => other !== term) });
  return el(
    "div.summary",
    el(
      "p",
      el(
        "span",
        { role: "status" },
        totals(state.shelf, scope.group, reply),
        ` ${how} · ${sources} · ${days}${votes}`,
      ),
      canWiden && [
        " · ",
        el("a.text-nowrap", stateLink(EVERYWHERE), "Search all dates and sources"),
      ],
    ),
    el(
      "ul.chips",
      el(
        "li.narrow-only",
        action("Filters and feed", () => byId("refine").focus(), "options"),
      ),
      state.bucket && chip(days, el("span", days), () => navigate(NO_BUCKET)),
      thread && chip(thread, el("span", thread), () => navigate({ post: null })),
      state.filters.map((term) => chip(term, el("span", term), removeFilter(term))),
    ),
  );
}
