// The dates and sources that are quoted from: { from, to, source }, as the API takes them.

import { rangeName } from "../lib/dates.js";
import { el } from "../lib/dom.js";
import { listed, sourceName } from "../lib/format.js";

/** A chart's default source keeps its line steady, which is no reason to quote fewer people. */
export const scopeOf = (state, { request: { from, to } }) => ({
  from,
  to,
  source: state.sources.filter((name) => name !== "all"),
});

export function scopeName({ from, to, source }) {
  const sources = source.length ? `, on ${listed(source.map(sourceName))}` : "";
  return rangeName(from, to) + sources;
}

/** One line, so that a search that nobody talks about keeps its results in view. */
export const nothingSaid = (title, ...why) => el("p.unsaid", el("strong", title), " ", why);
