// The explorer's state, read from the address, and the defaults that fill it out.

import { address, getOnce } from "../lib/api.js";
import { INTERVALS, isDay } from "../lib/dates.js";
import { SHELVES } from "../lib/shelves.js";
import { navigate } from "../lib/url-state.js";
import { MOST_QUERIES } from "../parts/search-box.js";

// Whatever changes the chart's numbers ends the listing of one of its buckets.
export const NO_BUCKET = { bucket: null, bucket_source: null, post: null };

export const EVERYWHERE = { range: "all", from: null, to: null, interval: null, source: "all" };

/** A value that makes no sense is treated as absent. */
export function readState(parameters) {
  const oneOf = (name, options) =>
    options.find((option) => option === parameters.get(name)) ?? null;
  const day = (name) => (isDay(parameters.get(name)) ? parameters.get(name) : null);
  const queries = [...new Set(parameters.getAll("query").map((query) => query.trim()))].filter(
    Boolean,
  );
  const days = parameters.get("bucket")?.split("_") ?? [];
  const bucket = days.length === 2 && days.every(isDay) ? { start: days[0], end: days[1] } : null;
  const isCounted = Boolean(bucket) || parameters.get("list") === "counted";
  const place = oneOf("in", Object.keys(SHELVES)) ?? "title";
  const shelf = SHELVES[place];
  // Only posts have votes, popularity and a similarity. Their settings wait in the address.
  const ofPosts = (value) => (shelf.name === "posts" ? value : null);
  const match =
    ofPosts(oneOf("match", ["exact", "meaning"]) ?? (parameters.get("min") ? "meaning" : null)) ??
    "exact";
  return {
    queries: queries.slice(0, MOST_QUERIES),
    leftOut: queries.slice(MOST_QUERIES),
    literal: parameters.getAll("literal"),
    measure: oneOf("measure", ["count"]) ?? ofPosts(oneOf("measure", ["popularity"])) ?? "share",
    interval: oneOf("interval", INTERVALS),
    range: oneOf("range", ["1m", "1y", "5y", "all"]),
    from: day("from"),
    to: day("to"),
    sources: parameters.getAll("source"),
    split: parameters.get("split") === "yes",
    match,
    min: match === "meaning" ? parameters.get("min") : null,
    in: place,
    shelf,
    minVotes: ofPosts(parameters.get("min_votes")),
    post: (shelf.name === "comments" && Number(parameters.get("post"))) || null,
    tab: Math.max(0, queries.slice(0, MOST_QUERIES).indexOf(parameters.get("tab"))),
    bucket,
    bucketSource: parameters.get("bucket_source"),
    isCounted,
    sort: oneOf("sort", ["relevance", "popularity", "date"]),
    isGrouped:
      (oneOf("group", ["yes", "no"]) ?? ofPosts(isCounted ? "no" : null) ?? "yes") === "yes",
    filters: parameters.getAll("filter"),
  };
}

/** With a line for each source, no one colour stands for a query. */
export const colourOf = (state, place) => (state.split ? "" : `.series-${place}`);

export const isNarrowed = ({ range, request }) => range !== "all" || request.source.length > 0;

/** Resolves to each query as it is read, the request that /trends gets, and its range if named. */
export async function planFor(state, signal) {
  const [status, meant] = await Promise.all([
    getOnce("/status"),
    getOnce("/interpret", {
      query: state.queries,
      match: state.match,
      in: state.shelf.name === "posts" ? null : state.in,
      source: state.split && !state.sources.length ? "all" : state.sources,
      from: state.from,
      to: state.to,
      range: state.range,
      interval: state.interval,
    }),
  ]);
  signal.throwIfAborted();
  // The address holds text as it was entered, which may be a link or several queries.
  const typed = meant.queries.map((each) => each.typed);
  if (meant.link) {
    location.replace(address("/explore/link", { url: meant.link }));
    return new Promise(() => {}); // This page is leaving, so nothing more is drawn.
  }
  if (typed.join("\n") !== state.queries.join("\n")) {
    const tab = state.tab ? typed[state.tab] : null;
    navigate({ query: [...typed, ...state.leftOut], tab }, { replace: true });
  }
  signal.throwIfAborted();

  const queries = meant.queries.map((each) => {
    const isLiteral = state.literal.includes(each.typed);
    return { ...each, isLiteral, query: isLiteral ? each.typed : each.query };
  });
  const request = {
    query: queries.map(({ query }) => query),
    from: meant.from,
    to: meant.to,
    interval: meant.interval,
    source: meant.source,
    split: state.split ? "source" : null,
    match: state.match,
    min: state.min,
    in: state.in,
    min_votes: state.minVotes,
  };
  return { status, queries, request, range: state.to ? null : meant.range };
}
