// The explorer's state, read from the address, and the defaults that fill it out.

import { getOnce } from "../lib/api.js";
import { INTERVALS, earlier, isDay, later, shifted, startOf } from "../lib/dates.js";
import { intervalFor, mainSource, spanOf } from "../lib/holdings.js";
import { withTopics } from "../lib/senses.js";
import { MOST_QUERIES } from "../parts/search-box.js";

const MONTHS = { "1m": 1, "1y": 12, "5y": 60 };
// Whatever changes the chart's numbers ends the listing of one of its buckets.
export const NO_BUCKET = { bucket: null, bucket_source: null };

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
  const match =
    oneOf("match", ["exact", "meaning"]) ?? (parameters.get("min") ? "meaning" : "exact");
  return {
    queries: queries.slice(0, MOST_QUERIES),
    literal: parameters.getAll("literal"),
    measure: oneOf("measure", ["share", "count", "popularity"]) ?? "share",
    interval: oneOf("interval", INTERVALS),
    range: oneOf("range", ["1m", "1y", "5y", "all"]),
    from: day("from"),
    to: day("to"),
    sources: parameters.getAll("source"),
    split: parameters.get("split") === "yes",
    match,
    min: match === "meaning" ? parameters.get("min") : null,
    in: oneOf("in", ["title", "all"]) ?? "title",
    minVotes: parameters.get("min_votes"),
    tab: Math.max(0, queries.slice(0, MOST_QUERIES).indexOf(parameters.get("tab"))),
    bucket,
    bucketSource: parameters.get("bucket_source"),
    isCounted,
    sort: oneOf("sort", ["relevance", "popularity", "date"]),
    isGrouped: (oneOf("group", ["yes", "no"]) ?? (isCounted ? "no" : "yes")) === "yes",
    filters: parameters.getAll("filter"),
  };
}

/** With a line for each source, no one colour stands for a query. */
export const colourOf = (state, place) => (state.split ? "" : `.series-${place}`);

function sourcesOf(state, status) {
  if (state.sources.length) return state.sources.filter((source) => source !== "all");
  const namesItsOwn = state.queries.some((query) => /\b(source|channel):/i.test(query));
  return namesItsOwn || state.split || !status.holdings.length ? [] : [mainSource(status)];
}

function datesOf(state, { first, last }) {
  const to = state.to ?? later(last, state.from ?? last);
  const months = MONTHS[state.range ?? "5y"];
  const wanted = state.from ?? (months ? shifted(to, -months, "month") : first);
  const begin = state.from || to < first ? earlier(wanted, to) : later(wanted, first);
  const interval = state.interval ?? intervalFor(begin, to);
  return { from: state.from ?? startOf(begin, interval), to, interval };
}

async function readQuery(typed, state) {
  // Similarity is measured from words, which a topic would take away.
  const sense = state.match === "exact" ? await withTopics(typed) : { query: typed, topics: [] };
  const isLiteral = state.literal.includes(typed);
  return { typed, isLiteral, topics: sense.topics, query: isLiteral ? typed : sense.query };
}

/** Resolves to each query as it is read, and the request that /trends gets. */
export async function planFor(state) {
  const [status, ...queries] = await Promise.all([
    getOnce("/status"),
    ...state.queries.map((typed) => readQuery(typed, state)),
  ]);
  const source = sourcesOf(state, status);
  const request = {
    query: queries.map(({ query }) => query),
    ...datesOf(state, spanOf(status, source)),
    source,
    split: state.split ? "source" : null,
    match: state.match,
    min: state.min,
    in: state.in,
    min_votes: state.minVotes,
  };
  return { status, queries, request };
}
