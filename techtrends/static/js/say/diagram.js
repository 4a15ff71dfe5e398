// The flows into and out of one technology, as bands. Each band ends at a button, and the two
// lists of buttons say in words all that the picture does.

import { el } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { opensFlow } from "./flows.js";

// The drawing is stretched over its lists: across in per cent, and down in rows.
const [WIDTH, MIDDLE, HALF_NODE] = [100, 50, 2];
const THICKEST = 0.85;
// Below this count no band is at its thickest, so that one remark does not look like a crowd.
const A_CROWD = 8;
// At most these rows are shown first, and the node stays beside them however long the lists get.
export const TOP_ROWS = 6;

const outline = d3
  .area()
  .curve(d3.curveBumpX)
  .x(({ x }) => x)
  .y0(({ y, size }) => y - size / 2)
  .y1(({ y, size }) => y + size / 2);

/** Each side's bands, which leave their rows and meet the node in one stack. */
function layOut(sides) {
  const most = Math.max(A_CROWD, ...sides.flat().map(({ count }) => count));
  const sizeOf = ({ count }) => (THICKEST * count) / most;
  const rows = d3.max(sides, (flows) => flows.length);
  const height = d3.max(sides, (flows) => d3.sum(flows, sizeOf));
  const centre = Math.max(Math.min(rows, TOP_ROWS), height) / 2;
  const bands = sides.flatMap((flows, side) => {
    const [edge, node] = side ? [WIDTH, MIDDLE + HALF_NODE] : [0, MIDDLE - HALF_NODE];
    let reached = centre - d3.sum(flows, sizeOf) / 2;
    return flows.map((flow, row) => {
      const size = sizeOf(flow);
      reached += size;
      const ends = [
        { x: edge, y: row + 0.5, size },
        { x: node, y: reached - size / 2, size },
      ];
      return { flow, side, path: outline(ends) };
    });
  });
  return { rows, bands, top: centre - height / 2, height };
}

function draw(sides, buttons) {
  const { rows, bands, top, height } = layOut(sides);
  const svg = d3
    .create("svg")
    .attr("viewBox", [0, 0, WIDTH, rows])
    .attr("preserveAspectRatio", "none")
    .attr("aria-hidden", true);
  for (const { flow, side, path } of bands) {
    const button = buttons.get(flow);
    const band = svg
      .append("path")
      .attr("class", side ? "leaving" : "arriving")
      .classed("is-clear", flow.direction === "forward")
      .attr("d", path)
      .on("click", () => {
        // The focus returns there when the sentences are closed.
        button.focus({ preventScroll: true });
        button.click();
      });
    band.append("title").text(button.title);
    const pair = d3.selectAll([band.node(), button]);
    pair.on("pointerenter focus", () => pair.classed("is-lit", true));
    pair.on("pointerleave blur", () => pair.classed("is-lit", false));
  }
  svg
    .append("rect")
    .attr("x", MIDDLE - HALF_NODE)
    .attr("width", 2 * HALF_NODE)
    .attr("y", top)
    .attr("height", height);
  return svg.node();
}

/** `arriving` and `leaving` are flows of /switches, the largest first. */
export function flowDiagram(name, arriving, leaving, scope) {
  function button(flow, other) {
    const count = whole(flow.count);
    const attributes = opensFlow(flow, scope, `${other} ${count}`);
    return [flow, el("button", attributes, el("span", other), " ", el("b", count))];
  }
  const buttons = new Map([
    ...arriving.map((flow) => button(flow, flow.old_name)),
    ...leaving.map((flow) => button(flow, flow.new_name)),
  ]);
  const list = (className, label, flows) =>
    el(
      `ol.${className}`,
      { "aria-label": label },
      flows.map((flow) => el("li", buttons.get(flow))),
      !flows.length && el("li.quiet", "None found"),
    );
  const heading = (tag, text) => el(tag, { "aria-hidden": true }, text);
  return el(
    "div.flows",
    heading("span", "Came from"),
    heading("strong", name),
    heading("span", "Left for"),
    list("arriving", `Came to ${name}`, arriving),
    el("div", draw([arriving, leaving], buttons)),
    list("leaving", `Left ${name}`, leaving),
  );
}
