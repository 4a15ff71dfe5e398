// A chart's numbers as text: for the point under the pointer, and as a table.

import { bucketName, rangeName } from "../lib/dates.js";
import { el, table } from "../lib/dom.js";
import { decimal, percent, sourceName, whole } from "../lib/format.js";
import { breakText } from "./breaks.js";
import { isGap, isUncertain } from "./model.js";
import { nothingOf } from "./notes.js";

function remarks(bucket, { breaks, outages, unit }) {
  if (isGap(bucket)) return [`${nothingOf(unit)} collected.`];
  return [
    bucket.partial && "Only part of this period is counted.",
    isUncertain(bucket) && !bucket.partial && `Only ${percent(bucket.coverage)} was collected.`,
    ...outages
      .filter(({ start, end }) => start <= bucket.end && bucket.start <= end)
      .map(({ source, start, end }) => `${sourceName(source)} was down ${rangeName(start, end)}.`),
    ...breaks
      .filter(({ date }) => bucket.start <= date && date <= bucket.end)
      .map((change) => breakText(change, unit)),
  ].filter(Boolean);
}

function figures(point, { measure, valueOf }) {
  if (valueOf(point) == null) return { value: "–", detail: "" };
  const band = measure.band ? ` (${measure.band(point).map(decimal).join("–")})` : "";
  return {
    value: measure.format(valueOf(point)),
    band,
    detail: `${whole(point.count)} of ${whole(point.total)}`,
  };
}

export function tooltipContent(model, place, nearest, hint) {
  const bucket = model.buckets[place];
  const row = (line) => {
    const { value, band, detail } = figures(line.points[place], model);
    return el(
      line === nearest ? "tr.nearest" : "tr",
      el(`th.keyed.${line.colour}`, line.label),
      el("td", el("b", value), band),
      el("td", detail),
    );
  };
  const spikes = model.spikes.filter((found) => found.place === place);
  return [
    el("strong", bucketName(bucket.start, model.interval)),
    !isGap(bucket) &&
      el("table", d3.sort(model.lines, (line) => -model.valueOf(line.points[place])).map(row)),
    remarks(bucket, model).map((remark) => el("p", remark)),
    spikes.map(({ number, title }) => el("p", `Spike ${number}: ${title}`)),
    model.longThreads
      .filter((peak) => peak.place === place)
      .map(({ line, title }) => el("p", `${line.label} peaks in few threads: ${title}`)),
    !isGap(bucket) && el("p.hint", hint),
  ];
}

/** `pick(line, place)` lists what a cell counts. */
export function chartTable(model, pick) {
  const cell = (line, place) => {
    const { value, band, detail } = figures(line.points[place], model);
    const attributes = { type: "button", onclick: () => pick(line, place) };
    return detail ? [el("b", value), band, " ", el("button.as-link", attributes, detail)] : value;
  };
  const rows = model.buckets.map((bucket, place) => [
    bucketName(bucket.start, model.interval),
    ...model.lines.map((line) => cell(line, place)),
    remarks(bucket, model).join(" "),
  ]);
  const headings = ["Period", ...model.lines.map((line) => line.label), "Remarks"];
  const numeric = d3.range(1, model.lines.length + 1);
  return el("div.chart-table", table(model.title, headings, rows.reverse(), numeric));
}
