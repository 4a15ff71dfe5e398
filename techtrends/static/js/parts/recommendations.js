// "Similar" and "also viewed", side by side.

import { report } from "../lib/activity.js";
import { get } from "../lib/api.js";
import { el, panel } from "../lib/dom.js";
import { reader } from "../lib/reader.js";
import { empty, loaded } from "../lib/region.js";
import { compactItem, unmutedList } from "./posts.js";

const SHOWN = 6;
// Only what readers really viewed together may pass as "also viewed".
const FILLERS = {
  history: "Because of what you read",
  content: "Too few readers yet, so these are similar in content",
  popular: "Popular now",
};

/** A browsemap's list under the reason for each part; `item(entry, attributes)` may be async. */
export async function alsoViewed(name, key, { history, shownBeside, item }, signal) {
  const earlier = history.filter((other) => other !== key);
  const reply = await get(`/browsemaps/${name}`, { key, history: earlier, limit: 2 * SHOWN }, signal);
  const found = reply.results
    .filter((entry) => entry.basis === "activity" || !shownBeside.includes(entry.key))
    .slice(0, SHOWN);
  if (!found.length) return empty("Nothing yet", "This list fills as people read the site.");
  const attributes = reply.variant ? { onclick: () => report("browsemap", name, "click") } : {};
  if (reply.variant) report("browsemap", name, "view");
  const part = async ([basis, entries]) => [
    basis in FILLERS && el("p.basis", FILLERS[basis]),
    el("ul.items", await Promise.all(entries.map((entry) => item(entry, attributes)))),
  ];
  return Promise.all(d3.groups(found, (entry) => entry.basis).map(part));
}

export async function similarPosts(id, story, signal) {
  const { results } = await get("/search", { id, group: "story", limit: SHOWN + 1, facets: false }, signal);
  return results.filter((post) => !story || post.story !== story).slice(0, SHOWN);
}

export const similarList = (posts) =>
  posts.length ? unmutedList(posts, compactItem) : empty("No similar posts");

export function postRecommendations(id, story) {
  let similar;
  const similarPanel = loaded(async (signal) => similarList(await (similar = similarPosts(id, story, signal))));
  const viewedPanel = loaded(async (signal) => {
    const shownBeside = (await similar.catch(() => [])).map((post) => String(post.id));
    const item = async ({ key }, attributes) => compactItem(await get(`/documents/${key}`, {}, signal), attributes);
    return alsoViewed("posts", String(id), { history: reader.viewedPosts.all(), shownBeside, item }, signal);
  });
  return el("div.halves", panel("Similar posts", similarPanel), panel("Also viewed", viewedPanel));
}
