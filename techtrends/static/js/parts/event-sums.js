// What events add up to in each month. Every sum says how many events state a figure.

import { address } from "../lib/api.js";
import { bucketName, earlier, later, monthOf } from "../lib/dates.js";
import { el, table } from "../lib/dom.js";
import { capital, money, whole } from "../lib/format.js";
import { stateLink } from "../lib/url-state.js";

const MOST_MONTHS = 24;

export function sumsByMonth(sums, filters) {
  const months = d3.groups(sums, ({ month }) => month);
  const row = ({ month, event, events, called_off, headcount, with_headcount, amounts }) => {
    const { start: first, end: last } = monthOf(month);
    const [from, to] = [later(first, filters.from || first), earlier(last, filters.to || last)];
    const stated = (sum, count) => el("div", sum, " ", el("small", `from ${whole(count)}`));
    return [
      el("a", stateLink({ from, to, event }), bucketName(first, "month")),
      capital(event),
      [whole(events), called_off > 0 && el("div", el("small", `${whole(called_off)} called off`))],
      headcount && stated(whole(headcount), with_headcount),
      amounts.map((amount) => stated(money(amount), amount.events)),
    ];
  };
  const rows = months.slice(0, MOST_MONTHS).flatMap(([, kinds]) => kinds.map(row));
  const csv = { href: address("/events/sums", { ...filters, format: "csv" }), download: "" };
  return el(
    "div.sums",
    table("Sums by month", ["Month", "Kind", "Events", "Jobs", "Amount"], rows, [2, 3, 4]),
    el(
      "p.quiet",
      "A sum is of the events that state a figure. It leaves out rumours, bids, claims in lawsuits, ",
      "falls in market value, and what was blocked or abandoned. ",
      months.length > MOST_MONTHS && `These are the newest ${MOST_MONTHS} months. `,
      el("a", csv, "Download all months"),
    ),
  );
}
