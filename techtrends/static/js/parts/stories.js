// Stories and sagas in lists, and posts along a timeline.

import { pageOf } from "../lib/api.js";
import { dayOf, rangeName, timeName } from "../lib/dates.js";
import { el, facts } from "../lib/dom.js";
import { counted, listed, siteOf, sourceName } from "../lib/format.js";
import { discussionFacts, siteLink, thumbnail } from "./posts.js";
import { heardAlone, unmuted } from "./unmuted.js";

export function postCount({ size, sources }) {
  const names = listed(sources.map(sourceName));
  return size > 1 ? `${counted(size, "post")} on ${names}` : names;
}

/** A sum that lacks some posts' counts says so, and nothing where it is too small to tell much. */
export function commentCount({ comments, comments_partial, size }) {
  if (comments_partial) return comments >= size && `at least ${counted(comments, "comment")}`;
  return comments != null && counted(comments, "comment");
}

export function storyLink({ id, post, size, title }) {
  return el("a", { href: size > 1 ? pageOf("story", id) : pageOf("post", post) }, title);
}

/** For the page of a story or a post. */
export const sagaLink = ({ saga }) =>
  saga != null && el("a", { href: pageOf("saga", saga) }, "Part of a saga");

/** A row of `/stories`, which with `group=saga` may stand for several stories. */
export function storyItem(story) {
  const isSaga = story.story_count > 1;
  const href = isSaga && pageOf("saga", story.saga);
  return el(
    "li.item",
    thumbnail(siteOf(story.url) || sourceName(story.sources[0])),
    el(
      "div",
      el("h3", isSaga ? el("a", { href }, story.title) : storyLink(story)),
      facts(
        isSaga ? el("a.tag", { href }, "Saga") : siteOf(story.url),
        isSaga && counted(story.story_count, "story", "stories"),
        postCount(story),
        commentCount(story),
        rangeName(dayOf(story.first_time), dayOf(isSaga ? story.last_time : story.first_time)),
        !isSaga && sagaLink(story),
      ),
    ),
  );
}

/** The post that the page is about stays, muted or not. An event's report shows its sentence. */
export function timeline(posts, currentId) {
  const entry = (post) =>
    el(
      "li",
      { "aria-current": post.id === currentId || null },
      el("time", { datetime: post.time }, timeName(post.time)),
      el(
        "h3",
        post.id === currentId
          ? post.title
          : el("a", { href: pageOf("post", post.id) }, post.sentence ?? post.title),
      ),
      facts(
        siteLink(post),
        discussionFacts(post),
        post.popularity != null && `popularity ${post.popularity.toFixed(2)}`,
      ),
    );
  return unmuted(
    d3.sort(posts, (post) => post.time),
    (post) => (post.id === currentId ? post : heardAlone(post)),
    (kept) => el("ol.timeline", kept.map(entry)),
  );
}
