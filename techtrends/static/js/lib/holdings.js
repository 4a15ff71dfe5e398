// What /status says was collected.

import { today } from "./dates.js";

/** The days of some sources, or of all. Those of a source that is being collected end today. */
export function spanOf(holdings, sources = []) {
  const chosen = holdings.filter((held) => !sources.length || sources.includes(held.source));
  return {
    first: d3.min(chosen, (held) => held.collected[0]?.start) ?? today(),
    last: d3.max(chosen, (held) => held.until) ?? today(),
  };
}

export function backfillCommand(shelf, sources, from, to) {
  const source = shelf.backfills.find((name) => !sources.length || sources.includes(name));
  // With dates it would fetch every comment, and not only the hiring threads.
  if (shelf.name === "jobs") return "techtrends backfill hackernews";
  return source
    ? `techtrends backfill ${source} --from ${from} --to ${to}`
    : "techtrends import FILE";
}
