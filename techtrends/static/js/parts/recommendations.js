// "Similar" and "also viewed", side by side.

import { report } from "../lib/activity.js";
import { get, getOnce } from "../lib/api.js";
import { el, panel, withCode } from "../lib/dom.js";
import { reader } from "../lib/reader.js";
import { RENEW, empty, loaded } from "../lib/region.js";
import { compactItem } from "./posts.js";
import { heardAlone, heardOf, heardPost, mutedNote, obeyingMutes, unmutedList } from "./unmuted.js";

const SHOWN = 6;
// Only what readers really viewed together may pass as "also viewed".
const FILLERS = {
  history: "Because of what you read",
  content: "Similar in content",
  popular: "Popular now",
};

async function whyNoLists(name) {
  const status = await getOnce("/status").catch(() => null);
  const missing = status?.activity?.maps.find((map) => map.name === name)?.missing;
  return missing && withCode(missing);
}

/**
 * A browsemap's list under the reason for each part; `hear(entry, signal)` resolves to what
 * `item(entry, attributes)` shows, or to null. Filler leaves out the keys and titles in `shownBeside`.
 */
async function browsemap(name, key, { history, shownBeside, item, hear = (entry) => entry }, signal) {
  const earlier = history.filter((other) => other !== key);
  const reply = await get(
    `/browsemaps/${name}`,
    { key, history: earlier, limit: 3 * SHOWN },
    signal,
  );
  const beside = await shownBeside;
  const isBeside = ({ key, title }) => beside.includes(key) || beside.includes(title);
  const entries = reply.results.filter((entry) => entry.basis === "activity" || !isBeside(entry));
  const attributes = reply.variant ? { onclick: () => report("browsemap", name, "click") } : {};
  if (reply.variant && entries.length) report("browsemap", name, "view");
  return obeyingMutes(async (inner) => {
    const found = [];
    let tried = 0;
    while (found.length < SHOWN && tried < entries.length) {
      const next = entries.slice(tried, tried + SHOWN - found.length);
      found.push(...(await heardOf(next, hear, inner)));
      tried += next.length;
    }
    const list = await inParts(name, found, (entry) => item(entry, attributes));
    return [list, mutedNote(tried - found.length)];
  });
}

async function inParts(name, found, item) {
  const isViewed = !found.length || found[0].basis === "activity";
  const heading = el("header", el("h2", isViewed ? "Also viewed" : "More to explore"));
  const missing = found[0]?.basis !== "activity" && (await whyNoLists(name));
  if (!found.length)
    return [heading, empty("Nothing yet", missing || "This list fills as people read the site.")];
  const part = ([basis, entries]) => [
    basis in FILLERS && el("p.basis", FILLERS[basis]),
    el("ul.items", entries.map(item)),
  ];
  return [
    heading,
    d3.groups(found, (entry) => entry.basis).map(part),
    missing &&
      el("details.quiet.mt-2", el("summary", "Why there is no “Also viewed” yet"), missing),
  ];
}

export const alsoViewed = (name, key, options) =>
  el(
    "section.panel",
    loaded((signal) => browsemap(name, key, options, signal), RENEW.never),
  );

/** Without the stories of `shown`, the posts that the page already has. */
export async function similarPosts(id, shown, signal) {
  const { results } = await get(
    "/search",
    { id, group: "story", limit: 2 * SHOWN, facets: false },
    signal,
  );
  const isShown = (post) =>
    shown.some((other) => other.id === post.id || (post.story && other.story === post.story));
  return results.filter((post) => !isShown(post)).slice(0, SHOWN);
}

export const similarList = (posts) =>
  posts.length ? unmutedList(posts, heardPost, compactItem) : empty("No similar posts");

export function postRecommendations(id, shown) {
  let similar;
  const similarPanel = loaded(async (signal) =>
    similarList(await (similar = similarPosts(id, shown, signal))),
  );
  const viewed = alsoViewed("posts", String(id), {
    history: reader.viewedPosts.all(),
    shownBeside: similar
      .catch(() => [])
      .then((posts) => [...shown, ...posts].flatMap((post) => [String(post.id), post.title])),
    hear: async ({ key, basis }) => heardAlone({ ...(await getOnce(`/documents/${key}`)), basis }),
    item: compactItem,
  });
  return el("div.halves", panel("Similar posts", similarPanel), viewed);
}
