import { address, get, pageOf } from "../lib/api.js";
import { dayOf, rangeName } from "../lib/dates.js";
import { byId, el, facts, outLink, panel, setTitle } from "../lib/dom.js";
import { counted, listed, siteOf, sourceName } from "../lib/format.js";
import { RENEW, loaded, region } from "../lib/region.js";
import { mentioned } from "../parts/companies.js";
import { eventQuotes } from "../parts/events.js";
import { postThumbnail } from "../parts/posts.js";
import { postRecommendations } from "../parts/recommendations.js";
import { commentCount, sagaLink, timeline } from "../parts/stories.js";
import { headed, isHeard } from "../parts/unmuted.js";

const MOST_QUOTED = 4;
const MOST_COMPANIES = 5;
const LONGEST_PHRASE = 32;
const REASONS = {
  link: "the same link",
  near_copy: "copies of one article",
  image: "the same lead image",
  words: "the words they share",
};

function header(story) {
  const phrases = story.phrases.filter(({ text }) => text.length <= LONGEST_PHRASE);
  const phrase = ({ text }) =>
    el("li", el("a.pill", { href: address("/explore", { query: `"${text}"` }) }, text));
  return el(
    "header.page-head.subject",
    postThumbnail(story.posts.find(({ id }) => id === story.post) ?? story.posts[0]),
    el(
      "div",
      el("h1", story.title),
      facts(
        `${counted(story.size, "post")} on ${listed(story.sources.map(sourceName))}`,
        rangeName(dayOf(story.first_time), dayOf(story.last_time)),
        commentCount(story),
        sagaLink(story),
      ),
      el(
        "div.toolbar",
        outLink(story.url, `Read on ${siteOf(story.url)}`, { class: "btn btn-primary" }),
        el("ul.pills", { "aria-label": "Shared phrases" }, phrases.map(phrase)),
      ),
    ),
  );
}

async function events(posts, signal) {
  const details = await Promise.all(posts.map(({ id }) => get(`/documents/${id}`, {}, signal)));
  const all = details.flatMap((post) => post.event_details);
  const distinct = d3.groups(
    all,
    ({ event, company, company_name }) => `${event} ${company ?? company_name}`,
  );
  return eventQuotes(distinct.map(([, same]) => same[0]));
}

export function storyPage(key) {
  const load = region(byId("content"), RENEW.never);
  load(async (signal) => {
    const whole = await get(`/stories/${key}`, {}, signal);
    const story = headed(whole, whole.posts) ?? whole;
    setTitle(story.title);
    // A merged story answers under its new id.
    history.replaceState(null, "", pageOf("story", story.id));
    const reporting = story.posts
      .filter((post) => post.events.length && isHeard(post))
      .slice(0, MOST_QUOTED);
    const mentions = d3.groups(
      story.posts.flatMap((post) => post.companies),
      ({ id }) => id,
    );
    const companies = d3.sort(mentions, ([, same]) => -same.length).map(([, same]) => same[0]);
    const reasons = listed(story.joined_by.map((reason) => REASONS[reason]));
    return [
      header(story),
      el(
        "div.halves",
        panel(
          "Timeline",
          reasons && el("p.quiet", `Grouped by ${reasons}.`),
          timeline(story.posts),
        ),
        reporting.length > 0 &&
          panel(
            "Events",
            loaded((inner) => events(reporting, inner)),
          ),
        story.earlier.length > 0 && panel("Earlier discussions", timeline(story.earlier)),
      ),
      postRecommendations(story.post, [...story.posts, ...story.earlier]),
      mentioned(companies.slice(0, MOST_COMPANIES)),
    ];
  });
}
