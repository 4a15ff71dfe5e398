// Drawing a chart's axes, lines and marks into an SVG group.

import { shifted } from "../lib/dates.js";
import { sourceName } from "../lib/format.js";
import { isUncertain } from "./model.js";

const MARGIN = { top: 30, right: 8, bottom: 26, left: 42 };
const MOST_DOTS = 40;
const OUTAGE_BAR = 5;
const SPIKE_RADIUS = 9;
// Where a spike's number may go, in its own widths from its usual place, the best first.
const SPIKE_PLACES = d3.sort(d3.cross(d3.range(-5, 6), [-1, 0]), (step) => Math.hypot(...step));

/** A period cut short can hold a handful of posts; its share must not flatten all the others. */
function topOf({ lines, valueOf, isDrawn, measure }) {
  const points = lines.flatMap((line) => line.points).filter(isDrawn);
  const sure = points.filter((point) => !isUncertain(point));
  const sureTop = d3.max(sure, valueOf);
  if (!sureTop || !measure.band) return d3.max(points, valueOf) || 1;
  const wanted = Math.max(
    d3.max(points, valueOf),
    Math.min(
      d3.max(sure, (point) => measure.band(point)[1]),
      1.35 * sureTop,
    ),
  );
  return Math.min(wanted, 2 * sureTop);
}

function scalesOf(model, width, height) {
  const days = [model.buckets[0].start, shifted(model.buckets.at(-1).end, 1)];
  const time = d3
    .scaleUtc(
      days.map((day) => new Date(day)),
      [MARGIN.left, width - MARGIN.right],
    )
    .clamp(true);
  const left = ({ start }) => time(new Date(start));
  const right = ({ end }) => time(d3.utcDay.offset(new Date(end)));
  const y = d3
    .scaleLinear([0, topOf(model)], [height - MARGIN.bottom, MARGIN.top])
    .nice(5)
    .clamp(true);
  return { time, left, right, y, x: (point) => (left(point) + right(point)) / 2 };
}

const add = (parent, tag, className, data) =>
  parent.append("g").selectAll(tag).data(data).join(tag).attr("class", className);

function tickName(date) {
  const pattern = d3.utcMonth(date) < date ? "%-d %b" : d3.utcYear(date) < date ? "%b" : "%Y";
  return d3.utcFormat(pattern)(date);
}

function drawAxes(group, { measure }, { time, y }) {
  const [left, right] = time.range();
  const levels = y
    .ticks(5)
    .filter((level) => Number(measure.format(level).replaceAll(",", "")) === level);
  add(group, "path", (level) => (level ? "grid" : "axis"), levels).attr(
    "d",
    (level) => `M${left},${y(level)}H${right}`,
  );
  add(group, "text", "tick", levels)
    .attr("x", left - 8)
    .attr("y", (level) => y(level) + 4)
    .attr("text-anchor", "end")
    .text((level) => d3.format(level < 10000 ? ",~f" : "~s")(level));
  const dates = time
    .ticks(Math.max(3, (right - left) / 110))
    .filter((date) => +d3.utcDay(date) === +date && time(date) < right - 16);
  add(group, "path", "axis", dates).attr("d", (date) => `M${time(date)},${y(0)}v5`);
  add(group, "text", "tick", dates)
    .attr("x", time)
    .attr("y", y(0) + 20)
    .attr("text-anchor", "middle")
    .text(tickName);
}

/** Shades the days from each span's start to its end. */
export function shade(group, className, spans, { left, right, y }) {
  const [bottom, top] = y.range();
  add(group, "rect", className, spans)
    .attr("x", left)
    .attr("y", top)
    .attr("width", (span) => Math.max(1, right(span) - left(span)))
    .attr("height", bottom - top);
}

function drawContext(group, { gaps, breaks }, scales) {
  const { time, left, right, x, y } = scales;
  const [bottom, top] = y.range();
  shade(group, "gap", gaps, scales);
  add(
    group,
    "text",
    "tick",
    gaps.filter((gap) => right(gap) - left(gap) > 90),
  )
    .attr("x", x)
    .attr("y", (top + bottom) / 2)
    .attr("text-anchor", "middle")
    .text("Not collected");
  const places = breaks.map(({ date }) => time(new Date(date)));
  add(group, "path", "break", places).attr("d", (place) => `M${place},${top - 8}V${bottom}`);
  add(group, "path", "break-mark", places).attr(
    "d",
    (place) => `M${place},${top - 16}l4,4l-4,4l-4,-4z`,
  );
  const hasRoom = (place, order) => (places[order + 1] ?? time.range()[1]) - place > 105;
  add(group, "text", "tick", places.filter(hasRoom))
    .attr("x", (place) => place + 9)
    .attr("y", top - 8)
    .text("Source change");
}

