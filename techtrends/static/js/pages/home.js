import { address, get, getOnce } from "../lib/api.js";
import { ago, dayName, rangeName } from "../lib/dates.js";
import { byId, el, fill, panel, withCode } from "../lib/dom.js";
import { counted, listed, percent, sourceName } from "../lib/format.js";
import { isMuted } from "../lib/mutes.js";
import { RENEW, empty, region } from "../lib/region.js";
import { historyOf, isLoadingHistory, published } from "../lib/site.js";
import { storyItem } from "../parts/stories.js";
import { termItem } from "../parts/terms.js";
import { heardStory, unmutedList } from "../parts/unmuted.js";

const SHOWN = 6;

function freshness(status) {
  const { posts, comments, newest_post } = status.snapshot;
  const sources = status.holdings.map(({ source }) => sourceName(source));
  return el(
    status.ok ? "a.state.ok" : "a.state.failing",
    { href: address("/explore/status"), "data-focus": "status" },
    counted(posts, "post"),
    comments > 0 && ` and ${counted(comments, "comment")}`,
    ` from ${sources.length > 3 ? counted(sources.length, "source") : listed(sources)}`,
    ` · newest ${ago(newest_post)}`,
    isLoadingHistory(status) && ` · ${percent(historyOf(status).done)} of history loaded`,
    !status.ok && ` · ${counted(status.problems.length, "problem")}`,
  );
}

function progress(status) {
  const history = historyOf(status);
  return panel(
    status.posts === 0 ? "No posts yet" : "Getting ready",
    status.notice && el("p", withCode(status.notice)),
    status.posts != null &&
      el(
        "p",
        `${counted(status.posts, "post")} stored so far. This page fills by itself once they are published.`,
      ),
    history?.done > 0 &&
      el(
        "label.field",
        `Hacker News back to ${dayName(history.target)}: ${percent(history.done)}`,
        el("progress", { value: history.done }),
      ),
    status.problems.map((problem) => el("p.state.failing", withCode(problem))),
  );
}

/** Where few terms rise beyond chance, the list is filled by count. */
async function rising(signal) {
  const ask = (kind) => get("/topics", { limit: 2 * SHOWN, kind }, signal);
  const risen = await ask("rising");
  // The newest days of data may be long past, so each part names them.
  const tiers = [
    ["", () => risen],
    ["Not rising, but popular in ", () => ask("popular")],
  ];
  const [shown, parts] = [new Set(), []];
  for (const [label, replyOf] of risen.total ? tiers : []) {
    if (shown.size === SHOWN) break;
    const reply = await replyOf();
    const terms = reply.results
      .filter(({ term }) => !shown.has(term) && !isMuted({ title: term }))
      .slice(0, SHOWN - shown.size);
    for (const { term } of terms) shown.add(term);
    if (terms.length)
      parts.push(
        el("p.basis", label + rangeName(reply.from, reply.to)),
        el(
          "ul.items",
          terms.map((term) => termItem(term, reply)),
        ),
      );
  }
  return parts.length
    ? parts
    : empty("Nothing stands out this week", risen.note && withCode(risen.note));
}

async function stories(signal) {
  const asked = { group: "saga", limit: 2 * SHOWN };
  const { results, from, to } = await get("/stories", asked, signal);
  if (!results.length) return empty("No stories this week");
  return [el("p.basis", rangeName(from, to)), unmutedList(results, heardStory, storyItem, SHOWN)];
}

async function readiness() {
  const status = await getOnce("/status");
  const isReady = published(status) > 0;
  byId("overview").hidden = !isReady;
  fill(byId("freshness"), isReady && freshness(status));
  return !isReady && progress(status);
}

export function homePage() {
  region(byId("progress"), RENEW.always)(readiness);
  region(byId("rising"), RENEW.onPublish)(rising);
  region(byId("stories"), RENEW.onPublish)(stories);
}
