// A company's chart. Its clicks lead to the explorer, with the same numbers.

import { figure } from "../chart/figure.js";
import { chartModel } from "../chart/model.js";
import { planFor, readState } from "../explore/state.js";
import { address, get } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { region } from "../lib/region.js";
import { published } from "../lib/site.js";
import {
  DATES_ALONG_WITH,
  bindForm,
  navigate,
  showInForm,
  watchAddress,
} from "../lib/url-state.js";
import { unpublished } from "./unpublished.js";

/** A company's news may be of any age and on any source, so the chart begins with all of it. */
function stateOf(parameters, query) {
  const state = { ...readState(parameters), queries: [query], sources: ["all"] };
  return { ...state, range: state.range ?? (state.from ? null : "all") };
}

/** For a chart outside the explorer, which lists what a point counts. */
export const handlersToExplorer = ({ request, daysOf }, measure) => ({
  zoom: (from, to) => navigate({ from, to, range: null }),
  pick({ query, points }, first, last = first, post = null) {
    const bucket = daysOf(points[first], points[last]).join("_");
    const source = request.source.length ? request.source : "all";
    location.assign(address("/explore", { ...request, query, source, measure, bucket, post }));
  },
});

/** `follow(state, plan)` is for what goes below the chart, and is called once that has its numbers. */
export function mentionsChart({ query, name }, follow) {
  const form = byId("chart-controls").content.firstElementChild.cloneNode(true);
  const chart = el("div");
  const load = region(chart);
  bindForm(form, (control) => DATES_ALONG_WITH[control.name]);
  watchAddress((parameters) =>
    load(async (signal) => {
      const state = stateOf(parameters, query);
      const { measure, from, to } = state;
      showInForm(form, { in: state.in, measure, from, to });
      const plan = await planFor(state, signal);
      const { status, request, range } = plan;
      showInForm(form, { ...request, range });
      const isHeld = published(status, state.shelf.name);
      const reply = isHeld && (await get("/trends", request, signal));
      follow(state, plan);
      if (!isHeld) return unpublished(state.shelf, status);
      const model = chartModel(request, reply, new Map([[query, name]]), measure);
      return figure(model, handlersToExplorer(model, measure));
    }),
  );
  return el("section.panel", { "aria-label": "Mentions over time" }, form, chart);
}
