// The hiring page's state, read from the address, and the way from a number to its jobs.

import { getOnce } from "../lib/api.js";
import { isDay, later, monthOf, shifted, today } from "../lib/dates.js";
import { byId, el, goTo } from "../lib/dom.js";
import { spanOf } from "../lib/holdings.js";
import { DATES_ALONG_WITH, navigate, parameters, stateLink } from "../lib/url-state.js";

const MONTHS = { __proto__: null, "1y": 12, "5y": 60 };

export const ALONG_WITH = { ...DATES_ALONG_WITH, query: { counted: null } };

/** Each query in a text, as the explorer would read it. */
async function interpreted(typed) {
  return typed ? (await getOnce("/interpret", { query: typed, in: "jobs" })).queries : [];
}

/** The newest month that has jobs, and the salaries of the year up to it. */
async function latest() {
  const { results } = await getOnce("/search", {
    in: "jobs",
    sort: "date",
    limit: 1,
    facets: false,
  });
  const newest = monthOf(results[0]?.month ?? today());
  const salaries = await getOnce("/salaries", { from: shifted(newest.start, -11, "month") });
  return { newest, salaries };
}

export async function planFor() {
  const given = Object.fromEntries(parameters());
  const day = (name) => (isDay(given[name]) ? given[name] : null);
  const [status, queries, { newest, salaries }] = await Promise.all([
    getOnce("/status"),
    interpreted(given.query?.trim()),
    latest(),
  ]);
  const [oldest, months] = [spanOf(status.job_holdings).first, MONTHS[given.range]];
  const to = day("to") ?? newest.end;
  const from =
    day("from") ??
    (months ? later(oldest, shifted(monthOf(to).start, 1 - months, "month")) : oldest);
  const currencies = salaries.currencies.map(({ currency }) => currency);
  const currency = currencies.includes(given.currency) ? given.currency : salaries.currency;
  const { query, place, remote, pay } = given;
  const range = day("from") || day("to") ? null : months ? given.range : "all";
  const talk = given.talk === "comments" ? "comments" : "title";
  const [start, end] = given.bucket?.split("_") ?? [];
  const anyOf = queries.map((each) => (queries.length > 1 ? `(${each.query})` : each.query));
  return {
    status,
    queries,
    newest,
    currencies,
    request: { query: anyOf.join(" OR "), from, to },
    // What a click on a number chose to list.
    counted: given.counted,
    bucket: isDay(start) && isDay(end) ? { start, end } : null,
    controls: { query, range, from, to, talk, currency, place, remote, pay },
  };
}

const listing = (query, { start, end }) => ({
  counted: query,
  bucket: `${start}_${end}`,
  place: null,
  remote: null,
  pay: null,
});

const showList = () => goTo(byId("jobs"), byId("jobs-heading"));

export function listJobs(query, days) {
  navigate(listing(query, days));
  showList();
}

/** A number that opens to the jobs of `query` from `days.start` to `days.end`. */
export const toJobs = (label, query, days) =>
  el("a", stateLink(listing(query, days), showList), label);

export const allOf = (...queries) => queries.filter(Boolean).join(" ");
