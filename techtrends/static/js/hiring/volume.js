// How many jobs each month has, and how many of them are remote.

import { figure } from "../chart/figure.js";
import { chartModel } from "../chart/model.js";
import { address, getOnce } from "../lib/api.js";
import { bucketName, earlier, later } from "../lib/dates.js";
import { el, note, tile, withCode } from "../lib/dom.js";
import { counted, percent, whole } from "../lib/format.js";
import { empty } from "../lib/region.js";
import { navigate } from "../lib/url-state.js";
import { WAYS_OF_WORKING } from "../parts/jobs.js";
import { allOf, listJobs, toJobs } from "./state.js";

// These charts have no bands that would show how little fewer jobs say.
const LEAST_FOR_A_SHARE = 10;
const ONSITE_ASKED_FOR = "2015-06-01";

/** Each of `lines` is a label, a query, and the fields of a row that are its count and total. */
function chart({ request, status }, reply, lines, measure, words, remark) {
  const point = (row, count, total) => ({
    ...row,
    count: row[count],
    total: row[total],
    share: row[total] >= LEAST_FOR_A_SHARE ? row[count] / row[total] : null,
  });
  const series = lines.map(([, query, ...fields]) => ({
    query,
    points: reply.results.map((row) => point(row, ...fields)),
  }));
  const model = chartModel(
    { ...request, in: "jobs", source: [] },
    { series, interval: "month", gaps: [], break_causes: [], as_of: status.snapshot.published },
    new Map(lines.map(([label, query]) => [query, label])),
    measure,
  );
  const handlers = {
    zoom: (from, to) => navigate({ from, to, range: null }),
    pick({ query, points }, first, last = first) {
      const [start, end] = model.daysOf(points[first], points[last]);
      listJobs(query, { start, end });
    },
  };
  const csv = address("/hiring", { ...request, format: "csv" });
  return el("section.panel", figure({ ...model, ...words, csv }, handlers), remark);
}

function tiles({ request }, reply) {
  const month = reply.results.findLast(({ total }) => total);
  const days = { start: later(month.start, request.from), end: earlier(month.end, request.to) };
  const name = bucketName(month.start, "month");
  const way = ([key, label]) =>
    tile(
      `${label} in ${name}`,
      month.jobs ? percent(month[key] / month.jobs) : "–",
      toJobs(counted(month[key], "job"), allOf(reply.query, `remote:${key}`), days),
    );
  return el(
    "dl.tiles",
    tile(
      `Jobs in ${name}${month.partial || month.coverage < 1 ? ", so far" : ""}`,
      whole(month.jobs),
      toJobs("List and filter them", reply.query, days),
    ),
    Object.entries(WAYS_OF_WORKING).map(way),
  );
}

export async function volumeView(plan) {
  const reply = await getOnce("/hiring", plan.request);
  const notices = reply.notices.map((notice) => note(withCode(notice)));
  if (!reply.total)
    return [notices, el("div.panel", empty("No job matches", "Try other words or dates."))];
  const subject = plan.controls.query?.trim();
  const scope = subject ? `jobs that match ${subject}, by month` : "all jobs, by month";
  const ways = Object.entries(WAYS_OF_WORKING).map(([key, label]) => [
    label,
    allOf(reply.query, `remote:${key}`),
    key,
    "jobs",
  ]);
  const waysWords = {
    title: "Remote or not, per 100 jobs",
    scope: `${scope}, from ${LEAST_FOR_A_SHARE} jobs up; some don’t say`,
  };
  const habit =
    reply.results.some(({ start, jobs }) => jobs >= LEAST_FOR_A_SHARE && start < ONSITE_ASKED_FOR) &&
    el(
      "p.quiet.gap-note",
      "The thread has asked firms to write “onsite” only since June 2015, so few did before.",
    );
  return [
    notices,
    tiles(plan, reply),
    el(
      "div.halves",
      chart(plan, reply, [[subject || "All", reply.query ?? "", "jobs", "total"]], "count", {
        title: "Jobs a month",
        scope,
      }),
      reply.results.some(({ jobs }) => jobs >= LEAST_FOR_A_SHARE) &&
        chart(plan, reply, ways, "percent", waysWords, habit),
    ),
  ];
}
