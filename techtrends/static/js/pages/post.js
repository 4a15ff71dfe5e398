import { report } from "../lib/activity.js";
import { get, pageOf } from "../lib/api.js";
import { timeName } from "../lib/dates.js";
import { byId, el, facts, outLink, panel, setTitle } from "../lib/dom.js";
import { counted, siteOf } from "../lib/format.js";
import { reader } from "../lib/reader.js";
import { RENEW, region } from "../lib/region.js";
import { mentioned } from "../parts/companies.js";
import { eventQuotes } from "../parts/events.js";
import { muteSite } from "../parts/follow.js";
import { placeOf, postThumbnail, reportingClick } from "../parts/posts.js";
import { postRecommendations } from "../parts/recommendations.js";
import { sagaLink, timeline } from "../parts/stories.js";
import { threadPanel } from "../thread/view.js";

function header(post) {
  const site = siteOf(post.url);
  const button = (url, label, style) =>
    outLink(url, label, { class: `btn ${style}`, ...reportingClick(post) });
  return el(
    "header.page-head.subject",
    postThumbnail(post),
    el(
      "div",
      el("h1", post.title),
      facts(
        placeOf(post),
        post.author && `by ${post.author}`,
        timeName(post.time),
        post.votes != null && counted(post.votes, "vote"),
        post.comments != null && counted(post.comments, "comment"),
        sagaLink(post),
      ),
      post.snippet !== post.title && el("blockquote", post.snippet),
      el(
        "div.toolbar",
        button(post.url, `Read on ${site}`, "btn-primary"),
        button(post.discussion, "Discussion", "btn-quiet"),
        site && muteSite(site),
      ),
    ),
  );
}

export function postPage(key) {
  // Loading it again would report another view.
  const load = region(byId("content"), RENEW.never);
  load(async (signal) => {
    const post = await get(`/documents/${key}`, {}, signal);
    setTitle(post.title);
    report("post", post.id, "view");
    reader.viewedPosts.add(String(post.id));
    const byPostId = new Map(
      [...post.same_link, ...post.others, post].map((each) => [each.id, each]),
    );
    const related = [...byPostId.values()];
    const wholeStory =
      post.story_size > 1 &&
      el(
        "a",
        { href: pageOf("story", post.story) },
        `The whole story: ${counted(post.story_size, "post")}`,
      );
    const beside = [postRecommendations(post.id, related), mentioned(post.companies)];
    return [
      header(post),
      el(
        "div.halves",
        related.length > 1 && panel("Timeline", timeline(related, post.id), wholeStory),
        post.event_details.length > 0 && panel("Events", eventQuotes(post.event_details)),
      ),
      post.stored_comments > 0
        ? el("div.with-aside", threadPanel(post), el("div", beside))
        : [post.comments > 0 && el("p.quiet", "Its comments were not collected."), beside],
    ];
  });
}
