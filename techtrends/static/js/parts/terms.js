// Rising and popular terms, each with a sparkline.

import { address } from "../lib/api.js";
import { el, facts } from "../lib/dom.js";
import { capital, counted, decimal, whole } from "../lib/format.js";
import { shelfOf } from "../lib/shelves.js";

const [WIDTH, HEIGHT] = [120, 34];
const MOST_POINTS = 20;

/** Adds up neighbours, from the newest back, since a day of a rare term is mostly noise. */
function coarse(values) {
  const size = Math.ceil(values.length / MOST_POINTS);
  const ends = d3.range(values.length, 0, -size).reverse();
  return ends.map((end) => d3.sum(values.slice(Math.max(0, end - size), end)));
}

function sparkline(fineCounts, buckets, unit) {
  const [counts, totals] = [fineCounts, buckets.map(({ total }) => total)].map(coarse);
  const shares = counts.map((count, place) => (totals[place] ? count / totals[place] : null));
  const x = d3.scaleLinear([0, shares.length - 1], [2, WIDTH - 2]);
  const y = d3.scaleLinear([0, d3.max(shares) || 1], [HEIGHT - 2, 2]);
  const area = d3
    .area((_, place) => x(place), y(0), y)
    .defined((share) => share != null)
    .curve(d3.curveMonotoneX);
  const svg = d3
    .create("svg")
    .attr("class", "sparkline series-0")
    .attr("viewBox", [0, 0, WIDTH, HEIGHT])
    .attr("role", "img")
    .attr("aria-label", `${capital(unit)}s in each period, oldest first: ${counts.join(", ")}`);
  svg.append("path").attr("class", "band").attr("d", area(shares));
  svg.append("path").attr("class", "line").attr("d", area.lineY1()(shares));
  return svg.node();
}

function riseLabel({ ratio, expected }, unit) {
  if (expected == null) return null;
  const title = `About ${decimal(expected)} ${unit}s were expected`;
  if (ratio == null) return el("span.rise", { title }, "from 0");
  return el("span.rise", { title }, `${ratio < 10 ? ratio.toFixed(1) : whole(ratio)}×`);
}

/** The link charts the term over the sparkline's range, and lists what was counted. */
export function termItem(term, reply, filters = {}) {
  const { unit } = shelfOf(filters);
  const href = address("/explore", {
    query: term.query,
    literal: term.query,
    in: unit === "post" ? null : filters.in,
    source: filters.source || "all",
    from: reply.buckets[0]?.start,
    to: reply.to,
    bucket: `${reply.from}_${reply.to}`,
  });
  const pattern = { spike: "spike", sustained: "sustained rise" }[term.pattern];
  return el(
    "li.item.term",
    el(
      "div",
      el("h3", el("a", { href }, term.term)),
      facts(counted(term.count, unit), pattern, term.related.slice(0, 2).join(", ")),
    ),
    sparkline(term.sparkline, reply.buckets, unit),
    riseLabel(term, unit),
  );
}
