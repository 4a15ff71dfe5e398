// A company's chart. Its clicks lead to the explorer, with the same numbers.

import { figure } from "../chart/figure.js";
import { chartModel } from "../chart/model.js";
import { planFor, readState } from "../explore/state.js";
import { address, get } from "../lib/api.js";
import { byId, el } from "../lib/dom.js";
import { region } from "../lib/region.js";
import { published } from "../lib/site.js";
import { bindForm, navigate, showInForm, watchAddress } from "../lib/url-state.js";
import { unpublished } from "./unpublished.js";

const ALONG_WITH = { range: { from: null, to: null }, from: { range: null }, to: { range: null } };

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

export function mentionsChart({ query, name }) {
  const form = byId("chart-controls").content.firstElementChild.cloneNode(true);
  const chart = el("div");
  const load = region(chart);
  bindForm(form, (control) => ALONG_WITH[control.name]);
  watchAddress((parameters) =>
    load(async (signal) => {
      const state = stateOf(parameters, query);
      const { measure, from, to } = state;
      showInForm(form, { in: state.in, measure, from, to });
      const { status, request, range } = await planFor(state, signal);
      showInForm(form, { ...request, range });
      if (!published(status, state.shelf.name)) return unpublished(state.shelf, status);
      const reply = await get("/trends", request, signal);
      const model = chartModel(request, reply, new Map([[query, name]]), measure);
      return figure(model, handlersToExplorer(model, measure));
    }),
  );
  return el("section.panel", { "aria-label": "Mentions over time" }, form, chart);
}