/** A bar along the axis, since one source's outage, or a short one, leaves no bucket empty. */
function drawOutages(group, { outages }, { left, right, y }) {
  const sources = [...new Set(outages.map(({ source }) => source))];
  const width = (outage) => Math.max(OUTAGE_BAR, right(outage) - left(outage));
  const top = ({ source }) => y(0) - (sources.indexOf(source) + 1) * (OUTAGE_BAR + 1);
  add(group, "rect", ({ line }) => `outage ${line?.colour ?? ""}`, outages)
    .attr("x", (outage) => right(outage) - width(outage))
    .attr("y", top)
    .attr("width", width)
    .attr("height", OUTAGE_BAR);
  // Unnamed, a bar in a line's colour could pass for a count of zero.
  const label = ({ source }) => `${sourceName(source)} down`;
  const hasRoom = (outage) => sources.length === 1 && width(outage) > 6.5 * label(outage).length;
  add(group, "text", "tick", outages.filter(hasRoom))
    .attr("x", right)
    .attr("y", (outage) => top(outage) - 5)
    .attr("text-anchor", "end")
    .text(label);
}

function drawLine(group, { points, colour }, { valueOf, isDrawn }, { x, y }) {
  const height = (point) => y(valueOf(point));
  const path = d3.line(x, height);
  group.attr("class", `series ${colour}`);
  // The solid line covers the dashed one wherever both ends of a step are sure.
  group.append("path").attr("class", "line dashed").attr("d", path.defined(isDrawn)(points));
  const isSure = (point) => isDrawn(point) && !isUncertain(point);
  group.append("path").attr("class", "line").attr("d", path.defined(isSure)(points));
  const needsDot = (point, place) =>
    points.length <= MOST_DOTS ||
    !(isDrawn(points[place - 1]) || isDrawn(points[place + 1])) ||
    (point.partial && isUncertain(point));
  add(
    group,
    "circle",
    (point) => (isUncertain(point) ? "dot hollow" : "dot"),
    points.filter((point, place) => isDrawn(point) && needsDot(point, place)),
  )
    .attr("cx", x)
    .attr("cy", height)
    .attr("r", 3);
}

function drawBands(group, { lines, measure, isDrawn }, { x, y }) {
  const edge = (side) => (point) => y(measure.band(point)[side]);
  const area = d3.area(x, edge(0), edge(1)).defined(isDrawn);
  add(group, "path", ({ colour }) => `band ${colour}`, lines)
    .classed("faint", lines.length > 2)
    .attr("d", ({ points }) => area(points));
}

/** Each spike with the centre of its number, which covers no other. */
function spikeMarks({ spikes, valueOf }, { time, x, y }) {
  const [marks, width] = [[], 2 * SPIKE_RADIUS + 2];
  const isFree = (spot) =>
    spot.y >= SPIKE_RADIUS &&
    spot.x >= SPIKE_RADIUS &&
    spot.x <= time.range()[1] &&
    marks.every((mark) => Math.hypot(mark.x - spot.x, mark.y - spot.y) >= width - 1);
  for (const spike of spikes) {
    const point = spike.line.points[spike.place];
    const spots = SPIKE_PLACES.map(([across, down]) => ({
      x: x(point) + across * width,
      y: y(valueOf(point)) - 15 + down * width,
    }));
    marks.push({ ...spike, ...(spots.find(isFree) ?? spots[0]) });
  }
  return marks;
}

function drawSpikes(group, spikes) {
  const marks = add(group, "g", ({ line }) => `spike ${line.colour}`, spikes).attr(
    "transform",
    ({ x, y }) => `translate(${x},${y})`,
  );
  marks.append("circle").attr("r", SPIKE_RADIUS);
  marks
    .append("text")
    .attr("y", 4)
    .attr("text-anchor", "middle")
    .text((spike) => spike.number);
}

/** Returns the scales and the spikes' places, for whatever is drawn on top. */
export function drawPlot(group, model, width, height) {
  const scales = scalesOf(model, width, height);
  drawAxes(group, model, scales);
  drawContext(group, model, scales);
  if (model.measure.band) drawBands(group, model, scales);
  for (const line of model.lines) drawLine(group.append("g").datum(line), line, model, scales);
  drawOutages(group, model, scales);
  const spikes = spikeMarks(model, scales);
  drawSpikes(group, spikes);
  return { ...scales, spikes };
}
