// Lists without what the reader has muted. A story goes only when all its posts do.

import { address, get } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { isMuted, watchMutes } from "../lib/mutes.js";
import { RENEW, region } from "../lib/region.js";

/** An event's report also shows a sentence. */
export const isHeard = (post) => !isMuted(post) && !isMuted({ title: post.sentence });

const busiest = (posts) => d3.greatest(posts, (post) => post.popularity ?? post.votes ?? 0);

/** The unmuted posts of a story or saga. It may have been removed since it was listed. */
async function heardIn(path, signal) {
  try {
    const { posts, stories } = await get(path, {}, signal);
    return (posts ?? stories.flatMap((story) => story.posts)).filter(isHeard);
  } catch (error) {
    if (error.status === 404) return [];
    throw error;
  }
}

/** A story, under the headline of another of its `posts` if its own is muted. Or else null. */
export function headed(story, posts) {
  if (isHeard(story)) return story;
  const best = busiest(posts.filter(isHeard));
  return best ? { ...story, title: best.title, url: best.url, post: best.id } : null;
}

// Each of these resolves to an entry as the reader may see it, or to null.

export const heardAlone = (entry) => (isHeard(entry) ? entry : null);

export async function heardStory(story, signal) {
  if (isHeard(story) || story.size === 1) return heardAlone(story);
  const path = story.story_count > 1 ? `/sagas/${story.saga}` : `/stories/${story.id}`;
  return headed(story, await heardIn(path, signal));
}

/** The next of a result's other discussions stands in for it. */
export async function heardPost(post, signal) {
  const { story, story_size } = post;
  const unlisted = story_size ? story_size - 1 - post.others.length : 0;
  let others = post.others.filter(isHeard);
  if (isHeard(post)) return { ...post, others, unlisted };
  if (!others.length && unlisted > 0) others = await heardIn(`/stories/${story}`, signal);
  if (!others.length) return null;
  const [next, ...rest] = others;
  const bare = { snippet: next.title, title_highlights: [], image: null, similarity: null };
  const isWhole = !post.others.includes(next);
  return { ...post, ...bare, ...next, others: rest, story_size, unlisted: isWhole ? 0 : unlisted };
}

export async function heardOf(entries, hear, signal) {
  return (await Promise.all(entries.map((entry) => hear(entry, signal)))).filter(Boolean);
}

export const mutedNote = (hidden) =>
  hidden > 0 &&
  el(
    "p.quiet.mt-2.mb-0",
    `${hidden} hidden by `,
    el("a", { href: address("/explore/following") }, "your mutes"),
    ".",
  );

/** An element that is drawn again when the mutes change, be it here or in another tab. */
export function obeyingMutes(render) {
  const node = el("div");
  const load = region(node, RENEW.never);
  const draw = () => load(async (signal) => render(signal));
  watchMutes(() => node.isConnected && draw());
  draw();
  return node;
}

/** What `draw` makes of the entries that are left, with how many were hidden. */
export function unmuted(entries, hear, draw) {
  return obeyingMutes(async (signal) => {
    const kept = await heardOf(entries, hear, signal);
    return [draw(kept), mutedNote(entries.length - kept.length)];
  });
}

export const unmutedList = (entries, hear, item, most = Infinity) =>
  unmuted(entries, hear, (kept) =>
    el(
      "ul.items",
      kept.slice(0, most).map((entry) => item(entry)),
    ),
  );
