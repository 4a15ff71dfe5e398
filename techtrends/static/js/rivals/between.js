// The switches between the products that are compared.

import { el, table } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { flowInWords, opensFlow, switchesOf } from "../say/flows.js";
import { nothingSaid, scopeName } from "../say/scope.js";

/** The topics that some queries name, and all the flows into and out of them, each once. */
export async function switchesOfAll(queries, scope) {
  const replies = await Promise.all(queries.map((query) => switchesOf(query, scope)));
  const once = (name, keyOf) => [
    ...new Map(replies.flatMap((reply) => reply[name]).map((each) => [keyOf(each), each])).values(),
  ];
  return {
    topics: once("subjects", ({ id }) => id),
    flows: once("results", (flow) => `${flow.old} ${flow.new}`),
  };
}

export function betweenView({ topics, flows }, scope) {
  if (topics.length < 2)
    return nothingSaid("No switches.", "They need two technologies that are on the topic list.");
  const ids = topics.map(({ id }) => id);
  const among = flows.filter((flow) => ids.includes(flow.old) && ids.includes(flow.new));
  if (!among.length)
    return nothingSaid(
      "No switches.",
      `Nobody here tells of leaving one of these for another, ${scopeName(scope)}.`,
    );
  function cell(old, next) {
    const flow = among.find((each) => each.old === old.id && each.new === next.id);
    if (!flow) return el("span.quiet", old === next ? "–" : "0");
    const count = whole(flow.count);
    const mark = flow.direction === "forward" ? ".is-clear" : "";
    return el(`button.as-link${mark}`, opensFlow(flow, scope, count), count);
  }
  const clear = among.filter(({ direction }) => direction === "forward");
  return el(
    "div.halves",
    table(
      "Switches between them",
      ["From", ...topics.map(({ name }) => `To ${name}`)],
      topics.map((old) => [old.name, ...topics.map((next) => cell(old, next))]),
      d3.range(1, topics.length + 1),
    ),
    el(
      "div.verdicts",
      d3.sort(clear, ({ count }) => -count).map((flow) => el("p", flowInWords(flow))),
      el(
        "p.quiet",
        clear.length ? "For any other pair" : "For each pair",
        ", the counts are too few or too even to show a direction.",
      ),
    ),
  );
}
