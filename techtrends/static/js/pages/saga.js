// A saga: the turns of one affair, day by day, each opening to its threads.

import { address, get, pageOf } from "../lib/api.js";
import { bucketName, dayOf, rangeName } from "../lib/dates.js";
import { byId, el, facts, icon, setTitle } from "../lib/dom.js";
import { counted, siteOf } from "../lib/format.js";
import { RENEW, region } from "../lib/region.js";
import { discussionFacts, siteLink, thumbnail } from "../parts/posts.js";
import { commentCount, postCount, storyLink } from "../parts/stories.js";
import { headed, isHeard, unmuted } from "../parts/unmuted.js";

// So many of the turns stand out, by the attention that they got.
const MAJOR_SHARE = 0.2;

function header(saga) {
  const file = (format) => address(`/sagas/${saga.id}`, { format });
  return el(
    "header.page-head.subject",
    thumbnail(siteOf(saga.url) || saga.title),
    el(
      "div",
      el("h1", saga.title),
      facts(
        `A saga of ${counted(saga.story_count, "story", "stories")}`,
        postCount(saga),
        rangeName(dayOf(saga.first_time), dayOf(saga.last_time)),
        commentCount(saga),
      ),
      el(
        "div.toolbar",
        el("a.btn.btn-quiet", { href: file("atom") }, icon("feed"), "Atom"),
        el("a.btn.btn-quiet", { href: file("csv"), download: "" }, icon("download"), "CSV"),
      ),
    ),
  );
}

function threads(posts) {
  const row = (post) =>
    el(
      "li",
      el("a", { href: pageOf("post", post.id) }, post.title),
      facts(siteLink(post), discussionFacts(post)),
    );
  const summary = el("summary", counted(posts.length, "thread"));
  return el("details.others", summary, el("ul", posts.map(row)));
}

function turn(story, isMajor) {
  const [first, ...more] = story.posts;
  return el(
    isMajor ? "li.major" : "li",
    el("time", { datetime: story.first_time }, `${story.first_time.slice(11, 16)} UTC`),
    el("h3", storyLink(story)),
    more.length
      ? [facts(siteOf(story.url), commentCount(story)), threads(story.posts)]
      : facts(siteLink(first), discussionFacts(first)),
  );
}

function heardTurn(story) {
  const posts = story.posts.filter(isHeard);
  return posts.length > 0 && headed({ ...story, posts }, posts);
}

function turns(stories) {
  const ranked = d3.sort(
    stories,
    (story) => -story.size,
    (story) => -story.popularity,
  );
  const major = new Set(ranked.slice(0, Math.ceil(MAJOR_SHARE * stories.length)));
  const day = ([start, own]) => [
    el("h2", bucketName(start, "day")),
    el(
      "ol.timeline",
      own.map((story) => turn(story, major.has(story))),
    ),
  ];
  const days = d3.groups(stories, (story) => dayOf(story.first_time));
  return el("section.panel.turns", { "aria-label": "Timeline" }, days.map(day));
}

export function sagaPage(key) {
  const load = region(byId("content"), RENEW.never);
  load(async (signal) => {
    const whole = await get(`/sagas/${key}`, {}, signal);
    const posts = whole.stories.flatMap((story) => story.posts);
    const saga = headed(whole, posts) ?? whole;
    setTitle(saga.title);
    // A merged saga answers under its new id.
    history.replaceState(history.state, "", pageOf("saga", saga.id));
    return [header(saga), unmuted(saga.stories, heardTurn, turns)];
  });
}
