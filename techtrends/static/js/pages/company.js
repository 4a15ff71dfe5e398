import { report } from "../lib/activity.js";
import { address, get } from "../lib/api.js";
import { byId, el, facts, outLink, panel, setTitle } from "../lib/dom.js";
import { counted, listed } from "../lib/format.js";
import { reader } from "../lib/reader.js";
import { RENEW, empty, loaded, region } from "../lib/region.js";
import {
  companiesToFollow,
  companyList,
  listedCompanies,
  recommendedCompany,
} from "../parts/companies.js";
import { eventTable } from "../parts/events.js";
import { followCompany } from "../parts/follow.js";
import { firmsHiring } from "../parts/jobs.js";
import { mentionsChart } from "../parts/mentions.js";
import { compactItem, thumbnail } from "../parts/posts.js";
import { alsoViewed } from "../parts/recommendations.js";
import { heardPost, unmutedList } from "../parts/unmuted.js";
import { sayPanel } from "../say/panel.js";
import { scopeOf } from "../say/scope.js";

const SHOWN = 6;
const LONGEST_NAME = 200;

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

function chartAndTalk(company) {
  const say = sayPanel();
  const follow = (state, plan) =>
    say.show([{ ...plan.queries[0], label: company.name }], scopeOf(state, plan));
  return [mentionsChart(company, follow), say.node];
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
  if (!results.length) return empty("No title mentions it");
  return unmutedList(results, heardPost, compactItem);
}

async function unknownCompany(typed, signal) {
  const asked = { query: typed.slice(0, LONGEST_NAME), limit: SHOWN };
  const { results, suggestions } = await get("/companies", asked, signal);
  const near = [...results, ...suggestions];
  setTitle("Unknown company");
  const offer = (label, href) => el("a.btn.btn-quiet", { href }, label);
  return [
    el(
      "header.page-head",
      el("h1", `No company is known as “${typed}”`),
      el(
        "div.toolbar",
        offer("Search the posts for it", address("/explore", { query: typed })),
        offer("All companies", address("/explore/companies")),
      ),
    ),
    near.length > 0 && panel("Did you mean", listedCompanies(near)),
  ];
}

export function companyPage(key) {
  // Loading it again would report another view.
  const load = region(byId("content"), RENEW.never);
  load(async (signal) => {
    const company = await get(
      `/companies/${encodeURIComponent(key)}`,
      { interval: "year" },
      signal,
    ).catch((error) => {
      if (error.status !== 404) throw error;
    });
    if (!company) return unknownCompany(key, signal);
    const similar = company.similar.slice(0, SHOWN);
    const shownBeside = similar.map((each) => each.key);
    const viewed = { history: reader.viewedCompanies.all(), shownBeside, item: recommendedCompany };
    setTitle(company.name);
    report("company", company.id, "view");
    reader.viewedCompanies.add(company.id);
    return [
      header(company),
      chartAndTalk(company),
      eventsPanel(company),
      loaded((inner) => firmsHiring(company, inner)),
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
