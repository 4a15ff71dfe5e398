// The list under the chart, from its days and sources: the best matches, or those it counted.

import { action } from "../chart/figure.js";
import { address, get, getOnce } from "../lib/api.js";
import { byId, el, fill, goTo, icon, note, withCode } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { empty } from "../lib/region.js";
import { published } from "../lib/site.js";
import { bindForm, showInForm, stateLink } from "../lib/url-state.js";
import { commentList } from "../parts/comments.js";
import { jobList } from "../parts/jobs.js";
import { currentCursor, pager } from "../parts/pager.js";
import { postItem } from "../parts/posts.js";
import { heardPost, unmutedList } from "../parts/unmuted.js";
import { facetLists, relatedSearches } from "./facets.js";
import { keepingUp } from "./keeping-up.js";
import { withQueries } from "./query-bar.js";
import { NO_BUCKET, colourOf } from "./state.js";
import { summary } from "./summary.js";
import { copy } from "./trend.js";

const WAYS_TO_WIDEN = "Try fewer words, a longer range or more sources.";

export function startResultControls() {
  bindForm(byId("result-controls"), ({ name }) => name === "list" && { ...NO_BUCKET, group: null });
}

export function showResultControls(state) {
  const { queries, isCounted, isGrouped, shelf } = state;
  const heading = capital(`${shelf.unit}s`);
  byId("posts-heading").textContent = heading;
  showInForm(byId("result-controls"), {
    list: isCounted ? "counted" : "best",
    group: isGrouped ? "yes" : null,
  });
  byId("result-controls").elements.group.parentNode.hidden =
    Boolean(state.post) || shelf.name === "jobs";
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
    queries.length > 1 &&
      el("nav.tabs", { "aria-label": `${heading} of each query` }, queries.map(tab)),
  );
}

function showOrder(sort, unit, hasWords) {
  const form = byId("result-controls");
  form.querySelector("[value=relevance]").disabled = !hasWords;
  form.querySelector("[value=popularity]").disabled = unit === null;
  form.querySelector("[value=popularity]").text =
    unit === "thread" ? "Busiest threads" : "Most popular";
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

/** Charts count a query as it was typed, even where the list is its correction's. */
function correctionNote(state, { correction, corrected }) {
  const queries = state.queries.map((query, place) => (place === state.tab ? correction : query));
  const link = el("a", stateLink(withQueries(queries, correction)), correction);
  return corrected
    ? note("The chart counts what you typed. Chart ", link, " instead.")
    : note("Did you mean ", link, "?");
}

function groupingOf({ shelf, isCounted }, sort) {
  if (shelf.name === "jobs") return null;
  if (shelf.name === "comments") return "thread";
  // The most popular pages return year after year, each time as another story.
  return sort === "popularity" && !isCounted ? "link" : "story";
}

function listOf(state, results, words, min) {
  if (state.shelf.name === "jobs") return jobList(results, words);
  if (state.shelf.name === "comments") {
    const linkToAll = (post) =>
      stateLink({ post }, () => goTo(byId("posts"), byId("posts-heading")));
    return commentList(results, { words, linkToAll });
  }
  const item = (post) =>
    postItem(post, {
      words,
      extra: min != null && post.similarity != null && `similarity ${post.similarity.toFixed(2)}`,
    });
  return unmutedList(results, heardPost, item);
}

export async function resultsView(state, plan, signal) {
  const { queries, request, status } = plan;
  const isOfPosts = state.shelf.name === "posts";
  // The chart says why there are none.
  byId("posts").hidden = !isOfPosts && !published(status, state.shelf.name);
  if (byId("posts").hidden) return null;
  const { typed, query, topics, isLiteral, has_words } = queries[state.tab];
  const hasWords = has_words || (isLiteral && topics.length > 0);
  const isAsCharted = state.isCounted || !hasWords;
  const scope = isAsCharted
    ? await countedScope(state, request, signal)
    : { source: request.source, from: request.from, to: request.to };
  const filtered = {
    query: [...state.filters, query].join(" "),
    in: isOfPosts ? null : state.in,
    post: state.post,
    min_votes: request.min_votes,
  };
  const chosen = hasWords || state.sort !== "relevance" ? state.sort : null;
  const wanted = chosen ?? (isAsCharted ? "popularity" : "relevance");
  const sort = wanted === "popularity" && state.shelf.name === "jobs" ? "date" : wanted;
  const unit = groupingOf(state, sort);
  signal.throwIfAborted();
  showOrder(sort, unit, hasWords);
  const search = {
    ...filtered,
    ...scope,
    sort,
    group: unit && state.isGrouped && !state.post ? unit : "none",
  };
  const [reply, { related }] = await Promise.all([
    get("/search", { ...search, facets: true, cursor: currentCursor() }, signal),
    getOnce("/suggest", { query: typed }),
  ]);
  const words = isLiteral ? [] : topics.map(({ word }) => word);
  const feed = address("/search", {
    ...filtered,
    source: request.source,
    ...(isAsCharted ? { match: scope.match, min: scope.min, in: scope.in } : { match: "meaning" }),
    group: isOfPosts ? "story" : null,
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
        ? listOf(state, reply.results, words, scope.min)
        : empty(`No ${state.shelf.unit} matches`, !reply.notices.length && WAYS_TO_WIDEN),
      pager(reply.next),
    ),
    el(
      "aside.panel",
      { id: "refine", tabindex: -1, "aria-label": "Refine" },
      el(
        "div.toolbar.gap-1",
        keepingUp(state, queries[state.tab], search),
        action("Atom", () => copy(feed, "Address of the Atom feed"), "feed"),
        el(
          "a.btn.btn-quiet",
          {
            href: address("/search", {
              ...search,
              ...(!isOfPosts && { group: null }),
              format: "csv",
            }),
            download: "",
          },
          icon("download"),
          "CSV",
        ),
      ),
      relatedSearches(related),
      facetLists(state, reply.facets),
    ),
  );
}
