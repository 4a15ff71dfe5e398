import { leftOutNote, senseNotes, startQueryBar } from "../explore/query-bar.js";
import { resultsView, showResultControls, startResultControls } from "../explore/results.js";
import { colourOf, planFor, readState } from "../explore/state.js";
import { startChartControls, trendView } from "../explore/trend.js";
import { byId, el, fill, goTo, setTitle } from "../lib/dom.js";
import { region } from "../lib/region.js";
import { showControlsFor } from "../lib/shelves.js";
import { watchAddress } from "../lib/url-state.js";
import { sayPanel } from "../say/panel.js";
import { scopeOf } from "../say/scope.js";

const LONGEST_NAME = 4;

/** A question is no subject, and its answers should come right below the chart. */
const subjectsOf = (state, { queries }) =>
  queries
    .map((query, place) => ({ ...query, label: query.typed, colour: colourOf(state, place) }))
    .filter(({ typed, query }) => query.includes(":") || typed.split(/\s+/).length <= LONGEST_NAME);

/** On a phone, what people say puts a long way between the chart and the list. */
function linkToResults() {
  const onclick = () => goTo(byId("posts"), byId("posts-heading"));
  return el("button.as-link.narrow-only", { type: "button", onclick }, "Skip to the results");
}

export function explorePage() {
  const showQueries = startQueryBar();
  const [loadTrend, loadResults] = [region(byId("trend")), region(byId("results"))];
  const say = sayPanel({ room: "brief", wayPast: linkToResults() });
  byId("posts").before(say.node);
  startChartControls();
  startResultControls();

  watchAddress((parameters) => {
    const state = readState(parameters);
    const isBlank = !state.queries.length;
    setTitle(state.queries.join(" vs ") || "Explore");
    showQueries(state);
    showControlsFor(state.shelf);
    showResultControls(state);
    byId("start").hidden = !isBlank;
    byId("explorer").hidden = isBlank;
    loadTrend(async (signal) => {
      if (isBlank) return fill(byId("senses"));
      const plan = await planFor(state, signal);
      fill(byId("senses"), leftOutNote(state), senseNotes(state, plan.queries));
      const chart = await trendView(state, plan, signal);
      // Only now, so that the chart has the server to itself.
      say.show(subjectsOf(state, plan), scopeOf(state, plan));
      return chart;
    });
    loadResults(
      async (signal) => !isBlank && resultsView(state, await planFor(state, signal), signal),
    );
  });
}
