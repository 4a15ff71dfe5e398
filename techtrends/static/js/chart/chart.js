// The chart on a page: it fits its width, and answers to pointer, touch and keyboard.

import { el, fill } from "../lib/dom.js";
import { isGap } from "./model.js";
import { tooltipContent } from "./numbers.js";
import { drawPlot, shade } from "./plot.js";

const DRAG_PIXELS = 12;
const HINTS = {
  mouse: "Click to list these posts; drag to zoom.",
  touch: "Tap again to list these posts.",
  keys: "Enter lists these posts; up and down change line.",
};

/**
 * `pick(line, first, last)` is called with the places of buckets, and `zoom(from, to)` for a dragged range.
 * `selected` is a { start, end } to shade.
 */
export function interactiveChart(model, { pick, zoom, selected }) {
  const { lines, buckets, valueOf } = model;
  const tooltip = el("div.chart-tip", { role: "status" });
  const svg = d3.create("svg").attr("class", "plot").attr("aria-hidden", true);
  const node = el(
    "div.chart",
    {
      tabindex: 0,
      role: "application",
      "aria-label": `Chart. ${model.measure.title}. Arrow keys read the numbers; the Table button shows them all.`,
      "data-focus": "chart",
    },
    svg.node(),
    tooltip,
  );
  let scales, cursor, pressed;
  let at = null;

  function draw() {
    if (!node.clientWidth) return;
    svg.attr("viewBox", [0, 0, node.clientWidth, node.clientHeight]).selectChildren().remove();
    const behind = svg.append("g");
    scales = drawPlot(svg.append("g"), model, node.clientWidth, node.clientHeight);
    shade(behind, "selection", selected ? [selected] : [], scales);
    cursor = svg.append("g");
  }

  function clear() {
    at = null;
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
    const beside = x > node.clientWidth / 2 ? x - tooltip.offsetWidth - 16 : x + 16;
    tooltip.style.left = `${Math.max(0, Math.min(beside, node.clientWidth - tooltip.offsetWidth))}px`;
  }

  function locate(event) {
    const [x, y] = d3.pointer(event, node);
    const place = Math.min(d3.bisector(scales.right).left(buckets, x), buckets.length - 1);
    const line = d3.least(lines, ({ points }) =>
      Math.abs(scales.y(valueOf(points[place]) ?? 0) - y),
    );
    return { x, place, line };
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
    pressed = locate(event);
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    if (!scales) return;
    const now = locate(event);
    const range = dragged(now);
    if (range) {
      clear();
      shade(cursor, "selection", [{ start: range[0].start, end: range[1].end }], scales);
    } else if (event.pointerType !== "touch") show(now.place, now.line, HINTS.mouse);
  });
  node.addEventListener("pointerup", (event) => {
    if (!pressed) return;
    const now = locate(event);
    const range = dragged(now);
    pressed = null;
    if (range) return zoom(...model.daysOf(...range));
    // A finger cannot hover, so its first tap only shows the numbers.
    const isTouch = event.pointerType === "touch";
    const isSecondTap = at && Math.abs(scales.x(buckets[at.place]) - now.x) < DRAG_PIXELS + 4;
    if (!(isTouch && isSecondTap)) show(now.place, now.line, isTouch ? HINTS.touch : HINTS.mouse);
    if (!isTouch || isSecondTap) pickCurrent();
  });
  node.addEventListener("pointercancel", () => {
    pressed = null;
    clear();
  });
  node.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && clear());
  node.addEventListener("blur", clear);
  node.addEventListener("keydown", (event) => {
    const last = buckets.length - 1;
    const { place, line } = at ?? { place: last + 1, line: lines[0] };
    const turned = (step) => lines.at((lines.indexOf(line) + step) % lines.length);
    const move = {
      ArrowLeft: [place - 1, line],
      ArrowRight: [place + 1, line],
      Home: [0, line],
      End: [last, line],
      ArrowUp: [place, turned(-1)],
      ArrowDown: [place, turned(1)],
    }[event.key];
    if (event.altKey || event.metaKey) return;
    if (move) show(Math.max(0, Math.min(move[0], last)), move[1], HINTS.keys);
    else if (event.key === "Enter") pickCurrent();
    else if (event.key === "Escape") clear();
    else return;
    event.preventDefault();
  });
  new ResizeObserver(draw).observe(node);
  return node;
}
