// Following or watching the explorer's list.

import { queryString } from "../lib/api.js";
import { listed, sourceName } from "../lib/format.js";
import { followSearch } from "../parts/follow.js";
import { watchSearch } from "../parts/watch-offer.js";

/**
 * The list's search, less its dates and order. One source and titles alone are defaults that
 * suit a chart, so they narrow it only where the reader chose them.
 */
function standing(state, search) {
  const isOfPosts = state.shelf.name === "posts";
  return {
    query: search.query,
    match: search.match,
    min: search.min,
    in: isOfPosts && !state.isCounted ? null : search.in,
    source: state.sources.length || state.bucketSource ? search.source : [],
    min_votes: search.min_votes,
    post: search.post,
  };
}

/** What sets the search apart from its text as typed, in words. */
function narrowings({ isCounted, shelf }, search) {
  return [
    search.in === "title" && "in titles",
    shelf.name !== "posts" && `in ${search.post ? "one thread" : shelf.name}`,
    search.source.length > 0 && `on ${listed(search.source.map(sourceName))}`,
    search.min_votes && `${search.min_votes}+ votes`,
    search.min ? "by meaning" : isCounted && "exactly",
  ].filter(Boolean);
}

function followOf(state, { typed, literal, topics, isLiteral }, search) {
  const text = [...state.filters, isLiteral ? literal : typed].join(" ");
  const details = narrowings(state, search);
  // Beside other queries, or by meaning, a name may be read as a word where alone it is a topic.
  const isReadAlone = state.match === "exact" && (topics.length > 0 || state.queries.length === 1);
  if (isReadAlone && !isLiteral && !details.length && !state.filters.length) return typed;
  const page = {
    query: typed,
    literal: isLiteral || !topics.length ? typed : null,
    filter: state.filters,
    list: state.isCounted ? "counted" : null,
    match: state.match === "meaning" ? "meaning" : null,
    min: state.min,
    in: search.in,
    source: search.source,
    min_votes: search.min_votes,
    post: search.post,
  };
  return { id: queryString(page), name: [text, ...details].join(" · "), page, search };
}

/** The buttons for `query`, one of the plan's, whose list was made by `search`. */
export function keepingUp(state, query, search) {
  const kept = standing(state, search);
  return [followSearch(followOf(state, query, kept)), watchSearch(kept)];
}
