// Stories in lists, and posts along a timeline.

import { pageOf } from "../lib/api.js";
import { dayName, timeName } from "../lib/dates.js";
import { el, facts } from "../lib/dom.js";
import { counted, listed, siteOf, sourceName } from "../lib/format.js";
import { discussionFacts, siteLink, thumbnail } from "./posts.js";

export function storyItem(story) {
  const sources = story.sources.map(sourceName);
  const href = story.size > 1 ? pageOf("story", story.id) : pageOf("post", story.post);
  return el(
    "li.item",
    thumbnail(siteOf(story.url) || sources[0]),
    el(
      "div",
      el("h3", el("a", { href }, story.title)),
      facts(
        siteOf(story.url),
        story.size > 1 ? `${counted(story.size, "post")} on ${listed(sources)}` : sources[0],
        story.comments != null && counted(story.comments, "comment"),
        dayName(story.first_time),
      ),
    ),
  );
}

export function timeline(posts, currentId) {
  const entry = (post) =>
    el(
      "li",
      { "aria-current": post.id === currentId || null },
      el("time", { datetime: post.time }, timeName(post.time)),
      el(
        "h3",
        post.id === currentId ? post.title : el("a", { href: pageOf("post", post.id) }, post.title),
      ),
      facts(
        siteLink(post),
        discussionFacts(post),
        post.popularity != null && `popularity ${post.popularity.toFixed(2)}`,
      ),
    );
  return el("ol.timeline", d3.sort(posts, (post) => post.time).map(entry));
}
