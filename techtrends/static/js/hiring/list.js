// The newest month's jobs, or those behind a number, narrowed by the filters above them.

import { address, get, queryString } from "../lib/api.js";
import { rangeName } from "../lib/dates.js";
import { el, icon, note, withCode } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { empty } from "../lib/region.js";
import { navigate } from "../lib/url-state.js";
import { chip } from "../parts/chip.js";
import { followSearch } from "../parts/follow.js";
import { jobList } from "../parts/jobs.js";
import { currentCursor, pager } from "../parts/pager.js";
import { watchSearch } from "../parts/watch-offer.js";
import { allOf } from "./state.js";

function queryOf(plan) {
  const { place, remote, pay, currency } = plan.controls;
  const where = place?.replace(/["“”]/g, " ").trim();
  return allOf(
    plan.counted ?? plan.request.query,
    where && `location:"${where}"`,
    remote && `remote:${remote}`,
    pay > 0 && `salary:${currency ?? "USD"}${Math.round(pay)}`,
  );
}

function keepingUp(query) {
  const search = { query, in: "jobs", match: "exact" };
  const page = { query, literal: query, list: "counted", in: "jobs" };
  const follow = { id: queryString(page), name: `${query} · in jobs`, page, search };
  return [followSearch(follow), watchSearch(search)];
}

export async function listView(plan, signal) {
  const { start: from, end: to } = plan.bucket ?? plan.newest;
  const search = { query: queryOf(plan), in: "jobs", match: "exact", sort: "date" };
  const asked = { ...search, from, to, facets: false, cursor: currentCursor() };
  const reply = await get("/search", asked, signal);
  const file = (label, iconName, parameters, download) =>
    el(
      "a.btn.btn-quiet",
      { href: address("/search", parameters), download },
      icon(iconName),
      label,
    );
  const removable = (name, changes) => chip(name, el("span", name), () => navigate(changes));
  const days = rangeName(from, to);
  const words = plan.queries.flatMap(({ topics }) => topics.map(({ word }) => word));
  return [
    el(
      "div.summary",
      el("p", { role: "status" }, el("strong", counted(reply.total, "job")), ` · ${days}`),
      el(
        "ul.chips.me-auto",
        plan.bucket && removable(days, { bucket: null }),
        plan.counted && removable(plan.counted, { counted: null }),
      ),
      el(
        "div.toolbar",
        search.query && keepingUp(search.query),
        file("Atom", "feed", { ...search, format: "atom" }),
        file("CSV", "download", { ...search, from, to, format: "csv" }, ""),
      ),
    ),
    reply.notices.map((notice) => note(withCode(notice))),
    reply.total ? jobList(reply.results, words) : empty("No job matches", "Try fewer filters."),
    pager(reply.next),
  ];
}
