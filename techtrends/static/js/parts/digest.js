// The week's stories, comments and jobs for what a reader follows, each once.

import { get, getOnce } from "../lib/api.js";
import { rangeName } from "../lib/dates.js";
import { el, note, withCode } from "../lib/dom.js";
import { listed } from "../lib/format.js";
import { reader } from "../lib/reader.js";
import { empty } from "../lib/region.js";
import { commentItems } from "./comments.js";
import { jobItem } from "./jobs.js";
import { news, orError, readKey, recentDays } from "./news.js";
import { postItem } from "./posts.js";
import { storyItem } from "./stories.js";
import { heardOf, heardStory, mutedNote } from "./unmuted.js";

const TOP_STORIES = 15;
const TOP = "Top stories of the week";

const distinct = (values) => [...new Set(values)];
const button = (label, onclick, focus) =>
  el("button.btn.btn-quiet", { type: "button", onclick, "data-focus": focus }, label);

async function topStories(week, read, signal) {
  const { results } = await get("/stories", { ...week, limit: TOP_STORIES }, signal);
  const fresh = results
    .map((story) => ({ ...story, kind: "story" }))
    .filter((story) => !read.has(readKey(story)));
  const heard = await heardOf(fresh, heardStory, signal);
  const hidden = fresh.filter(({ id }) => !heard.some((story) => story.id === id));
  return [{ results: heard, hidden: hidden.map(readKey) }];
}

function failures(failed, retry) {
  const line = ({ name, error }) =>
    el("p.mb-1", `“${name}” could not be loaded. `, withCode(error.message));
  const mayPass = failed.some(({ error }) => error.status !== 400);
  return (
    failed.length > 0 &&
    el("div.note", { role: "alert" }, failed.map(line), mayPass && button("Try again", retry))
  );
}

function remarks(batches) {
  const said = batches.flatMap(({ name, notices }) => notices.map((text) => ({ name, text })));
  const namesIn = (each) => listed(distinct(each.map(({ name }) => `“${name}”`)));
  const longer = batches.filter(({ hasMore }) => hasMore);
  return [
    d3
      .groups(said, ({ text }) => text)
      .map(([text, same]) => note(`${namesIn(same)}: `, withCode(text))),
    longer.length > 0 &&
      note(`There is more for ${namesIn(longer)}. It follows once you mark these as read.`),
  ];
}

/** Each result once, with the names of the follows that found it as its `tags`. */
function merged(batches) {
  const found = batches.flatMap(({ name, shelf, results }) =>
    results.map((result) => ({ ...result, name, shelf })),
  );
  return d3.groups(found, readKey).map(([, same]) => ({
    ...same[0],
    tags: distinct(same.map(({ name }) => name)).map((name) => el("span.tag.event", name)),
  }));
}

function sections(yours, status) {
  const of = (name) => yours.filter(({ shelf }) => shelf.name === name);
  const newestFirst = (results) => d3.sort(results, (result) => -new Date(result.time));
  const posts = d3.sort(of("posts"), (post) => -post.popularity);
  const comments = d3.groups(newestFirst(of("comments")), ({ thread }) => thread);
  function section(label, results, items) {
    if (!results.length) return null;
    const { from, to } = recentDays(status, results[0].shelf);
    return [label && el("p.basis", `${label}, ${rangeName(from, to)}`), el("ul.items", items)];
  }
  return [
    section(
      null,
      posts,
      posts.map((post) => postItem(post, { extra: post.tags })),
    ),
    section("Comments", of("comments"), commentItems(comments.flatMap(([, own]) => own))),
    section(
      "Jobs",
      of("jobs"),
      newestFirst(of("jobs")).map((job) => jobItem(job)),
    ),
  ];
}

export async function digest(signal, retry) {
  const status = await getOnce("/status");
  if (!status.snapshot?.newest_post) return empty("No posts have been published yet");
  const [week, read] = [recentDays(status), new Set(reader.caughtUp.all())];
  const [batches, [top]] = await Promise.all([
    news(status, read, signal),
    orError(TOP, topStories(week, read, signal)),
  ]);
  const yours = merged(batches);
  const followed = new Set(yours.map(readKey));
  const others = top.results.filter((story) => !followed.has(readKey(story)));
  const shown = [...followed, ...others.map(readKey)];
  const failed = [...batches, top].filter(({ error }) => error);
  const hasNothingNew = batches.length > 0 && !yours.length && !batches.some(({ error }) => error);
  return [
    el(
      "header",
      el("h2", rangeName(week.from, week.to)),
      shown.length
        ? button("Mark all as read", () => reader.caughtUp.add(...shown), "read")
        : read.size > 0 && button("Show what I have read", () => reader.caughtUp.set([]), "read"),
    ),
    !batches.length &&
      note(
        "You follow nothing yet. Add a search or a company, and its stories will come first here.",
      ),
    failures(failed, retry),
    remarks(batches),
    sections(yours, status),
    hasNothingNew && others.length > 0 && note("Nothing new this week for what you follow."),
    others.length > 0 && [el("p.basis", TOP), el("ul.items", others.map(storyItem))],
    !shown.length && !failed.length && empty("You are caught up"),
    mutedNote(distinct([...batches, top].flatMap(({ hidden }) => hidden)).length),
  ];
}
