// What /status says was collected, and the defaults that follow from it.

import { daysBetween, today } from "./dates.js";

/** The days of some sources, or of all. Those of a source that is being collected end today. */
export function spanOf(status, sources = []) {
  const chosen = status.holdings.filter((held) => !sources.length || sources.includes(held.source));
  return {
    first: d3.min(chosen, (held) => held.collected[0]?.start) ?? today(),
    last: d3.max(chosen, (held) => held.until) ?? today(),
  };
}

/**
 * A chart of several sources moves whenever one begins or ends, so the default is one:
 * the largest of those that are still going.
 */
export function mainSource(status) {
  const { last } = spanOf(status);
  const isCurrent = (held) => daysBetween(spanOf(status, [held.source]).last, last) <= 90;
  return d3.greatest(status.holdings, (held) => held.posts * (isCurrent(held) ? 1 : 0.01))?.source;
}

export function intervalFor(from, to) {
  const days = daysBetween(from, to);
  return days <= 100 ? "day" : days <= 550 ? "week" : days <= 4400 ? "month" : "quarter";
}

export function backfillCommand(sources, from, to) {
  const source = ["hackernews", "reddit"].find((name) => !sources.length || sources.includes(name));
  return source
    ? `techtrends backfill ${source} --from ${from} --to ${to}`
    : "techtrends import FILE";
}
