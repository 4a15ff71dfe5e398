// Flows between technologies: fetching them, what they show, and the sentences behind each.

import { action } from "../chart/figure.js";
import { get, getOnce, pageOf } from "../lib/api.js";
import { dayName } from "../lib/dates.js";
import { el, facts, outLink } from "../lib/dom.js";
import { counted, listed, sourceName, whole } from "../lib/format.js";
import { RENEW, loaded } from "../lib/region.js";
import { commentItems, heardComment } from "../parts/comments.js";
import { marked } from "../parts/marks.js";
import { cursorOf } from "../parts/pager.js";
import { unmutedList } from "../parts/unmuted.js";
import { scopeName } from "./scope.js";
import { opensSheet } from "./sheet.js";

const [FLOWS_A_PAGE, SENTENCES_A_PAGE] = [200, 50];

/** The reply of /switches, with the flows of all its pages. */
export async function switchesOf({ typed }, scope) {
  const asked = { query: typed, ...scope, examples: 0, limit: FLOWS_A_PAGE };
  const first = await getOnce("/switches", asked);
  const results = [...first.results];
  for (let page = first; page.next; results.push(...page.results))
    page = await getOnce("/switches", { ...asked, cursor: cursorOf(page.next) });
  return { ...first, results };
}

const flowName = (flow) => `From ${flow.old_name} to ${flow.new_name}`;

const voices = ({ people, stories }) =>
  listed(
    [
      people && counted(people, "person", "people"),
      stories && counted(stories, "story", "stories"),
    ].filter(Boolean),
  );

/** The server tests the counts. Nothing here names a direction that it has not. */
function againstTheReverse({ reverse, direction }) {
  const verdict = {
    forward: "so clearly more go this way",
    reverse: "which is clearly more",
    unclear: "and the counts are too few or too even to show a direction",
  }[direction];
  const others = reverse ? whole(reverse) : "None";
  return `${others} went the other way, ${verdict}.`;
}

export const flowInWords = (flow) =>
  `${flowName(flow)}: ${voices(flow)}. ${againstTheReverse(flow)}`;

const titleItem = ({ post, sentence, highlights, time, discussion, source }) =>
  el(
    "li.item",
    el(
      "div",
      el("h3", el("a", { href: pageOf("post", post) }, marked(sentence, highlights))),
      facts("A post’s title", dayName(time), outLink(discussion, sourceName(source))),
    ),
  );

const sentenceItem = (said) => (said.kind === "post" ? titleItem(said) : commentItems([said]));

async function sentences(asked, signal) {
  const { results, next } = await get("/switches/sentences", asked, signal);
  const found = results.map((said) => ({ ...said, snippet: said.sentence, thread: said.post }));
  function showMore() {
    const rest = loaded(
      (inner) => sentences({ ...asked, cursor: cursorOf(next) }, inner),
      RENEW.never,
    );
    more.replaceWith(rest);
    rest.tabIndex = -1;
    rest.focus({ preventScroll: true });
  }
  const more = next && el("div.more", action("Show more", showMore));
  return [unmutedList(found, heardComment, sentenceItem), more];
}

/** The attributes of a button that lists all the sentences of a flow, and shows `label`. */
export function opensFlow(flow, scope, label) {
  const asked = { old: flow.old, new: flow.new, ...scope, limit: SENTENCES_A_PAGE };
  const about = `${voices(flow)}, ${scopeName(scope)}, newest first. ${againstTheReverse(flow)}`;
  const render = async (signal) => [el("p.quiet", about), await sentences(asked, signal)];
  const words = flowInWords(flow);
  const attributes = opensSheet(`${flow.old} to ${flow.new}`, flowName(flow), render);
  return { ...attributes, "aria-label": `${label}. ${words}`, title: words };
}
