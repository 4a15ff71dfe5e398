// Each year's salary quartiles, with how many jobs state one.

import { address, get } from "../lib/api.js";
import { bucketName, earlier, later } from "../lib/dates.js";
import { el, table } from "../lib/dom.js";
import { money, whole } from "../lib/format.js";
import { empty } from "../lib/region.js";
import { toJobs } from "./state.js";

/** The middle half of the salaries, with a mark at the median. */
function spread({ q1, median, q3 }, scale) {
  const svg = d3.create("svg").attr("class", "coverage spread").attr("aria-hidden", true);
  const add = (className, from, width) =>
    svg
      .append("rect")
      .attr("class", className)
      .attr("x", `${scale(from)}%`)
      .attr("width", width)
      .attr("height", "100%");
  add("collected", q1, `${scale(q3 - q1)}%`);
  add("changed", median, 2);
  return svg.node();
}

export async function salariesView({ request, controls }, signal) {
  const asked = { ...request, currency: controls.currency, interval: "year" };
  const reply = await get("/salaries", asked, signal);
  const { currency, least, query } = reply;
  if (!reply.overall?.count)
    return empty(
      currency ? `No such job states a salary in ${currency}` : "No such job states a salary",
    );
  const years = reply.results.filter(({ jobs }) => jobs).reverse();
  const scale = d3.scaleLinear([0, d3.max(years, ({ q3 }) => q3)], [0, 98]);
  const row = (year) => {
    const days = { start: later(year.start, request.from), end: earlier(year.end, request.to) };
    const amount = (value) => (value == null ? "–" : money({ value, currency }, 3));
    return [
      [bucketName(year.start, "year"), year.partial && el("small.quiet", " part")],
      ...[year.q1, year.median, year.q3].map(amount),
      [toJobs(whole(year.count), query, days), " of ", toJobs(whole(year.jobs), null, days)],
      year.median != null && spread(year, scale),
    ];
  };
  const headings = ["Year", "Lower", "Median", "Upper", "Jobs stating it", "Middle half"];
  const csv = { href: address("/salaries", { ...asked, format: "csv" }), download: "" };
  return [
    table("Salary quartiles by year", headings, years.map(row), [1, 2, 3, 4]),
    el(
      "p.quiet.mt-2.mb-0",
      `Quartiles of a year’s pay in ${currency}, from the middle of each job’s range. Nothing is`,
      ` converted or adjusted for inflation, and fewer than ${least} jobs give no quartiles. `,
      el("a", csv, "Download as CSV"),
    ),
  ];
}
