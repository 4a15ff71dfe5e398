// A technology's share of the talk beside its share of the jobs, over the same dates.

import { figure } from "../chart/figure.js";
import { chartModel } from "../chart/model.js";
import { get, getOnce } from "../lib/api.js";
import { earlier, later } from "../lib/dates.js";
import { byId, el } from "../lib/dom.js";
import { empty, loaded } from "../lib/region.js";
import { SHELVES } from "../lib/shelves.js";
import { published } from "../lib/site.js";
import { handlersToExplorer } from "../parts/mentions.js";
import { unpublished } from "../parts/unpublished.js";

// A month with less than this part of the fullest one's items says next to nothing.
const THIN = 0.05;

/** Imported hiring threads are posts too, but one a month is no sample of the talk. */
async function startOfTalk(asked) {
  // Any query has the same totals.
  const [{ points }] = (await getOnce("/trends", { ...asked, query: "hiring" })).series;
  const least = THIN * d3.max(points, ({ total }) => total);
  return later(points.find(({ total }) => total >= least).start, asked.from);
}

export async function talkView({ status, queries, request, controls: { talk } }) {
  byId("beside").hidden = !queries.length;
  if (!queries.length) return null;
  if (!published(status, SHELVES[talk].name)) return unpublished(SHELVES[talk], status);
  const query = queries.map((each) => each.query);
  const held = await getOnce("/interpret", { query, in: talk, range: "all" });
  const [first, to] = [later(held.from, request.from), earlier(held.to, request.to)];
  if (first > to) return empty(`No ${SHELVES[talk].name} were collected for these dates`);
  const months = { to, interval: "month" };
  const from = await startOfTalk({ ...months, from: first, in: talk, source: held.source });
  const labels = new Map(queries.map((each) => [each.query, each.typed]));
  const chart = (where, source) =>
    loaded(async (signal) => {
      if (!published(status, SHELVES[where].name)) return unpublished(SHELVES[where], status);
      const asked = { ...months, query, from, in: where, source };
      const model = chartModel(asked, await get("/trends", asked, signal), labels, "share");
      if (!model.lines.some(({ points }) => points.some(({ count }) => count)))
        return empty(`No ${model.unit} matches`);
      // The explorer explains spikes. Here their lists would push the two charts apart.
      return figure({ ...model, spikes: [], longThreads: [] }, handlersToExplorer(model, "share"));
    });
  const hiring = status.job_holdings.map(({ source }) => source);
  return el("div.halves", chart(talk, held.source), chart("jobs", hiring));
}
