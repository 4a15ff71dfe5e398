// A chart as a file that stands alone, with its title, legend and provenance.

import { bucketName, dayName, rangeName } from "../lib/dates.js";
import { el } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { breakText } from "./breaks.js";
import { omissions } from "./notes.js";
import { drawPlot } from "./plot.js";

const [WIDTH, PLOT_HEIGHT, PADDING, ROW] = [1200, 460, 28, 22];
const STYLES = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"],
  ...["font-family", "font-size", "font-weight"],
];

/** XML has no way to hold control characters. */
function printable(text, most) {
  const letters = [...text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")];
  return letters.slice(0, most).join("") + (letters.length > most ? "…" : "");
}

function compose(svg, model) {
  const write = (className, text, x, y) =>
    svg.append("text").attr("class", className).attr("x", x).attr("y", y).text(text);
  const background = svg.append("rect").attr("class", "paper").attr("width", WIDTH);
  const madeUp = document.querySelector(".demo-banner") ? " (made-up demo data)" : "";
  write("heading", model.title + madeUp, PADDING, 42);
  write(
    "tick",
    printable(`${capital(model.scope)}, ${rangeName(model.request.from, model.request.to)}`, 180),
    PADDING,
    64,
  );
  let [x, y] = [PADDING, 96];
  for (const { label, query, colour } of model.lines) {
    const text = write(
      "label",
      printable(label.startsWith(query) ? label : `${label} (${query})`, 80),
    );
    const width = text.node().getComputedTextLength() + 40;
    if (x + width > WIDTH) [x, y] = [PADDING, y + ROW];
    text.attr("x", x + 16).attr("y", y);
    svg
      .append("circle")
      .attr("class", `dot ${colour}`)
      .attr("cx", x + 5)
      .attr("cy", y - 5)
      .attr("r", 5);
    x += width;
  }
  drawPlot(
    svg.append("g").attr("transform", `translate(${PADDING / 2},${y + 8})`),
    model,
    WIDTH - 1.5 * PADDING,
    PLOT_HEIGHT,
  );
  y += PLOT_HEIGHT + 16;
  const notes = [
    ...model.spikes.map(
      ({ number, start, title }) => `${number}. ${bucketName(start, model.interval)}: ${title}`,
    ),
    ...model.breaks.map((change) => `◆ ${dayName(change.date)}, ${breakText(change, model.unit)}`),
    ...omissions(model).map(({ text }) => text),
    `${model.measure.band ? "Bands are 95% intervals. " : ""}Dashes lead to partial periods. TechTrends, as of ${dayName(model.asOf)}.`,
  ];
  for (const text of notes) write("tick", printable(text, 170), PADDING, (y += ROW));
  const height = y + PADDING;
  background.attr("height", height);
  svg.attr("width", WIDTH).attr("height", height).attr("viewBox", [0, 0, WIDTH, height]);
}

function svgOf(model) {
  const svg = d3.select(document.body).append("svg").attr("class", "plot");
  compose(svg, model);
  // The file has no stylesheet, so each shape carries its own looks.
  for (const shape of svg.selectAll("path, rect, circle, text")) {
    const computed = getComputedStyle(shape);
    for (const name of STYLES) shape.setAttribute(name, computed.getPropertyValue(name));
  }
  return new Blob([new XMLSerializer().serializeToString(svg.remove().node())], {
    type: "image/svg+xml",
  });
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export const downloadSvg = (model) => save(svgOf(model), "trends.svg");

export async function downloadPng(model) {
  const image = el("img", { src: URL.createObjectURL(svgOf(model)) });
  await image.decode();
  const canvas = el("canvas", { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  canvas.toBlob((blob) => save(blob, "trends.png"));
}
