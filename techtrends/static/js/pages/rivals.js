import { leftOutNote, senseNotes, startQueryBar } from "../explore/query-bar.js";
import { colourOf, planFor, readState } from "../explore/state.js";
import { talkView } from "../hiring/talk.js";
import { getOnce } from "../lib/api.js";
import { byId, el, fill, setTitle } from "../lib/dom.js";
import { region } from "../lib/region.js";
import { SHELVES } from "../lib/shelves.js";
import { published } from "../lib/site.js";
import { DATES_ALONG_WITH, bindForm, showInForm, watchAddress } from "../lib/url-state.js";
import { betweenView, switchesOfAll } from "../rivals/between.js";
import { hasRoom, suggestionsView } from "../rivals/suggestions.js";
import { saidOf } from "../say/panel.js";
import { scopeName, scopeOf } from "../say/scope.js";

const KEPT = ["query", "literal", "range", "from", "to"];

/** The explorer's state, but for its settings of one chart. */
function stateOf(parameters) {
  const kept = [...parameters].filter(([name]) => KEPT.includes(name));
  return { ...readState(new URLSearchParams(kept)), sources: ["all"] };
}

/** The dates are those of the posts, or of the comments where only they are held. */
async function datedPlan(state, signal) {
  const status = await getOnce("/status");
  const place = !published(status) && published(status, "comments") ? "comments" : "title";
  return planFor({ ...state, in: place, shelf: SHELVES[place] }, signal);
}

function productPanel(state, query, place, scope) {
  const heading = el(`h2.keyed${colourOf(state, place)}`, `What people say of ${query.typed}`);
  return el(
    "section.panel.say",
    el("header", heading, el("span.quiet", scopeName(scope))),
    saidOf({ ...query, label: query.typed }, scope),
  );
}

// Each part's id, and its view of the state, the plan and the scope.
const PARTS = {
  suggestions: async ({ queries: typed }, { queries }, scope) =>
    hasRoom(typed) && suggestionsView(typed, await switchesOfAll(queries, scope)),
  between: async (_, { queries }, scope) =>
    queries.length > 1 && betweenView(await switchesOfAll(queries, scope), scope),
  products: (state, { queries }, scope) =>
    queries.map((query, place) => productPanel(state, query, place, scope)),
};

export function rivalsPage() {
  const showQueries = startQueryBar();
  const forms = [...byId("rivals").querySelectorAll("form")];
  const loadTalk = region(byId("talk"));
  const parts = Object.entries(PARTS).map(([id, view]) => [region(byId(id)), view]);
  let shown;
  for (const form of forms) bindForm(form, ({ name }) => DATES_ALONG_WITH[name]);

  watchAddress((parameters) => {
    const state = stateOf(parameters);
    const isBlank = !state.queries.length;
    setTitle(isBlank ? "Rivals" : `Rivals: ${state.queries.join(" vs ")}`);
    showQueries(state);
    byId("start").hidden = !isBlank;
    byId("rivals").hidden = isBlank;
    byId("between-them").hidden = state.queries.length < 2;
    loadTalk(async (signal) => {
      if (isBlank) return fill(byId("senses"));
      const plan = await datedPlan(state, signal);
      fill(byId("senses"), leftOutNote(state), senseNotes(state, plan.queries));
      const talk = parameters.get("talk") === "comments" ? "comments" : plan.request.in;
      for (const form of forms) showInForm(form, { ...plan.request, range: plan.range, talk });
      return talkView({ ...plan, controls: { talk } });
    });
    if (JSON.stringify(state) === shown) return;
    shown = JSON.stringify(state);
    for (const [load, view] of parts)
      load(async (signal) => {
        if (isBlank) return null;
        const plan = await datedPlan(state, signal);
        return view(state, plan, scopeOf(state, plan));
      });
  });
}
