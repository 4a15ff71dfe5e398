// What people say about a subject: its switches, praise and complaints.

import { address, getOnce } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";
import { loadedInView } from "../lib/in-view.js";
import { parameters, stateLink } from "../lib/url-state.js";
import { TOP_ROWS } from "./diagram.js";
import { opinionsView } from "./opinions.js";
import { scopeName } from "./scope.js";
import { switchesView } from "./switches.js";

// How many sentences each side quotes at first, and how many bands it draws.
const ROOM = { full: { quoted: 3, rows: TOP_ROWS }, brief: { quoted: 1, rows: 4 } };

/** A subject is a query of the explorer's plan, with a `label`. */
export function saidOf(subject, scope, room = "full") {
  const part = (className, view) => {
    const render = async () => view(subject, scope, await getOnce("/status"), ROOM[room]);
    // Sentences that the address names are shown wherever their number is.
    return loadedInView(el(`div.${className}`), render, parameters().has("sentences"));
  };
  return el(
    `div.said.${room}`,
    part("of-switches", switchesView),
    part("of-opinions", opinionsView),
  );
}

function tabs(subjects, chosen) {
  const page = parameters().getAll("page");
  const tab = (subject) => {
    const link = {
      ...stateLink({ about: subject.typed, page }),
      "aria-current": subject === chosen || null,
      "data-focus": subject.typed,
    };
    return el(`a.keyed${subject.colour}`, link, subject.label);
  };
  return subjects.length > 1 && el("nav.tabs", { "aria-label": "Talk about" }, subjects.map(tab));
}

/** Returns the panel's `node`, and `show(subjects, scope)`. It quotes on one subject at a time. */
export function sayPanel({ room, wayPast } = {}) {
  const [header, body] = [el("header"), el("div")];
  const node = el(
    "section.panel.say",
    { "aria-labelledby": "say-heading", hidden: "" },
    header,
    body,
  );
  let shown;

  function show(subjects, scope) {
    node.hidden = !subjects.length;
    if (node.hidden) return;
    const now = parameters();
    const chosen = subjects.find(({ typed }) => typed === now.get("about")) ?? subjects[0];
    const dates = Object.fromEntries(["range", "from", "to"].map((name) => [name, now.get(name)]));
    const rivals = address("/explore/rivals", {
      query: subjects.map(({ typed }) => typed),
      ...dates,
    });
    fill(
      header,
      el("h2", { id: "say-heading" }, "What people say"),
      el("span.quiet.me-auto", scopeName(scope)),
      el(
        "a",
        { href: rivals },
        subjects.length > 1 ? "Compare them as rivals" : "Compare with rivals",
      ),
      wayPast,
      tabs(subjects, chosen),
    );
    const key = JSON.stringify([chosen.typed, chosen.isLiteral, scope]);
    if (key !== shown) fill(body, saidOf(chosen, scope, room));
    shown = key;
  }

  return { node, show };
}
