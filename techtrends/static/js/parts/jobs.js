// Jobs in lists, and a firm's hiring.

import { address, get, getOnce } from "../lib/api.js";
import { dayName } from "../lib/dates.js";
import { el, facts, outLink } from "../lib/dom.js";
import { counted, money, sourceName } from "../lib/format.js";
import { spanOf } from "../lib/holdings.js";
import { isMuted } from "../lib/mutes.js";
import { published } from "../lib/site.js";
import { highlighted } from "./marks.js";
import { unmutedList } from "./unmuted.js";

export const WAYS_OF_WORKING = { remote: "Remote", hybrid: "Hybrid", onsite: "On site" };
const [MOST_NAMED, LATEST] = [4, 3];

function pay({ min, max, currency }) {
  const [least, most] = [min, max].map((value) => value && money({ value, currency }));
  if (!most) return `from ${least}`;
  if (!least) return `up to ${most}`;
  return min === max ? least : `${least} – ${most}`;
}

function some(names) {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join("; ") + (more > 0 ? ` and ${more} more` : "");
}

export function jobItem(result, words = []) {
  const { job, snippet, highlights, author, time, discussion, source } = result;
  const tags = [
    WAYS_OF_WORKING[job.remote],
    job.salary && pay(job.salary),
    job.visa != null && (job.visa ? "Sponsors visas" : "No visa"),
  ];
  return el(
    "li.item.job",
    el(
      "div",
      el(job.company ? "h3" : "h3.quiet", job.company ?? "No firm’s name was found"),
      facts(some(job.roles ?? []), some(job.locations ?? [])),
      el(
        "p.tags",
        tags.filter(Boolean).map((text) => el("span.tag.event", text)),
      ),
      el("p.snippet", highlighted(snippet, highlights, words)),
      facts(author, dayName(time), outLink(discussion, sourceName(source)), result.tags),
    ),
  );
}

export function heardJob(result) {
  const { company, roles, locations } = result.job;
  const texts = [company, roles, locations, result.snippet].flat();
  return texts.some((title) => isMuted({ title })) ? null : result;
}

/** `words` are highlighted too. */
export const jobList = (results, words = []) =>
  unmutedList(results, heardJob, (result) => jobItem(result, words));

/** Nothing, for a firm that has posted no job. */
export async function firmsHiring({ query }, signal) {
  const status = await getOnce("/status");
  if (!published(status, "jobs")) return null;
  const search = { query, in: "jobs", match: "exact", sort: "date", limit: LATEST, facets: false };
  const { total, results } = await get("/search", search, signal);
  if (!total) return null;
  const { first, last } = spanOf(status.job_holdings);
  const href = address("/explore/hiring", { query, bucket: `${first}_${last}` });
  const all = el("a", { href }, `All ${counted(total, "job")}`);
  return el(
    "section.panel",
    el("header", el("h2", "Hiring on Hacker News"), all),
    jobList(results),
  );
}
