import { leftOutNote, senseNotes, startQueryBar } from "../explore/query-bar.js";
import { resultsView, showResultControls, startResultControls } from "../explore/results.js";
import { planFor, readState } from "../explore/state.js";
import { startChartControls, trendView } from "../explore/trend.js";
import { byId, fill, setTitle } from "../lib/dom.js";
import { region } from "../lib/region.js";
import { showControlsFor } from "../lib/shelves.js";
import { watchAddress } from "../lib/url-state.js";

export function explorePage() {
  const showQueries = startQueryBar();
  const [loadTrend, loadResults] = [region(byId("trend")), region(byId("results"))];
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
      return trendView(state, plan, signal);
    });
    loadResults(
      async (signal) => !isBlank && resultsView(state, await planFor(state, signal), signal),
    );
  });
}
