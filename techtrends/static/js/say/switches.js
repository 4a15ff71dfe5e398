// Who says that they came to a technology or left it: the diagram, and what it does not show.

import { address } from "../lib/api.js";
import { el, fill, withCode } from "../lib/dom.js";
import { counted, whole } from "../lib/format.js";
import { published } from "../lib/site.js";
import { flowDiagram } from "./diagram.js";
import { opensFlow, switchesOf } from "./flows.js";
import { nothingSaid, scopeName } from "./scope.js";

const VERDICTS = {
  forward: "Clearly more come.",
  reverse: "Clearly more leave.",
  unclear: "That is too few or too even to show a direction.",
};

function key(flows) {
  const isSomeClear = flows.some(({ direction }) => direction === "forward");
  return [
    "A band counts people and stories, and opens to their sentences. ",
    isSomeClear && "A solid band is clearly larger than the way back. ",
    el("a", { href: `${address("/about")}#say` }, "This is no measure of use."),
  ];
}

function subjectFlows({ id, name, arrived, left, direction }, flows, scope, rows) {
  const sides = ["new", "old"].map((end) => flows.filter((flow) => flow[end] === id));
  const all = sides.flat();
  if (!all.length)
    return nothingSaid(
      "No switches.",
      `Nobody here tells of coming to ${name} or of leaving it, ${scopeName(scope)}.`,
    );
  const [diagram, hidden] = [el("div"), sides.flatMap((side) => side.slice(rows))];
  let isWhole = false;
  const toggle = el("button.as-link", { type: "button", onclick: () => show(!isWhole) });
  function show(wanted) {
    isWhole = wanted;
    const shown = sides.map((side) => (isWhole ? side : side.slice(0, rows)));
    fill(diagram, flowDiagram(name, ...shown, scope));
    toggle.textContent = isWhole
      ? "Show only the largest"
      : `Show all ${counted(all.length, "flow")}`;
  }
  show(false);
  // The address may name the sentences of one of these.
  for (const flow of hidden) opensFlow(flow, scope);
  const counts = `${counted(arrived, "tells", "tell")} of coming to ${name}, and ${whole(left)} of leaving it.`;
  return el(
    "div.switches",
    el("header", el("h3", "Switches"), hidden.length > 0 && toggle),
    el("p.quiet", `${counts} ${VERDICTS[direction]}`),
    diagram,
    el("p.quiet", key(all)),
  );
}

export async function switchesView(subject, scope, status, { rows }) {
  const { subjects, results, notices } = await switchesOf(subject, scope);
  if (!subjects.length)
    return nothingSaid(
      "No switches.",
      "They are found between the technologies on this site’s list of topics, ",
      `and “${subject.label}” is not on it.`,
    );
  const onlyTitles = "No comments are held, so only titles were read for switches.";
  const remarks = published(status, "comments") ? notices : [...notices, onlyTitles];
  return [
    subjects.map((each) => subjectFlows(each, results, scope, rows)),
    remarks.map((remark) => el("p.quiet", withCode(remark))),
  ];
}
