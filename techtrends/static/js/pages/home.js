import { address, get } from "../lib/api.js";
import { ago, dayName } from "../lib/dates.js";
import { byId, el, fill, panel, withCode } from "../lib/dom.js";
import { counted, listed, percent, sourceName } from "../lib/format.js";
import { isMuted } from "../lib/reader.js";
import { empty, region } from "../lib/region.js";
import { unmutedList } from "../parts/posts.js";
import { storyItem } from "../parts/stories.js";
import { termItem } from "../parts/terms.js";

const SHOWN = 6;
const POLL_MS = 3000;

const historyOf = (status) => status.sources.find((source) => source.enabled && source.history)?.history;

function freshness(status) {
  const { posts, newest_post } = status.snapshot;
  const sources = status.holdings.map(({ source }) => sourceName(source));
  const history = historyOf(status);
  const isLoading = history?.done > 0 && history.done < 0.99;
  return el(
    status.ok ? "a.state.ok" : "a.state.failing",
    { href: address("/explore/status") },
    `${counted(posts, "post")} from ${sources.length > 3 ? counted(sources.length, "source") : listed(sources)}`,
    ` · newest ${ago(newest_post)}`,
    isLoading && ` · ${percent(history.done)} of history loaded`,
    !status.ok && ` · ${counted(status.problems.length, "problem")}`,
  );
}

function progress(status) {
  const history = historyOf(status);
  return panel(
    status.posts ? "Getting ready" : "No posts yet",
    status.notice && el("p", withCode(status.notice)),
    el("p", `${counted(status.posts, "post")} stored so far. This page fills by itself once they are published.`),
    history?.done > 0 &&
      el("label.field", `Hacker News back to ${dayName(history.target)}: ${percent(history.done)}`, el("progress", { value: history.done })),
    status.problems.map((problem) => el("p.state.failing", withCode(problem))),
  );
}

async function rising(signal) {
  const ask = (kind) => get("/topics", { kind, limit: 2 * SHOWN }, signal);
  const risen = await ask("rising");
  const reply = risen.results.length ? risen : await ask("popular");
  const terms = reply.results.filter(({ term }) => !isMuted({ title: term })).slice(0, SHOWN);
  if (!terms.length) return empty("Nothing stands out this week", risen.note);
  return [
    reply !== risen && el("p.basis", "Nothing is rising, so these are the most popular terms"),
    el("ul.items", terms.map((term) => termItem(term, reply))),
  ];
}

async function stories(signal) {
  const { results } = await get("/stories", { limit: 2 * SHOWN }, signal);
  return results.length ? unmutedList(results, storyItem, SHOWN) : empty("No stories this week");
}

export function homePage() {
  const [loadProgress, loadRising, loadStories] = ["progress", "rising", "stories"].map((id) => region(byId(id)));
  const loadOverview = () => [loadRising(rising), loadStories(stories)];

  async function check(signal) {
    const status = await get("/status", {}, signal);
    const isReady = status.snapshot?.posts > 0;
    if (isReady && byId("overview").hidden) loadOverview();
    byId("overview").hidden = !isReady;
    fill(byId("freshness"), isReady && freshness(status));
    if (!isReady) setTimeout(() => loadProgress(check), POLL_MS);
    return !isReady && progress(status);
  }

  loadProgress(check);
  loadOverview();
}
