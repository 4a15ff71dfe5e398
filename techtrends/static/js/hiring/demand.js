// Which technologies jobs ask for, alone and together, and which firms post them.

import { getOnce } from "../lib/api.js";
import { bucketName } from "../lib/dates.js";
import { el, panel, table } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { stateLink } from "../lib/url-state.js";
import { toJobs } from "./state.js";

const SHOWN = 8;
const share = d3.format(".1%");

function monthsOf({ start, end }) {
  return [...new Set([start, end].map((day) => bucketName(day, "month")))].join(" – ");
}

function ranking(title, about, headings, rows) {
  const numeric = d3.range(1, headings.length);
  return panel(
    title,
    el("p.quiet.mb-1", about),
    rows.length
      ? table(title, headings, rows.slice(0, SHOWN), numeric)
      : el("p", "None stands out."),
  );
}

const choose = (name, query) =>
  el(
    "a",
    stateLink({ query, counted: null }, () => scrollTo(0, 0)),
    name,
  );

export async function demandView({ request }) {
  const reply = await getOnce("/hiring", request);
  const { recent, earlier } = reply;
  if (!recent?.jobs) return null;
  const lately = monthsOf(recent);
  const jobs = ({ count, query }) => toJobs(whole(count), query, recent);
  const technology = ({ name, topic }) => choose(name, `topic:${topic}`);
  const moving = (title, rows) =>
    earlier &&
    ranking(
      title,
      `Share of jobs in ${lately} against ${monthsOf(earlier)}, beyond chance.`,
      ["Technology", "Before", "Now"],
      rows.map((row) => [
        technology(row),
        toJobs(share(row.earlier_share), row.query, earlier),
        toJobs(share(row.share), row.query, recent),
      ]),
    );
  return el(
    "div.rankings",
    moving("Rising", reply.rising),
    moving("Falling", reply.falling),
    ranking(
      "Asked for together",
      `In ${lately}, and how many times as often as by chance.`,
      ["Pair", "Jobs", "Times"],
      reply.together.map((row) => [row.names.join(" + "), jobs(row), `${row.lift.toFixed(1)}×`]),
    ),
    ranking(
      "Most asked for",
      `In ${lately}. Choose one to see its talk beside its hiring.`,
      ["Technology", "Jobs", "Share"],
      reply.technologies.map((row) => [technology(row), jobs(row), share(row.share)]),
    ),
    ranking(
      "Who posts most",
      `In ${lately}. A job that is posted again counts again.`,
      ["Firm", "Jobs"],
      reply.employers.map((row) => [choose(row.name, row.query), jobs(row)]),
    ),
  );
}
