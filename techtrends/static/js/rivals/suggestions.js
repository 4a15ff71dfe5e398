// Rivals to add: those that people most often come from or leave for.

import { withQueries } from "../explore/query-bar.js";
import { getOnce } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { listed, whole } from "../lib/format.js";
import { stateLink } from "../lib/url-state.js";

const [A_FULL_FIELD, MOST_SUGGESTED] = [4, 6];

function likeliest({ topics, flows }) {
  const [{ id: own }, ids] = [topics[0], topics.map(({ id }) => id)];
  const ends = flows.flatMap(({ count, ...flow }) => [
    ...(flow.new === own ? [{ id: flow.old, name: flow.old_name, count }] : []),
    ...(flow.old === own ? [{ id: flow.new, name: flow.new_name, count }] : []),
  ]);
  const rivals = d3
    .groups(ends, ({ id }) => id)
    .map(([, both]) => ({ ...both[0], count: d3.sum(both, ({ count }) => count) }))
    .filter(({ id }) => !ids.includes(id));
  return d3.sort(rivals, ({ count }) => -count).slice(0, MOST_SUGGESTED);
}

/** A name is the kinder query, wherever it is read as its topic. */
async function withTheirQueries(rivals) {
  const { queries } = await getOnce("/interpret", { query: rivals.map(({ name }) => name) });
  return rivals.map((rival) => {
    const field = `topic:${rival.id}`;
    return { ...rival, query: queries.find(({ query }) => query === field)?.typed ?? field };
  });
}

export const hasRoom = (typed) => typed.length < A_FULL_FIELD;

export async function suggestionsView(typed, switches) {
  const found = switches.topics.length ? likeliest(switches) : [];
  if (!found.length)
    return (
      typed.length === 1 && el("p.quiet", "No switch suggests a rival. Add one in the box above.")
    );
  const rivals = await withTheirQueries(found);
  const adding = (some) => ({
    ...stateLink(withQueries([...typed, ...some.map(({ query }) => query)])),
    "data-focus": "suggestion",
  });
  const enough = rivals.slice(0, A_FULL_FIELD - typed.length);
  const pill = (rival) =>
    el("li", el("a.pill", adding([rival]), `+ ${rival.name} `, el("small", whole(rival.count))));
  return el(
    "div.toolbar.suggested",
    enough.length > 1 &&
      el(
        "a.btn.btn-primary",
        adding(enough),
        `Compare with ${listed(enough.map(({ name }) => name))}`,
      ),
    el("span.quiet", `Switches to and from ${switches.topics[0].name}:`),
    el("ul.pills", { "aria-label": "Suggested rivals" }, rivals.map(pill)),
  );
}
