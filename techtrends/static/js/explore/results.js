// The posts under the chart, from its days and sources: the best matches, or those it counted.

import { action } from "../chart/figure.js";
import { address, get, getOnce } from "../lib/api.js";
import { rangeName } from "../lib/dates.js";
import { byId, el, fill, icon, note, withCode } from "../lib/dom.js";
import { counted, listed, sourceName } from "../lib/format.js";
import { empty } from "../lib/region.js";
import { bindForm, navigate, showInForm, stateLink } from "../lib/url-state.js";
import { chip } from "../parts/chip.js";
import { followSearch } from "../parts/follow.js";
import { currentCursor, pager } from "../parts/pager.js";
import { postItem, unmutedList } from "../parts/posts.js";
import { facetLists, relatedSearches } from "./facets.js";
import { withQueries } from "./query-bar.js";
import { EVERYWHERE, NO_BUCKET, colourOf, isNarrowed } from "./state.js";
import { copy } from "./trend.js";

const TERMS = /(?:"[^"]*"|\S)+/g;
const CONDITION = /^(?:-|(?!title:)\w+:|OR$)/;
const UNITS = { story: ["story", "stories"], link: ["link"], none: ["post"] };
const WAYS_TO_WIDEN = "Try fewer words, a longer range or more sources.";

export function startResultControls() {
  bindForm(byId("result-controls"), ({ name }) => name === "list" && { ...NO_BUCKET, group: null });
}

export function showResultControls(state) {
  const { queries, isCounted, isGrouped } = state;
  showInForm(byId("result-controls"), {
    list: isCounted ? "counted" : "best",
    group: isGrouped ? "yes" : null,
  });
  const tab = (query, place) => {
    const link = {
      ...stateLink({ tab: query, filter: null }),
      "aria-current": place === state.tab || null,
      "data-focus": query,
    };
    return el(`a.keyed${colourOf(state, place)}`, link, query);
  };
  fill(
    byId("tabs"),
    queries.length > 1 && el("nav.tabs", { "aria-label": "Posts of each query" }, queries.map(tab)),
  );
}

function showOrder(sort, unit, hasWords) {
  const form = byId("result-controls");
  form.querySelector("[value=relevance]").disabled = !hasWords;
  form.elements.group.nextSibling.textContent = ` Group by ${unit}`;
  showInForm(form, { sort });
}

/** The chart's own filters, so that the total is the number that was plotted. */
async function countedScope(state, request, signal) {
  const isDefaultMin = request.match === "meaning" && !request.min;
  return {
    match: request.match,
    min: isDefaultMin ? (await get("/trends", request, signal)).min : request.min,
    in: request.in,
    has_text: request.in === "all" || null,
    source: state.bucket && state.bucketSource ? [state.bucketSource] : request.source,
    from: state.bucket?.start ?? request.from,
    to: state.bucket?.end ?? request.to,
  };
}

/** The facets count posts, so a total of groups says how many posts they hold. */
function totals(group, { total, posts }) {
  return [
    el("strong", counted(total, ...UNITS[group])),
    group !== "none" && total > 0 && ` in ${counted(posts, "post")}`,
  ];
}

function summary(state, plan, scope, reply) {
  const sources = scope.source.length ? listed(scope.source.map(sourceName)) : "all sources";
  const days = rangeName(scope.from, scope.to);
  const ofChart = state.filters.length ? "of those counted in the chart" : "counted in the chart";
  const how = scope.match ? ofChart : "by words and meaning, in titles and text";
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
        totals(scope.group, reply),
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
      state.filters.map((term) => chip(term, el("span", term), removeFilter(term))),
    ),
  );
}

/** Charts count a query as it was typed, even where the list is its correction's. */
function correctionNote(state, { correction, corrected }) {
  const queries = state.queries.map((query, place) => (place === state.tab ? correction : query));
  const link = el("a", stateLink(withQueries(queries, correction)), correction);
  return corrected
    ? note("The chart counts what you typed. Chart ", link, " instead.")
    : note("Did you mean ", link, "?");
}

export async function resultsView(state, plan, signal) {
  const { queries, request } = plan;
  const { typed, query, literal, topics, isLiteral } = queries[state.tab];
  // Topics, other fields and exclusions have no words that could be matched more loosely, or ranked by.
  const hasWords = !query.match(TERMS).every((term) => CONDITION.test(term));
  const isAsCharted = state.isCounted || !hasWords;
  const scope = isAsCharted
    ? await countedScope(state, request, signal)
    : { source: request.source, from: request.from, to: request.to };
  const filtered = { query: [...state.filters, query].join(" "), min_votes: request.min_votes };
  const chosen = hasWords || state.sort !== "relevance" ? state.sort : null;
  const sort = chosen ?? (isAsCharted ? "popularity" : "relevance");
  // The most popular pages return year after year, each time as another story.
  const unit = sort === "popularity" && !state.isCounted ? "link" : "story";
  signal.throwIfAborted();
  showOrder(sort, unit, hasWords);
  const search = { ...filtered, ...scope, sort, group: state.isGrouped ? unit : "none" };
  const [reply, { related }] = await Promise.all([
    get("/search", { ...search, facets: true, cursor: currentCursor() }, signal),
    getOnce("/suggest", { query: typed }),
  ]);
  const item = (post) =>
    postItem(post, {
      words: isLiteral ? [] : topics.map(({ word }) => word),
      extra:
        scope.min != null && post.similarity != null && `similarity ${post.similarity.toFixed(2)}`,
    });
  // A count must be checkable, so mutes leave its list alone.
  const list = state.isCounted
    ? el("ul.items", reply.results.map(item))
    : unmutedList(reply.results, item);
  const feed = address("/search", {
    ...filtered,
    source: request.source,
    ...(isAsCharted ? { match: scope.match, min: scope.min, in: scope.in } : { match: "meaning" }),
    group: "story",
    format: "atom",
  });
  return el(
    "div.with-aside",
    el(
      "div.panel",
      summary(state, plan, search, reply),
      reply.notices.map((notice) => note(withCode(notice))),
      reply.correction && !state.filters.length && correctionNote(state, reply),
      reply.results.length
        ? list
        : empty("No post matches", !reply.notices.length && WAYS_TO_WIDEN),
      pager(reply.next),
    ),
    el(
      "aside.panel",
      { id: "refine", tabindex: -1, "aria-label": "Refine" },
      el(
        "div.toolbar.gap-1",
        followSearch([...state.filters, isLiteral ? literal : typed].join(" ")),
        action("Atom", () => copy(feed, "Address of the Atom feed"), "feed"),
        el(
          "a.btn.btn-quiet",
          { href: address("/search", { ...search, format: "csv" }), download: "" },
          icon("download"),
          "CSV",
        ),
      ),
      relatedSearches(related),
      facetLists(state, reply.facets),
    ),
  );
}
