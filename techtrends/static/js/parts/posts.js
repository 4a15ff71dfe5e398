// Posts in lists.

import { report } from "../lib/activity.js";
import { address, pageOf } from "../lib/api.js";
import { dayName } from "../lib/dates.js";
import { el, facts, isWebAddress, outLink } from "../lib/dom.js";
import { capital, counted, siteOf, sourceName } from "../lib/format.js";
import { highlighted } from "./marks.js";

const MOST_TAGS = 4;

export const reportingClick = (post) => ({ onclick: () => report("post", post.id, "click") });

/** A lead image where the operator allows them, or else a coloured initial. */
export function thumbnail(name, image) {
  const colour = d3.sum(name, (each) => each.codePointAt(0)) % 8;
  const [letter] = name.replace(/^(blogs?|news|docs|en|m)\.(?=.+\.)/, "").toUpperCase();
  const initial = el(`span.thumbnail.series-${colour}`, { "aria-hidden": true }, letter);
  if (!("remoteImages" in document.body.dataset && /^https:\/\//i.test(image))) return initial;
  const onerror = (event) => event.target.replaceWith(initial);
  return el("img.thumbnail", { src: image, alt: "", loading: "lazy", onerror });
}

export const postThumbnail = (post) =>
  thumbnail(siteOf(post.url) || sourceName(post.source), post.image);

export function placeOf({ source, channel }) {
  if (source === "reddit" && channel) return `r/${channel}`;
  return source === "feeds" && channel ? channel : sourceName(source);
}

/** Where a post was discussed, and how much. An unknown count is left out, not shown as 0. */
export function discussionFacts(post) {
  return [
    outLink(post.discussion, placeOf(post), reportingClick(post)) ?? placeOf(post),
    post.votes != null && counted(post.votes, "vote"),
    post.comments != null && counted(post.comments, "comment"),
  ];
}

export const siteLink = (post) =>
  isWebAddress(post.url) && outLink(post.url, siteOf(post.url) || "link", reportingClick(post));

export const eventTag = (event) =>
  el("a.tag.event", { href: address("/explore/events", { event }) }, capital(event));

function otherDiscussions({ others, unlisted = 0, story, story_size }) {
  const row = (other) =>
    el(
      "li",
      el("a", { href: pageOf("post", other.id) }, other.title),
      facts(dayName(other.time), discussionFacts(other)),
    );
  return el(
    "details.others",
    el("summary", counted(others.length + unlisted, "more discussion")),
    el("ul", others.map(row)),
    story_size > 0 && el("a", { href: pageOf("story", story) }, "The whole story"),
  );
}

/** `words` are highlighted as well as the API's matches; `extra` joins the facts. */
export function postItem(post, { words = [], extra } = {}) {
  const tags = [
    ...post.events.map(eventTag),
    ...post.companies.map(({ id, name }) => el("a.tag", { href: pageOf("company", id) }, name)),
  ];
  const hasOthers = post.others.length > 0 || post.unlisted > 0;
  const link = { href: pageOf("post", post.id), ...reportingClick(post) };
  return el(
    "li.item",
    postThumbnail(post),
    el(
      "div",
      el("h3", el("a", link, highlighted(post.title, post.title_highlights, words))),
      post.snippet !== post.title &&
        el("p.snippet", highlighted(post.snippet, post.highlights, words)),
      facts(siteLink(post), dayName(post.time), discussionFacts(post), extra),
      el("div.tags", hasOthers && otherDiscussions(post), tags.slice(0, MOST_TAGS)),
    ),
  );
}

export function compactItem(post, attributes = {}) {
  return el(
    "li.item",
    postThumbnail(post),
    el(
      "div",
      el("h3", el("a", { href: pageOf("post", post.id), ...attributes }, post.title)),
      facts(
        siteOf(post.url) || placeOf(post),
        dayName(post.time),
        post.votes != null && counted(post.votes, "vote"),
      ),
    ),
  );
}
