// The posts under the chart: the best matches, or exactly those that were counted.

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
import { NO_BUCKET, colourOf } from "./state.js";
import { copy } from "./trend.js";

const ONLY_FIELDS = /^(?:(?:\w+:\S+|OR)(?:\s+|$))+$/;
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

/** Only the filters that the reader set; the chart's defaults would hide good matches. */
function bestScope(state, request) {
  const isDated = state.from || state.to || state.range;
  return {
    source: state.sources.length ? request.source : [],
    ...(isDated && { from: request.from, to: request.to }),
  };
}

function summary(state, scope, total) {
  const sources = scope.source.length ? listed(scope.source.map(sourceName)) : "all sources";
  const days = scope.from ? rangeName(scope.from, scope.to) : "any date";
  const isWholeCount = !state.isGrouped && !state.filters.length;
  const ofChart = isWholeCount ? "counted in the chart" : "among the posts counted in the chart";
  const how = state.isCounted ? ofChart : "by words and meaning";
  const votes = state.minVotes ? ` · ${state.minVotes} votes or more` : "";
  const removeFilter = (term) => () =>
    navigate({ filter: state.filters.filter((other) => other !== term) });
  return el(
    "div.summary",
    el(
      "p",
      { role: "status" },
      el("strong", state.isGrouped ? counted(total, "story", "stories") : counted(total, "post")),
      ` ${how} · ${sources} · ${days}${votes}`,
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

function correctionNote(state, correction) {
  const queries = state.queries.map((query, place) => (place === state.tab ? correction : query));
  return note(
    "Did you mean ",
    el("a", stateLink(withQueries(queries, correction)), correction),
    "?",
  );
}

/** The best matches are found by meaning, which reads a query in its own way. */
async function listedQuery(state, { typed, query }) {
  if (state.isCounted || query === typed) return query;
  return (await getOnce("/interpret", { query: typed, match: "meaning" })).queries[0].query;
}

export async function resultsView(state, { queries, request }, signal) {
  const { typed, literal, topics, isLiteral } = queries[state.tab];
  const query = await listedQuery(state, queries[state.tab]);
  const scope = state.isCounted
    ? await countedScope(state, request, signal)
    : bestScope(state, request);
  const filtered = { query: [...state.filters, query].join(" "), min_votes: request.min_votes };
  // Relevance needs words to go by.
  const sort =
    state.sort ?? (state.isCounted || ONLY_FIELDS.test(query) ? "popularity" : "relevance");
  signal.throwIfAborted();
  showInForm(byId("result-controls"), { sort });
  const search = { ...filtered, ...scope, sort, group: state.isGrouped ? "story" : null };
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
    source: bestScope(state, request).source,
    group: "story",
    format: "atom",
  });
  return el(
    "div.with-aside",
    el(
      "div.panel",
      summary(state, scope, reply.total),
      reply.correction && !state.filters.length && correctionNote(state, reply.correction),
      reply.notices.map((notice) => note(withCode(notice))),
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
