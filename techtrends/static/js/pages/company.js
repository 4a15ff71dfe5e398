import { figure } from "../chart/figure.js";
import { chartModel } from "../chart/model.js";
import { planFor, readState } from "../explore/state.js";
import { report } from "../lib/activity.js";
import { address, get } from "../lib/api.js";
import { byId, el, facts, outLink, panel, setTitle } from "../lib/dom.js";
import { counted, listed } from "../lib/format.js";
import { reader } from "../lib/reader.js";
import { RENEW, empty, loaded, region } from "../lib/region.js";
import { watchAddress } from "../lib/url-state.js";
import { companiesToFollow, companyList, recommendedCompany } from "../parts/companies.js";
import { eventTable } from "../parts/events.js";
import { followCompany } from "../parts/follow.js";
import { compactItem, thumbnail, unmutedList } from "../parts/posts.js";
import { alsoViewed } from "../parts/recommendations.js";

const SHOWN = 6;

function header(company) {
  return el(
    "header.page-head.subject",
    thumbnail(company.name),
    el(
      "div",
      el("h1", company.name),
      facts(
        company.sector,
        company.ticker,
        company.former_names.length > 0 && `formerly ${listed(company.former_names)}`,
        `mentioned in ${counted(company.posts, "post")}`,
        company.domain && outLink(`https://${company.domain}`, company.domain),
      ),
      el(
        "div.toolbar",
        followCompany(company),
        el(
          "a.btn.btn-quiet",
          { href: address("/explore", { query: company.query }) },
          "Compare and search",
        ),
      ),
    ),
  );
}

/** The explorer's default chart, whose clicks lead there. */
function mentionsChart({ query, name }) {
  const node = el("section.panel", { "aria-label": "Mentions over time" });
  const load = region(node);
  const explore = (state) => location.assign(address("/explore", { query, ...state }));
  watchAddress(() =>
    load(async (signal) => {
      const { request } = await planFor(readState(new URLSearchParams({ query })), signal);
      const model = chartModel(
        request,
        await get("/trends", request, signal),
        new Map([[query, name]]),
        "share",
      );
      return figure(model, {
        zoom: (from, to) => explore({ from, to }),
        pick: ({ points }, first, last = first) =>
          explore({ bucket: model.daysOf(points[first], points[last]).join("_") }),
      });
    }),
  );
  return node;
}

function eventsPanel({ id, events, events_total }) {
  if (!events_total) return panel("Events", empty("No business event has been found"));
  const all = el(
    "a",
    { href: address("/explore/events", { company: id }) },
    `All ${counted(events_total, "event")}`,
  );
  return el(
    "section.panel",
    el("header", el("h2", "Events"), all),
    eventTable(events.slice(0, SHOWN)),
  );
}

async function latestPosts({ query }, signal) {
  const search = {
    query,
    match: "exact",
    in: "title",
    sort: "date",
    group: "story",
    limit: SHOWN,
    facets: false,
  };
  const { results } = await get("/search", search, signal);
  return results.length ? unmutedList(results, compactItem) : empty("No title mentions it");
}

export function companyPage(key) {
  // Loading it again would report another view.
  const load = region(byId("content"), RENEW.never);
  load(async (signal) => {
    const company = await get(
      `/companies/${encodeURIComponent(key)}`,
      { interval: "year" },
      signal,
    );
    const similar = company.similar.slice(0, SHOWN);
    const shownBeside = similar.map((each) => each.key);
    const viewed = { history: reader.viewedCompanies.all(), shownBeside, item: recommendedCompany };
    setTitle(company.name);
    report("company", company.id, "view");
    reader.viewedCompanies.add(company.id);
    return [
      header(company),
      mentionsChart(company),
      eventsPanel(company),
      el(
        "div.halves",
        panel("Similar companies", companyList(similar, "No similar company is known")),
        alsoViewed("companies", company.id, viewed),
      ),
      el(
        "div.halves",
        panel(
          "Latest posts",
          loaded((inner) => latestPosts(company, inner)),
        ),
        panel(
          "Companies to follow",
          loaded((inner) => companiesToFollow(inner, [company.id, ...shownBeside])),
        ),
      ),
    ];
  });
}
