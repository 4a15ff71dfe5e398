// The chart on a page: it fits its width, and answers to pointer, touch and keyboard.

import { el, fill } from "../lib/dom.js";
import { isGap } from "./model.js";
import { tooltipContent } from "./numbers.js";
import { drawPlot, shade } from "./plot.js";

const DRAG_PIXELS = 12;
// How far from the centre of a spike's number it can be pointed at.
const SPIKE_REACH = { mouse: 12, touch: 22 };
// A finger never lands twice on the same pixel, and a bucket may be narrower than that.
const SAME_TAP_PIXELS = 8;
const hintsFor = (unit) => ({
  mouse: `Click to list these ${unit}s; drag to zoom.`,
  touch: `Tap again to list these ${unit}s.`,
  keys: `Enter lists these ${unit}s; up and down change line.`,
});

/**
 * `pick(line, first, last)` is called with the places of buckets, and `zoom(from, to)` for a dragged range.
 * `selected` is a { start, end } to shade.
 */
export function interactiveChart(model, { pick, zoom, selected }) {
  const { lines, buckets, valueOf } = model;
  const hints = hintsFor(model.unit);
  const tooltip = el("div.chart-tip", { role: "status" });
  const svg = d3.create("svg").attr("class", "plot").attr("aria-hidden", true);
  const node = el(
    "div.chart",
    {
      tabindex: 0,
      role: "application",
      "aria-label": `Chart. ${model.title}. Arrow keys read the numbers; the Table button shows them all.`,
      "data-focus": "chart",
    },
    svg.node(),
    tooltip,
  );
  let scales, cursor, pressed, tapped;
  let at = null;
  // The line that the arrow keys go along, which they leave only for a spike.
  let followed = lines[0];

  function draw() {
    if (!node.clientWidth) return;
    svg.attr("viewBox", [0, 0, node.clientWidth, node.clientHeight]).selectChildren().remove();
    const behind = svg.append("g");
    scales = drawPlot(svg.append("g"), model, node.clientWidth, node.clientHeight);
    shade(behind, "selection", selected ? [selected] : [], scales);
    cursor = svg.append("g");
  }

  function clear() {
    at = tapped = null;
    cursor?.selectChildren().remove();
    svg.selectAll(".nearest").classed("nearest", false);
    fill(tooltip);
  }

  function show(place, line, hint) {
    clear();
    at = { place, line };
    svg.selectAll(".series, .band").classed("nearest", (each) => each === line);
    const x = scales.x(buckets[place]);
    cursor
      .append("path")
      .attr("class", "crosshair")
      .attr("d", `M${x},${scales.y.range().join("V")}`);
    for (const each of lines.filter(({ points }) => valueOf(points[place]) != null)) {
      cursor
        .append("circle")
        .attr("class", `dot ringed ${each.colour}`)
        .attr("cx", x)
        .attr("cy", scales.y(valueOf(each.points[place])))
        .attr("r", each === line ? 6 : 4);
    }
    fill(tooltip, tooltipContent(model, place, line, hint));
    placeTooltip(x);
  }

  function placeTooltip(x) {
    const { style, classList, offsetWidth } = tooltip;
    const beside = x > node.clientWidth / 2 ? x - offsetWidth - 16 : x + 16;
    style.left = `${Math.max(0, Math.min(beside, node.clientWidth - offsetWidth))}px`;
    style.translate = "";
    classList.remove("below");
    classList.toggle("below", tooltip.getBoundingClientRect().top < 0);
    const { top, bottom } = tooltip.getBoundingClientRect();
    style.translate = `0 ${Math.max(-top, Math.min(0, innerHeight - bottom))}px`;
  }

  function locate(event) {
    const [x, y] = d3.pointer(event, node);
    const distance = (mark) => Math.hypot(mark.x - x, mark.y - y);
    const reach = SPIKE_REACH[event.pointerType] ?? SPIKE_REACH.mouse;
    const spike = d3.least(scales.spikes, distance);
    if (spike && distance(spike) <= reach) return { ...spike, x, y, isSpike: true };
    const place = Math.min(d3.bisector(scales.right).left(buckets, x), buckets.length - 1);
    const line = d3.least(lines, ({ points }) =>
      Math.abs(scales.y(valueOf(points[place]) ?? 0) - y),
    );
    return { x, y, place, line };
  }

  /** A finger cannot hover, so its first tap on a point only shows the numbers. */
  function tap(now, isOnTooltip) {
    const slack = tapped?.isSpike ? SPIKE_REACH.touch : SAME_TAP_PIXELS;
    const isNear = tapped && Math.hypot(tapped.x - now.x, tapped.y - now.y) <= slack;
    const isSame = tapped?.place === now.place && tapped.line === now.line;
    if (isOnTooltip || isSame || (isNear && !now.isSpike)) {
      // The page scrolls, and the tap's click would land on whatever comes under the finger.
      node.addEventListener("touchend", (event) => event.preventDefault(), { once: true });
      return pickCurrent();
    }
    show(now.place, now.line, hints.touch);
    tapped = now;
  }

  function stepTo(wanted) {
    const place = Math.max(0, Math.min(wanted, buckets.length - 1));
    const spiking = model.spikes.filter((spike) => spike.place === place).map(({ line }) => line);
    show(place, spiking.includes(followed) ? followed : (spiking[0] ?? followed), hints.keys);
  }

  function turn(step) {
    followed = lines.at((lines.indexOf(at?.line ?? followed) + step) % lines.length);
    show(at?.place ?? buckets.length - 1, followed, hints.keys);
  }

  function dragged(now) {
    if (!pressed || Math.abs(now.x - pressed.x) < DRAG_PIXELS) return null;
    return d3.extent([pressed.place, now.place]).map((place) => buckets[place]);
  }

  function pickCurrent() {
    if (at && !isGap(at.line.points[at.place])) pick(at.line, at.place);
  }

  node.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pressed = { ...locate(event), isOnTooltip: tooltip.contains(event.target) };
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    if (!scales) return;
    const now = locate(event);
    const range = dragged(now);
    if (range) {
      clear();
      shade(cursor, "selection", [{ start: range[0].start, end: range[1].end }], scales);
    } else if (event.pointerType !== "touch") show(now.place, now.line, hints.mouse);
  });
  node.addEventListener("pointerup", (event) => {
    if (!pressed) return;
    const now = locate(event);
    const [range, { isOnTooltip }] = [dragged(now), pressed];
    pressed = null;
    if (range) return zoom(...model.daysOf(...range));
    if (event.pointerType === "touch") return tap(now, isOnTooltip);
    show(now.place, now.line, hints.mouse);
    pickCurrent();
  });
  node.addEventListener("pointercancel", () => {
    pressed = null;
    clear();
  });
  node.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && clear());
  node.addEventListener("blur", clear);
  node.addEventListener("keydown", (event) => {
    const place = at?.place ?? buckets.length;
    const act = {
      ArrowLeft: () => stepTo(place - 1),
      ArrowRight: () => stepTo(place + 1),
      Home: () => stepTo(0),
      End: () => stepTo(buckets.length),
      ArrowUp: () => turn(-1),
      ArrowDown: () => turn(1),
      Enter: pickCurrent,
      Escape: clear,
    }[event.key];
    if (!act || event.altKey || event.metaKey) return;
    act();
    event.preventDefault();
  });
  new ResizeObserver(draw).observe(node);
  return node;
}
