// A chart with all that goes with it: legend, table, downloads and explanations.

import { rangeName } from "../lib/dates.js";
import { el, icon } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { empty } from "../lib/region.js";
import { navigate, parameters } from "../lib/url-state.js";
import { interactiveChart } from "./chart.js";
import { isGap } from "./model.js";
import { gapNotes, howToFill, legend, marksExplained, nothingOf } from "./notes.js";
import { chartTable } from "./numbers.js";
import { downloadPng, downloadSvg } from "./picture.js";
import { spikeList } from "./spikes.js";

export const action = (label, onclick, iconName) =>
  el(
    "button.btn.btn-quiet",
    { type: "button", onclick, "data-focus": label },
    iconName && icon(iconName),
    label,
  );

/** `handlers` are those of interactiveChart; `actions` are more buttons. */
export function figure(model, handlers, actions = []) {
  const { request } = model;
  const range = rangeName(request.from, request.to);
  if (model.buckets.every(isGap)) {
    return empty(
      `${nothingOf(model.unit)} collected for ${range}`,
      model.outages.length ? gapNotes(model) : howToFill(request, request.from, request.to),
    );
  }
  const asTable = parameters().get("view") === "table";
  const toggle = action(asTable ? "Chart" : "Table", () =>
    navigate({ view: asTable ? null : "table", page: parameters().getAll("page") }),
  );
  toggle.dataset.focus = "view";
  const csv = { href: model.csv, download: "" };
  return [
    el(
      "figure",
      el(
        "figcaption",
        el("div", el("h2", model.title), el("p.quiet", `${capital(model.scope)} · ${range}`)),
        legend(model, handlers.pick),
      ),
      asTable ? chartTable(model, handlers.pick) : interactiveChart(model, handlers),
    ),
    el(
      "div.chart-foot",
      marksExplained(model),
      el(
        "div.toolbar.chart-actions",
        toggle,
        el("a.btn.btn-quiet", csv, icon("download"), "CSV"),
        action("SVG", () => downloadSvg(model), "download"),
        action("PNG", () => downloadPng(model), "download"),
        actions,
      ),
    ),
    gapNotes(model),
    spikeList(model, handlers.pick),
  ];
}
